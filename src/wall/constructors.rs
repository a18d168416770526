//! Making a wall of each shape.

use core::f64::consts::TAU;

use super::shape::valid_sweep;
use super::{Piece, Points, Shape, Wall};
use crate::error::{Error, or_panic};
use crate::material::Material;
use crate::{Scalar, Vec2};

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
        let material = Material::ELASTIC;
        Ok(Wall { position: pivot, pivot, shape, material, ..Wall::BLANK }.with_points(points))
    }
}
