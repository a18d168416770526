//! The outlines a wall can have, and their constructors.

use core::f64::consts::TAU;

use super::{Piece, Points, Wall};
use crate::error::{Error, both, finite, or_panic, positive, require, xy};
use crate::{Scalar, Vec2};

/// An outline, in the coordinates it was given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape<T> {
    Single(Piece<T>),
    Rect { min: Vec2<T>, max: Vec2<T> },
    Polyline,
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

fn valid_sweep<T: Scalar>(sweep: T) -> Result<T, Error> {
    let valid = sweep != T::ZERO && sweep.abs() <= T::of(TAU);
    require("sweep", sweep, valid, "an angle other than zero, of at most a turn")
}

impl<T: Scalar> Wall<T> {
    /// A straight wall. It turns about its middle.
    ///
    /// # Panics
    /// Where [`try_segment`](Self::try_segment) gives an error.
    #[must_use]
    #[track_caller]
    pub fn segment(start: impl Into<Vec2<T>>, end: impl Into<Vec2<T>>) -> Self {
        or_panic(Self::try_segment(start, end))
    }

    /// [`segment`](Self::segment) for values from outside the program.
    ///
    /// # Errors
    /// If an end is not finite.
    pub fn try_segment(start: impl Into<Vec2<T>>, end: impl Into<Vec2<T>>) -> Result<Self, Error> {
        Self::outline(Shape::Single(Piece::Segment { start: start.into(), end: end.into() }), ())
    }

    /// The four sides of a rectangle. It turns about its centre.
    ///
    /// # Panics
    /// Where [`try_rect`](Self::try_rect) gives an error.
    #[must_use]
    #[track_caller]
    pub fn rect(min: impl Into<Vec2<T>>, max: impl Into<Vec2<T>>) -> Self {
        or_panic(Self::try_rect(min, max))
    }

    /// [`rect`](Self::rect) for values from outside the program.
    ///
    /// # Errors
    /// If a corner is not finite, or `max` is not above `min` in both coordinates.
    pub fn try_rect(min: impl Into<Vec2<T>>, max: impl Into<Vec2<T>>) -> Result<Self, Error> {
        Self::outline(Shape::Rect { min: min.into(), max: max.into() }, ())
    }

    /// A whole circle: a bowl from inside, a post from outside. It turns about its centre.
    ///
    /// # Panics
    /// Where [`try_ring`](Self::try_ring) gives an error.
    #[must_use]
    #[track_caller]
    pub fn ring(centre: impl Into<Vec2<T>>, radius: T) -> Self {
        or_panic(Self::try_ring(centre, radius))
    }

    /// [`ring`](Self::ring) for values from outside the program.
    ///
    /// # Errors
    /// If the centre is not finite, or the radius is not above zero.
    pub fn try_ring(centre: impl Into<Vec2<T>>, radius: T) -> Result<Self, Error> {
        Self::try_arc(centre, radius, T::ZERO, T::of(TAU))
    }

    /// The part of a circle from the angle `start` through `sweep` radians, from +x towards +y if
    /// that is positive. It turns about the circle's centre.
    ///
    /// ```
    /// use carom::{Body, Wall, resolve_wall};
    /// use core::f32::consts::PI;
    ///
    /// let bowl = Wall::arc([0.0, 0.0], 5.0, PI, PI); // the half where y is negative
    /// assert!(resolve_wall(&mut Body::new([0.0, -4.6], 0.5), &bowl).is_some());
    /// assert!(resolve_wall(&mut Body::new([0.0, 4.6], 0.5), &bowl).is_none());
    /// ```
    ///
    /// # Panics
    /// Where [`try_arc`](Self::try_arc) gives an error.
    #[must_use]
    #[track_caller]
    pub fn arc(centre: impl Into<Vec2<T>>, radius: T, start: T, sweep: T) -> Self {
        or_panic(Self::try_arc(centre, radius, start, sweep))
    }

    /// [`arc`](Self::arc) for values from outside the program.
    ///
    /// # Errors
    /// If a value is not finite, the radius is not above zero, or the sweep is zero or more than
    /// a turn.
    pub fn try_arc(
        centre: impl Into<Vec2<T>>,
        radius: T,
        start: T,
        sweep: T,
    ) -> Result<Self, Error> {
        let start = start + valid_sweep(sweep)?.at_most(T::ZERO);
        let arc = Piece::Arc { centre: centre.into(), radius, start, sweep: sweep.abs() };
        Self::outline(Shape::Single(arc), ())
    }
}

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// Segments from each point to the next; repeat the first point to close it. It turns about
    /// its first point.
    ///
    /// ```
    /// let funnel = carom::Wall::polyline([[-2.0, 2.0], [0.0, 0.0], [2.0, 2.0]]);
    /// assert_eq!(funnel.pieces().count(), 2);
    /// ```
    ///
    /// # Panics
    /// Where [`try_polyline`](Self::try_polyline) gives an error.
    #[must_use]
    #[track_caller]
    pub fn polyline(points: P) -> Self {
        or_panic(Self::try_polyline(points))
    }

    /// [`polyline`](Self::polyline) for values from outside the program.
    ///
    /// # Errors
    /// If there are fewer than two points, or one is not finite.
    pub fn try_polyline(points: P) -> Result<Self, Error> {
        Self::outline(Shape::Polyline, points)
    }

    pub(crate) fn outline(shape: Shape<T>, points: P) -> Result<Self, Error> {
        let pivot = shape.validate(&points)?;
        let material = crate::material::Material::ELASTIC;
        Ok(Wall { position: pivot, pivot, shape, material, ..Wall::BLANK }.with_points(points))
    }
}
