//! The phase of position correction: easing apart the overlaps that no spring made, such as a spawn's.
//! It *nudges* chords and leaves velocities alone, so nothing is launched.

use super::islands::Islands;
use super::part::Part;
use super::scene::Scene;
use super::tuning::SLOP;
use crate::split::Split;
use crate::state::{
    BallsMut, Fixtures, Flags, Mark, NumberScratch, Pair, PairFlags, Pairs, Settings, Shifts,
};
use crate::{Scalar, Vec2};

/// The share of an overlap that goes in one tick. More shoves neighbours into new overlaps.
const RATE: f64 = 0.3;
/// Passes over the pairs, each of which carries a nudge on by about one ball.
const PASSES: u32 = 2;

/// Changes the chords of the islands' balls, and marks those that it has moved.
#[inline(never)]
pub(super) fn remove_overlaps<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    islands: &mut Islands<'_, T>,
    numbers: &mut NumberScratch<'_, T>,
    pairs: Pairs<'_, T>,
    fixtures: Fixtures<'_, T>,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    if !islands.any_embedded() {
        return;
    }
    let mut shifts = Shifts::new(numbers);
    islands.members(islands.places()).for_each(|ball| shifts.set(ball, Vec2::ZERO));
    for _ in 0..PASSES {
        for place in islands.places() {
            let ball = islands.member(place);
            if !islands.is_to_nudge(ball) {
                continue;
            }
            for (_, pair) in pairs.of(ball).filter(|(_, pair)| pair.is_resting()) {
                // The ball on the other side sees to some.
                let theirs = pair.key().a != ball && islands.is_to_nudge(pair.key().a);
                if !theirs
                    && nudge(
                        &Scene::new(balls.read(), pairs, fixtures, settings, part),
                        pair,
                        islands.is_grounded(ball),
                        &mut shifts,
                    )
                {
                    balls.mark_both(pair.key(), Mark::NUDGED);
                    islands.set_to_nudge(pair.key().a);
                    pair.moved_b().into_iter().for_each(|b| islands.set_to_nudge(b));
                }
            }
        }
    }
    let per_dt = T::ONE / part.dt;
    islands
        .members(islands.places())
        .for_each(|ball| balls.path(ball).nudge(shifts.get(ball) * per_dt));
}

/// Shifts a pair's balls apart by their excess of overlap, and says whether they had any.
#[inline(always)]
fn nudge<T: Scalar>(
    scene: &Scene<'_, T>,
    pair: &Pair<T>,
    grounded: bool,
    shifts: &mut Shifts<'_, T>,
) -> bool {
    let (key, free) = (pair.key(), scene.balls.free(pair.key().b));
    if !pair.is(PairFlags::EMBEDDED) && !scene.balls.flags_of(key).has(Flags::NUDGED) {
        return false;
    }
    let end = scene.manifold(key, scene.part.dt);
    let (mut a, mut b) = (shifts.get(key.a), free.map_or(Vec2::ZERO, |b| shifts.get(b)));
    let unaccounted = pair.separation.at_most(T::ZERO) - end.line.gap;
    let (slop, staying) = (end.radius * T::of(SLOP), T::ONE - scene.part.ticks * T::of(RATE));
    let allowed = slop + (unaccounted - slop).at_least(T::ZERO) * staying;
    let excess = unaccounted + (a - b).dot(pair.normal) - allowed;
    if excess > T::ZERO {
        // By mass, a small ball between a heavy one and the ground would hardly move the heavy one.
        let masses = if grounded && pair.is_loaded() && free.is_some() {
            [T::ONE; 2]
        } else {
            [end.a.mass, end.b.mass]
        };
        Split::by_mass(masses[0], masses[1]).part(&mut a, &mut b, pair.normal * excess);
        shifts.set(key.a, a);
        free.into_iter().for_each(|ball| shifts.set(ball, b));
    }
    excess > T::ZERO
}
