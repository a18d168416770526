//! The impulse of an impact, written once for pairs, walls and worlds.
//!
//! Everything is worked out as a change of *relative* velocity and then split by mass, so that no
//! product of masses can overflow. A wall takes part as a driven body of radius zero.

use crate::contact::Line;
pub(crate) use crate::split::Split;
use crate::{Body, Scalar, Vec2, two_d};

/// The restitution from which a rebound always outweighs its own rounding. Smaller, and a hit could
/// be counted twice; larger, and more impacts pay for the check.
const LIVELY: f64 = 0.5;

/// The speed along a normal that rounding alone can put between two velocities.
#[inline]
pub(crate) fn speed_noise<T: Scalar>(a: Vec2<T>, b: Vec2<T>) -> T {
    magnitude(a, b).rounding() * T::of(4.0)
}

/// A bound on the sum of two lengths, added up lane by lane so that it vectorises.
#[inline]
pub(crate) fn magnitude<T: Scalar>(a: Vec2<T>, b: Vec2<T>) -> T {
    (a.x.abs() + b.x.abs()) + (a.y.abs() + b.y.abs())
}

/// Reverses the approach along the line, keeping `restitution` of it.
#[inline]
pub(crate) fn rebound<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    split: &Split<T>,
    line: &Line<T>,
    restitution: T,
) {
    two_d::exchange(&mut a.velocity, &mut b.velocity, split, line.axis, restitution);
}

/// The change of relative velocity along the tangent that would stop the surfaces from sliding,
/// held within `grip` either way.
#[inline]
pub(crate) fn friction<T: Scalar>(a: &Body<T>, b: &Body<T>, line: &Line<T>, grip: T) -> T {
    // A solid disc's rim gives way by turning twice as readily as its centre does by moving.
    let give = T::ONE + T::of(2.0) * line.lever * line.lever;
    (slip(a, b, line) / give).at_most(grip).at_least(-grip)
}

/// How fast `a`'s surface slides past `b`'s along the tangent.
#[inline]
pub(crate) fn slip<T: Scalar>(a: &Body<T>, b: &Body<T>, line: &Line<T>) -> T {
    line.normal.perp_dot(a.velocity - b.velocity)
        + line.lever * (a.spin * a.radius + b.spin * b.radius)
        - line.belt
}

/// Applies a `change` from [`friction`] at the contact point.
#[inline]
pub(crate) fn rub<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    split: &Split<T>,
    line: &Line<T>,
    change: T,
) {
    split.part(&mut a.velocity, &mut b.velocity, line.normal.perp() * change);
    for (body, share) in [(a, split.a), (b, split.b)] {
        if share > T::ZERO {
            body.spin -= T::of(2.0) * line.lever * change * share / body.radius;
        }
    }
}

/// A whole impact between bodies that approach at `speed`: the rebound, a bumper's `kick` and
/// friction. Gives the impulse along the normal.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn strike<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    split: &Split<T>,
    line: &Line<T>,
    speed: T,
    kick: T,
) -> T {
    let material = a.material.against(b.material);
    let change = speed * (T::ONE + material.restitution) + kick;
    rebound(a, b, split, line, material.restitution);
    if kick > T::ZERO {
        split.part(&mut a.velocity, &mut b.velocity, line.normal * kick);
    }
    if material.friction > T::ZERO {
        rub(a, b, split, line, friction(a, b, line, material.friction * change));
    }
    // A dead impact can leave an approach as large as the rounding of the old velocities, which
    // beside much smaller new ones would pass for another hit.
    if material.restitution < T::of(LIVELY) {
        let left = (a.velocity - b.velocity).dot(line.normal);
        if left + left > speed_noise(a.velocity, b.velocity) {
            rebound(a, b, split, line, T::ONE);
        }
    }
    change * split.mass
}
