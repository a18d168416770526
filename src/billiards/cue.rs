//! A stroke of the cue, and the motion that it gives a ball.

use core::f64::consts::FRAC_PI_2;

use super::ball::Motion;
use super::physics::{Physics, SPIN_GAIN};
use super::vec3::Vec3;
use crate::error::{Error, both, finite, require, xy};
use crate::{Scalar, Vec2};

/// Further from the centre than this, in radii, the tip slips off the ball.
const MISCUE_LIMIT: f64 = 0.5;

/// How the cue meets a ball.
///
/// ```
/// use carom::billiards::{Ball, Physics, Stroke, Table};
///
/// let mut table = Table::<f32>::new(Physics::default())?;
/// table.place(0, Ball::at([0.0, 0.0]))?;
/// table.strike(0, Stroke::new(1.0, 0.0).with_tip([0.4, 0.0]).with_elevation(0.3))?;
///
/// // With right english the ball squirts to the left, and then swerves to the right.
/// assert!(table.ball(0).unwrap().velocity.y > 0.0);
/// table.next_event(1.0);
/// assert!(table.ball(0).unwrap().velocity.y < 0.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke<T = f32> {
    /// Of the cue, above 0 and up to 50 m/s. A ball struck in the centre leaves half as fast again.
    pub speed: T,
    /// Where the cue points, in radians from +x towards +y.
    pub aim: T,
    /// Where the tip lands as seen along the cue, in radii: x to the right of the centre, for
    /// english, and y above it, for follow. More than 0.5 from the centre is a miscue.
    pub tip: Vec2<T>,
    /// How far the cue points down, from 0 to π/2 radians.
    pub elevation: T,
}

impl<T: Scalar> Stroke<T> {
    /// A level stroke through the centre of the ball.
    #[must_use]
    pub fn new(speed: T, aim: T) -> Self {
        Self { speed, aim, tip: Vec2::ZERO, elevation: T::ZERO }
    }

    /// This stroke with another [`tip`](Self::tip).
    #[must_use]
    pub fn with_tip(self, tip: impl Into<Vec2<T>>) -> Self {
        Self { tip: tip.into(), ..self }
    }

    /// This stroke with another [`elevation`](Self::elevation).
    #[must_use]
    pub fn with_elevation(self, elevation: T) -> Self {
        Self { elevation, ..self }
    }

    fn check(self) -> Result<Self, Error> {
        let Self { speed, aim, tip, elevation } = self;
        require("speed", speed, speed > T::ZERO && speed <= T::of(50.0), "above 0 and at most 50")?;
        finite("aim", aim)?;
        let is_raised = T::ZERO <= elevation && elevation <= T::of(FRAC_PI_2);
        require("elevation", elevation, is_raised, "from 0 to a quarter turn")?;
        let (_, offset) = both(finite, xy!("tip"), tip)?.polar();
        // A tip that a game has clamped to the limit may be a rounding beyond it.
        if offset > T::of(MISCUE_LIMIT) + T::of(2.0).rounding() {
            return Err(Error::Miscue { offset: offset.as_f64() });
        }
        Ok(self)
    }

    /// The motion that it gives a ball at `position`. The tip is elastic and doesn't slip.
    pub(super) fn launch(
        self,
        position: Vec2<T>,
        physics: &Physics<T>,
    ) -> Result<Motion<T>, Error> {
        let Self { speed, aim, tip, elevation } = self.check()?;
        let (gain, aim) = (T::of(SPIN_GAIN), Vec2::from_angle(aim));
        let (sin, cos) = elevation.sin_cos();
        let forward = Vec3 { level: aim * cos, z: -sin };
        let right = Vec3::flat(-aim.perp());
        let offset = right * tip.x + right.cross(forward) * tip.y;
        let give = T::ONE + T::ONE / physics.cue_mass + gain * tip.length_squared();
        let impulse = (speed + speed) / give;

        // Squirt: the turning ball throws the cue's end aside, and goes the other way itself.
        let (end, depth_squared) = (physics.cue_end_mass, T::ONE - tip.x * tip.x);
        let ahead = T::ONE + end * (T::ONE + gain * depth_squared);
        let squirt = Vec2::new(ahead, end * gain * tip.x * depth_squared.sqrt()).normalize();
        Ok(Motion {
            position,
            velocity: aim.rotate(squirt) * (impulse * cos),
            surface_spin: offset.cross(forward) * (gain * impulse),
        })
    }
}
