//! A circle that bounds something, and how much rounding it has to allow for.

use crate::scalar::simd::Lane;
use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc<T> {
    pub centre: Vec2<T>,
    pub radius: T,
}

impl<T: Scalar> Disc<T> {
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) <= reach * reach
    }

    /// Whether it is finite, and its radius not negative.
    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        // Zero times what isn't finite isn't finite either, so one test covers all three.
        let zero = self.centre.dot(Vec2::ZERO) + self.radius * T::ZERO;
        (zero == T::ZERO) & (self.radius >= T::ZERO)
    }
}

/// The distance that rounding alone can put between surfaces of this size at this place.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn noise<T: Scalar>(position: Vec2<T>, size: T) -> T {
    noise_at(position.to_array(), size)
}

/// The same in each lane.
#[inline(always)]
pub(crate) fn noise_at<L: Lane>([x, y]: [L; 2], size: L) -> L {
    (x.size() + y.size() + size).rounding_error().times(4.0)
}
