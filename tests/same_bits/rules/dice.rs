//! Random numbers that are the same on every target.

use carom::{Scalar, Vec2};

use super::stage::v;

/// A linear congruential generator, with Knuth's constants.
pub struct Dice(pub u64);

impl Dice {
    /// From zero up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.below(4096) as f64 / 4096.0
    }

    /// A point in the square that reaches this far from the origin.
    pub fn point<T: Scalar>(&mut self, reach: f64) -> Vec2<T> {
        v(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub fn pick<V: Copy>(&mut self, values: &[V]) -> V {
        values[self.below(values.len())]
    }

    pub fn scalar<T: Scalar>(&mut self, values: &[f64]) -> T {
        T::of(self.pick(values))
    }

    pub fn among<V>(&mut self, mut things: impl Iterator<Item = V> + Clone) -> Option<V> {
        things.nth(self.below(things.clone().count()))
    }
}
