//! Letting a ball come to rest in a shallow dip between two pieces of wall.
//!
//! Between two normals so alike, the solver takes many steps to shift the load from one to the other,
//! and meanwhile pushes the ball along. That would keep a slow ball rocking for ever.

use super::Step;
use super::seams::ALIGNED;
use crate::Scalar;
use crate::state::Pair;

/// A ball in a dip is damped below the speed that its load would give it in this many ticks. Much less
/// leaves it rocking; more would slow one that rolls from a ramp onto a floor.
const ROCKING: f64 = 0.25;

impl<T: Scalar> Step<'_, T> {
    /// Damps a slow ball if two still walls that face much the same way share its load.
    pub(super) fn damp_in_dip(&mut self, index: u32) {
        let view = self.state.view();
        let carries = |pair: &&Pair<T>| {
            let still = |piece: u32| !view.fixture_of(piece).is_moving();
            pair.force[0] > T::ZERO && pair.b.as_piece().is_some_and(still)
        };
        let walls = || view.side(index, 0).map(|(_, pair)| pair).filter(carries);
        let load = walls().enumerate().find_map(|(place, first)| {
            let alike = |second: &&Pair<T>| second.normal.dot(first.normal) > T::of(ALIGNED);
            Some(first.force[0] + walls().skip(place + 1).find(alike)?.force[0])
        });
        let ball = &mut self.state.balls[index as usize];
        if load.is_some_and(|load| {
            ball.body.velocity.length() < load * self.part.tick * T::of(ROCKING)
        }) {
            let kept = T::ONE / (T::ONE + self.part.ticks);
            ball.chord -= ball.body.velocity * (T::ONE - kept);
            ball.body.velocity *= kept;
            ball.body.spin *= kept;
        }
    }
}
