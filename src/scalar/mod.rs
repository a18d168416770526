//! The number types the crate computes in.

#[cfg(feature = "fixed")]
mod fixed;
mod float;
pub(crate) mod simd;

use core::fmt::{Debug, Display};
use core::ops::Neg;

use num_traits::{ConstOne, ConstZero, NumAssignOps, NumOps};

#[cfg(feature = "fixed")]
pub use fixed::{Fixed, ParseFixedError};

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

/// What the formulas need of a scalar beyond arithmetic. Every method gives the same bits on every
/// target, which rules out `mul_add`, the standard `min` and `max`, and `std`'s transcendentals.
pub(crate) trait Real: Copy + PartialOrd + simd::Vectorised {
    /// 1/60, as a constant so that a world can be built in a `static`.
    const SIXTIETH: Self;
    /// The range of masses whose sums, ratios and inverses can be represented.
    const MASS_RANGE: (Self, Self);
    /// The smallest radius a world takes, and its largest length or speed: between them a time
    /// of impact can be represented.
    const WORLD_RANGE: (Self, Self);

    /// False for NaN, infinity and whatever else an overflow leaves behind.
    fn is_finite(self) -> bool;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// The length of (x, y).
    fn hypot(x: Self, y: Self) -> Self;
    /// The direction and length of (x, y), unless it is too short to have a direction.
    fn unit(x: Self, y: Self) -> Option<(Self, Self, Self)>;
    /// √(a·b − c²), or `None` if that is negative. The products may exceed a fixed-point range.
    fn discriminant_root(a: Self, b: Self, c: Self) -> Option<Self>;
    /// A bound on the error of one rounding of a result as large as `self`, which is not negative.
    fn rounding(self) -> Self;
    fn sin_cos(self) -> (Self, Self);
    fn atan2(y: Self, x: Self) -> Self;
    fn exp(self) -> Self;
    fn from_count(count: u32) -> Self;
    /// Rounded towards zero, and clamped to the range of the result.
    fn to_count(self) -> u32;

    /// The smaller value; `self` if they are equal or unordered.
    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// The larger value; `self` if they are equal or unordered.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}
