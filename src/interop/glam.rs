//! Conversions to and from glam's vectors, in each version that game engines use.

use crate::Vec2;

macro_rules! convert {
    ($glam:ident) => {
        convert!($glam::Vec2, f32);
        convert!($glam::DVec2, f64);
    };
    ($theirs:ty, $scalar:ty) => {
        impl From<$theirs> for Vec2<$scalar> {
            #[inline]
            fn from(vector: $theirs) -> Self {
                Self::new(vector.x, vector.y)
            }
        }

        impl From<Vec2<$scalar>> for $theirs {
            #[inline]
            fn from(vector: Vec2<$scalar>) -> Self {
                Self::new(vector.x, vector.y)
            }
        }
    };
}

#[cfg(feature = "glam-027")]
convert!(glam_027);
#[cfg(feature = "glam-032")]
convert!(glam_032);
#[cfg(feature = "glam-033")]
convert!(glam_033);
#[cfg(feature = "glam-034")]
convert!(glam);
