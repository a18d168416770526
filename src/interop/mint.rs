//! Conversions to and from mint's vectors and points.

use crate::Vec2;

macro_rules! convert {
    ($($mint:ident)*) => {$(
        impl<T> From<mint::$mint<T>> for Vec2<T> {
            #[inline]
            fn from(mint::$mint { x, y }: mint::$mint<T>) -> Self {
                Self { x, y }
            }
        }

        impl<T> From<Vec2<T>> for mint::$mint<T> {
            #[inline]
            fn from(Vec2 { x, y }: Vec2<T>) -> Self {
                Self { x, y }
            }
        }
    )*};
}

convert!(Vector2 Point2);

impl<T> mint::IntoMint for Vec2<T> {
    type MintType = mint::Vector2<T>;
}
