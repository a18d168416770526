//! The constants of the balls, the cloth, the cushions and the cue.

use super::limits::within;
use crate::{Error, Scalar};

/// A solid sphere's mass times its radius squared, over its moment of inertia.
pub(super) const SPIN_GAIN: f64 = 2.5;

/// What a table and its balls are made of. The default is for pool.
///
/// Each field gives its default and its range. All balls are alike, so their mass doesn't matter.
///
/// ```
/// use carom::billiards::{Physics, Table};
///
/// let mut physics = Physics::default();
/// physics.radius = 0.03075;
/// physics.rolling_friction = 0.007;
/// let mut table = Table::<f32>::carom([2.84, 1.42])?;
/// table.set_physics(physics)?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Physics<T = f32> {
    /// Of every ball: 0.028575 m, from 0.001 to 1.
    pub radius: T,
    /// 9.81 m/s², from 0.1 to 100.
    pub gravity: T,
    /// Of a ball that slips on the cloth: 0.2, from 0.001 to 10.
    pub sliding_friction: T,
    /// A rolling ball's deceleration over gravity: 0.01, from 0.0001 to 1.
    pub rolling_friction: T,
    /// How fast the cloth takes side spin away: 10.9 rad/s², from 0.01 to 10,000.
    pub spin_deceleration: T,
    /// Between two balls: 0.95, from 0 to 1.
    pub ball_restitution: T,
    /// Multiplies the friction between two balls, which falls with the speed of their slip: 1, from
    /// 0 to 10. At 0 there is no throw.
    pub ball_friction_scale: T,
    /// Of cushions and jaws: 0.85, from 0 to 1.
    pub cushion_restitution: T,
    /// Of cushions and jaws: 0.2, from 0 to 10.
    pub cushion_friction: T,
    /// How high a cushion touches a ball: 1.28 radii above the cloth, from 1 to 1.5.
    pub nose_height: T,
    /// The cue's mass over a ball's: 10/3, from 0.1 to 100.
    pub cue_mass: T,
    /// The mass that the tip pushes aside, over a ball's: 1/30, from 0 to 1. At 0 there is no squirt.
    pub cue_end_mass: T,
}

impl<T: Scalar> Default for Physics<T> {
    fn default() -> Self {
        Self {
            radius: T::of(0.028_575),
            gravity: T::of(9.81),
            sliding_friction: T::of(0.2),
            rolling_friction: T::of(0.01),
            spin_deceleration: T::of(10.9),
            ball_restitution: T::of(0.95),
            ball_friction_scale: T::ONE,
            cushion_restitution: T::of(0.85),
            cushion_friction: T::of(0.2),
            nose_height: T::of(1.28),
            cue_mass: T::of(10.0 / 3.0),
            cue_end_mass: T::of(1.0 / 30.0),
        }
    }
}

impl<T: Scalar> Physics<T> {
    pub(super) fn check(self) -> Result<Self, Error> {
        // Finding an impact squares products of lengths and speeds, which takes a float's range.
        if !T::of(1e30).is_finite() {
            return Err(Error::NeedsFloat);
        }
        within!("radius", self.radius, 0.001..=1)?;
        within!("gravity", self.gravity, 0.1..=100)?;
        within!("sliding_friction", self.sliding_friction, 0.001..=10)?;
        within!("rolling_friction", self.rolling_friction, 0.0001..=1)?;
        within!("spin_deceleration", self.spin_deceleration, 0.01..=10000)?;
        within!("ball_restitution", self.ball_restitution, 0..=1)?;
        within!("ball_friction_scale", self.ball_friction_scale, 0..=10)?;
        within!("cushion_restitution", self.cushion_restitution, 0..=1)?;
        within!("cushion_friction", self.cushion_friction, 0..=10)?;
        within!("nose_height", self.nose_height, 1..=1.5)?;
        within!("cue_mass", self.cue_mass, 0.1..=100)?;
        within!("cue_end_mass", self.cue_end_mass, 0..=1)?;
        Ok(self)
    }

    pub(super) fn diameter(&self) -> T {
        self.radius + self.radius
    }
}
