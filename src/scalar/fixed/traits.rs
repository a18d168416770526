//! Printing a [`Fixed`], and its other traits.

use core::fmt::{self, Debug, Display};
use core::iter::Sum;
use core::ops::Add;

use num_traits::{ConstOne, ConstZero, One, Zero};

use super::number::{FRACTION_BITS, Fixed};
use super::rounding::{divide, shift_down};

/// Ten decimal places tell any two values apart.
const DISTINCT_PLACES: u32 = 10;
/// More would overflow 128 bits.
const MOST_PLACES: usize = 19;

/// The shortest decimal that names the value, or as many places as are asked for, up to 19.
// By integers: printing an `f64` would lose digits, and takes much of a small chip's flash.
impl Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_finite() {
            return f.pad_integral(self.0 >= 0, "", "inf");
        }
        let decimal = |places| shift_down(self.magnitude() * 10_u128.pow(places), FRACTION_BITS);
        let names_it = |&places: &u32| {
            divide(decimal(places) << FRACTION_BITS, 10_u64.pow(places)) == self.magnitude()
        };
        let places = match f.precision() {
            Some(places) => places.min(MOST_PLACES) as u32,
            None => (0..DISTINCT_PLACES).find(names_it).unwrap_or(DISTINCT_PLACES),
        };

        let mut text = [b'.'; MOST_PLACES + "2147483648.".len()];
        let (mut start, mut rest) = (text.len(), decimal(places));
        for place in 0.. {
            start -= if place == places && places > 0 { 2 } else { 1 };
            text[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 && place >= places {
                break;
            }
        }
        f.pad_integral(self.0 >= 0, "", str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
    }
}

impl Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// As [`Fixed::from_int`].
impl From<i32> for Fixed {
    #[inline]
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl Sum for Fixed {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Fixed {
    fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
        values.copied().sum()
    }
}

impl Zero for Fixed {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl One for Fixed {
    fn one() -> Self {
        Self::ONE
    }
}

impl ConstZero for Fixed {
    const ZERO: Self = Self::ZERO;
}

impl ConstOne for Fixed {
    const ONE: Self = Self::ONE;
}

#[cfg(feature = "serde")]
impl serde::Serialize for Fixed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.0)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Fixed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self::from_bits)
    }
}
