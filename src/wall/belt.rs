//! Conveyor belts: walls whose surface runs while their outline stays put.

use super::{Piece, Points, Wall};
use crate::error::{Error, finite, or_panic};
use crate::{Scalar, Vec2};

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// How fast its [surface runs](Self::set_surface_speed) along its outline.
    #[must_use]
    pub fn surface_speed(&self) -> T {
        self.surface_speed
    }

    /// Makes it a conveyor belt: its surface runs at `speed`, on top of any motion of the whole wall.
    ///
    /// A positive speed runs from the start of each [piece](Self::pieces) to its end, on both faces.
    /// For a segment or a polyline that is the order of its points. A rectangle, a ring and an arc
    /// run from +x towards +y, as a positive spin does, even if the arc was given a negative sweep.
    ///
    /// A belt acts only through [friction](Self::friction), and a new wall has none. It sets a ball
    /// rolling at a third of its speed. A world's rolling resistance brings the ball up to the rest.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_surface_speed(&mut self, speed: T) -> Result<(), Error> {
        // Adding zero turns −0 into 0, which is what a wall that is saved as no belt comes back with.
        self.surface_speed = finite("surface_speed", speed)? + T::ZERO;
        Ok(())
    }

    /// The same with another [surface speed](Self::set_surface_speed).
    ///
    /// ```
    /// use carom::{Body, Wall, resolve_wall};
    ///
    /// let floor = Wall::segment([-5.0, 0.0], [5.0, 0.0]).with_friction(1.0);
    /// let mut ball = Body::new([0.0, 1.0], 1.0).with_velocity([0.0, -4.0]);
    /// resolve_wall(&mut ball, &floor.with_surface_speed(3.0));
    /// assert_eq!((ball.velocity.x, ball.spin), (1.0, 2.0));
    /// ```
    ///
    /// # Panics
    /// Where [`set_surface_speed`](Self::set_surface_speed) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_surface_speed(mut self, speed: T) -> Self {
        or_panic(self.set_surface_speed(speed));
        self
    }
}

impl<T: Scalar> Piece<T> {
    /// How fast a belt of this `speed` runs along `normal.perp()`, at a `point` that a ball touches. It
    /// goes round an end at full speed, so that the two pieces of a corner agree.
    pub(crate) fn belt_at(&self, speed: T, point: Vec2<T>, normal: Vec2<T>) -> T {
        if speed == T::ZERO {
            return T::ZERO;
        }
        let forwards = normal.perp_dot(match *self {
            Self::Segment { start, end } => end - start,
            Self::Arc { centre, .. } => (point - centre).perp(),
        });
        match (forwards > T::ZERO, forwards < T::ZERO) {
            (true, _) => speed,
            (_, true) => -speed,
            _ => T::ZERO,
        }
    }
}
