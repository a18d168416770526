//! Collisions on a line.
//!
//! Two masses that collide keep their momentum, m₁v₁ + m₂v₂. If the collision is elastic they keep
//! their kinetic energy too, and the two equations have one solution besides a miss:
//!
//! ```text
//!       (m₁ − m₂)·v₁ + 2·m₂·v₂              2·m₁·v₁ + (m₂ − m₁)·v₂
//! v₁' = ──────────────────────        v₂' = ──────────────────────
//!              m₁ + m₂                             m₁ + m₂
//! ```
//!
//! Equal masses swap velocities. A mass of 3 at speed 4 that hits a resting mass of 1 goes on at
//! (2·4 + 0) / 4 = 2, and sends the other off at (6·4 − 0) / 4 = 6:
//!
//! ```
//! assert_eq!(carom::one_d::elastic(3.0, 4.0, 1.0, 0.0), (2.0, 6.0));
//! ```
//!
//! They met at a relative speed of 4 and part at 4. With a restitution e they part at e times the
//! speed at which they met:
//!
//! ```text
//! v₁' = v₁ − (1 + e)·(v₁ − v₂)·m₂ / (m₁ + m₂)        v₂' = v₂ + (1 + e)·(v₁ − v₂)·m₁ / (m₁ + m₂)
//! ```
//!
//! That loses ½·μ·(1 − e²)·(v₁ − v₂)² of kinetic energy, where μ = m₁m₂ / (m₁ + m₂) is the reduced
//! mass. At e = 0 they go on together:
//!
//! ```
//! assert_eq!(carom::one_d::with_restitution(3.0, 4.0, 1.0, 0.0, 0.0), Ok((3.0, 3.0)));
//! ```
//!
//! A mass of zero stands for an immovable body, as [`Body::mass`](crate::Body::mass) does for a
//! driven one.

use crate::Scalar;
use crate::error::{Error, finite, fraction, not_negative};
use crate::split::Split;

/// The two velocities after an elastic collision.
///
/// This is the bare formula, and checks nothing: any mass that is not above zero is immovable.
/// For values from outside the program, call [`with_restitution`] with 1.
#[must_use]
pub fn elastic<T: Scalar>(m1: T, v1: T, m2: T, v2: T) -> (T, T) {
    exchange(m1, v1, m2, v2, T::ONE)
}

/// The two velocities after a collision that gives back `restitution` of the relative speed.
///
/// # Errors
/// If a value is not finite, a mass is negative, the restitution is not from 0 to 1, or the sum of
/// the masses or a new velocity is out of the scalar's range.
pub fn with_restitution<T: Scalar>(
    m1: T,
    v1: T,
    m2: T,
    v2: T,
    restitution: T,
) -> Result<(T, T), Error> {
    finite("m1 + m2", not_negative("m1", m1)? + not_negative("m2", m2)?)?;
    let restitution = fraction("restitution", restitution)?;
    let (v1, v2) = exchange(m1, finite("v1", v1)?, m2, finite("v2", v2)?, restitution);
    Ok((finite("the new v1", v1)?, finite("the new v2", v2)?))
}

fn exchange<T: Scalar>(m1: T, v1: T, m2: T, v2: T, restitution: T) -> (T, T) {
    let split = Split::by_mass(m1, m2);
    // A weighted mean, so that equal masses swap their velocities exactly.
    let blend = |own: T, other: T, share: T| {
        let weight = (T::ONE + restitution) * share;
        own * (T::ONE - weight) + other * weight
    };
    (blend(v1, v2, split.a), blend(v2, v1, split.b))
}
