//! The shape of a cushion or a jaw, and when a ball meets it.

use super::roots::Parabola;
use crate::geometry::Aabb;
use crate::{Scalar, Vec2};

/// A cushion or a jaw: every point within `radius` of the line from `start` to `end`.
///
/// A straight cushion has no radius, and a jaw has no length. Balls bounce off it from every side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cushion<T = f32> {
    /// One end of a cushion's nose, or the centre of a jaw.
    pub start: Vec2<T>,
    /// The other end. For a jaw it is `start`.
    pub end: Vec2<T>,
    /// Zero for a straight cushion.
    pub radius: T,
}

/// A cushion in the form that is quick to test.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nose<T> {
    start: Vec2<T>,
    end: Vec2<T>,
    radius: T,
    direction: Vec2<T>,
    length: T,
}

impl<T: Scalar> Nose<T> {
    pub fn new(Cushion { start, end, radius }: Cushion<T>) -> Self {
        let (direction, length) = (end - start).direction_and_length().unwrap_or_default();
        Self { start, end, radius, direction, length }
    }

    pub fn cushion(&self) -> Cushion<T> {
        Cushion { start: self.start, end: self.end, radius: self.radius }
    }

    pub fn bounds(&self) -> Aabb<T> {
        Aabb::between(self.start, self.end).widened(self.radius)
    }

    /// The unit vector from a point to the nearest part of it, and the distance to its surface.
    pub fn seen_from(&self, point: Vec2<T>) -> (Vec2<T>, T) {
        let along = self.direction.dot(point - self.start);
        let way = if along <= T::ZERO {
            self.start - point
        } else if along >= self.length {
            self.end - point
        } else {
            self.direction.perp() * self.direction.perp_dot(self.start - point)
        };
        let (towards, distance) = way.direction_and_length().unwrap_or((Vec2::X, T::ZERO));
        (towards, distance - self.radius)
    }

    /// When a ball on `path` hits it, if it does by `horizon`.
    pub fn time_of_impact(&self, path: &Parabola<T>, ball_radius: T, horizon: T) -> Option<T> {
        let (reach, from_start) = (self.radius + ball_radius, path.seen_from(self.start));
        if self.length == T::ZERO {
            return from_start.reaches_circle(reach, horizon);
        }
        let side = from_start.along(self.direction).reaches_strip(self.length, reach, horizon);
        [from_start, path.seen_from(self.end)].iter().fold(side, |soonest, from_end| {
            from_end.reaches_circle(reach, soonest.unwrap_or(horizon)).or(soonest)
        })
    }
}
