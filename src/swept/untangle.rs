//! Getting a ball out of the walls that it starts a step in.
//!
//! Resolving them one by one is not enough: two bricks side by side would pass a ball back and forth,
//! and a paddle would shove it through the wall behind.

use crate::resolve::wall::{gap_noise, resolve_wall};
use crate::sweep::{earlier, reach_piece};
use crate::wall::{Exit, Points};
use crate::{Body, Scalar, Vec2, Wall};

/// The most pushes in a row. A sharp corner needs more, and gets them in the next step.
const MOST_PUSHES: u32 = 8;

/// How near one wall may push a ball's centre to another, in its radii. At zero, rounding would decide
/// which side it is on; at 1, a ball could not be pushed along a slanting wall.
const CLOSEST: f64 = 0.5;

/// A place near the ball where it overlaps the walls as little as they allow.
pub(super) fn untangle<T: Scalar, P: Points<T>>(ball: &Body<T>, walls: &[Wall<T, P>]) -> Vec2<T> {
    let mut ball = Body { position: confine(ball, walls, T::ZERO), ..*ball };
    let buried = near(&ball, walls).any(|wall| wall.buries(ball.position));
    if buried || push_out(&mut ball, walls) > ball.radius * T::of(CLOSEST) {
        ball.position = way_out(&ball, walls);
        push_out(&mut ball, walls);
    }
    ball.position
}

/// The ball's place, inside every wall with a solid outside as that stands after `time`.
pub(super) fn confine<T: Scalar, P: Points<T>>(
    ball: &Body<T>,
    walls: &[Wall<T, P>],
    time: T,
) -> Vec2<T> {
    let rooms = sound(walls).filter(|wall| wall.is_solid_outside());
    rooms.fold(ball.position, |place, room| room.after(time).confine(place, ball.radius))
}

/// Pushes the ball out of the deepest overlap again and again, which never lets the end of one tile
/// push a ball that is sunk in the next. Gives the depth at which a solid inside still holds it.
fn push_out<T: Scalar, P: Points<T>>(ball: &mut Body<T>, walls: &[Wall<T, P>]) -> T {
    for _ in 0..MOST_PUSHES {
        let pushes = near(ball, walls).filter_map(|wall| push_from(ball, wall));
        let deepest = pushes.reduce(|best, push| if push.1 > best.1 { push } else { best });
        let Some((direction, depth)) = deepest else { return T::ZERO };
        let room =
            free_length(sound(walls), ball.position, direction, ball.radius * T::of(CLOSEST));
        ball.position += direction * room.unwrap_or(depth).at_most(depth);
    }
    let solids = near(ball, walls).filter(|wall| wall.is_solid_inside());
    solids
        .filter_map(|wall| push_from(ball, wall))
        .fold(T::ZERO, |depth, push| depth.at_least(push.1))
}

/// The direction and length of a wall's push, if it is more than rounding.
fn push_from<T: Scalar, P: Points<T>>(ball: &Body<T>, wall: &Wall<T, P>) -> Option<(Vec2<T>, T)> {
    let mut pushed = *ball;
    resolve_wall(&mut pushed, wall)?;
    Some((pushed.position - ball.position).polar()).filter(|push| push.1 > gap_noise(ball, wall))
}

/// The nearest place outside all the solid insides that is not behind some other wall.
fn way_out<T: Scalar, P: Points<T>>(ball: &Body<T>, walls: &[Wall<T, P>]) -> Vec2<T> {
    let is_open = |place: Vec2<T>| {
        let (direction, length) = (place - ball.position).polar();
        let fences = sound(walls).filter(|wall| !wall.is_solid_inside());
        !sound(walls).any(|wall| wall.buries(place))
            && free_length(fences, ball.position, direction, T::ZERO)
                .is_none_or(|free| free > length)
    };
    let mut exit = Exit::new(ball.position, ball.radius);
    for wall in sound(walls).filter(|wall| wall.is_solid_inside()) {
        wall.pieces().for_each(|piece| exit.try_piece(&piece, wall.half_thickness, &is_open));
    }
    exit.place()
}

/// How far a point can go before it is within `reach` of a two-sided wall's centre line.
fn free_length<'a, T: Scalar, P: Points<T> + 'a>(
    walls: impl Iterator<Item = &'a Wall<T, P>>,
    from: Vec2<T>,
    direction: Vec2<T>,
    reach: T,
) -> Option<T> {
    let pieces = walls.filter(|wall| wall.one_way().is_none()).flat_map(|wall| wall.pieces());
    pieces.map(|piece| reach_piece(&piece, from, direction, reach)).fold(None, earlier)
}

/// The walls that may overlap the ball.
fn near<'a, T: Scalar, P: Points<T>>(
    ball: &Body<T>,
    walls: &'a [Wall<T, P>],
) -> impl Iterator<Item = &'a Wall<T, P>> {
    sound(walls).filter(|wall| {
        let range = wall.extent() + ball.radius;
        wall.position.distance_squared(ball.position) <= range * range
    })
}

fn sound<T: Scalar, P: Points<T>>(walls: &[Wall<T, P>]) -> impl Iterator<Item = &Wall<T, P>> {
    walls.iter().filter(|wall| wall.validate().is_ok())
}
