//! The public half of a scalar.

use core::fmt::{Debug, Display};
use core::ops::Neg;

use num_traits::{ConstOne, ConstZero, NumAssignOps, NumOps};

use super::Real;

/// A number type that carom computes in: `f32`, `f64` or, with the feature `fixed`, `Fixed`.
///
/// The trait is sealed. It gives generic code arithmetic, comparison, `T::ZERO`, `T::ONE` and a way
/// to write any other constant. [`math`](crate::math) has `abs`, `sqrt` and `is_finite`.
///
/// ```
/// use carom::{Body, Scalar};
///
/// fn energy<T: Scalar>(body: &Body<T>) -> T {
///     T::of(0.5) * body.mass() * body.velocity.length_squared()
/// }
/// let ball = Body::new([0.0, 0.0], 1.0).with_mass(2.0).with_velocity([3.0, 0.0]);
/// assert_eq!(energy(&ball), 9.0);
/// ```
///
/// # Ranges
///
/// | | `f32` | `f64` | `Fixed` |
/// |---|---|---|---|
/// | Mass | 1e-20 to 1e20 | 1e-100 to 1e100 | 1e-6 to 1e6 |
/// | Radius in a world, at least | 1e-6 | 1e-30 | 1e-3 |
/// | Radius of a ball with the default mass, at most | 5e9 | 5e49 | 564 |
/// | Coordinates, speeds and accelerations in a world, at most | 1e9 | 1e30 | 1e4 |
#[expect(private_bounds, reason = "a private supertrait seals without leaking its methods")]
pub trait Scalar:
    Real
    + Copy
    + Debug
    + Default
    + Display
    + PartialOrd
    + ConstZero
    + ConstOne
    + NumOps
    + NumAssignOps
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    /// The gap between 1 and the next larger value. Derive tolerances from it.
    const EPSILON: Self;

    /// The value nearest to `value`.
    #[must_use]
    fn of(value: f64) -> Self;

    /// This value as an `f64`, for printing and for sums that need the range.
    #[must_use]
    fn as_f64(self) -> f64;
}
