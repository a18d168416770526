//! Holding numbers within the range of a world.

use core::f64::consts::TAU;

use crate::{Scalar, Vec2};

/// The nearest value in a world's range; zero for NaN.
pub(crate) fn clamp<T: Scalar>(value: T) -> T {
    let value = value.at_most(T::WORLD_RANGE.1).at_least(-T::WORLD_RANGE.1);
    if value.is_finite() { value } else { T::ZERO }
}

#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn clamp_both<T: Scalar>(vector: Vec2<T>) -> Vec2<T> {
    Vec2::new(clamp(vector.x), clamp(vector.y))
}

/// The whole turns in an angle. Left in, they would take the precision that keeps turning smooth.
pub(crate) fn whole_turns<T: Scalar>(angle: T) -> T {
    let turns = T::from_count((angle.abs() / T::of(TAU)).to_count()) * T::of(TAU);
    if angle > T::ZERO { turns } else { -turns }
}
