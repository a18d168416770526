//! The private half of a scalar.

use super::simd::Vectorised;

/// What the formulas need of a scalar beyond arithmetic. Every method gives the same bits on every
/// target, which rules out `mul_add`, the standard `min` and `max`, and `std`'s transcendentals.
pub(crate) trait Real: Copy + PartialOrd + Vectorised {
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

    /// About the gap from `self`, which is not negative, to the next value. In fixed point that is
    /// less than a [`rounding`](Self::rounding), which allows for a unit vector in the result.
    #[inline(always)]
    fn spacing(self) -> Self {
        self.rounding()
    }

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
