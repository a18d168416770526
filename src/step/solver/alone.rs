//! The solver for a ball that is in no world, on walls that stand still. With nothing to carry but the
//! ball, its contacts are rigid.

use super::rolling::corrected;
use crate::state::{Course, Pair, PieceIx, SolverBody};
use crate::step::row::{GRIP_SHARE, Row, Softness};
use crate::step::scene::{Manifold, Scene};
use crate::step::stiffness::SUBSTEPS;
use crate::step::tuning::NEAR;
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

/// Passes over the contacts in a substep. With fewer, a ball would sink into a shallow dip.
const PASSES: u32 = 4;

/// A resting pair, through the substeps.
struct Hold<'a, T> {
    pair: &'a mut Pair<T>,
    piece: PieceIx,
    touch: Manifold<T>,
    row: Row<T>,
    braking: T,
}

/// The course through the part that a ball's resting pairs allow, and its spin at the end. `None` if they leave
/// its free flight at this `acceleration` as it is. The pairs keep their forces.
pub fn solve_alone<T: Scalar, const N: usize>(
    scene: &Scene<'_, T>,
    pairs: &mut [Option<Pair<T>>; N],
    body: &Body<T>,
    acceleration: Vec2<T>,
) -> Option<(Course<T>, T)> {
    let (dt, mut solved, mut pressed) = (scene.part.dt, SolverBody::of(body), false);
    let substep = dt / T::from_count(SUBSTEPS);
    let rigid = Softness { per_substep: T::ONE / substep, rate: T::ZERO, give: T::ZERO };
    let mut holds = pairs.each_mut().map(|pair| Hold::new(scene, pair.as_mut()?, body));
    for _ in 0..SUBSTEPS {
        solved.accelerate(acceleration * substep);
        holds.iter_mut().flatten().for_each(|hold| hold.warm_start(&mut solved.motion, substep));
        for _ in 0..PASSES {
            holds
                .iter_mut()
                .flatten()
                .for_each(|hold| hold.relax(scene, &mut solved.motion, &rigid));
        }
        let shift = solved.velocity() * substep;
        solved.shift += shift;
        for hold in holds.iter_mut().flatten() {
            pressed |= hold.row.impulse[0] > T::ZERO;
            hold.pair.force = hold.row.impulse.map(|impulse| impulse * rigid.per_substep);
            hold.pair.rolling = hold.braking * rigid.per_substep;
            hold.row.separation -= shift.dot(hold.pair.normal);
            hold.follow_bend(scene, body, &mut solved);
        }
    }
    let (chord, acceleration) = (solved.shift / dt, (solved.velocity() - body.velocity) / dt);
    pressed.then(|| (Course { chord, acceleration, stops: false }, solved.motion[2] / body.radius))
}

impl<'a, T: Scalar> Hold<'a, T> {
    fn new(scene: &Scene<'_, T>, pair: &'a mut Pair<T>, body: &Body<T>) -> Option<Self> {
        let piece = pair.key().b.as_piece().filter(|_| pair.is_resting())?;
        let touch = scene.manifold_if(*body, body.velocity, pair.key().a, piece.into(), T::ZERO);
        let row = Row {
            normal: pair.normal.to_array(),
            shares: [T::ONE, T::ZERO],
            turning: [if touch.locked[0] { T::ZERO } else { T::ONE }, T::ZERO],
            separation: touch.line.gap,
            impulse: [T::ZERO; 2],
        };
        Some(Self { pair, piece, touch, row, braking: T::ZERO })
    }

    fn warm_start(&mut self, motion: &mut [T; 3], substep: T) {
        self.row.warm_start(motion, &mut [T::ZERO; 3], self.pair.force, substep);
        self.braking = self.pair.rolling * substep;
        motion[2] -= self.braking;
    }

    fn relax(&mut self, scene: &Scene<'_, T>, motion: &mut [T; 3], rigid: &Softness<T>) {
        let Manifold { a, b, line, .. } = &self.touch;
        let (fixtures, friction) = (scene.fixtures, a.material.against(b.material).friction);
        let locked = self.touch.locked[0];
        let grip_share = T::of(if locked { 1.0 } else { GRIP_SHARE });
        let wall = &mut [T::ZERO, T::ZERO, -line.belt];
        self.row.relax(motion, wall, rigid, [friction, grip_share]);
        let resistance = scene.settings.rolling_resistance;
        if resistance > T::ZERO && !locked {
            let spin = fixtures.wall_of(self.piece).surface_spin(fixtures.shape(self.piece));
            let roll = [motion[2] - spin * a.radius, T::ONE];
            let braking = corrected(self.braking, roll, self.row.impulse, friction, resistance);
            motion[2] -= braking - core::mem::replace(&mut self.braking, braking);
            self.row.relax(motion, wall, rigid, [friction, grip_share]);
        }
    }

    /// Turns a ball with the concave wall that it is on. That costs it no speed, and takes it no deeper.
    fn follow_bend(&mut self, scene: &Scene<'_, T>, start: &Body<T>, solved: &mut SolverBody<T>) {
        if self.touch.feature != Feature::Concave
            || self.row.separation > start.radius * T::of(NEAR)
        {
            return;
        }
        let moved = Body { position: start.position + solved.shift, ..*start };
        let new = scene.wall_manifold(moved, Vec2::ZERO, self.piece, T::ZERO);
        let (old_normal, normal) = (self.pair.normal, new.line.normal);
        if new.feature != Feature::Concave {
            return;
        }
        let sunk = self.row.separation.at_most(T::ZERO) - new.line.gap;
        if sunk > T::ZERO {
            let velocity = solved.velocity();
            solved.accelerate(normal.perp() * (old_normal - normal).perp_dot(velocity));
            solved.shift -= normal * sunk;
        }
        (self.pair.normal, self.row.normal) = (normal, normal.to_array());
        self.row.separation = new.line.gap + sunk.at_least(T::ZERO);
    }
}
