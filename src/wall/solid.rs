//! Walls that are solid on one side.

use super::{Exit, Location, Piece, Points, Shape, Solid, Span, Wall, is_closed, locate};
use crate::error::{Error, or_panic};
use crate::{Scalar, Vec2};

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// Whether its outside is [solid](Self::set_solid_outside).
    #[must_use]
    pub fn is_solid_outside(&self) -> bool {
        self.solid == Solid::Outside
    }

    /// Makes everything outside a rectangle or a ring solid, or open again. A ball that is outside,
    /// however far, is put back in. This is the wall for the edge of the screen: without a world,
    /// nothing remembers which side of an outline a fast ball came from. It replaces a solid inside.
    ///
    /// # Errors
    /// If it is to be solid and is any other shape, even a closed polyline.
    pub fn set_solid_outside(&mut self, solid: bool) -> Result<(), Error> {
        if solid && !self.is_rect_or_ring() {
            return Err(Error::NoOutside);
        }
        self.set_solid(Solid::Outside, solid);
        Ok(())
    }

    /// The same with a [solid outside](Self::set_solid_outside).
    ///
    /// # Panics
    /// Where [`set_solid_outside`](Self::set_solid_outside) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_solid_outside(mut self) -> Self {
        or_panic(self.set_solid_outside(true));
        self
    }

    /// Whether its inside is [solid](Self::set_solid_inside).
    #[must_use]
    pub fn is_solid_inside(&self) -> bool {
        self.solid == Solid::Inside
    }

    /// Makes the inside of a rectangle, a ring or a closed polyline solid, or open again: a brick, a
    /// post or a rock. A ball that is found inside comes out by the nearest side. It replaces a solid
    /// outside.
    ///
    /// # Errors
    /// If it is to be solid and the outline is open.
    pub fn set_solid_inside(&mut self, solid: bool) -> Result<(), Error> {
        let is_loop = || self.shape == Shape::Polyline && is_closed(self.own_pieces());
        if solid && !self.is_rect_or_ring() && !is_loop() {
            return Err(Error::NoInside);
        }
        self.set_solid(Solid::Inside, solid);
        Ok(())
    }

    /// The same with a [solid inside](Self::set_solid_inside).
    ///
    /// ```
    /// use carom::{Body, Wall, resolve_wall};
    ///
    /// let brick = Wall::rect([100.0, 100.0], [160.0, 120.0]).with_solid_inside();
    /// let mut ball = Body::new([130.0, 116.0], 6.0).with_velocity([0.0, -600.0]);
    /// resolve_wall(&mut ball, &brick);
    /// assert_eq!((ball.position.y, ball.velocity.y), (126.0, 600.0));
    /// ```
    ///
    /// # Panics
    /// Where [`set_solid_inside`](Self::set_solid_inside) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_solid_inside(mut self) -> Self {
        or_panic(self.set_solid_inside(true));
        self
    }

    fn set_solid(&mut self, side: Solid, solid: bool) {
        if solid || self.solid == side {
            self.solid = if solid { side } else { Solid::Neither };
        }
    }

    fn is_rect_or_ring(&self) -> bool {
        match self.shape {
            Shape::Single(Piece::Arc { start, sweep, .. }) => Span::new(start, sweep).is_none(),
            shape => matches!(shape, Shape::Rect { .. }),
        }
    }

    /// The place nearest to `centre` where a ball of this radius is not in its solid side.
    pub(crate) fn clear_of_solid(&self, centre: Vec2<T>, radius: T) -> Vec2<T> {
        if !self.buries(centre) {
            return self.confine(centre, radius);
        }
        let mut exit = Exit::new(centre, radius);
        for piece in self.pieces() {
            exit.try_piece(&piece, self.half_thickness, &|place| !self.buries(place));
        }
        exit.place()
    }

    /// Whether a point is in its solid inside, or on the edge of that.
    pub(crate) fn buries(&self, point: Vec2<T>) -> bool {
        self.is_solid_inside() && locate(self.pieces(), point) != Location::Outside
    }

    /// If its outside is solid, the place nearest to `centre` where a ball of this radius is inside.
    pub(crate) fn confine(&self, centre: Vec2<T>, radius: T) -> Vec2<T> {
        if !self.is_solid_outside() {
            return centre;
        }
        let pose = self.pose();
        let (own, reach) = (pose.unplace(centre), radius + self.half_thickness);
        let inside = match self.shape {
            Shape::Rect { min, max } => {
                let (middle, margin) = (min.lerp(max, T::of(0.5)), Vec2::splat(reach));
                own.max((min + margin).min(middle)).min((max - margin).max(middle))
            }
            Shape::Single(Piece::Arc { centre, radius, .. }) => {
                let room = (radius - reach).at_least(T::ZERO);
                match (own - centre).polar() {
                    (outward, distance) if distance > room => centre + outward * room,
                    _ => own,
                }
            }
            _ => own,
        };
        if inside == own { centre } else { pose.place(inside) }
    }
}
