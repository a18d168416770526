//! Reading a [`Fixed`] from decimal text. By integers: an `f64` has too few digits for it.

use core::fmt;
use core::num::IntErrorKind;
use core::str::FromStr;

use super::number::{FRACTION_BITS, Fixed};
use super::rounding::shift_down;

/// A value that is halfway between two others has this many decimal places, so the digits after
/// them can only break a tie.
const DECIDING_PLACES: i64 = FRACTION_BITS as i64 + 1;
/// The digits before the point in the largest value.
const WHOLE_PLACES: i64 = 10;

/// Why text could not be read as a [`Fixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseFixedError {
    /// It is not a decimal number.
    Malformed,
    /// It is a number, but not within ±2³¹.
    OutOfRange,
}

impl fmt::Display for ParseFixedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "expected a decimal number, such as -1.5 or 2e-3",
            Self::OutOfRange => "the number must be above -2147483648 and below 2147483648",
        })
    }
}

impl core::error::Error for ParseFixedError {}

/// The value nearest to a decimal number, ties to even. It reads back whatever `Display` writes,
/// `inf` included.
///
/// ```
/// use carom::Fixed;
///
/// assert_eq!("-1.25e1".parse(), Ok(Fixed::from_ratio(-25, 2)));
/// assert!("3e9".parse::<Fixed>().is_err());
/// ```
impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, ParseFixedError> {
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if unsigned == "inf" {
            return Ok(Self::signed(negative, u128::MAX));
        }
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if digits.clone().next().is_none() || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseFixedError::Malformed);
        }
        let point = whole.len() as i64 + i64::from(read_exponent(exponent)?);
        magnitude(digits.map(|byte| byte - b'0'), point)
            .map(|magnitude| Self::signed(negative, magnitude))
            .filter(|value| value.is_finite())
            .ok_or(ParseFixedError::OutOfRange)
    }
}

fn read_exponent(text: &str) -> Result<i32, ParseFixedError> {
    // An overflow is reported as soon as it happens, whatever follows.
    let all_digits = text.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    text.parse::<i32>().or_else(|error| match error.kind() {
        IntErrorKind::PosOverflow if all_digits => Ok(i32::MAX),
        IntErrorKind::NegOverflow if all_digits => Ok(i32::MIN),
        _ => Err(ParseFixedError::Malformed),
    })
}

/// The bits of a number with `point` of its digits before the point; `None` if it has too many.
fn magnitude(digits: impl Iterator<Item = u8>, point: i64) -> Option<u128> {
    let (mut whole, mut fraction, mut inexact) = (0_u128, 0_u128, false);
    for (place, digit) in (1 - point..).zip(digits).filter(|&(_, digit)| digit != 0) {
        let worth = |power: i64| u128::from(digit) * 10_u128.pow(power as u32);
        match place {
            _ if place <= -WHOLE_PLACES => return None,
            ..=0 => whole += worth(-place),
            1..=DECIDING_PLACES => fraction += worth(DECIDING_PLACES - place),
            _ => inexact = true,
        }
    }
    // 10³³ is 5³³ · 2³³, so dividing by the fives leaves a count of half steps.
    let fives = 5_u128.pow(DECIDING_PLACES as u32);
    let quarter_steps = (fraction / fives) << 1 | u128::from(inexact || fraction % fives != 0);
    Some((whole << FRACTION_BITS) + shift_down(quarter_steps, 2))
}
