//! What a wall holds, and the properties that every shape has.

use super::{Piece, Points, Pose, Shape, Solid};
use crate::error::{Error, both, finite, not_negative, or_panic, require, xy};
use crate::material::{Material, material_methods};
use crate::motion::motion_builders;
use crate::{Body, Scalar, Vec2};

/// An outline that balls bounce off and can't move: a segment, a rectangle, a ring, an arc or a
/// polyline.
///
/// A new wall is two-sided, elastic, smooth, at rest and of zero thickness. Give it a velocity or a
/// spin to make a paddle, a lift or a flipper. `P` is where a [polyline](Self::polyline) keeps its
/// points; no other wall has any.
///
/// ```
/// use carom::{Body, Wall, resolve_wall};
///
/// let floor = Wall::segment([-5.0, 0.0], [5.0, 0.0]).with_restitution(0.5);
/// let mut ball = Body::new([0.0, 1.0], 1.0).with_velocity([0.0, -4.0]);
/// resolve_wall(&mut ball, &floor);
/// assert_eq!(ball.velocity.y, 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall<T = f32, P = ()> {
    /// Where its pivot is. Changing it moves the whole wall.
    pub position: Vec2<T>,
    /// The pivot's velocity.
    pub velocity: Vec2<T>,
    /// How far it has turned about its pivot since it was made, in radians from +x towards +y.
    pub angle: T,
    /// Radians a second about its pivot.
    pub spin: T,
    pub(crate) shape: Shape<T>,
    pub(crate) points: P,
    /// The pivot in the shape's own coordinates.
    pub(crate) pivot: Vec2<T>,
    pub(crate) half_thickness: T,
    pub(crate) material: Material<T>,
    pub(crate) kick: T,
    pub(crate) surface_speed: T,
    /// The unit direction in which balls may pass, in the shape's coordinates; zero if in none.
    pub(crate) passage: Vec2<T>,
    /// Zero unless it `has_stops`. The tag of an `Option` would take a whole number's room.
    pub(crate) stops: (T, T),
    pub(crate) has_stops: bool,
    pub(crate) solid: Solid,
}

impl<T: Scalar> Wall<T> {
    pub(crate) const BLANK: Self = Self {
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        angle: T::ZERO,
        spin: T::ZERO,
        shape: Shape::Single(Piece::Segment { start: Vec2::ZERO, end: Vec2::ZERO }),
        points: (),
        pivot: Vec2::ZERO,
        half_thickness: T::ZERO,
        material: Body::BLANK.material,
        kick: T::ZERO,
        surface_speed: T::ZERO,
        passage: Vec2::ZERO,
        stops: (T::ZERO, T::ZERO),
        has_stops: false,
        solid: Solid::Neither,
    };
}

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// The segments and arcs of its centre line, where they are now.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<T>> {
        let pose = self.pose();
        self.own_pieces().map(move |piece| pose.place_piece(piece))
    }

    /// Its whole width, half on each side of the centre line. Ends and corners are round.
    #[must_use]
    pub fn thickness(&self) -> T {
        self.half_thickness + self.half_thickness
    }

    /// Sets the [thickness](Self::thickness).
    ///
    /// # Errors
    /// If it is negative or not finite.
    pub fn set_thickness(&mut self, thickness: T) -> Result<(), Error> {
        self.half_thickness = not_negative("thickness", thickness)? * T::of(0.5);
        Ok(())
    }

    /// The same with another [thickness](Self::thickness).
    ///
    /// # Panics
    /// Where [`set_thickness`](Self::set_thickness) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_thickness(mut self, thickness: T) -> Self {
        or_panic(self.set_thickness(thickness));
        self
    }

    /// The speed that it adds to every rebound, as a pinball bumper does.
    #[must_use]
    pub fn kick(&self) -> T {
        self.kick
    }

    /// Sets the [kick](Self::kick).
    ///
    /// # Errors
    /// If it is negative or not finite.
    pub fn set_kick(&mut self, speed: T) -> Result<(), Error> {
        self.kick = not_negative("kick", speed)?;
        Ok(())
    }

    /// The same with another [kick](Self::kick).
    ///
    /// # Panics
    /// Where [`set_kick`](Self::set_kick) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_kick(mut self, speed: T) -> Self {
        or_panic(self.set_kick(speed));
        self
    }

    /// Makes it turn about `pivot`, which becomes its `position`. The outline stays where it is.
    ///
    /// # Errors
    /// If the pivot, or a public field of the wall, is not finite.
    pub fn set_pivot(&mut self, pivot: impl Into<Vec2<T>>) -> Result<(), Error> {
        let position = both(finite, xy!("pivot"), pivot.into())?;
        self.validate()?;
        self.pivot = both(finite, xy!("pivot"), self.pose().unplace(position))?;
        self.position = position;
        Ok(())
    }

    /// The same turning about another point.
    ///
    /// # Panics
    /// Where [`set_pivot`](Self::set_pivot) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_pivot(mut self, pivot: impl Into<Vec2<T>>) -> Self {
        or_panic(self.set_pivot(pivot));
        self
    }

    /// The angles of its two [stops](Self::set_angle_limits), lower first, if it has them.
    #[must_use]
    pub fn angle_limits(&self) -> Option<(T, T)> {
        self.has_stops.then_some(self.stops)
    }

    /// Gives it two stops, like a flipper's. A world turns it at its `spin` until its `angle`
    /// reaches one, and holds it there until the spin is reversed.
    ///
    /// # Errors
    /// If a limit is not finite, or `max` is below `min`.
    pub fn set_angle_limits(&mut self, min: T, max: T) -> Result<(), Error> {
        finite("min", min)?;
        self.stops = (min, require("max", max, max >= min, "finite and at least min")?);
        self.has_stops = true;
        Ok(())
    }

    /// The same with two [stops](Self::set_angle_limits).
    ///
    /// # Panics
    /// Where [`set_angle_limits`](Self::set_angle_limits) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_angle_limits(mut self, min: T, max: T) -> Self {
        or_panic(self.set_angle_limits(min, max));
        self
    }

    /// Takes its [stops](Self::set_angle_limits) away, so that it turns freely.
    pub fn clear_angle_limits(&mut self) {
        (self.stops, self.has_stops) = ((T::ZERO, T::ZERO), false);
    }

    material_methods!();
    motion_builders!();

    /// The pieces in the shape's own coordinates.
    pub(crate) fn own_pieces(&self) -> impl Iterator<Item = Piece<T>> {
        (0..).map_while(|index| self.shape.piece(index, &self.points))
    }

    pub(crate) fn pose(&self) -> Pose<T> {
        Pose::new(self.pivot, self.position, self.angle)
    }

    /// The wall as it will be once it has [advanced](Self::advance) for `time`.
    pub(crate) fn after(&self, time: T) -> Wall<T, &P> {
        let mut wall = self.with_points(&self.points);
        wall.advance(time);
        wall
    }

    /// The radius of a circle about its pivot that holds all of it, however it turns.
    pub(crate) fn extent(&self) -> T {
        let farthest = |piece| match piece {
            Piece::Segment { start, end } => {
                self.pivot.distance_squared(start).at_least(self.pivot.distance_squared(end))
            }
            Piece::Arc { centre, radius, .. } => {
                let distance = self.pivot.distance(centre) + radius;
                distance * distance
            }
        };
        self.own_pieces().map(farthest).fold(T::ZERO, T::at_least).sqrt() + self.half_thickness
    }

    /// The same wall with its points kept elsewhere.
    pub(crate) fn with_points<Q>(&self, points: Q) -> Wall<T, Q> {
        Wall {
            position: self.position,
            velocity: self.velocity,
            angle: self.angle,
            spin: self.spin,
            shape: self.shape,
            points,
            pivot: self.pivot,
            half_thickness: self.half_thickness,
            material: self.material,
            kick: self.kick,
            surface_speed: self.surface_speed,
            passage: self.passage,
            stops: self.stops,
            has_stops: self.has_stops,
            solid: self.solid,
        }
    }
}
