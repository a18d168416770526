//! Walls that let balls through in one direction.

use super::{Feature, Nearest, Piece, Points, Pose, Wall};
use crate::error::{Error, both, finite, or_panic, xy};
use crate::{Scalar, Vec2};

/// A ball is on its way out of a piece if this share of its speed leads away from the face. With
/// none, the shiver of a ball that rolls up to a step would decide whether the step stops it.
const RISING: f64 = 0.01;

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

    /// Whether it stops a ball that meets it along `normal`, from the ball to the wall.
    pub(crate) fn blocks(&self, pose: &Pose<T>, normal: Vec2<T>) -> bool {
        self.passage == Vec2::ZERO || pose.turn.rotate(self.passage).dot(normal) < T::ZERO
    }

    /// Whether a ball with this velocity is coming through a one-way wall at the end of a piece.
    /// Such an end must let it by, or the joint with the next piece would knock it aside.
    pub(crate) fn lets_past_end(
        &self,
        pose: &Pose<T>,
        piece: &Piece<T>,
        nearest: &Nearest<T>,
        velocity: Vec2<T>,
    ) -> bool {
        if self.passage == Vec2::ZERO || nearest.feature != Feature::End {
            return false;
        }
        let across = match *piece {
            Piece::Segment { start, end } => (end - start).perp(),
            Piece::Arc { centre, .. } => nearest.point - centre,
        };
        let passage = pose.turn.rotate(self.passage);
        let across = across.try_normalize().unwrap_or(passage);
        let face = if across.dot(passage) < T::ZERO { -across } else { across };
        velocity.dot(face) > velocity.taxicab() * T::of(RISING)
    }
}
