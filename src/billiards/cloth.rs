//! A ball alone on the cloth: it slides, then rolls, then stands. Each phase has a closed form.

use super::ball::Motion;
use super::limits::never;
use super::orientation::{Orientation, Ramp};
use super::physics::{Physics, SPIN_GAIN};
use super::roots::Parabola;
use super::vec3::Vec3;
use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Sliding,
    Rolling,
    /// In one place, with side spin.
    Spinning,
    Still,
}

/// A ball's motion from one change to the next, over which its acceleration is constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg<T> {
    /// When it began, by the table's clock.
    pub start: T,
    /// The ball at the start.
    pub origin: Motion<T>,
    pub first_orientation: Orientation<T>,
    /// How long the phase lasts if the ball meets nothing.
    pub duration: T,
    phase: Phase,
    acceleration: Vec2<T>,
    /// Of the surface spin. The z lasts only until the side spin is gone.
    spin_rate: Vec3<T>,
}

impl<T: Scalar> Leg<T> {
    pub fn new(
        start: T,
        origin: Motion<T>,
        first_orientation: Orientation<T>,
        physics: &Physics<T>,
    ) -> Self {
        let Motion { velocity, surface_spin, .. } = origin;
        let slip = velocity + surface_spin.level.perp();
        let fading = physics.spin_deceleration * physics.radius;
        let (phase, duration, acceleration, level_rate);
        if let Some((direction, slip)) = slip.direction_and_length() {
            // Friction slows the centre and turns the ball, and both shorten the slip.
            let friction = physics.sliding_friction * physics.gravity;
            (phase, duration) = (Phase::Sliding, slip / (friction * T::of(1.0 + SPIN_GAIN)));
            acceleration = direction * -friction;
            level_rate = acceleration.perp() * T::of(-SPIN_GAIN);
        } else if let Some((direction, speed)) = velocity.direction_and_length() {
            let friction = physics.rolling_friction * physics.gravity;
            (phase, duration) = (Phase::Rolling, speed / friction);
            acceleration = direction * -friction;
            level_rate = acceleration.perp();
        } else {
            (phase, duration) = match surface_spin.z.abs() {
                side if side > T::ZERO => (Phase::Spinning, side / fading),
                _ => (Phase::Still, never()),
            };
            (acceleration, level_rate) = (Vec2::ZERO, Vec2::ZERO);
        }
        let z = if surface_spin.z > T::ZERO { -fading } else { fading };
        let spin_rate = Vec3 { level: level_rate, z };
        Self { start, origin, first_orientation, duration, phase, acceleration, spin_rate }
    }

    pub fn travels(&self) -> bool {
        matches!(self.phase, Phase::Sliding | Phase::Rolling)
    }

    /// The path of the centre, with its time counted from `time`.
    pub fn path_from(&self, time: T) -> Parabola<T> {
        self.path().after(self.elapsed(time))
    }

    pub fn path(&self) -> Parabola<T> {
        let Motion { position, velocity, .. } = self.origin;
        Parabola { position, velocity, acceleration: self.acceleration }
    }

    pub fn motion_at(&self, time: T) -> Motion<T> {
        self.motion_after(self.elapsed(time))
    }

    pub fn orientation_at(&self, time: T, physics: &Physics<T>) -> Orientation<T> {
        self.orientation_after(self.elapsed(time), physics)
    }

    /// The leg that follows if the ball's motion becomes `motion` at `time`.
    pub fn changed(&self, time: T, motion: Motion<T>, physics: &Physics<T>) -> Self {
        Self::new(time, motion, self.orientation_at(time, physics), physics)
    }

    /// The leg of the next phase. What ends is set to zero, whatever rounding has left of it.
    pub fn next_phase(&self, physics: &Physics<T>) -> Self {
        let mut motion = self.motion_after(self.duration);
        match self.phase {
            Phase::Sliding => {}
            Phase::Rolling => motion.velocity = Vec2::ZERO,
            Phase::Spinning | Phase::Still => motion = motion.stopped(),
        }
        motion.surface_spin.level = motion.velocity.perp();
        let orientation = self.orientation_after(self.duration, physics);
        Self::new(self.start + self.duration, motion, orientation, physics)
    }

    fn elapsed(&self, time: T) -> T {
        (time - self.start).at_most(self.duration)
    }

    fn motion_after(&self, elapsed: T) -> Motion<T> {
        let Parabola { position, velocity, .. } = self.path().after(elapsed);
        let mut surface_spin = self.origin.surface_spin + self.spin_rate * elapsed;
        if surface_spin.z * self.spin_rate.z >= T::ZERO {
            surface_spin.z = T::ZERO;
        }
        Motion { position, velocity, surface_spin }
    }

    fn orientation_after(&self, elapsed: T, physics: &Physics<T>) -> Orientation<T> {
        if self.phase == Phase::Still {
            return self.first_orientation;
        }
        let per_radius = T::ONE / physics.radius;
        let (spin, rate) = (self.origin.surface_spin * per_radius, self.spin_rate * per_radius);
        let side_lasts = (spin.z / rate.z).abs().at_most(self.duration);
        let with_side = Ramp { spin, rate, duration: side_lasts, keeps_its_axis: !self.travels() };
        let without_side = Ramp {
            spin: Vec3::flat(spin.level + rate.level * side_lasts),
            rate: Vec3::flat(rate.level),
            duration: self.duration - side_lasts,
            keeps_its_axis: self.phase != Phase::Sliding,
        };
        self.first_orientation.after(with_side, elapsed).after(without_side, elapsed - side_lasts)
    }
}
