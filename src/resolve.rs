//! Resolving one pair: the test, the impulse and the push apart.

use crate::contact::{Line, touching};
use crate::error::finite;
use crate::impulse::{Split, magnitude, speed_noise, strike};
use crate::wall::{Feature, Nearest, Points, Pose};
use crate::{Body, Contact, Error, Piece, Scalar, Vec2, Wall};

/// Bounces two balls if they touch and approach, and removes their overlap.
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

/// [`resolve_collision`] against a wall. The normal points from the ball to the wall. In a corner
/// both sides are resolved, and the harder hit is the one returned.
///
/// An outline pushes a ball out on the side its centre is on, so a ball that moves more than its
/// radius in a step can cross it. [`Wall::with_solid_outside`] always keeps it in, and
/// [`Wall::with_solid_inside`] out.
///
/// ```
/// use carom::{Body, Vec2, Wall, resolve_wall};
///
/// let screen = Wall::rect([0.0, 0.0], [640.0, 480.0]).with_solid_outside();
/// let mut ball = Body::new([700.0, 100.0], 10.0).with_velocity([900.0, 0.0]);
/// resolve_wall(&mut ball, &screen);
/// assert_eq!((ball.position, ball.velocity.x), (Vec2::new(630.0, 100.0), -900.0));
/// ```
pub fn resolve_wall<T: Scalar, P: Points<T>>(
    body: &mut Body<T>,
    wall: &Wall<T, P>,
) -> Option<Contact<T>> {
    if body.is_driven() || !body.is_finite() || wall.validate().is_err() {
        return None;
    }
    let pose = wall.pose();
    let mut ball = Body { position: wall.clear_of_solid(body.position, body.radius), ..*body };
    let (confined, (_, put_back)) = (ball.position, (ball.position - body.position).polar());
    let scale = ball.position.taxicab() + wall.position.taxicab() + ball.radius;
    let noise = scale.rounding() * T::of(8.0);
    // A ball that was put back touches the wall, whatever rounding says.
    let slack = if put_back > T::ZERO { noise } else { T::ZERO };

    // The nearest piece goes first: once out of that, the ball can't catch on a neighbour's end.
    let distances = wall.pieces().map(|piece| match piece.nearest(ball.position) {
        Nearest { feature: Feature::End, distance, .. } => (distance + noise, piece),
        Nearest { distance, .. } => (distance, piece),
    });
    let (_, nearest) = distances.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
    let mut hardest: Option<Contact<T>> = None;
    for piece in [nearest].into_iter().chain(wall.pieces().filter(|&piece| piece != nearest)) {
        let place = piece.nearest(ball.position);
        // Beside a seam, rounding can leave the neighbour's end touching, with a tilted normal.
        let slack = if hardest.is_some() && place.feature == Feature::End { -noise } else { slack };
        let contact = resolve_piece(&mut ball, wall, &pose, &piece, &place, slack);
        if wall.is_solid_outside() || (contact.is_some() && wall.buries(ball.position)) {
            // Each side would push a ball that is too large for its room out through the other.
            ball.position = confined;
        }
        if contact.is_some_and(|new| hardest.is_none_or(|old| new.impulse > old.impulse)) {
            hardest = contact;
        }
    }
    let contact = hardest.filter(|_| ball.is_finite())?;
    *body = ball;
    Some(Contact { depth: contact.depth + put_back, ..contact })
}

fn resolve_piece<T: Scalar, P: Points<T>>(
    ball: &mut Body<T>,
    wall: &Wall<T, P>,
    pose: &Pose<T>,
    piece: &Piece<T>,
    nearest: &Nearest<T>,
    slack: T,
) -> Option<Contact<T>> {
    let gap = nearest.distance - (ball.radius + wall.half_thickness);
    if gap > slack {
        return None;
    }
    let point = nearest.point - nearest.normal * wall.half_thickness;
    let velocity = wall.velocity + (point - wall.position).perp() * wall.spin;
    let mut surface = Body { position: point, velocity, material: wall.material, ..Body::BLANK };
    let parting = |normal: Vec2<T>| (ball.velocity - velocity).dot(normal) < T::ZERO;
    // A centre exactly on the line has no side, so it goes back the way it came.
    let sideless = nearest.distance == T::ZERO && !wall.is_solid_outside();
    let normal = if sideless && parting(nearest.normal) { -nearest.normal } else { nearest.normal };
    // A ball on its way through a one-way wall must not be shoved along.
    let passing = (wall.passage != Vec2::ZERO && parting(normal))
        || wall.lets_past_end(pose, piece, nearest, ball.velocity - velocity);
    if !wall.blocks(pose, normal) || passing {
        return None;
    }
    let contact = collide(ball, &mut surface, &Line::to_wall(normal, gap), wall.kick, true)?;
    Some(Contact { point, ..contact })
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
    if is_ordinary(a, b)
        && let Some(line) = Line::shallow(a, b)
    {
        return collide(a, b, &line, T::ZERO, true);
    }
    resolve_with_care(a, b, fallback)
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

#[inline(always)]
fn collide<T: Scalar>(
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
        contact.impulse = strike(a, b, &split, line, contact.speed, kick);
    }
    if separate {
        split.part(&mut a.position, &mut b.position, line.normal * contact.depth);
    }
    Some(contact)
}

/// Whether an approach is more than rounding. Pushing a pair apart rounds the positions, which
/// tilts the normal, and so turns a little of their sliding into approach.
#[inline(always)]
fn is_hit<T: Scalar>(a: &Body<T>, b: &Body<T>, contact: &Contact<T>) -> bool {
    let sliding = contact.normal.perp_dot(a.velocity - b.velocity).abs();
    let shift = magnitude(a.position, b.position).rounding();
    contact.speed > T::ZERO
        && (contact.speed - speed_noise(a.velocity, b.velocity)) * (a.radius + b.radius)
            > sliding * shift
}
