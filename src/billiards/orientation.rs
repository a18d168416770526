//! Which way a ball has turned. It is only for drawing: no path depends on it.

use super::vec3::Vec3;
use crate::Scalar;

/// The most radians in one step of the integration. More, and a ball's markings drift from its
/// spin; fewer, and every event costs more.
const LARGEST_TURN: f64 = 1.5;
/// Bounds the work for a spin that lasts for minutes, at the cost of longer steps.
const MOST_STEPS: u32 = 1024;

/// A unit quaternion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation<T> {
    vector: Vec3<T>,
    scalar: T,
}

/// A spin that changes at a steady rate for `duration`, in radians and seconds.
#[derive(Clone, Copy)]
pub(super) struct Ramp<T> {
    pub spin: Vec3<T>,
    pub rate: Vec3<T>,
    pub duration: T,
    pub keeps_its_axis: bool,
}

impl<T: Scalar> Orientation<T> {
    pub const UNTURNED: Self = Self { vector: Vec3::ZERO, scalar: T::ONE };

    #[cfg(feature = "serde")]
    pub fn from_array([x, y, z, scalar]: [T; 4]) -> Self {
        Self { vector: Vec3::from_array([x, y, z]), scalar }
    }

    pub fn to_array(self) -> [T; 4] {
        let [x, y, z] = self.vector.to_array();
        [x, y, z, self.scalar]
    }

    pub fn length(self) -> T {
        (self.vector.dot(self.vector) + self.scalar * self.scalar).sqrt()
    }

    /// After `elapsed` seconds of a ramp, or all of it.
    ///
    /// A spin whose axis moves has no closed form, so this takes steps of the fourth-order Magnus
    /// method. They depend on the ramp alone, which makes the result continuous in `elapsed`.
    pub fn after(mut self, ramp: Ramp<T>, elapsed: T) -> Self {
        let elapsed = elapsed.at_most(ramp.duration);
        if elapsed <= T::ZERO {
            return self;
        }
        let step = ramp.duration / T::from_count(ramp.steps());
        let whole_steps = (elapsed / step).to_count().min(MOST_STEPS);
        for n in 0..=whole_steps {
            let from = step * T::from_count(n);
            self = self.turned(ramp.turn(from, step.at_most(elapsed - from)));
        }
        let scale = T::ONE / self.length();
        Self { vector: self.vector * scale, scalar: self.scalar * scale }
    }

    /// Turned about the table's axis `turn`, by its length in radians.
    fn turned(self, turn: Vec3<T>) -> Self {
        let angle = turn.length();
        if angle == T::ZERO {
            return self;
        }
        let (sin, cos) = (angle * T::of(0.5)).sin_cos();
        let axis = turn * (sin / angle);
        Self {
            vector: self.vector * cos + axis * self.scalar + axis.cross(self.vector),
            scalar: self.scalar * cos - axis.dot(self.vector),
        }
    }
}

impl<T: Scalar> Ramp<T> {
    fn steps(&self) -> u32 {
        if self.keeps_its_axis {
            return 1;
        }
        let fastest = self.spin.length().at_least((self.spin + self.rate * self.duration).length());
        (fastest * self.duration / T::of(LARGEST_TURN)).to_count().min(MOST_STEPS - 1) + 1
    }

    fn turn(&self, from: T, span: T) -> Vec3<T> {
        let mean = self.spin + self.rate * (from + span * T::of(0.5));
        if self.keeps_its_axis {
            return mean * span;
        }
        (mean + self.rate.cross(mean) * (span * span / T::of(12.0))) * span
    }
}
