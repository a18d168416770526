//! Walls whose two sides differ: one-way walls, and those with a solid outside.

use super::{Piece, Points, Pose, Shape, Span, Wall};
use crate::error::{Error, both, finite, or_panic, xy};
use crate::{Scalar, Vec2};

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// The unit direction in which it [lets balls through](Self::set_one_way), before any turn by
    /// its `angle`. `None` if it is two-sided.
    #[must_use]
    pub fn one_way(&self) -> Option<Vec2<T>> {
        (self.passage != Vec2::ZERO).then_some(self.passage)
    }

    /// Lets balls through in `direction`, and stops them coming back. The direction is that of the
    /// wall as it was made, and turns with it. Zero makes the wall two-sided again.
    ///
    /// # Errors
    /// If the direction is not finite.
    pub fn set_one_way(&mut self, direction: impl Into<Vec2<T>>) -> Result<(), Error> {
        self.passage = both(finite, xy!("direction"), direction.into())?.polar().0;
        Ok(())
    }

    /// The same, but letting balls through in `direction`.
    ///
    /// ```
    /// use carom::{Body, Wall, resolve_wall};
    ///
    /// let platform = Wall::segment([-2.0, 0.0], [2.0, 0.0]).with_one_way([0.0, 1.0]);
    /// let mut rising = Body::new([0.0, -0.4], 0.5).with_velocity([0.0, 3.0]);
    /// let mut falling = Body::new([0.0, 0.4], 0.5).with_velocity([0.0, -3.0]);
    /// assert!(resolve_wall(&mut rising, &platform).is_none());
    /// assert!(resolve_wall(&mut falling, &platform).is_some());
    /// ```
    ///
    /// # Panics
    /// Where [`set_one_way`](Self::set_one_way) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_one_way(mut self, direction: impl Into<Vec2<T>>) -> Self {
        or_panic(self.set_one_way(direction));
        self
    }

    /// Whether its outside is [solid](Self::set_solid_outside).
    #[must_use]
    pub fn is_solid_outside(&self) -> bool {
        self.solid_outside
    }

    /// Makes everything outside a rectangle or a ring solid, or open again. A ball that is outside,
    /// however far, is put back in. This is the wall for the edge of the screen: without a world,
    /// nothing remembers which side of an outline a fast ball came from.
    ///
    /// # Errors
    /// If it is to be solid and is any other shape, even a closed polyline.
    pub fn set_solid_outside(&mut self, solid: bool) -> Result<(), Error> {
        let closed = match self.shape {
            Shape::Single(Piece::Arc { start, sweep, .. }) => Span::new(start, sweep).is_none(),
            shape => matches!(shape, Shape::Rect { .. }),
        };
        if solid && !closed {
            return Err(Error::NoOutside);
        }
        self.solid_outside = solid;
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

    /// Whether it stops a ball that meets it along `normal`, from the ball to the wall.
    pub(crate) fn blocks(&self, pose: &Pose<T>, normal: Vec2<T>) -> bool {
        self.passage == Vec2::ZERO || pose.turn.rotate(self.passage).dot(normal) < T::ZERO
    }

    /// If its outside is solid, the place nearest to `centre` where a ball of this radius is inside.
    pub(crate) fn confine(&self, centre: Vec2<T>, radius: T) -> Vec2<T> {
        if !self.solid_outside {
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
