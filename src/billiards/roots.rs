//! When a point on a parabola reaches a circle or a strip.
//!
//! Touching is a state, so a root alone makes no impact. An impact needs an approach that ends more
//! than a [`skin`] deep. It comes where that approach first touches, which may be where it starts.
//!
//! The squared distance from a point is a quartic in time. The formula for its roots fails as the
//! leading terms vanish, which they do whenever two balls slide the same way. So time is cut into
//! pieces that can each hold one approach, and the root is found within a bracket.

use core::ops::Sub;
use core::{iter, mem};

use super::limits::{never, skin};
use crate::geometry::Aabb;
use crate::{Scalar, Vec2};

/// Enough for bisection alone to use up an `f64`.
const MOST_ITERATIONS: u32 = 64;

/// Motion with a constant acceleration, from a time of zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parabola<T> {
    pub position: Vec2<T>,
    pub velocity: Vec2<T>,
    pub acceleration: Vec2<T>,
}

impl<T: Scalar> Parabola<T> {
    /// The same path, with its time counted from `time`.
    pub fn after(&self, time: T) -> Self {
        let gain = self.acceleration * time;
        let position = self.position + (self.velocity + gain * T::of(0.5)) * time;
        Self { position, velocity: self.velocity + gain, ..*self }
    }

    pub fn seen_from(&self, point: Vec2<T>) -> Self {
        Self { position: self.position - point, ..*self }
    }

    /// In the axes whose x is the unit vector `direction`.
    pub fn along(&self, direction: Vec2<T>) -> Self {
        let [position, velocity, acceleration] = [self.position, self.velocity, self.acceleration]
            .map(|vector| Vec2::new(direction.dot(vector), direction.perp_dot(vector)));
        Self { position, velocity, acceleration }
    }

    /// A box round the path up to `horizon`.
    pub fn bounds(&self, horizon: T) -> Aabb<T> {
        let [start, bend, end] = self.hull(horizon);
        Aabb { min: start.min(bend).min(end), max: start.max(bend).max(end) }
    }

    /// A triangle round the path up to `horizon`: its ends, and where their tangents meet.
    fn hull(&self, horizon: T) -> [Vec2<T>; 3] {
        let bend = self.position + self.velocity * (horizon * T::of(0.5));
        [self.position, bend, self.after(horizon).position]
    }

    /// When it runs into the circle of `radius` round the origin, if it does by `horizon`.
    pub fn reaches_circle(&self, radius: T, horizon: T) -> Option<T> {
        if !self.bounds(horizon).overlaps(&Aabb::around(Vec2::ZERO, radius)) {
            return None;
        }
        // Each gives a value and its slope. Expanded into powers of time they would lose precision.
        let outside = |time| {
            let Self { position, velocity, .. } = self.after(time);
            ((position.length_squared() - radius * radius) * T::of(0.5), position.dot(velocity))
        };
        let receding = |time| {
            let Self { position, velocity, acceleration } = self.after(time);
            (position.dot(velocity), velocity.length_squared() + position.dot(acceleration))
        };
        let noise = |factor: T| (radius * factor).rounding();
        let turn = |from, to| root(receding, from, to, noise(self.velocity.taxicab()));
        let deep = (radius - skin()).at_least(T::ZERO);

        // Between these, `receding` only rises or only falls.
        let inflections = quadratic_roots(
            self.acceleration.length_squared() * T::of(1.5),
            self.velocity.dot(self.acceleration) * T::of(3.0),
            receding(T::ZERO).1,
        );
        pieces(inflections, horizon).find_map(|(from, to)| {
            let (from, to) = match (receding(from).0 < T::ZERO, receding(to).0 < T::ZERO) {
                (false, false) => return None,
                (false, true) => (turn(from, to), to),
                (true, false) => (from, turn(from, to)),
                (true, true) => (from, to),
            };
            (self.after(to).position.length_squared() < deep * deep).then(|| {
                let touches = outside(from).0 <= T::ZERO;
                if touches { from } else { root(outside, from, to, noise(radius)) }
            })
        })
    }

    /// When it runs into either long side of the strip with x from 0 to `length` and y within
    /// `reach` of 0, if it does by `horizon`.
    pub fn reaches_strip(&self, length: T, reach: T, horizon: T) -> Option<T> {
        let strip = Aabb { min: Vec2::new(T::ZERO, -reach), max: Vec2::new(length, reach) };
        if !self.bounds(horizon).overlaps(&strip) {
            return None;
        }
        let Self { position, velocity, acceleration } = *self;
        let passes = |x| quadratic_roots(acceleration.x * T::of(0.5), velocity.x, position.x - x);
        let ([a, b], [c, d]) = (passes(T::ZERO), passes(length));
        let turns_back = -velocity.y / acceleration.y;
        pieces([a, b, c, d, turns_back], horizon).find_map(|(from, to)| {
            let [first, middle, last] = [from, (from + to) * T::of(0.5), to].map(|t| self.after(t));
            let side = if first.position.y < T::ZERO { -T::ONE } else { T::ONE };
            let is_beside = T::ZERO <= middle.position.x && middle.position.x <= length;
            let approaches = middle.velocity.y * side < T::ZERO;
            (is_beside && approaches && last.position.y * side < reach - skin()).then(|| {
                let gap = first.position.y * side - reach;
                from + time_to_cover(gap, -first.velocity.y * side, -acceleration.y * side)
                    .at_most(to - from)
            })
        })
    }
}

impl<T: Scalar> Sub for Parabola<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
        }
    }
}

/// For a `distance` that is known to be covered.
fn time_to_cover<T: Scalar>(distance: T, speed: T, acceleration: T) -> T {
    if distance <= T::ZERO {
        return T::ZERO;
    }
    let twice = distance + distance;
    let last_speed = (speed * speed + acceleration * twice).at_least(T::ZERO).sqrt();
    twice / (speed + last_speed).abs()
}

/// The roots of at² + bt + c, in no order. One that is missing is not finite.
fn quadratic_roots<T: Scalar>(a: T, b: T, c: T) -> [T; 2] {
    let discriminant = b * b - T::of(4.0) * a * c;
    if discriminant < T::ZERO {
        return [never(); 2];
    }
    // Of the two forms of each root, these are the ones in which nothing cancels.
    let spread = if b < T::ZERO { -discriminant.sqrt() } else { discriminant.sqrt() };
    let q = (b + spread) * T::of(-0.5);
    [q / a, c / q]
}

/// The time from zero to `horizon`, cut at those of `cuts` that are in it.
fn pieces<T: Scalar, const N: usize>(cuts: [T; N], horizon: T) -> impl Iterator<Item = (T, T)> {
    let mut from = T::ZERO;
    iter::from_fn(move || {
        let to = cuts.into_iter().filter(|&cut| cut > from).fold(horizon, T::at_most);
        (from < horizon).then(|| (mem::replace(&mut from, to), to))
    })
}

/// Where a function that changes sign between two times is within `noise` of zero. It takes
/// Newton's step if that stays in the bracket, and halves the bracket if not.
fn root<T: Scalar>(function: impl Fn(T) -> (T, T), mut from: T, mut to: T, noise: T) -> T {
    let (mut time, (mut value, mut slope)) = (from, function(from));
    let starts_negative = value < T::ZERO;
    for _ in 0..MOST_ITERATIONS {
        let newton = time - value / slope;
        if value.abs() <= noise || (newton - time).abs().at_most(to - from) <= time.rounding() {
            break;
        }
        time = if from < newton && newton < to { newton } else { (from + to) * T::of(0.5) };
        (value, slope) = function(time);
        *(if (value < T::ZERO) == starts_negative { &mut from } else { &mut to }) = time;
    }
    time
}

#[cfg(test)]
mod tests;
