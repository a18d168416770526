//! A vector in the plane.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

#[cfg(feature = "fixed")]
use crate::Fixed;
use crate::Scalar;

/// A point or a direction in the plane.
///
/// Every argument that is a vector also takes an array or a tuple. With a [feature](crate#features)
/// it takes glam's or mint's vectors too, and `into` converts both ways. Any other library's convert
/// through arrays: `Vec2::from(theirs.to_array())`.
///
/// ```
/// use carom::Vec2;
///
/// let v = Vec2::new(3.0, 4.0);
/// assert_eq!(v.length(), 5.0);
/// assert_eq!((v + Vec2::X).to_array(), [4.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vec2<T = f32> {
    /// The first coordinate.
    pub x: T,
    /// The second coordinate. Whether it points up or down is the game's choice.
    pub y: T,
}

impl<T> Vec2<T> {
    /// The vector (x, y).
    #[must_use]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }
}

impl<T: Scalar> Vec2<T> {
    /// (0, 0).
    pub const ZERO: Self = Self::new(T::ZERO, T::ZERO);
    /// (1, 0).
    pub const X: Self = Self::new(T::ONE, T::ZERO);
    /// (0, 1).
    pub const Y: Self = Self::new(T::ZERO, T::ONE);

    /// The vector with both coordinates equal to `value`.
    #[must_use]
    pub const fn splat(value: T) -> Self {
        Self::new(value, value)
    }

    /// The unit vector `angle` radians from +x towards +y.
    #[must_use]
    pub fn from_angle(angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(cos, sin)
    }

    /// The angle from +x towards +y, from −π to π.
    #[must_use]
    pub fn to_angle(self) -> T {
        T::atan2(self.y, self.x)
    }

    /// `[x, y]`.
    #[must_use]
    pub const fn to_array(self) -> [T; 2] {
        [self.x, self.y]
    }

    /// The inner product.
    #[must_use]
    // With software floats this is three calls, and sharing them saves much flash.
    #[cfg_attr(target_abi = "eabi", inline(never))]
    #[cfg_attr(not(target_abi = "eabi"), inline)]
    pub fn dot(self, other: impl Into<Self>) -> T {
        let other = other.into();
        self.x * other.x + self.y * other.y
    }

    /// This vector turned a quarter turn from +x towards +y.
    #[must_use]
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The 2D cross product, `self.perp().dot(other)`.
    #[must_use]
    #[inline]
    pub fn perp_dot(self, other: impl Into<Self>) -> T {
        let other = other.into();
        self.x * other.y - self.y * other.x
    }

    /// `other` turned by this vector's angle and scaled by its length.
    #[must_use]
    #[inline]
    pub fn rotate(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        other * self.x + other.perp() * self.y
    }

    /// The length.
    #[must_use]
    #[inline]
    pub fn length(self) -> T {
        T::hypot(self.x, self.y)
    }

    /// The square of the length, which needs no root.
    #[must_use]
    #[inline]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The distance to another point.
    #[must_use]
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> T {
        (other.into() - self).length()
    }

    /// The square of the distance to another point.
    #[must_use]
    #[inline]
    pub fn distance_squared(self, other: impl Into<Self>) -> T {
        (other.into() - self).length_squared()
    }

    /// The unit vector in this direction. It is not [finite](Self::is_finite) where
    /// [`try_normalize`](Self::try_normalize) gives `None`.
    ///
    /// ```
    /// use carom::Vec2;
    ///
    /// assert_eq!(Vec2::new(3.0, -4.0).normalize(), Vec2::new(0.6, -0.8));
    /// assert!(!Vec2::<f32>::ZERO.normalize().is_finite());
    /// ```
    #[must_use]
    #[inline]
    pub fn normalize(self) -> Self {
        self.try_normalize().unwrap_or_else(|| Self::ZERO / T::ZERO)
    }

    /// The unit vector in this direction, or `None` if the length is zero, too small or too large
    /// to square, or not finite.
    #[must_use]
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        self.direction_and_length().map(|(direction, _)| direction)
    }

    /// Like [`try_normalize`](Self::try_normalize), with zero in place of `None`.
    #[must_use]
    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        self.try_normalize().unwrap_or(Self::ZERO)
    }

    /// This vector after an elastic bounce off a surface whose `normal` has a length of 1.
    ///
    /// ```
    /// use carom::Vec2;
    ///
    /// assert_eq!(Vec2::new(3.0, -4.0).reflect(Vec2::Y), Vec2::new(3.0, 4.0));
    /// ```
    #[must_use]
    #[inline]
    pub fn reflect(self, normal: impl Into<Self>) -> Self {
        let normal = normal.into();
        self - normal * (T::of(2.0) * self.dot(normal))
    }

    /// This vector, shortened to `max` if it is longer.
    #[must_use]
    pub fn clamp_length_max(self, max: T) -> Self {
        match self.direction_and_length() {
            Some((direction, length)) if length > max => direction * max,
            _ => self,
        }
    }

    /// The point `fraction` of the way to `other`.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: impl Into<Self>, fraction: T) -> Self {
        self + (other.into() - self) * fraction
    }

    /// The smaller of each coordinate.
    #[must_use]
    #[inline]
    pub fn min(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self::new(self.x.at_most(other.x), self.y.at_most(other.y))
    }

    /// The larger of each coordinate.
    #[must_use]
    #[inline]
    pub fn max(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self::new(self.x.at_least(other.x), self.y.at_least(other.y))
    }

    /// Whether neither coordinate is NaN or infinite.
    #[must_use]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }

    #[inline]
    pub(crate) fn direction_and_length(self) -> Option<(Self, T)> {
        T::unit(self.x, self.y).map(|(x, y, length)| (Self::new(x, y), length))
    }

    /// The direction, or zero, and the length, even of a vector that is too long to square.
    pub(crate) fn polar(self) -> (Self, T) {
        let scale = self.x.abs().at_least(self.y.abs()).at_least(T::ONE);
        let (direction, length) = (self / scale).direction_and_length().unwrap_or_default();
        (direction, length * scale)
    }

    /// |x| + |y|: a bound on the length that needs no root.
    #[inline]
    pub(crate) fn taxicab(self) -> T {
        self.x.abs() + self.y.abs()
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, $rhs:ident: $type:ty => $x:expr, $y:expr) => {
        impl<T: Scalar> $op<$type> for Vec2<T> {
            type Output = Self;

            #[cfg_attr(not(target_os = "none"), inline(always))]
            fn $method(self, $rhs: $type) -> Self {
                Self::new(self.x.$method($x), self.y.$method($y))
            }
        }

        impl<T: Scalar> $assign<$type> for Vec2<T> {
            #[cfg_attr(not(target_os = "none"), inline(always))]
            fn $assign_method(&mut self, $rhs: $type) {
                *self = self.$method($rhs);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, other: Vec2<T> => other.x, other.y);
operator!(Sub sub, SubAssign sub_assign, other: Vec2<T> => other.x, other.y);
operator!(Mul mul, MulAssign mul_assign, factor: T => factor, factor);
operator!(Div div, DivAssign div_assign, divisor: T => divisor, divisor);

impl<T: Scalar> Neg for Vec2<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Vec2<f32>> for f32 {
    type Output = Vec2<f32>;

    #[inline]
    fn mul(self, vector: Vec2<f32>) -> Vec2<f32> {
        vector * self
    }
}

impl Mul<Vec2<f64>> for f64 {
    type Output = Vec2<f64>;

    #[inline]
    fn mul(self, vector: Vec2<f64>) -> Vec2<f64> {
        vector * self
    }
}

#[cfg(feature = "fixed")]
impl Mul<Vec2<Fixed>> for Fixed {
    type Output = Vec2<Fixed>;

    #[inline]
    fn mul(self, vector: Vec2<Fixed>) -> Vec2<Fixed> {
        vector * self
    }
}

impl<T: Scalar> core::iter::Sum for Vec2<T> {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl<T> From<[T; 2]> for Vec2<T> {
    #[inline]
    fn from([x, y]: [T; 2]) -> Self {
        Self::new(x, y)
    }
}

impl<T> From<(T, T)> for Vec2<T> {
    #[inline]
    fn from((x, y): (T, T)) -> Self {
        Self::new(x, y)
    }
}

impl<T> From<Vec2<T>> for [T; 2] {
    #[inline]
    fn from(vector: Vec2<T>) -> Self {
        [vector.x, vector.y]
    }
}

impl<T> From<Vec2<T>> for (T, T) {
    #[inline]
    fn from(vector: Vec2<T>) -> Self {
        (vector.x, vector.y)
    }
}
