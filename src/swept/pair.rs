//! When two moving balls meet, and moving them through that moment.

use super::creep::Creep;
use crate::contact::{Line, touching};
use crate::impulse::magnitude;
use crate::resolve::pair::{bounce, is_hit, resolve_collision};
use crate::sweep::enter_circle;
use crate::{Body, Contact, Scalar, Vec2};

/// Each step of a [`Creep`] doubles, so this many cross any gap that rounding can leave.
const MOST_STEPS: u32 = 64;

/// In how many seconds two balls will hit each other if both keep their velocities.
///
/// After both [`advance`](Body::advance) by that time, [`bounce`] and [`resolve_collision`] find the
/// hit whatever the rounding, and after that there is no time of impact. This holds as long as the
/// balls are larger than a few roundings of their coordinates.
///
/// Zero if they already touch and approach. `None` if they miss, part, only graze within rounding,
/// are both driven, or have a field that is not finite.
///
/// ```
/// use carom::{Body, time_of_impact};
///
/// let a = Body::new([0.0, 0.0], 1.0).with_velocity([4.0, 0.0]);
/// assert_eq!(time_of_impact(&a, &Body::new([10.0, 0.0], 1.0)), Some(2.0));
/// assert_eq!(time_of_impact(&a, &Body::new([10.0, 3.0], 1.0)), None);
/// ```
#[must_use]
pub fn time_of_impact<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<T> {
    if (a.is_driven() && b.is_driven()) || !(a.is_finite() & b.is_finite()) {
        return None;
    }
    let (offset, velocity) = (b.position - a.position, a.velocity - b.velocity);
    let ((heading, speed), reach) = (velocity.polar(), a.radius + b.radius);
    // In fixed point a long vector has more digits than its heading, and a far target needs them.
    let by_time = (speed.spacing() < speed.rounding())
        .then(|| enter_circle(offset, velocity, reach).filter(|time| time.is_finite()));
    // By length, no speed is too high or too low to be squared.
    let by_length = || Some(enter_circle(offset, heading, reach)? / speed);
    let estimate = by_time.flatten().or_else(by_length)?;
    let mut time = if touching(a, b) { T::ZERO } else { estimate };
    let mut creep = Creep::new(T::spacing);
    for _ in 0..MOST_STEPS {
        if !time.is_finite() {
            break;
        }
        let (a, b) = (a.after(time), b.after(time));
        let size = magnitude(a.position, b.position);
        if touching(&a, &b) {
            return is_hit(&a, &b, &Line::between(&a, &b, Vec2::X).contact(&a, &b)).then_some(time);
        }
        if (b.position - a.position).dot(heading) <= T::ZERO {
            // They were never seen to touch: a graze, unless rounding hides the whole of them.
            return (size.rounding() * T::of(4.0) > reach).then_some(time);
        }
        time += creep.lengthen(T::ZERO, time, size, speed);
    }
    None
}

/// Moves two balls through `dt` seconds, and bounces them at the moment they meet, at any speed.
/// It takes the place of [`advance`](Body::advance) and [`resolve_collision`].
///
/// `Some` is a hit. Balls that overlap at the start are first pushed apart. If `dt` is negative or a
/// value is not finite, it gives `None` and neither ball moves.
///
/// ```
/// use carom::{Body, sweep_collision};
///
/// let mut bullet = Body::new([0.0, 0.0], 0.5).with_velocity([16.0, 0.0]);
/// let mut target = Body::new([5.0, 0.0], 0.5);
/// assert_eq!(sweep_collision(&mut bullet, &mut target, 1.0).unwrap().speed, 16.0);
/// assert_eq!((bullet.position.x, target.position.x), (4.0, 17.0));
/// ```
pub fn sweep_collision<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>, dt: T) -> Option<Contact<T>> {
    if dt < T::ZERO {
        return None;
    }
    let (mut new_a, mut new_b) = (*a, *b);
    let mut hit = resolve_collision(&mut new_a, &mut new_b).filter(|touch| touch.impulse > T::ZERO);
    let mut left = dt;
    if let Some(time) = time_of_impact(&new_a, &new_b).filter(|&time| hit.is_none() && time <= dt) {
        (new_a, new_b, left) = (new_a.after(time), new_b.after(time), dt - time);
        hit = bounce(&mut new_a, &mut new_b);
    }
    (new_a, new_b) = (new_a.after(left), new_b.after(left));
    if !(new_a.is_finite() & new_b.is_finite()) {
        return None;
    }
    (*a, *b) = (new_a, new_b);
    hit
}
