//! The outlines a wall can have.

use core::f64::consts::TAU;

use super::{Piece, Points};
use crate::error::{Error, both, finite, positive, require, xy};
use crate::{Scalar, Vec2};

/// An outline, in the coordinates it was given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape<T> {
    Single(Piece<T>),
    Rect { min: Vec2<T>, max: Vec2<T> },
    Polyline,
}

/// Which side of a closed outline no ball may be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solid {
    Neither,
    Outside,
    Inside,
}

impl<T: Scalar> Shape<T> {
    pub fn piece(&self, index: usize, points: &impl Points<T>) -> Option<Piece<T>> {
        let (start, end) = match *self {
            Self::Single(piece) => return (index == 0).then_some(piece),
            Self::Rect { min, max } => {
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
                (corners.point(index)?, corners.point(index + 1)?)
            }
            Self::Polyline => (points.point(index)?, points.point(index + 1)?),
        };
        Some(Piece::Segment { start, end })
    }

    /// Checks the outline, and gives its default pivot.
    pub fn validate(&self, points: &impl Points<T>) -> Result<Vec2<T>, Error> {
        let half = T::of(0.5);
        match *self {
            Self::Single(Piece::Segment { start, end }) => Ok(both(finite, xy!("start"), start)?
                * half
                + both(finite, xy!("end"), end)? * half),
            Self::Single(Piece::Arc { centre, radius, start, sweep }) => {
                positive("radius", radius)?;
                finite("start", start)?;
                valid_sweep(positive("sweep", sweep)?)?;
                both(finite, xy!("centre"), centre)
            }
            Self::Rect { min, max } => {
                both(finite, xy!("min"), min)?;
                require("max.x", max.x, max.x > min.x, "finite and above min.x")?;
                require("max.y", max.y, max.y > min.y, "finite and above min.y")?;
                Ok(min * half + max * half)
            }
            Self::Polyline => {
                let mut count = 0;
                while let Some(point) = points.point(count) {
                    both(finite, xy!("point"), point)?;
                    count += 1;
                }
                points.point(0).filter(|_| count >= 2).ok_or(Error::Invalid {
                    field: "the number of points",
                    value: if count == 0 { 0.0 } else { 1.0 },
                    expected: "at least 2",
                })
            }
        }
    }
}

pub(super) fn valid_sweep<T: Scalar>(sweep: T) -> Result<T, Error> {
    let valid = sweep != T::ZERO && sweep.abs() <= T::of(TAU);
    require("sweep", sweep, valid, "an angle other than zero, of at most a turn")
}
