//! Areas of the plane, for sensors and queries.

use core::f64::consts::TAU;

use crate::error::{Error, or_panic};
use crate::geometry::{Aabb, noise};
use crate::sweep::{earlier, enter_circle, reach_piece};
use crate::wall::Shape;
use crate::{Piece, Scalar, Vec2};

/// A circle, a rectangle or a line: the shape of a sensor or of a query.
///
/// A ball is in a region while any part of it touches it.
///
/// ```
/// use carom::{Body, Event, Region, World};
///
/// let mut world = World::<f32>::new();
/// let goal = world.add_sensor(Region::line([4.0, -1.0], [4.0, 1.0]))?;
/// world.add(Body::new([0.0, 0.0], 0.1).with_velocity([600.0, 0.0]))?;
/// world.step(1.0 / 60.0)?;
/// assert!(matches!(world.events(), [Event::Entered(e), Event::Exited(_)] if e.b == goal));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region<T = f32> {
    form: Form<T>,
}

/// A region as it was made. This is also its file format, so the names and their order never change.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Region", deny_unknown_fields))]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form<T> {
    Circle { centre: Vec2<T>, radius: T },
    Rect { min: Vec2<T>, max: Vec2<T> },
    Line { start: Vec2<T>, end: Vec2<T> },
}

impl<T: Scalar> Region<T> {
    /// A filled circle.
    ///
    /// # Panics
    /// Where [`try_circle`](Self::try_circle) gives an error.
    #[must_use]
    #[track_caller]
    pub fn circle(centre: impl Into<Vec2<T>>, radius: T) -> Self {
        or_panic(Self::try_circle(centre, radius))
    }

    /// [`circle`](Self::circle) for values from outside the program.
    ///
    /// # Errors
    /// If the centre is not finite, or the radius is not above zero.
    pub fn try_circle(centre: impl Into<Vec2<T>>, radius: T) -> Result<Self, Error> {
        Self::checked(Form::Circle { centre: centre.into(), radius })
    }

    /// A filled rectangle.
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
        Self::checked(Form::Rect { min: min.into(), max: max.into() })
    }

    /// A line between two points.
    ///
    /// # Panics
    /// Where [`try_line`](Self::try_line) gives an error.
    #[must_use]
    #[track_caller]
    pub fn line(start: impl Into<Vec2<T>>, end: impl Into<Vec2<T>>) -> Self {
        or_panic(Self::try_line(start, end))
    }

    /// [`line`](Self::line) for values from outside the program.
    ///
    /// # Errors
    /// If an end is not finite.
    pub fn try_line(start: impl Into<Vec2<T>>, end: impl Into<Vec2<T>>) -> Result<Self, Error> {
        Self::checked(Form::Line { start: start.into(), end: end.into() })
    }

    /// How far a point is from the region; zero inside it.
    #[must_use]
    pub fn distance(&self, point: impl Into<Vec2<T>>) -> T {
        let point = point.into();
        let to_core = match self.form {
            Form::Rect { min, max } => point.distance(point.max(min).min(max)),
            _ => self.spine().nearest(point).distance,
        };
        (to_core - self.radius()).at_least(T::ZERO)
    }

    /// Its edge, for drawing it: a whole arc, four segments or one.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<T>> + use<T> {
        let edge = self.edge();
        (0..).map_while(move |index| edge.piece(index, &()))
    }

    fn checked(form: Form<T>) -> Result<Self, Error> {
        let region = Self { form };
        region.edge().validate(&()).map(|_| region)
    }

    fn edge(&self) -> Shape<T> {
        match self.form {
            Form::Circle { centre, radius } => {
                Shape::Single(Piece::Arc { centre, radius, start: T::ZERO, sweep: T::of(TAU) })
            }
            Form::Rect { min, max } => Shape::Rect { min, max },
            Form::Line { start, end } => Shape::Single(Piece::Segment { start, end }),
        }
    }

    /// A segment whose bounding box, widened by the [radius](Self::radius), is the region's.
    pub(crate) fn spine(&self) -> Piece<T> {
        let (start, end) = match self.form {
            Form::Circle { centre, .. } => (centre, centre),
            Form::Rect { min: start, max: end } | Form::Line { start, end } => (start, end),
        };
        Piece::Segment { start, end }
    }

    /// A circle's radius, and otherwise zero.
    pub(crate) fn radius(&self) -> T {
        if let Form::Circle { radius, .. } = self.form { radius } else { T::ZERO }
    }

    /// The length whose rounding shows in distances to it. A rectangle's sides are exact.
    pub(crate) fn rounded_size(&self) -> T {
        match self.form {
            Form::Circle { centre, radius } => centre.taxicab() + radius,
            Form::Rect { .. } => T::ZERO,
            Form::Line { start, end } => (start * T::of(0.5) + end * T::of(0.5)).taxicab(),
        }
    }

    /// One of its points.
    pub(crate) fn point(&self) -> Vec2<T> {
        let (Form::Circle { centre: point, .. }
        | Form::Rect { min: point, .. }
        | Form::Line { start: point, .. }) = self.form;
        point
    }

    /// Whether a piece comes within `reach` of the region, to within rounding.
    pub(crate) fn reaches(&self, piece: &Piece<T>, reach: T) -> bool {
        let bounds = Aabb::of_piece(piece);
        // With no width at all, a line could slip between two pieces at a corner.
        let reach = reach + noise(bounds.max.max(-bounds.min), T::ZERO);
        let meets = |start: Vec2<T>, end: Vec2<T>| {
            piece.nearest(start).distance <= reach
                || reach_piece(piece, start, end - start, reach).is_some_and(|at| at <= T::ONE)
        };
        match self.form {
            Form::Circle { centre, radius } => piece.nearest(centre).distance <= radius + reach,
            Form::Line { start, end } => meets(start, end),
            Form::Rect { min, max } => {
                // Only the part that is near counts, so one that stands for half the plane is still exact.
                let near = bounds.widened(reach + reach);
                let (min, max) = (min.max(near.min), max.min(near.max));
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
                (min.x <= max.x && min.y <= max.y)
                    && (self.distance(piece.nearest(min).point) <= reach
                        || (0..4).any(|side| meets(corners[side], corners[(side + 1) % 4])))
            }
        }
    }

    /// When a moving point first comes within `reach` of the region.
    pub(crate) fn entry(&self, from: Vec2<T>, velocity: Vec2<T>, reach: T) -> Option<T> {
        if self.distance(from) <= reach {
            return Some(T::ZERO);
        }
        let reach = reach + self.radius();
        match self.form {
            Form::Rect { min, max } => enter_rect(min - from, max - from, velocity, reach),
            _ => reach_piece(&self.spine(), from, velocity, reach),
        }
    }
}

/// When a point at the origin, out of reach of a rectangle, comes within reach. No length of a side
/// comes into it, so one that stands for half the plane still has exact corners.
fn enter_rect<T: Scalar>(min: Vec2<T>, max: Vec2<T>, velocity: Vec2<T>, reach: T) -> Option<T> {
    let face = |axis: usize| {
        let [min, max, velocity] = [min, max, velocity].map(Vec2::to_array);
        let gap = if velocity[axis] > T::ZERO { min[axis] } else { -max[axis] };
        let approaching = velocity[axis] != T::ZERO && gap > T::ZERO;
        let time = approaching.then(|| (gap - reach).at_least(T::ZERO) / velocity[axis].abs())?;
        let across = velocity[1 - axis] * time;
        (across >= min[1 - axis] && across <= max[1 - axis]).then_some(time)
    };
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    let corners = corners.into_iter().map(|corner| enter_circle(corner, velocity, reach));
    corners.fold(earlier(face(0), face(1)), earlier)
}

#[cfg(feature = "serde")]
impl<T: Scalar + serde::Serialize> serde::Serialize for Region<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.form.serialize(serializer)
    }
}

/// Refuses what the constructors refuse, in the same words.
#[cfg(feature = "serde")]
impl<'de, T: Scalar + serde::Deserialize<'de>> serde::Deserialize<'de> for Region<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::checked(Form::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
