//! Elastic collisions in the plane, written three ways.
//!
//! Smooth balls push each other only along the line of their centres c₁ and c₂. Along that line the
//! collision is the one of [`one_d`]; across it nothing changes.
//!
//! These are the bare formulas, for learning and for checking other code. They ignore material and
//! spin, and don't ask whether the balls touch or approach: a game calls
//! [`resolve_collision`](crate::resolve_collision), which asks that and then runs the compact formula.
//! A driven body keeps its velocity.
//!
//! # In steps
//!
//! 1. The unit normal **n** points from c₁ to c₂, and the unit tangent is **t** = (−n.y, n.x).
//! 2. Project both velocities on both.
//! 3. Put the normal parts through [`one_d::elastic`]. The tangent parts stay.
//! 4. Add the parts up again.
//!
//! [`decompose`] gives every value on the way:
//!
//! ```
//! use carom::{Body, Vec2, two_d};
//!
//! let a = Body::new([15.0, 15.0], 1.0).with_velocity([10.0, 10.0]);
//! let b = Body::new([17.0, 15.0], 1.0).with_velocity([0.0, -10.0]);
//! let steps = two_d::decompose(&a, &b).unwrap();
//! assert_eq!((steps.normal, steps.tangent), (Vec2::X, Vec2::Y));
//! assert_eq!((steps.normal_parts, steps.tangent_parts), ((10.0, 0.0), (10.0, -10.0)));
//! assert_eq!(steps.new_normal_parts, (0.0, 10.0));
//! assert_eq!(steps.new_velocities, (Vec2::new(0.0, 10.0), Vec2::new(10.0, -10.0)));
//! ```
//!
//! # Compact
//!
//! Substituting each step into the next, the tangent drops out, and so does the square root:
//!
//! ```text
//!              2·m₂     ⟨v₁ − v₂, c₁ − c₂⟩
//! v₁' = v₁ − ─────── · ────────────────── · (c₁ − c₂)
//!            m₁ + m₂       ‖c₁ − c₂‖²
//! ```
//!
//! and the same with 1 and 2 exchanged. For the balls above, that is
//! (10, 10) − 1 · (−20 / 4) · (−2, 0) = (0, 10):
//!
//! ```
//! # use carom::{Body, Vec2, two_d};
//! # let a = Body::new([15.0, 15.0], 1.0).with_velocity([10.0, 10.0]);
//! # let b = Body::new([17.0, 15.0], 1.0).with_velocity([0.0, -10.0]);
//! assert_eq!(two_d::compact(&a, &b), Some((Vec2::new(0.0, 10.0), Vec2::new(10.0, -10.0))));
//! ```
//!
//! # By angle
//!
//! A ball of speed V meets a resting twin, with an angle θ between its path and the line of centres.
//! The twin leaves along that line at V·cos θ, and the first keeps V·sin θ along the tangent, so
//! they part at a right angle. [`by_angle`] covers every other pair by measuring V and θ as `b`
//! sees them, and putting V·cos θ through [`one_d::elastic`].
//!
//! ```
//! use carom::{Body, Vec2, two_d};
//!
//! let theta = 30_f64.to_radians();
//! let cue = Body::new([0.0, 0.0], 1.0).with_velocity([4.0, 0.0]);
//! let twin = Body::new(Vec2::from_angle(theta) * 2.0, 1.0);
//! let (kept, given) = two_d::by_angle(&cue, &twin).unwrap();
//! assert!((given.length() - 4.0 * theta.cos()).abs() < 1e-12);
//! assert!((kept.length() - 4.0 * theta.sin()).abs() < 1e-12);
//! ```

use crate::split::Split;
use crate::{Body, Scalar, Vec2, one_d};

/// Every value that [`decompose`] works out. Each pair is `a`'s value, then `b`'s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decomposition<T = f32> {
    /// The unit vector from `a`'s centre to `b`'s.
    pub normal: Vec2<T>,
    /// The normal turned a quarter turn from +x towards +y.
    pub tangent: Vec2<T>,
    /// The velocities along the normal, before the collision.
    pub normal_parts: (T, T),
    /// The velocities along the tangent, which the collision doesn't change.
    pub tangent_parts: (T, T),
    /// The velocities along the normal, after the collision.
    pub new_normal_parts: (T, T),
    /// The velocities after the collision.
    pub new_velocities: (Vec2<T>, Vec2<T>),
}

/// The velocities after an elastic collision, by the [inner-product formula](self#compact).
///
/// `None` if the centres coincide or the result is not finite.
#[must_use]
pub fn compact<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<(Vec2<T>, Vec2<T>)> {
    let axis = line_of_centres(a, b)?;
    let (mut new_a, mut new_b) = (a.velocity, b.velocity);
    exchange(&mut new_a, &mut new_b, &Split::by_mass(a.mass, b.mass), axis, T::ONE);
    if_finite(new_a, new_b)
}

/// The [compact formula](self#compact), with 1 + `restitution` in place of the 2. `axis` lies along
/// the line of centres, at any length.
#[inline]
pub(crate) fn exchange<T: Scalar>(
    v1: &mut Vec2<T>,
    v2: &mut Vec2<T>,
    split: &Split<T>,
    axis: Vec2<T>,
    restitution: T,
) {
    let approach = (*v1 - *v2).dot(axis) / axis.length_squared();
    split.part(v1, v2, axis * (approach * (T::ONE + restitution)));
}

/// An elastic collision [in steps](self#in-steps), with every intermediate value.
///
/// `None` if the centres coincide or the result is not finite.
#[must_use]
pub fn decompose<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<Decomposition<T>> {
    let normal = line_of_centres(a, b)?.try_normalize()?;
    let tangent = normal.perp();
    let normal_parts = (a.velocity.dot(normal), b.velocity.dot(normal));
    let tangent_parts = (a.velocity.dot(tangent), b.velocity.dot(tangent));
    let new_normal_parts = one_d::elastic(a.mass, normal_parts.0, b.mass, normal_parts.1);
    let new_velocities = if_finite(
        normal * new_normal_parts.0 + tangent * tangent_parts.0,
        normal * new_normal_parts.1 + tangent * tangent_parts.1,
    )?;
    Some(Decomposition {
        normal,
        tangent,
        normal_parts,
        tangent_parts,
        new_normal_parts,
        new_velocities,
    })
}

/// The velocities after an elastic collision, from [V·cos θ and V·sin θ](self#by-angle).
///
/// `None` if the centres coincide or the result is not finite.
#[must_use]
pub fn by_angle<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<(Vec2<T>, Vec2<T>)> {
    let (line, path) = (line_of_centres(a, b)?.to_angle(), a.velocity - b.velocity);
    let (speed, (sin, cos)) = (path.length(), (path.to_angle() - line).sin_cos());
    let (kept, given) = one_d::elastic(a.mass, speed * cos, b.mass, T::ZERO);
    let normal = Vec2::from_angle(line);
    if_finite(b.velocity + normal.rotate([kept, speed * sin]), b.velocity + normal * given)
}

/// c₂ − c₁, scaled to a length near 1 so that its square neither overflows nor vanishes.
fn line_of_centres<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<Vec2<T>> {
    let offset = b.position - a.position;
    let size = offset.taxicab();
    (size > T::ZERO && size.is_finite()).then(|| offset / size)
}

fn if_finite<T: Scalar>(a: Vec2<T>, b: Vec2<T>) -> Option<(Vec2<T>, Vec2<T>)> {
    (a.is_finite() && b.is_finite()).then_some((a, b))
}
