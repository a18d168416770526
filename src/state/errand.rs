//! An *errand*: the game's order to a driven ball or a wall to be at a target when the step ends.

use super::range::clamp_both;
use crate::{Scalar, Vec2};

/// The velocity that covers `way` in `time`, or as much of it as a world's range of speeds allows.
pub(super) fn velocity_for<T: Scalar>(way: Vec2<T>, time: T) -> Vec2<T> {
    clamp_both(way / time.at_least(way.taxicab() / T::WORLD_RANGE.1))
}

/// Whether an errand at this velocity may have fallen short, and so goes on in the next step.
pub(super) fn is_too_fast<T: Scalar>(velocity: Vec2<T>) -> bool {
    velocity.taxicab() > T::WORLD_RANGE.1 * T::of(0.5)
}
