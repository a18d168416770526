//! When a moving ball next hits a wall.
//!
//! Seen from a wall that doesn't turn, the ball's path is straight, and the time is solved for. Seen
//! from one that does, the path is curved. It is followed by conservative advancement while the ball
//! is far off, and along short tangents when it is near.

use core::f64::consts::TAU;

use super::creep::Creep;
use crate::resolve::wall::{Surface, gap_noise};
use crate::sweep::{enter_circle, reach_piece};
use crate::wall::{Feature, Points, Shape, Spot};
use crate::{Body, Piece, Scalar, Vec2, Wall};

/// How far a ball may sink into a wall that turns or curves towards it, in its radii. More is less
/// exact; less takes more steps.
pub(super) const SKIN: f64 = 1.0 / 1024.0;

/// The most steps along the path for one piece: enough to skim a turning wall for about a turn.
const MOST_STEPS: u32 = 512;

/// In how many seconds a ball will hit a wall if both keep their velocities, and the wall its spin.
///
/// After both advance by that time, [`resolve_wall`](crate::resolve_wall) finds the hit whatever the
/// rounding. Zero if the ball already touches and approaches, or its centre is in a solid side.
/// `None` if it misses, parts, is let through or is driven, or a field is not finite.
///
/// With a wall that turns, the ball may by then be a thousandth of its radius deep, and one that
/// stays close by without a hit is followed for only about a turn.
///
/// ```
/// use carom::{Body, Wall, time_of_wall_impact};
///
/// let ball = Body::new([0.0, 9.0], 1.0).with_velocity([0.0, -4.0]);
/// let floor = Wall::segment([-5.0, 0.0], [5.0, 0.0]);
/// assert_eq!(time_of_wall_impact(&ball, &floor), Some(2.0));
/// assert_eq!(time_of_wall_impact(&ball, &floor.with_velocity([0.0, 4.0])), Some(1.0));
/// ```
#[must_use]
pub fn time_of_wall_impact<T: Scalar, P: Points<T>>(
    body: &Body<T>,
    wall: &Wall<T, P>,
) -> Option<T> {
    if body.is_driven() || !body.is_finite() || wall.validate().is_err() {
        return None;
    }
    let centre = body.position;
    if wall.buries(centre) || wall.confine(centre, -wall.half_thickness) != centre {
        return Some(T::ZERO);
    }
    let forever = T::ONE / T::ZERO;
    next_stop(body, wall, forever, None).filter(|stop| stop.surface.is_some()).map(|stop| stop.time)
}

/// How far a ball can fly.
#[derive(Clone, Copy)]
pub(super) struct Stop<T> {
    pub time: T,
    /// Of two stops, the lower rank comes first. It is the time, put off by a rounding for the end of
    /// a piece: at a seam, the neighbour's face has the true normal.
    pub rank: T,
    /// What it hits then; `None` if the search ran out of steps there.
    pub surface: Option<Surface<T>>,
}

/// The ball's first stop at this wall within `limit` seconds. With a `grace`, a hit is left out if the
/// ball would sink by less than [`SKIN`] in that many seconds.
pub(super) fn next_stop<T: Scalar, P: Points<T>>(
    ball: &Body<T>,
    wall: &Wall<T, P>,
    limit: T,
    grace: Option<T>,
) -> Option<Stop<T>> {
    let range = wall.extent() + ball.radius + gap_noise(ball, wall);
    let drift = (ball.velocity - wall.velocity).polar();
    let search = Search { ball, wall, limit, grace, range, drift, turning: turning(wall) };
    search.time_to_range(wall.position - ball.position).filter(|&time| time <= limit)?;
    let stops = wall.own_pieces().filter_map(|piece| search.follow(piece));
    stops.reduce(|first, stop| if stop.rank < first.rank { stop } else { first })
}

/// The spin, as far as it moves the outline.
fn turning<T: Scalar, P>(wall: &Wall<T, P>) -> T {
    match wall.shape {
        Shape::Single(Piece::Arc { centre, sweep, .. })
            if centre == wall.pivot && sweep >= T::of(TAU) =>
        {
            T::ZERO
        }
        _ => wall.spin,
    }
}

struct Search<'a, T, P> {
    ball: &'a Body<T>,
    wall: &'a Wall<T, P>,
    limit: T,
    grace: Option<T>,
    /// The ball can touch the wall only while its centre is this near to the pivot.
    range: T,
    /// The ball's direction and speed, as the pivot sees them.
    drift: (Vec2<T>, T),
    turning: T,
}

impl<T: Scalar, P: Points<T>> Search<'_, T, P> {
    /// Follows the ball until it hits one piece, which is given in the wall's own coordinates.
    fn follow(&self, own: Piece<T>) -> Option<Stop<T>> {
        let (mut time, mut creep) = (T::ZERO, Creep::new(T::rounding));
        for _ in 0..MOST_STEPS {
            let (ball, wall) = (self.ball.after(time), self.wall.after(time));
            let (pose, noise) = (wall.pose(), gap_noise(&ball, &wall));
            let piece = pose.place_piece(own);
            let (nearest, reach) =
                (piece.nearest(ball.position), ball.radius + wall.half_thickness);
            let to_pivot = wall.position - ball.position;
            let (heading, speed) =
                (ball.velocity - wall.velocity + to_pivot.perp() * self.turning).polar();

            let spot = Spot::new(&nearest, ball.radius, wall.half_thickness);
            let gap = spot.gap;
            let hit = Surface::facing(&ball, &wall, &pose, &piece, &nearest, noise)
                .filter(|_| !spot.is_grazed_end(heading, reach, noise + noise))
                .and_then(|surface| Some((surface, surface.hit_speed(&ball)?)))
                .filter(|&(_, approach)| !self.can_wait(approach, gap));
            if let Some((surface, approach)) = hit.filter(|_| gap <= T::ZERO) {
                let delay =
                    if nearest.feature == Feature::End { noise / approach } else { T::ZERO };
                return Some(Stop { time, rank: time + delay, surface: Some(surface) });
            }

            let ahead = || reach_piece(&piece, ball.position, heading, reach);
            let length = match piece {
                _ if gap > noise || hit.is_some() => ahead(),
                // A straight path that touches a face without a hit never hits that segment. One
                // that grazes an end may still go on to hit the face.
                Piece::Segment { .. } => Some(heading.dot(nearest.normal) * nearest.distance)
                    .filter(|&to_abreast| nearest.feature == Feature::End && to_abreast > T::ZERO),
                // Sliding round the inside is an endless row of tiny hits. Chords stand in for it.
                Piece::Arc { radius, .. } => ahead().map(|length| {
                    let room = (radius - reach).at_least(ball.radius);
                    length.at_least((T::of(2.0 * SKIN) * ball.radius).sqrt() * room.sqrt())
                }),
            };
            let straight = length.map(|length| length / speed).filter(|time| time.is_finite());
            let step = if self.turning == T::ZERO {
                straight?
            } else {
                self.curved_step(straight, gap).at_least(self.time_to_range(to_pivot)?)
            };
            let size = ball.position.taxicab() + wall.position.taxicab() + reach;
            time += creep.lengthen(step, time, size, self.top_speed());
            if !(time <= self.limit && time.is_finite()) {
                return None;
            }
        }
        Some(Stop { time, rank: time, surface: None })
    }

    /// How long the ball can safely fly beside a turning wall, given when its tangent would hit.
    fn curved_step(&self, straight: Option<T>, gap: T) -> T {
        let within_skin = self.time_within_skin();
        straight.unwrap_or(within_skin).at_most(within_skin).at_least(gap / self.top_speed())
    }

    /// How long the centrifugal and Coriolis accelerations take to bend the path a skin away from
    /// its tangent. It is infinite for a wall that doesn't turn.
    fn time_within_skin(&self) -> T {
        let bend = (self.top_speed() + self.drift.1).sqrt() * self.turning.abs().sqrt();
        (T::of(2.0 * SKIN) * self.ball.radius).sqrt() / bend
    }

    /// Whether the grace covers a hit at this speed and gap.
    fn can_wait(&self, approach: T, gap: T) -> bool {
        self.grace.is_some_and(|grace| {
            approach * grace.at_most(self.time_within_skin()) - gap < T::of(SKIN) * self.ball.radius
        })
    }

    /// A bound on the speed between the ball and any part of the outline.
    fn top_speed(&self) -> T {
        self.drift.1
            + if self.turning == T::ZERO { T::ZERO } else { self.turning.abs() * self.range }
    }

    /// When the ball comes within range; `None` if it never does.
    fn time_to_range(&self, to_pivot: Vec2<T>) -> Option<T> {
        // The range is only a short cut, so it is given up where its square would overflow.
        let squares = to_pivot.length_squared() + self.range * self.range;
        if !squares.is_finite() || to_pivot.length_squared() <= self.range * self.range {
            return Some(T::ZERO);
        }
        Some(enter_circle(to_pivot, self.drift.0, self.range)? / self.drift.1)
    }
}
