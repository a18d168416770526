//! When a ball next has an impact with a piece of wall.

use super::predict::{absorbs_touch, is_undisturbed};
use crate::geometry::noise;
use crate::state::{Ball, BallIx, Flags, PairKey, PieceIx, PlacedWall, Side, Trees};
use crate::step::scene::{Scene, seams, waivers};
use crate::step::tuning::{GUARD, REACHED};
use crate::sweep::reach_piece;
use crate::wall::Feature;
use crate::{Piece, Scalar, Vec2};

/// After this many advances the search stops short, and takes up again from an impact that does nothing.
const MOST_ADVANCES: u32 = 200;
/// A ball that all but fills a turning arc is taken to have this share of its radius as room.
const LEAST_ROOM: f64 = 0.1;

#[inline(never)]
pub(super) fn wall_impact<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    a: BallIx,
    piece: PieceIx,
    now: T,
) -> Option<T> {
    let (ball, placed, key) =
        (&scene.balls[a], scene.fixtures.wall_of(piece), PairKey::with_piece(a, piece));
    if ball.body().is_driven() {
        return None;
    }
    let (radius, start) = (ball.body().radius, placed.known_from(ball.since(), now));
    let own = scene.fixtures.shape(piece);
    let sunk = |depth: T| reach_wall(ball, placed, own, radius - depth, [start, scene.part.dt]);
    if waivers::exists(scene, key) {
        let meets = |&time: &T| {
            let touch = scene.manifold(key, time);
            touch.blocks && !touch.is_passing() && !waivers::holds(scene, key, start, time)
        };
        return sunk(T::ZERO).filter(meets);
    }
    let (guard, pair) = (radius * T::of(GUARD), scene.find_pair(key).map(|(_, pair)| pair));
    if pair.is_some_and(|pair| is_undisturbed(pair, ball.flags())) {
        return sunk(guard);
    }
    let time = sunk(T::ZERO).filter(|_| scene.layers_meet(key.a, key.b))?;
    if !ball.is(Flags::PAIRED) && placed.wall().passage == Vec2::ZERO {
        return Some(time);
    }
    let touch = scene.manifold(key, time);
    if touch.blocks && pair.is_some_and(|pair| absorbs_touch(scene, pair, &touch)) {
        return sunk(guard);
    }
    let pairs = scene.pairs.side(a, Side::A).map(|(_, pair)| pair);
    let depth = seams::leeway(scene, trees, pairs, (key, &touch), ball.chord(), time)?;
    if depth > T::ZERO { sunk(depth) } else { Some(time) }
}

/// When, between two times, a ball's centre comes within `radius` of a piece's surface.
fn reach_wall<T: Scalar>(
    ball: &Ball<T>,
    placed: &PlacedWall<T>,
    own: Piece<T>,
    radius: T,
    [start, end]: [T; 2],
) -> Option<T> {
    let reach = radius + placed.wall().half_thickness;
    if placed.outline_spin() != T::ZERO {
        return reach_turning_wall(ball, placed, own, reach, [start, end]);
    }
    let (piece, relative) = (placed.place(own, start), ball.chord() - placed.velocity());
    let time = start + reach_piece(&piece, ball.position_at(start), relative, reach)?;
    // At a great speed, a time that was rounded up would be on the far side.
    (time <= end).then(|| (time - time.rounding() * T::of(2.0)).at_least(start))
}

/// Conservative advancement: it goes on again and again by a time in which the gap can't have closed.
fn reach_turning_wall<T: Scalar>(
    ball: &Ball<T>,
    placed: &PlacedWall<T>,
    own: Piece<T>,
    mut reach: T,
    [mut time, end]: [T; 2],
) -> Option<T> {
    let (spin, two) = (placed.spin().abs(), T::of(2.0));
    let speed = (ball.chord() - placed.velocity()).length();
    let tolerance =
        (ball.body().radius * T::of(REACHED)).at_least(noise(ball.body().position, reach));
    for advance in 0..MOST_ADVANCES {
        let (pose, position) = (placed.pose_at(time), ball.position_at(time));
        let nearest = pose.place_piece(own).nearest(position);
        if advance == 0 {
            reach = reach.at_most(nearest.distance);
        }
        let approach =
            (ball.chord() - placed.surface(nearest.point, time).velocity).dot(nearest.normal);
        let gap = nearest.distance - reach;
        if gap <= tolerance && approach > T::ZERO {
            return Some(time);
        }
        let arm = position.distance(pose.position) + speed * (end - time);
        let fastest = speed + spin * arm;
        let mut bend = spin * (spin * arm + two * speed);
        if let (Piece::Arc { radius, .. }, false) = (own, nearest.feature == Feature::Convex) {
            bend += fastest * fastest / (radius - reach).at_least(radius * T::of(LEAST_ROOM));
        }
        let speed_from = |height: T| (two * height).sqrt() * bend.sqrt();
        let root = T::hypot(approach, speed_from(gap.at_least(T::ZERO)));
        let safe = if approach > T::ZERO {
            two * gap / (approach + root)
        } else {
            // Only a ball that would get nowhere may sink, or each bounce would leave it deeper.
            (root - approach).at_least(speed_from(tolerance)) / bend
        };
        time += safe.at_least(gap.at_least(tolerance) / fastest);
        if time > end || !time.is_finite() {
            return None;
        }
    }
    Some(time)
}
