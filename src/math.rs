//! Functions of a number, for code that is generic over [`Scalar`].
//!
//! They are not methods of that trait, because a call would then be ambiguous wherever a type also
//! has `num_traits::Float` as a bound. Each gives the same bits on every target.
//!
//! ```
//! use carom::{Scalar, math};
//!
//! fn seconds_to_fall<T: Scalar>(height: T, gravity: T) -> Option<T> {
//!     let seconds = math::sqrt(T::of(2.0) * height / math::abs(gravity));
//!     math::is_finite(seconds).then_some(seconds)
//! }
//! assert_eq!(seconds_to_fall(20.0, -10.0), Some(2.0));
//! assert_eq!(seconds_to_fall(20.0, 0.0), None);
//! ```

use crate::Scalar;

/// The value without its sign.
#[must_use]
#[inline]
pub fn abs<T: Scalar>(value: T) -> T {
    value.abs()
}

/// The square root. That of a negative value is not [finite](is_finite).
#[must_use]
#[inline]
pub fn sqrt<T: Scalar>(value: T) -> T {
    value.sqrt()
}

/// False for a NaN, an infinity and a saturated `Fixed`.
#[must_use]
#[inline]
pub fn is_finite<T: Scalar>(value: T) -> bool {
    value.is_finite()
}
