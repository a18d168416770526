//! What can go wrong, and the checks that find it.

use core::fmt;

use crate::{Scalar, Vec2};

/// Why a call was refused. A refused call changes nothing.
///
/// ```
/// let error = carom::Body::try_new([0.0, 0.0], -1.0).unwrap_err();
/// assert_eq!(error.to_string(), "radius is -1, but must be finite and above zero");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is not one that the field can take.
    #[non_exhaustive]
    Invalid {
        /// The field or argument, such as `"radius"` or `"velocity.x"`.
        field: &'static str,
        /// The value that was given.
        value: f64,
        /// What it has to be, in words.
        expected: &'static str,
    },
    /// A buffer has no room left.
    #[non_exhaustive]
    Full {
        /// What the buffer holds, such as `"balls"`.
        buffer: &'static str,
        /// How many it can hold.
        capacity: usize,
    },
    /// An id names something that has been removed.
    StaleId,
    /// The call needs a body that forces can move, and this one is driven.
    Driven,
    /// A wall was to have a solid outside, and is neither a rectangle nor a ring.
    NoOutside,
    /// A wall was to have a solid inside, and its outline is open.
    NoInside,
    /// The call needs a driven ball or a wall, and this is a free ball or a sensor.
    NotDriven,
    /// A billiard ball would overlap another.
    #[cfg(feature = "billiards")]
    #[non_exhaustive]
    Overlap {
        /// The ball's number.
        ball: usize,
        /// The number of the ball that is in the way.
        other: usize,
    },
    /// A billiard ball would overlap a cushion or a jaw.
    #[cfg(feature = "billiards")]
    #[non_exhaustive]
    InCushion {
        /// The ball's number.
        ball: usize,
        /// The cushion's number.
        cushion: usize,
    },
    /// A billiard ball would be beyond the cushions, or over a pocket.
    #[cfg(feature = "billiards")]
    #[non_exhaustive]
    OffTable {
        /// The ball's number.
        ball: usize,
    },
    /// No ball on the billiard table has this number.
    #[cfg(feature = "billiards")]
    #[non_exhaustive]
    NoBall {
        /// The number that was given.
        ball: usize,
    },
    /// The tip of a cue would slip off the ball.
    #[cfg(feature = "billiards")]
    #[non_exhaustive]
    Miscue {
        /// How far from the centre it lands, in radii.
        offset: f64,
    },
    /// A billiard table computes only in `f32` and `f64`.
    #[cfg(feature = "billiards")]
    NeedsFloat,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Invalid { field, value, expected } => {
                // An f32 widened to f64 would print with digits that its author never wrote.
                let narrow = value as f32;
                let shown: &dyn Number = if f64::from(narrow) == value { &narrow } else { &value };
                if value == 0.0 || (1e-6..1e9).contains(&value.abs()) {
                    write!(f, "{field} is {shown}, but must be {expected}")
                } else {
                    write!(f, "{field} is {shown:e}, but must be {expected}")
                }
            }
            Self::Full { buffer, capacity } => {
                write!(f, "no room for more {buffer}: the capacity is {capacity}")
            }
            Self::StaleId => f.write_str("the id names something that has been removed"),
            Self::Driven => f.write_str("the body is driven, so forces can't move it"),
            Self::NotDriven => f.write_str("only a driven ball or a wall can be moved to a target"),
            Self::NoOutside => f.write_str("only a rectangle or a ring can have a solid outside"),
            Self::NoInside => {
                f.write_str("only a rectangle, a ring or a closed polyline can have a solid inside")
            }
            #[cfg(feature = "billiards")]
            Self::Overlap { ball, other } => write!(f, "ball {ball} would overlap ball {other}"),
            #[cfg(feature = "billiards")]
            Self::InCushion { ball, cushion } => {
                write!(f, "ball {ball} would overlap cushion {cushion}")
            }
            #[cfg(feature = "billiards")]
            Self::OffTable { ball } => {
                write!(f, "ball {ball} would be off the table or over a pocket")
            }
            #[cfg(feature = "billiards")]
            Self::NoBall { ball } => write!(f, "ball {ball} is not on the table"),
            #[cfg(feature = "billiards")]
            Self::Miscue { offset } => {
                let offset = offset as f32;
                write!(f, "a miscue: the tip is {offset} radii off centre, but must be within 0.5")
            }
            #[cfg(feature = "billiards")]
            Self::NeedsFloat => f.write_str("a billiard table computes only in f32 and f64"),
        }
    }
}

impl core::error::Error for Error {}

trait Number: fmt::Display + fmt::LowerExp {}
impl Number for f32 {}
impl Number for f64 {}

/// Passes `value` on if it is finite and `valid`.
#[inline]
pub(crate) fn require<T: Scalar>(
    field: &'static str,
    value: T,
    valid: bool,
    expected: &'static str,
) -> Result<T, Error> {
    if valid && value.is_finite() {
        Ok(value)
    } else {
        Err(Error::Invalid { field, value: value.as_f64(), expected })
    }
}

pub(crate) fn finite<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    require(field, value, true, "finite")
}

pub(crate) fn positive<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    require(field, value, value > T::ZERO, "finite and above zero")
}

pub(crate) fn not_negative<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    require(field, value, value >= T::ZERO, "finite and not negative")
}

pub(crate) fn fraction<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    require(field, value, value >= T::ZERO && value <= T::ONE, "from 0 to 1")
}

/// A check of one named number, such as [`finite`].
pub(crate) type Check<T> = fn(&'static str, T) -> Result<T, Error>;

/// Checks both coordinates of a vector; `fields` comes from [`xy!`].
pub(crate) fn both<T: Scalar>(
    check: Check<T>,
    fields: [&'static str; 2],
    vector: Vec2<T>,
) -> Result<Vec2<T>, Error> {
    Ok(Vec2::new(check(fields[0], vector.x)?, check(fields[1], vector.y)?))
}

/// The names of a vector's two coordinates.
macro_rules! xy {
    ($name:literal) => {
        [concat!($name, ".x"), concat!($name, ".y")]
    };
}
pub(crate) use xy;

/// The value, for constructors and builders: their arguments are constants of the program, so a
/// bad one is a bug.
#[track_caller]
#[inline]
pub(crate) fn or_panic<V>(result: Result<V, Error>) -> V {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
