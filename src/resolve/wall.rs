//! Resolving a ball against a wall.

use super::pair::{collide, is_hit};
use crate::contact::Line;
use crate::wall::{Feature, Nearest, Points, Pose, Spot};
use crate::{Body, Contact, Piece, Scalar, Vec2, Wall};

/// [`resolve_collision`](crate::resolve_collision) against a wall. The normal points from the ball to the wall. In a corner
/// both sides are resolved, and the harder hit is the one returned.
///
/// An outline pushes a ball out on the side its centre is on, so a ball that moves more than its
/// radius in a step can cross it. [`Wall::with_solid_outside`] always keeps it in, and
/// [`Wall::with_solid_inside`] out. [`sweep_walls`](crate::sweep_walls) misses no wall at any speed.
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
    let noise = gap_noise(&ball, wall);
    // A ball that was put back touches the wall, whatever rounding says.
    let slack = if put_back > T::ZERO { noise } else { T::ZERO };

    // The nearest piece goes first: once out of that, the ball can't catch on a neighbour's end.
    let distances = wall.pieces().map(|piece| match piece.nearest(ball.position) {
        Nearest { feature: Feature::End, distance, .. } => (distance + noise, piece),
        Nearest { distance, .. } => (distance, piece),
    });
    let (least, nearest) =
        distances.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
    if least - (ball.radius + wall.half_thickness) > noise * T::of(4.0) {
        return None;
    }
    let mut hardest: Option<Contact<T>> = None;
    for piece in [nearest].into_iter().chain(wall.pieces().filter(|&piece| piece != nearest)) {
        let place = piece.nearest(ball.position);
        // Of two ends at one corner, the first stands for both.
        let slack = if hardest.is_some() && place.feature == Feature::End { -noise } else { slack };
        let contact = Surface::facing(&ball, wall, &pose, &piece, &place, slack)
            .and_then(|surface| surface.collide(&mut ball, true));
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

/// How far rounding alone can put a ball into a wall, or off it.
pub(crate) fn gap_noise<T: Scalar, P>(ball: &Body<T>, wall: &Wall<T, P>) -> T {
    (ball.position.taxicab() + wall.position.taxicab() + ball.radius).rounding() * T::of(8.0)
}

/// The spot on a wall that a ball touches.
#[derive(Clone, Copy)]
pub(crate) struct Surface<T> {
    /// The spot as a driven body of radius zero.
    body: Body<T>,
    pub line: Line<T>,
    kick: T,
}

impl<T: Scalar> Surface<T> {
    /// `None` if the gap to the piece is over `slack`, or it is hidden, or the wall lets this ball through.
    pub fn facing<P: Points<T>>(
        ball: &Body<T>,
        wall: &Wall<T, P>,
        pose: &Pose<T>,
        piece: &Piece<T>,
        nearest: &Nearest<T>,
        slack: T,
    ) -> Option<Self> {
        let spot = Spot::new(nearest, ball.radius, wall.half_thickness);
        let Spot { point: position, gap, .. } = spot;
        if gap > slack || wall.hides_end(pose, ball, &spot, gap_noise(ball, wall)) {
            return None;
        }
        let velocity = wall.velocity + (position - wall.position).perp() * wall.spin;
        let parting = |normal: Vec2<T>| (ball.velocity - velocity).dot(normal) < T::ZERO;
        // A centre exactly on the line has no side, so it goes back the way it came.
        let sideless = nearest.distance == T::ZERO && !wall.is_solid_outside();
        let normal =
            if sideless && parting(nearest.normal) { -nearest.normal } else { nearest.normal };
        // A ball on its way through a one-way wall must not be shoved along.
        let passing = (wall.passage != Vec2::ZERO && parting(normal))
            || wall.lets_past_end(pose, piece, nearest, ball.velocity - velocity);
        (wall.blocks(pose, normal) && !passing).then(|| Self {
            body: Body { position, velocity, material: wall.material, ..Body::BLANK },
            line: Line::to_wall(normal, gap, piece.belt_at(wall.surface_speed, position, normal)),
            kick: wall.kick,
        })
    }

    /// How fast the ball approaches, if that is enough for a hit.
    pub fn hit_speed(&self, ball: &Body<T>) -> Option<T> {
        let contact = self.line.contact(ball, &self.body);
        is_hit(ball, &self.body, &contact).then_some(contact.speed)
    }

    /// The same with no bounce and no kick.
    pub fn deadened(mut self) -> Self {
        (self.body.material.restitution, self.kick) = (T::ZERO, T::ZERO);
        self
    }

    /// Bounces the ball if it approaches and, if they are to `separate`, pushes it out.
    pub fn collide(mut self, ball: &mut Body<T>, separate: bool) -> Option<Contact<T>> {
        let point = self.body.position;
        let contact = collide(ball, &mut self.body, &self.line, self.kick, separate)?;
        Some(Contact { point, ..contact })
    }
}
