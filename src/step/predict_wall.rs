//! When a ball next has an impact with a piece of wall.

use super::predict::GUARD;
use super::site::{EMBEDDED, Oracle};
use crate::state::{Ball, Flags, Other, noise};
use crate::sweep::reach_piece;
use crate::wall::Feature;
use crate::{Piece, Scalar};

/// How far, in radii, a ball may sink past the surface it is on before a piece that this hides
/// counts after all. Less would let a changing load catch it on a seam.
const SEAM_DEPTH: f64 = 0.01;
/// The gap, in radii, at which a ball has reached a turning wall. Smaller takes more rounds.
const REACHED: f64 = 2e-5;
/// After this many rounds the search stops short, and takes up again from an impact that does nothing.
const MOST_ROUNDS: u32 = 200;

impl<T: Scalar> Oracle<'_, T> {
    #[inline(never)]
    pub(super) fn wall_impact(&self, a: u32, b: Other, now: T) -> Option<T> {
        let (ball, fixture) = (&self.view.balls[a as usize], self.view.fixture_of(b.index()));
        if ball.body.is_driven() {
            return None;
        }
        // A stalled wall wasn't where it is now when the ball set out.
        let start = if fixture.stalled { now } else { ball.since };
        let sunk = |depth: T| self.reach_wall(ball, b.index(), ball.body.radius - depth, start);
        let guard = ball.body.radius * T::of(GUARD);
        let pair = self.view.find_pair(a, b).map(|(_, pair)| pair);
        if pair.is_some_and(|pair| self.is_undisturbed(pair)) {
            return sunk(guard);
        }
        let time = sunk(T::ZERO).filter(|_| self.view.layers_meet(a, b))?;
        if !ball.flags.has(Flags::PAIRED) && fixture.wall.passage == crate::Vec2::ZERO {
            return Some(time);
        }
        let site = self.site(a, b, time);
        if !site.blocks || (site.is_passing() && pair.is_none()) {
            None
        } else if pair.is_some_and(|pair| self.absorbs(pair, &site)) {
            sunk(guard)
        } else if let Some(depth) = self.cover(a, b, &site, time).filter(|_| site.kick == T::ZERO) {
            // Any deeper in a one-way wall, it would be taken for a ball that is passing through.
            let deepest = if site.one_way { site.radius * T::of(0.9 * EMBEDDED) } else { guard };
            sunk((depth + site.radius * T::of(SEAM_DEPTH)).at_most(deepest))
        } else {
            Some(time)
        }
    }

    /// When a ball's centre comes within `radius` of a piece's surface, from `start` on.
    pub(crate) fn reach_wall(&self, ball: &Ball<T>, piece: u32, radius: T, start: T) -> Option<T> {
        let fixture = self.view.fixture_of(piece);
        let (own, reach) =
            (self.view.pieces[piece as usize].piece, radius + fixture.wall.half_thickness);
        if fixture.outline_spin() != T::ZERO {
            return self.reach_turning_wall(ball, piece, reach, start);
        }
        let placed = fixture.pose_at(start).place_piece(own);
        let time = start
            + reach_piece(
                &placed,
                ball.position_at(start),
                ball.chord - fixture.velocity(),
                reach,
            )?;
        // At a great speed, a time that was rounded up would be on the far side.
        (time <= self.part.dt).then(|| (time - time.rounding() * T::of(2.0)).at_least(start))
    }

    /// Advances again and again by a time in which the gap can't have closed.
    fn reach_turning_wall(&self, ball: &Ball<T>, piece: u32, mut reach: T, start: T) -> Option<T> {
        let (fixture, own) = (self.view.fixture_of(piece), self.view.pieces[piece as usize].piece);
        let (spin, two) = (fixture.spin().abs(), T::of(2.0));
        let speed = (ball.chord - fixture.velocity()).length();
        let tolerance =
            (ball.body.radius * T::of(REACHED)).at_least(noise(ball.body.position, reach));
        let mut time = start;
        for round in 0..MOST_ROUNDS {
            let (pose, position) = (fixture.pose_at(time), ball.position_at(time));
            let nearest = pose.place_piece(own).nearest(position);
            if round == 0 {
                reach = reach.at_most(nearest.distance);
            }
            let approach =
                (ball.chord - fixture.surface(nearest.point, time).velocity).dot(nearest.normal);
            let gap = nearest.distance - reach;
            if gap <= tolerance && approach > T::ZERO {
                return Some(time);
            }
            let arm = position.distance(pose.position) + speed * (self.part.dt - time);
            let fastest = speed + spin * arm;
            let mut bend = spin * (spin * arm + two * speed);
            if let (Piece::Arc { radius, .. }, false) = (own, nearest.feature == Feature::Convex) {
                bend += fastest * fastest / (radius - reach).at_least(radius * T::of(0.1));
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
            if time > self.part.dt || !time.is_finite() {
                return None;
            }
        }
        Some(time)
    }
}
