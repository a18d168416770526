//! The loop over tiers and substeps, and the way from balls to solver bodies and back.

use core::ops::Range;

use super::batches::Batched;
use super::rolling::brake;
use super::rows::Rows;
use super::shifting::follow_support;
use super::substeps::{Pass, Substeps, flush};
use crate::impulse::speed_noise;
use crate::state::{
    BallIx, BallsMut, Batches, Fixtures, NumberScratch, PairsMut, Settings, SolverBodies,
    SolverBody, any_own_rules,
};
use crate::step::islands::{Islands, Lists, Tier};
use crate::step::part::Part;
use crate::{Scalar, Vec2};

/// Changes the paths of the islands' balls, and the forces and separations of their pairs.
pub struct Solver<'a, 'b, T> {
    pub balls: &'a mut BallsMut<'b, T>,
    pub pairs: &'a mut PairsMut<'b, T>,
    pub fixtures: Fixtures<'a, T>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
}

/// The balls and pairs of one tier.
struct Set<'a, 's, T> {
    islands: &'a Islands<'s, T>,
    places: Range<usize>,
    lists: Lists,
}

impl<T: Scalar> Set<'_, '_, T> {
    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = BallIx> {
        self.islands.members(self.places.clone())
    }
}

impl<T: Scalar> Solver<'_, '_, T> {
    #[inline(never)]
    pub fn solve(
        &mut self,
        islands: &mut Islands<'_, T>,
        numbers: &mut NumberScratch<'_, T>,
        mut batches: Option<&mut Batches<'_, T>>,
    ) {
        let (mut bodies, mut unsolved) = (SolverBodies::new(numbers), islands.places());
        for tier in Tier::all() {
            let Some(mut lists) = islands.lists(tier).copied() else { continue };
            let places = islands.split_off(&mut unsolved, tier);
            let substeps = Substeps::new(tier, self.part, self.settings.gravity);
            for ball in islands.members(places.clone()) {
                let mut body = SolverBody::of(self.balls[ball].body());
                body.accelerate(self.balls[ball].acceleration() * substeps.length);
                bodies.set(ball, body);
            }
            let mut rows = Rows {
                pairs: self.pairs.reborrow(),
                bodies: bodies.reborrow(),
                balls: self.balls.read(),
                fixtures: self.fixtures,
                substeps: &substeps,
                any_rules: any_own_rules(self.balls.read(), self.fixtures),
            };
            let batches =
                batches.as_deref_mut().filter(|_| cfg!(feature = "alloc") && substeps.warm);
            let batched =
                batches.map(|batches| Batched::fill(batches, tier.level(), &mut lists, &mut rows));
            let set = Set { places, islands, lists };
            run_substeps(&mut rows, &set, batched, self.settings, self.part);
            self.set_paths(&set, &bodies, &substeps);
        }
    }

    /// Gives each ball that its contacts have changed the path that they allow.
    fn set_paths(
        &mut self,
        set: &Set<'_, '_, T>,
        bodies: &SolverBodies<'_, T>,
        substeps: &Substeps<T>,
    ) {
        let (mut balls, dt, half) = (self.balls.reborrow(), self.part.dt, T::of(0.5));
        let (per_dt, roundings) = (T::ONE / dt, T::from_count(substeps.count));
        for index in set.members() {
            let (solved, ball) = (bodies.get(index), &balls[index]);
            let (body, pull) = (ball.body(), ball.acceleration());
            let unit = body.radius * self.part.per_tick;
            let [x, y, rim] = solved.motion;
            let (end, mean) = (Vec2::new(flush(x, unit), flush(y, unit)), solved.shift * per_dt);
            let (start, gain) = (body.velocity, pull * dt);
            let free_mean = start + (gain + pull * substeps.length) * half;
            let change = (end - start - gain).taxicab() + (mean - free_mean).taxicab();
            if rim == body.spin * body.radius && change <= speed_noise(start, gain) * roundings {
                continue;
            }

            // An island that rests on nothing is still in free fall, and its impacts must know that.
            let grounded = set.islands.is_grounded(index);
            let fall = if grounded {
                Vec2::ZERO
            } else {
                self.settings.gravity * balls.read().gravity_scale(set.islands.root(index))
            };
            let chord = mean - fall * (substeps.length * half);
            // A ball that gravity speeds up gains that speed over the part, or an early bounce would
            // add energy. A shove comes at once: spread out, it would go on pushing after a bounce.
            let by_gravity = (end - start).length_squared() <= gain.length_squared() * T::of(2.0);
            let (velocity, acceleration) =
                if grounded & by_gravity & (end.length_squared() > start.length_squared()) {
                    (start, (end - start) * per_dt)
                } else {
                    (end - fall * dt, fall)
                };
            let spin = flush(rim, unit) / body.radius;
            let mut path = balls.path(index);
            path.support(velocity, spin, chord, acceleration);
            path.keep_to_rules(dt);
            if grounded {
                path.forgive();
            }
        }
    }
}

fn run_substeps<T: Scalar>(
    rows: &mut Rows<'_, T>,
    set: &Set<'_, '_, T>,
    batched: Option<Batched<'_, '_, T>>,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    let (substeps, resistance, all) = (rows.substeps, settings.rolling_resistance, &set.lists[..]);
    let uncoloured = &all[all.len() - 1..];
    // Without a heap, the code for batches would only waste flash.
    let mut batched = batched.filter(|_| cfg!(feature = "alloc"));
    let on_heap = batched.is_some();
    let mut pass = |rows: &mut Rows<'_, T>, pass: Pass, time: T| match &mut batched {
        Some(batched) => batched.pass(rows, all, pass, time),
        None => rows.pass(all, pass, time),
    };
    let resist_rolling = |rows: &mut Rows<'_, T>, pass: Pass| {
        rows.for_each(all, |rows, index| brake(rows, index, pass, resistance));
    };

    for substep in 0..substeps.count {
        let time = substeps.length * T::from_count(substep);
        if !substeps.warm {
            for ball in set.members().filter(|_| substep > 0) {
                let gain = rows.balls[ball].acceleration() * substeps.length;
                rows.bodies.change(ball, |body| body.accelerate(gain));
            }
            rows.forget_impulses(all);
        } else if substep > 0 {
            change_bodies(rows, set, on_heap, repeat_impulses);
        } else {
            pass(rows, Pass::WarmStart, time);
            if resistance > T::ZERO {
                resist_rolling(rows, Pass::WarmStart);
            }
        }
        pass(rows, Pass::Push, time);
        change_bodies(rows, set, on_heap, |body| body.shift += body.velocity() * substeps.length);
        rows.for_each(uncoloured, |rows, index| follow_support(rows, index, time, settings, part));
        pass(rows, Pass::Relax, time + substeps.length);
        if resistance > T::ZERO {
            resist_rolling(rows, Pass::Relax);
            // Braking a spin makes the ball slip, which friction has to pass on to its centre.
            pass(rows, Pass::Relax, time + substeps.length);
        }
    }

    if let Some(batched) = batched {
        batched.finish(rows);
    }
    rows.finish(all);
}

/// Starts a substep with the last one's acceleration and impulses. Together they are all that changed
/// the body's motion, so this warm start needs no pass over the pairs.
#[inline(always)]
fn repeat_impulses<T: Scalar>(body: &mut SolverBody<T>) {
    let SolverBody { motion, before, .. } = *body;
    let repeated = |axis: usize| motion[axis] + (motion[axis] - before[axis]);
    (body.motion, body.before) = ([repeated(0), repeated(1), repeated(2)], motion);
}

/// If the members are most of the balls, a processor with vectors is quicker taking the rest too than
/// picking. Nothing reads those before it has set them.
#[inline(always)]
fn change_bodies<T: Scalar>(
    rows: &mut Rows<'_, T>,
    set: &Set<'_, '_, T>,
    on_heap: bool,
    change: impl Fn(&mut SolverBody<T>),
) {
    let slots = rows.balls.end() as usize;
    if on_heap && set.places.len() * 2 > slots {
        rows.bodies.change_all(slots, change);
    } else {
        set.members().for_each(|ball| rows.bodies.change(ball, &change));
    }
}
