//! Letting a ball come to rest in a shallow dip between two pieces of wall.
//!
//! Between two normals so alike, the solver takes many steps to shift the load from one to the other,
//! and meanwhile pushes the ball along. That would keep a slow ball rocking for ever.

use crate::Scalar;
use crate::state::{BallIx, Pair, Side};
use crate::step::scene::Scene;
use crate::step::scene::seams::ALIGNED;

/// A ball in a dip is damped below the speed that its load would give it in this many ticks. Much less
/// leaves it rocking; more would slow one that rolls from a ramp onto a floor.
const ROCKING: f64 = 0.25;

/// Whether a ball is slow, and two still walls that face much the same way share its load.
pub(super) fn rocks_in_dip<T: Scalar>(scene: &Scene<'_, T>, ball: BallIx) -> bool {
    let carries = |pair: &&Pair<T>| {
        pair.is_loaded()
            && pair.key().b.as_piece().is_some_and(|piece| !scene.fixtures.of(piece).is_moving())
    };
    let walls = || scene.pairs.side(ball, Side::A).map(|(_, pair)| pair).filter(carries);
    let load = walls().enumerate().find_map(|(place, first)| {
        let alike = |second: &&Pair<T>| second.normal.dot(first.normal) > T::of(ALIGNED);
        Some(first.force[0] + walls().skip(place + 1).find(alike)?.force[0])
    });
    let speed = || scene.balls[ball].body().velocity.length();
    load.is_some_and(|load| speed() < load * scene.part.tick * T::of(ROCKING))
}
