//! Resolving two balls: the test, the formula and the correction.

use crate::contact::{Line, touching};
use crate::error::finite;
use crate::impulse::{magnitude, speed_noise, strike};
use crate::split::Split;
use crate::{Body, Contact, Error, Scalar, Vec2, correction};

/// Bounces two balls if they touch and approach, and removes their overlap: the test of
/// [`contact`](crate::contact()), the [compact formula](crate::two_d#compact) and the [`correction`].
/// For a struct of your own, see [`BallLike`](crate::BallLike).
///
/// `Some` means that they touch, and an exact touch counts. It is a new hit if `impulse > 0`.
/// Coincident centres part along x, `b` towards +x.
///
/// `None` means that nothing changed: they are apart, both are driven, or a value is not finite.
/// [`try_resolve_collision`] tells the last case from the others.
///
/// ```
/// use carom::{Body, Vec2, resolve_collision};
///
/// let mut a: Body = Body::new([15.0, 15.0], 1.0).with_velocity([10.0, 10.0]);
/// let mut b = Body::new([17.0, 15.0], 1.0).with_velocity([0.0, -10.0]);
/// let contact = resolve_collision(&mut a, &mut b).unwrap();
/// assert_eq!(contact.speed, 10.0);
/// assert_eq!(a.velocity, Vec2::new(0.0, 10.0));
/// assert_eq!(b.velocity, Vec2::new(10.0, -10.0));
/// ```
#[inline(always)]
pub fn resolve_collision<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>) -> Option<Contact<T>> {
    resolve_pair(a, b, || Vec2::X)
}

/// [`resolve_collision`], with an error for bad input.
///
/// # Errors
/// Names a field that is not finite, or that the collision would take out of the scalar's range.
/// Both bodies stay as they were.
pub fn try_resolve_collision<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
) -> Result<Option<Contact<T>>, Error> {
    a.validate()?;
    b.validate()?;
    if !touching(a, b) {
        return Ok(None);
    }
    let (mut new_a, mut new_b) = (*a, *b);
    let line = Line::between(a, b, Vec2::X);
    let contact = collide(&mut new_a, &mut new_b, &line, T::ZERO, true);
    contact.map(|contact| finite("the speed of approach", contact.speed)).transpose()?;
    new_a.validate()?;
    new_b.validate()?;
    (*a, *b) = (new_a, new_b);
    Ok(contact)
}

/// The impulse of [`resolve_collision`] alone: it changes velocities and spins, but no position.
/// It is the call to make after advancing by [`time_of_impact`](crate::time_of_impact).
///
/// ```
/// use carom::{Body, bounce};
///
/// let mut a = Body::new([0.0, 0.0], 1.0).with_velocity([1.0, 0.0]);
/// let mut b = Body::new([1.5, 0.0], 1.0);
/// bounce(&mut a, &mut b);
/// assert_eq!((b.velocity.x, b.position.x), (1.0, 1.5));
/// ```
pub fn bounce<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>) -> Option<Contact<T>> {
    if !touching(a, b) {
        return None;
    }
    let line = Line::between(a, b, Vec2::X);
    if_finite(a, b, |a, b| collide(a, b, &line, T::ZERO, false))
}

/// [`resolve_collision`], with the direction in which coincident centres part.
#[inline(always)]
pub(crate) fn resolve_pair<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    fallback: impl FnOnce() -> Vec2<T>,
) -> Option<Contact<T>> {
    if !touching(a, b) {
        return None;
    }
    resolve_ordinary(a, b).or_else(|| resolve_with_care(a, b, fallback))
}

/// The usual case for two balls that touch. `None`, with nothing changed, if they need more care.
#[inline(always)]
pub(crate) fn resolve_ordinary<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>) -> Option<Contact<T>> {
    if !is_ordinary(a, b) {
        return None;
    }
    let line = Line::shallow(a, b)?;
    collide(a, b, &line, T::ZERO, true)
}

/// Whether both balls are free, with no value that is not finite or could overflow in a collision.
/// Such a pair needs no copy to go back to, and the compiler drops the other cases.
#[inline(always)]
fn is_ordinary<T: Scalar>(a: &Body<T>, b: &Body<T>) -> bool {
    let limit = T::WORLD_RANGE.1;
    // Only friction computes with these. Without it, all that matters is that they are finite.
    let turning = ((a.angle + b.angle) + (a.spin + b.spin)).abs();
    let rims = || (a.spin * a.radius).abs() + (b.spin * b.radius).abs();
    let rough = a.material.against(b.material).friction > T::ZERO;
    magnitude(a.position, b.position) + magnitude(a.velocity, b.velocity) + turning <= limit
        && a.mass > T::ZERO
        && b.mass > T::ZERO
        && (!rough || rims() <= limit)
}

#[cold]
#[inline(never)]
fn resolve_with_care<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    fallback: impl FnOnce() -> Vec2<T>,
) -> Option<Contact<T>> {
    let line = Line::between(a, b, if a.position == b.position { fallback() } else { Vec2::X });
    if_finite(a, b, |a, b| collide(a, b, &line, T::ZERO, true))
}

/// Keeps what `change` did only if it is all finite. Bad input stays bad, so this one check covers
/// both that and overflow.
#[inline(always)]
fn if_finite<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    change: impl FnOnce(&mut Body<T>, &mut Body<T>) -> Option<Contact<T>>,
) -> Option<Contact<T>> {
    let (mut new_a, mut new_b) = (*a, *b);
    let contact = change(&mut new_a, &mut new_b)
        .filter(|contact| contact.speed.is_finite() & new_a.is_finite() & new_b.is_finite())?;
    (*a, *b) = (new_a, new_b);
    Some(contact)
}

/// The bounce and, if they are to `separate`, the push apart, for two that touch along `line`.
#[inline(always)]
pub(crate) fn collide<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    line: &Line<T>,
    kick: T,
    separate: bool,
) -> Option<Contact<T>> {
    if a.is_driven() && b.is_driven() {
        return None;
    }
    let split = Split::by_mass(a.mass, b.mass);
    let mut contact = line.contact(a, b);
    if is_hit(a, b, &contact) {
        // `two_d::exchange`, then a bumper's kick and friction.
        contact.impulse = strike(a, b, &split, line, contact.speed, kick);
    }
    if separate {
        correction::push(a, b, &split, line.normal, contact.depth);
    }
    Some(contact)
}

/// Whether an approach is more than rounding. Pushing a pair apart rounds the positions, which
/// tilts the normal, and so turns a little of their sliding into approach.
#[inline(always)]
pub(crate) fn is_hit<T: Scalar>(a: &Body<T>, b: &Body<T>, contact: &Contact<T>) -> bool {
    let sliding = contact.normal.perp_dot(a.velocity - b.velocity).abs();
    let shift = magnitude(a.position, b.position).rounding();
    contact.speed > T::ZERO
        && (contact.speed - speed_noise(a.velocity, b.velocity)) * (a.radius + b.radius)
            > sliding * shift
}
