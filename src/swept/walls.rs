//! Moving one ball through a step among walls.

use super::untangle::{confine, untangle};
use super::wall_impact::{SKIN, Stop, next_stop};
use crate::wall::Points;
use crate::{Body, Contact, Scalar, Wall};

/// The most stops in one call. It bounds the work for a ball that is absurdly fast for its room.
const MOST_STOPS: u32 = 1024;

/// After this many stops on one spot a ball is in a corner, where a lossy one would make ever smaller
/// hits without end (inelastic collapse), so the slightest are left out. More only spends stops.
const CORNERED: u32 = 2;

/// After this many stops on one spot a ball is wedged, and its hits are dead, so that it can slide on
/// along a tight channel. After as many again it stays there. With fewer, a sharp corner would deaden
/// a ball that was about to come out of it.
const WEDGED: u32 = 32;

/// The deepest overlap that a hit removes, in the ball's radii. A deeper one is a squeeze, and
/// removing it would push the ball through the other wall.
const DEEPEST_PUSH: f64 = 1.0 / 16.0;

/// Moves a ball through `dt` seconds among walls, with every bounce at its moment, at any speed. It
/// takes the place of [`advance`](Body::advance) and [`resolve_wall`](crate::resolve_wall).
///
/// `on_hit(index, contact)` hears of each hit, in order. A ball that starts in a wall is first moved
/// out. The walls are where they stand at the start of the step. They are taken to keep their
/// `velocity` and `spin` through it, so advance them afterwards.
///
/// It gives the seconds that the ball flew. That is `dt`, unless the ball is wedged or has bounced
/// about a thousand times: then it waits for the next step, riding along if it has hit only one
/// wall. If `dt` is negative or a value is not finite, it gives `None` and the ball stays as it
/// was. A wall that is not finite is ignored.
///
/// ```
/// use carom::{Body, Wall, sweep_walls};
///
/// let walls = [0.0, 10.0].map(|x| Wall::segment([x, -5.0], [x, 5.0]));
/// let mut ball = Body::new([5.0, 0.0], 1.0).with_velocity([64.0, 0.0]);
/// let mut hits = Vec::new();
/// sweep_walls(&mut ball, &walls, 0.375, |index, _| hits.push(index));
/// assert_eq!((hits, ball.position.x, ball.velocity.x), (vec![1, 0, 1], 5.0, -64.0));
/// ```
pub fn sweep_walls<T: Scalar, P: Points<T>>(
    body: &mut Body<T>,
    walls: &[Wall<T, P>],
    dt: T,
    mut on_hit: impl FnMut(usize, Contact<T>),
) -> Option<T> {
    if dt < T::ZERO || !body.after(dt).is_finite() {
        return None;
    }
    if body.is_driven() {
        body.advance(dt);
        return Some(dt);
    }
    let mut ball = Body { position: untangle(body, walls), ..*body };
    let flown = fly(&mut ball, walls, dt, &mut on_hit);
    ball.position = confine(&ball, walls, dt);
    ball.is_finite().then(|| {
        *body = ball;
        flown
    })
}

/// Takes the ball from stop to stop, and gives the seconds that it flew.
fn fly<T: Scalar, P: Points<T>>(
    ball: &mut Body<T>,
    walls: &[Wall<T, P>],
    dt: T,
    on_hit: &mut dyn FnMut(usize, Contact<T>),
) -> T {
    let (mut now, mut stops_here) = (T::ZERO, 0);
    let (mut last_wall, mut changes_of_wall) = (None, 0);
    for _ in 0..MOST_STOPS {
        let cornered = stops_here >= CORNERED;
        let Some((index, stop)) = first_stop(ball, walls, now, dt - now, cornered) else {
            ball.advance(dt - now);
            return dt;
        };
        changes_of_wall += u32::from(last_wall.replace(index).is_some_and(|last| last != index));
        let flight = (ball.velocity - walls[index].velocity).taxicab() * stop.time;
        stops_here = if flight > ball.radius * T::of(SKIN) { 0 } else { stops_here + 1 };
        if stops_here > 2 * WEDGED {
            break;
        }
        ball.advance(stop.time);
        now = (now + stop.time).at_most(dt);
        let Some(surface) = stop.surface else { continue };
        let surface = if stops_here > WEDGED { surface.deadened() } else { surface };
        let shallow = -surface.line.gap <= ball.radius * T::of(DEEPEST_PUSH);
        match surface.collide(ball, shallow) {
            Some(contact) if ball.is_finite() => on_hit(index, contact),
            _ => break,
        }
    }
    // A wall that alone holds the ball takes it along, or it would move on and leave the ball outside.
    if let Some(wall) = last_wall.filter(|_| changes_of_wall == 0).map(|index| &walls[index]) {
        ball.position = wall.after(dt).pose().place(wall.after(now).pose().unplace(ball.position));
    }
    now
}

/// The first stop in the `left` seconds after `now`, and the index of its wall.
fn first_stop<T: Scalar, P: Points<T>>(
    ball: &Body<T>,
    walls: &[Wall<T, P>],
    now: T,
    left: T,
    cornered: bool,
) -> Option<(usize, Stop<T>)> {
    let mut first: Option<(usize, Stop<T>)> = None;
    for (index, wall) in walls.iter().enumerate().filter(|(_, wall)| wall.validate().is_ok()) {
        let limit = first.map_or(left, |(_, first)| left.at_most(first.rank));
        if let Some(stop) = next_stop(ball, &wall.after(now), limit, cornered.then_some(left))
            && first.is_none_or(|(_, first)| stop.rank < first.rank)
        {
            first = Some((index, stop));
        }
    }
    first
}
