//! Rolling from one piece of wall to the next with no snag.
//!
//! A resting ball sits a little below the surface, so it would catch on the end of the next piece.
//! Nothing is joined up in advance. The rule is that a ball ignores whatever doesn't stand out from
//! the surface that it is on, which holds across different walls too.

use super::Step;
use super::site::{NEAR, Oracle, Site};
use crate::state::{Aabb, NONE, Other, Pair, PairFlags, Role};
use crate::wall::Feature;
use crate::{Scalar, Vec2};

/// The cosine of the largest angle between two normals of what is felt as one surface.
pub(super) const ALIGNED: f64 = 0.9;

impl<T: Scalar> Site<T> {
    /// Whether its point of wall doesn't stand out from the surface with this point and normal.
    fn lies_behind(&self, point: Vec2<T>, normal: Vec2<T>) -> bool {
        (self.b.position - point).dot(normal) >= -self.noise
    }

    /// Whether its point of wall is part of the surface that `other` touches.
    pub(super) fn is_flush_with(&self, other: &Self) -> bool {
        let normal = other.line.normal;
        let hidden = self.line.normal.dot(normal) > T::of(ALIGNED)
            && self.lies_behind(other.b.position, normal);
        (self.line.normal - normal).taxicab() < T::of(0.01)
            || (self.feature == Feature::End && hidden)
    }
}

impl<T: Scalar> Oracle<'_, T> {
    /// Whether the wall point of `site` is hidden by `piece`, whose surface has this point and normal.
    fn hides(
        &self,
        piece: Other,
        surface: (Vec2<T>, Vec2<T>),
        a: u32,
        site: &Site<T>,
        time: T,
    ) -> bool {
        let (point, normal) = surface;
        let probe = crate::Body { position: site.b.position, radius: T::ZERO, ..site.a };
        let on_it = || self.site_of(probe, Vec2::ZERO, a, piece, time).line.gap <= site.noise;
        site.lies_behind(point, normal) || (site.feature == Feature::End && on_it())
    }

    fn is_wall(&self, other: Other) -> bool {
        other.as_piece().is_some_and(|piece| self.view.fixture_of(piece).role == Role::Wall)
    }

    /// If a predicted touch is hidden by a wall that the ball is going along, how deep it is in that.
    pub(super) fn cover(&self, a: u32, b: Other, site: &Site<T>, time: T) -> Option<T> {
        let ball = &self.view.balls[a as usize];
        let recent =
            |pair: &Pair<T>| pair.flags.has(PairFlags::HIT) || pair.flags.has(PairFlags::WAS_HIT);
        self.view.side(a, 0).find_map(|(_, pair)| {
            let aligned = site.line.normal.dot(pair.normal) > T::of(ALIGNED);
            if pair.b == b
                || !aligned
                || !self.is_wall(pair.b)
                || !(pair.is_resting() || recent(pair))
            {
                return None;
            }
            let under = self.site(a, pair.b, time);
            let sinking = (ball.chord - site.b.velocity).dot(pair.normal);
            let going_along = sinking <= pair.limit(self.part.tick) + site.speed_noise();
            let depth = site.radius - (under.b.position - site.a.position).dot(pair.normal);
            (going_along && self.hides(pair.b, (under.b.position, pair.normal), a, site, time))
                .then_some(depth.at_least(T::ZERO))
        })
    }

    /// The piece that carries on from the end that a pair's ball is at, or has gone past.
    fn successor(&self, pair: &Pair<T>) -> Option<Other> {
        let end = self.site(pair.a, pair.b, T::ZERO);
        if end.feature != Feature::End {
            return None;
        }
        let mut best: Option<(T, Other)> = None;
        let near = end.radius * T::of(NEAR);
        self.view.pieces_near(&Aabb::around(end.a.position, end.radius + near), &mut |piece| {
            let other = Other::piece(piece);
            if other == pair.b || !self.is_wall(other) || !self.view.layers_meet(pair.a, other) {
                return;
            }
            let next = self.site(pair.a, other, T::ZERO);
            let gap = next.line.gap;
            // Of two ends at one corner, the lower index stands for both.
            let better = gap < end.line.gap - end.noise
                || (gap <= end.line.gap + end.noise
                    && (next.feature != Feature::End || other < pair.b));
            if better
                && gap < near
                && next.blocks
                && next.line.normal.dot(pair.normal) > T::of(ALIGNED)
                && self.hides(other, (next.b.position, next.line.normal), pair.a, &end, T::ZERO)
                && best.is_none_or(|best| (gap, other) < best)
            {
                best = Some((gap, other));
            }
        });
        best.map(|(_, other)| other)
    }
}

impl<T: Scalar> Step<'_, T> {
    /// Hands each of a ball's wall pairs, from `first` on, over to the piece that now has the ball.
    pub(super) fn mend_seams(&mut self, a: u32, first: u32) {
        let mut index = first;
        while index != NONE {
            let (oracle, old) = (self.oracle(), *self.state.pair(index));
            let successor = oracle.is_wall(old.b).then(|| oracle.successor(&old)).flatten();
            let heir = successor.and_then(|b| {
                let known = self.state.view().find_pair(a, b).map(|(heir, _)| heir);
                known.or_else(|| self.state.add_pair(Pair { a, b, ..Pair::BLANK }))
            });
            let next = self.state.pair(index).next[0];
            if let Some(heir) = heir {
                self.hand_over(index, heir);
            }
            index = next;
        }
    }

    fn hand_over(&mut self, index: u32, heir: u32) {
        let (old, heir) = (*self.state.pair(index), self.state.pair_mut(heir));
        if old.force[0] >= heir.force[0] {
            let Pair { b, next, flags, calm, .. } = *heir;
            *heir = Pair { b, next, flags, calm: calm.at_least(old.calm), ..old };
        }
        for flag in [PairFlags::HIT, PairFlags::TOUCHING] {
            heir.flags.set(flag, heir.flags.has(flag) || old.flags.has(flag));
        }

        let old = self.state.pair_mut(index);
        old.leave_solver();
        old.flags.set(PairFlags::TOUCHING, false);
        if !old.flags.has(PairFlags::ANNOUNCED) || self.announce(index) {
            self.state.remove_pair(index);
        }
    }
}
