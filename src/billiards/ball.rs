//! A ball at one moment, as a game sees it and as the formulas do.

use super::limits::{coordinate, speed, spin};
use super::vec3::Vec3;
use crate::error::{Error, both, xy};
use crate::{Scalar, Vec2};

/// Where a ball is, and how it moves.
///
/// ```
/// use carom::billiards::{Ball, Physics};
///
/// // Rolling along x at 1 m/s, which is a spin about y.
/// let radius = Physics::<f32>::default().radius;
/// let ball = Ball::at([0.6, 0.5]).with_velocity([1.0, 0.0]).with_spin([0.0, 1.0 / radius, 0.0]);
/// assert_eq!(ball.spin[1].round(), 35.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball<T = f32> {
    /// Of its centre.
    pub position: Vec2<T>,
    /// In m/s.
    pub velocity: Vec2<T>,
    /// About x, y and z, in rad/s, by the right-hand rule. The last is side spin.
    pub spin: [T; 3],
}

impl<T: Scalar> Ball<T> {
    /// A ball at rest.
    #[must_use]
    pub fn at(position: impl Into<Vec2<T>>) -> Self {
        Self { position: position.into(), velocity: Vec2::ZERO, spin: [T::ZERO; 3] }
    }

    /// This ball with another [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2<T>>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// This ball with another [`spin`](Self::spin).
    #[must_use]
    pub fn with_spin(self, spin: [T; 3]) -> Self {
        Self { spin, ..self }
    }
}

/// A ball as the formulas take it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion<T> {
    pub position: Vec2<T>,
    pub velocity: Vec2<T>,
    /// The spin times the radius, so that a rolling ball's slip is exactly zero.
    pub surface_spin: Vec3<T>,
}

impl<T: Scalar> Motion<T> {
    pub fn checked(ball: Ball<T>, radius: T) -> Result<Self, Error> {
        let position = both(coordinate, xy!("position"), ball.position)?;
        let velocity = both(speed, xy!("velocity"), ball.velocity)?;
        for (field, value) in ["spin[0]", "spin[1]", "spin[2]"].into_iter().zip(ball.spin) {
            spin(field, value, radius)?;
        }
        Ok(Self { position, velocity, surface_spin: Vec3::from_array(ball.spin) * radius })
    }

    pub fn to_ball(self, radius: T) -> Ball<T> {
        let spin = self.surface_spin.to_array().map(|speed| speed / radius);
        Ball { position: self.position, velocity: self.velocity, spin }
    }

    pub fn stopped(self) -> Self {
        Self { velocity: Vec2::ZERO, surface_spin: Vec3::ZERO, ..self }
    }
}
