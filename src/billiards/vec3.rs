//! A vector in space, for spins and for contacts above the cloth.

use core::ops::{Add, Mul, Sub};

use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec3<T> {
    /// The part along the cloth.
    pub level: Vec2<T>,
    pub z: T,
}

impl<T: Scalar> Vec3<T> {
    pub const ZERO: Self = Self::flat(Vec2::ZERO);

    pub const fn flat(level: Vec2<T>) -> Self {
        Self { level, z: T::ZERO }
    }

    pub fn from_array([x, y, z]: [T; 3]) -> Self {
        Self { level: Vec2::new(x, y), z }
    }

    pub fn to_array(self) -> [T; 3] {
        [self.level.x, self.level.y, self.z]
    }

    pub fn dot(self, other: Self) -> T {
        self.level.dot(other.level) + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        let level = other.level.perp() * self.z - self.level.perp() * other.z;
        Self { level, z: self.level.perp_dot(other.level) }
    }

    pub fn length(self) -> T {
        self.dot(self).sqrt()
    }
}

impl<T: Scalar> Add for Vec3<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { level: self.level + other.level, z: self.z + other.z }
    }
}

impl<T: Scalar> Sub for Vec3<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { level: self.level - other.level, z: self.z - other.z }
    }
}

impl<T: Scalar> Mul<T> for Vec3<T> {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        Self { level: self.level * factor, z: self.z * factor }
    }
}
