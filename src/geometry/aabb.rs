//! Boxes with sides along the axes.

use super::{Disc, noise};
use crate::{Piece, Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb<T> {
    pub min: Vec2<T>,
    pub max: Vec2<T>,
}

impl<T: Scalar> Aabb<T> {
    #[inline]
    pub fn between(a: Vec2<T>, b: Vec2<T>) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn around(centre: Vec2<T>, radius: T) -> Self {
        Self { min: centre, max: centre }.widened(radius)
    }

    pub fn of_piece(piece: &Piece<T>) -> Self {
        match *piece {
            Piece::Segment { start, end } => Self::between(start, end),
            Piece::Arc { centre, radius, .. } => Self::around(centre, radius),
        }
    }

    #[inline]
    pub fn widened(&self, margin: T) -> Self {
        Self { min: self.min - Vec2::splat(margin), max: self.max + Vec2::splat(margin) }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// A disc round the box.
    pub fn disc(&self) -> Disc<T> {
        let half = (self.max - self.min) * T::of(0.5);
        let (centre, radius) = (self.min + half, half.length());
        Disc { centre, radius: radius + noise(centre, radius) }
    }
}
