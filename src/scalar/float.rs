//! `f32` and `f64` as scalars.

use super::{Real, Scalar};

macro_rules! float_scalar {
    ($float:ident, $masses:expr, $world:expr, $sqrt:ident, $sin_cos:path, $atan2:ident, $exp:ident) => {
        impl Scalar for $float {
            const EPSILON: Self = $float::EPSILON;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as $float
            }

            #[inline(always)]
            fn as_f64(self) -> f64 {
                self.into()
            }
        }

        impl Real for $float {
            const SIXTIETH: Self = 1.0 / 60.0;
            const MASS_RANGE: (Self, Self) = $masses;
            const WORLD_RANGE: (Self, Self) = $world;

            #[inline(always)]
            fn is_finite(self) -> bool {
                $float::is_finite(self)
            }

            #[inline(always)]
            fn abs(self) -> Self {
                $float::abs(self)
            }

            // Both roots are correctly rounded, so the bits agree; only std's can be vectorised.
            #[inline(always)]
            fn sqrt(self) -> Self {
                #[cfg(feature = "std")]
                return $float::sqrt(self);
                #[cfg(not(feature = "std"))]
                return libm::$sqrt(self);
            }

            #[inline(always)]
            fn hypot(x: Self, y: Self) -> Self {
                Real::sqrt(x * x + y * y)
            }

            #[inline(always)]
            fn unit(x: Self, y: Self) -> Option<(Self, Self, Self)> {
                let squared = x * x + y * y;
                ($float::MIN_POSITIVE..=$float::MAX).contains(&squared).then(|| {
                    let length = Real::sqrt(squared);
                    (x / length, y / length, length)
                })
            }

            #[inline(always)]
            fn discriminant_root(a: Self, b: Self, c: Self) -> Option<Self> {
                let discriminant = a * b - c * c;
                (discriminant >= 0.0).then(|| Real::sqrt(discriminant))
            }

            #[inline(always)]
            fn rounding(self) -> Self {
                self * $float::EPSILON
            }

            #[inline]
            fn sin_cos(self) -> (Self, Self) {
                $sin_cos(self)
            }

            #[inline]
            fn atan2(y: Self, x: Self) -> Self {
                libm::$atan2(y, x)
            }

            #[inline]
            fn exp(self) -> Self {
                libm::$exp(self)
            }

            #[inline(always)]
            fn from_count(count: u32) -> Self {
                count as $float
            }

            #[inline(always)]
            fn to_count(self) -> u32 {
                self as u32
            }
        }
    };
}

float_scalar!(f32, (1e-20, 1e20), (1e-6, 1e9), sqrtf, super::sin_cos::sin_cos, atan2f, expf);
float_scalar!(f64, (1e-100, 1e100), (1e-30, 1e30), sqrt, libm::sincos, atan2, exp);
