//! Where a wall's own coordinates lie in the plane.

use super::Piece;
use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose<T> {
    pivot: Vec2<T>,
    pub position: Vec2<T>,
    angle: T,
    /// The cosine and sine of the angle.
    pub turn: Vec2<T>,
}

impl<T: Scalar> Pose<T> {
    #[inline]
    pub fn new(pivot: Vec2<T>, position: Vec2<T>, angle: T) -> Self {
        let turn = if angle == T::ZERO { Vec2::X } else { Vec2::from_angle(angle) };
        Self { pivot, position, angle, turn }
    }

    /// From the wall's coordinates to the plane's. A wall that never moved keeps its exact ones.
    #[inline]
    pub fn place(&self, own: Vec2<T>) -> Vec2<T> {
        if self.angle == T::ZERO {
            own + (self.position - self.pivot)
        } else {
            self.position + self.turn.rotate(own - self.pivot)
        }
    }

    /// The inverse of [`place`](Self::place).
    pub fn unplace(&self, point: Vec2<T>) -> Vec2<T> {
        let turn = Vec2::new(self.turn.x, -self.turn.y);
        Self { pivot: self.position, position: self.pivot, angle: -self.angle, turn }.place(point)
    }

    #[inline]
    pub fn place_piece(&self, own: Piece<T>) -> Piece<T> {
        own.moved(|point| self.place(point), self.angle)
    }
}
