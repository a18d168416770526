//! The precision of a table, and the ranges within which its arithmetic can't overflow.

use crate::error::{Error, require};
use crate::{Scalar, Vec2};

/// The time of what won't happen.
pub(super) fn never<T: Scalar>() -> T {
    T::of(f64::INFINITY)
}

pub(super) fn is_f32<T: Scalar>() -> bool {
    size_of::<T>() == size_of::<f32>()
}

/// How deep things may overlap and still only touch. Thinner, and rounding makes impacts of a ball
/// that runs along a cushion; thicker, and fine cuts are missed.
pub(super) fn skin<T: Scalar>() -> T {
    T::of(if is_f32::<T>() { 1e-6 } else { 1e-9 })
}

/// How deep a ball may be placed in something. It is more than a shot leaves, so that a ball can be
/// put back where it stopped.
pub(super) fn placing_slack<T: Scalar>() -> T {
    skin::<T>() * T::of(8.0)
}

/// Checks that a value is in a range, which the error spells out.
macro_rules! within {
    ($field:expr, $value:expr, $low:literal..=$high:literal) => {{
        let value = $value;
        let valid = T::of($low.into()) <= value && value <= T::of($high.into());
        $crate::error::require($field, value, valid, concat!("from ", $low, " to ", $high))
    }};
}
pub(super) use within;

pub(super) fn coordinate<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    within!(field, value, -1000..=1000)
}

pub(super) fn speed<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    within!(field, value, -100..=100)
}

pub(super) fn spin<T: Scalar>(field: &'static str, value: T, radius: T) -> Result<T, Error> {
    let valid = (value * radius).abs() <= T::of(100.0);
    require(field, value, valid, "at most 100 m/s at the ball's surface")
}

/// Checks the size of a playing area. A smaller one has no room for cushions between its pockets.
pub(super) fn size<T: Scalar>(size: Vec2<T>) -> Result<Vec2<T>, Error> {
    Ok(Vec2::new(within!("size.x", size.x, 0.4..=100)?, within!("size.y", size.y, 0.4..=100)?))
}
