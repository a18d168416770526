//! Which side of each wall the balls are on, worked out apart from the crate's own geometry.

use std::f64::consts::TAU;

use carom::{AnyWorld, Piece, Scalar, Vec2};

use super::plan::{Plan, Point, widen};
use super::walls::Duty;

fn covers<T: Scalar>(start: T, sweep: T, direction: Point) -> bool {
    (direction.to_angle() - start.as_f64()).rem_euclid(TAU) <= sweep.as_f64()
}

/// How far a point is from a wall's surface.
pub fn distance<T: Scalar>(pieces: impl Iterator<Item = Piece<T>>, thickness: T, to: Point) -> f64 {
    let distance = |piece| match piece {
        Piece::Segment { start, end } => {
            let (along, offset) = (widen(end) - widen(start), to - widen(start));
            offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
        }
        Piece::Arc { centre, radius, start, sweep } => {
            let (offset, radius) = (to - widen(centre), T::as_f64(radius));
            let tip = |angle: T| offset.distance(Vec2::from_angle(angle.as_f64()) * radius);
            if covers(start, sweep, offset) {
                (offset.length() - radius).abs()
            } else {
                tip(start).min(tip(start + sweep))
            }
        }
    };
    pieces.map(distance).fold(f64::INFINITY, f64::min) - thickness.as_f64() / 2.0
}

/// Whether a ray from the point crosses an outline an odd number of times.
fn encloses<T: Scalar>(pieces: &[Piece<T>], point: Point, ray: Point) -> bool {
    let crossings = |piece: &Piece<T>| match *piece {
        Piece::Segment { start, end } => {
            let (start, end) = (widen(start) - point, widen(end) - point);
            let left = ray.perp_dot(end) > 0.0;
            let straddles = (ray.perp_dot(start) > 0.0) != left;
            usize::from(straddles && (start.perp_dot(end) > 0.0) == left)
        }
        Piece::Arc { centre, radius, start, sweep } => {
            let offset = widen(centre) - point;
            let half = (radius.as_f64().powi(2) - ray.perp_dot(offset).powi(2)).sqrt();
            let met = |length: &f64| *length > 0.0 && covers(start, sweep, ray * *length - offset);
            [-half, half].map(|half| ray.dot(offset) + half).into_iter().filter(met).count()
        }
    };
    pieces.iter().map(crossings).sum::<usize>() % 2 == 1
}

/// A ray may slip through a seam, so it takes the word of two out of three.
fn is_inside<T: Scalar>(pieces: &[Piece<T>], point: Point) -> bool {
    let rays = [Vec2::new(0.6, 0.8), Vec2::new(-0.96, 0.28), Vec2::new(0.28, -0.96)];
    rays.into_iter().filter(|&ray| encloses(pieces, point, ray)).count() >= 2
}

/// The side that each free ball was last known to be on, for each wall.
#[derive(Default)]
pub struct Sides(Vec<Option<bool>>);

impl Sides {
    /// Fails if a ball has changed sides since the last call.
    pub fn check<T: Scalar>(&mut self, plan: &Plan<T>, world: &AnyWorld<T>) -> Result<(), String> {
        let walls = || world.walls().zip(&plan.walls).map(|(wall, &(_, duty))| (wall, duty));
        let container = walls().filter(|&(_, duty)| duty == Duty::Container);
        let mut outlines: Vec<(Vec<Piece<T>>, Duty)> =
            vec![(container.flat_map(|(wall, _)| wall.pieces()).collect(), Duty::Container)];
        let others = walls().filter(|(_, duty)| !matches!(duty, Duty::Container | Duty::None));
        outlines.extend(others.map(|(wall, duty)| (wall.pieces().collect(), duty)));

        self.0.resize(outlines.len() * world.body_count(), None);
        let cases = world.bodies().flat_map(|ball| outlines.iter().map(move |wall| (ball, wall)));
        for ((ball, (pieces, duty)), known) in cases.zip(&mut self.0) {
            let point = widen(ball.position);
            let side = match (duty, pieces.first()) {
                _ if ball.is_driven() => None,
                (Duty::Divider | Duty::Valve, Some(&Piece::Segment { start, end })) => {
                    let (along, offset) = (widen(end) - widen(start), point - widen(start));
                    let height = along.perp_dot(offset) / along.length();
                    // Once it or the container has moved off, balls can go round it.
                    let middle = widen(start) + along * 0.5;
                    let closed = middle.distance(plan.centre) < plan.size * 2.0
                        && walls().next().is_some_and(|(container, _)| {
                            container.velocity == Vec2::ZERO && container.spin == T::ZERO
                        });
                    let through = height > ball.radius().as_f64() + plan.unit * 0.3;
                    let counts = *duty == Duty::Divider || through || known.is_some();
                    (closed && counts).then_some(height > 0.0)
                }
                _ => Some(is_inside(pieces, point)),
            };
            if known.zip(side).is_some_and(|(known, side)| known != side) {
                return Err(format!("crossed a wall: {duty:?}, {:?}", ball.id()));
            }
            *known = side;
        }
        Ok(())
    }
}
