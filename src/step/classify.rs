//! Going through the pairs: listing those that rest, dropping those that have parted, and telling
//! the game when a lasting contact begins or ends.

use super::Step;
use super::islands::{Islands, join_island};
use super::resting::{load_spring, review};
use super::site::{Site, slow};
use super::solver::sags;
use crate::scalar::simd::with_lanes;
use crate::state::{Flags, NONE, Other, PairFlags, Role};
use crate::{Scalar, Vec2};

/// A driver stalls when it has compressed a contact by this many radii. Any load that the solver
/// can carry stays well under it.
const CRUSHED: f64 = 0.3;

impl<T: Scalar> Step<'_, T> {
    /// Looks at every pair of an awake ball, and lists those that rest.
    #[inline(never)]
    pub(super) fn classify_pairs(&mut self, islands: &mut Islands) {
        if self.state.core.table.live == 0 {
            return;
        }
        let weight = self.state.core.settings.gravity.taxicab();
        self.part.deepest_sag = sags(weight, 2 * self.state.core.awake_count, self.part.tick);
        with_lanes!(_ => self.classify_awake(islands));
    }

    #[inline(always)]
    fn classify_awake(&mut self, islands: &mut Islands) {
        let any_asleep = self.state.core.awake_count < self.state.core.ball_slots.live;

        for slot in 0..self.state.core.awake_count as usize {
            let ball = self.state.awake[slot];
            if !self.state.balls[ball as usize].flags.has(Flags::PAIRED) {
                continue;
            }
            let mut index = self.state.details[ball as usize].first_pair[0];
            while index != NONE {
                let pair = self.state.pair(index);
                let (b, next) = (pair.b, pair.next[0]);
                let Some(other) =
                    self.state.balls.get(b.0 as usize).filter(|_| b.as_ball().is_some())
                else {
                    self.classify_wall_pairs(ball, index, islands);
                    break;
                };
                // A microcontroller is better off with one copy of the rules than with a fast one.
                if other.body.is_driven() || cfg!(target_os = "none") {
                    self.classify_any(index, islands);
                } else {
                    let site = Site::between(
                        self.state.balls[ball as usize].body,
                        other.body,
                        (ball, b.0),
                    );
                    self.classify(index, &site, Some(b.0), islands);
                }
                index = next;
            }
            if any_asleep {
                self.classify_sleepers_pairs(ball, islands);
            }
        }
    }

    /// Walls and sensors come last on a ball's list, from `first` on.
    #[inline(never)]
    fn classify_wall_pairs(&mut self, ball: u32, first: u32, islands: &mut Islands) {
        let several = self.state.pair(first).next[0] != NONE;
        self.mend_seams(ball, first);
        if several {
            self.damp_in_dip(ball);
        }
        let first = self.state.view().side(ball, 0).find(|(_, pair)| pair.b.as_piece().is_some());
        let mut index = first.map_or(NONE, |(index, _)| index);
        while index != NONE {
            let (piece, next) = (self.state.pair(index).b.index(), self.state.pair(index).next[0]);
            if self.state.view().fixture_of(piece).role == Role::Sensor {
                self.check_sensor(index);
            } else {
                self.classify_any(index, islands);
            }
            index = next;
        }
    }

    /// A sleeper doesn't look at its own pairs, so the ball on their other side does.
    #[inline(never)]
    fn classify_sleepers_pairs(&mut self, ball: u32, islands: &mut Islands) {
        let mut index = self.state.details[ball as usize].first_pair[1];
        while index != NONE {
            let (a, next) = (self.state.pair(index).a, self.state.pair(index).next[1]);
            if self.state.balls[a as usize].flags.has(Flags::ASLEEP) {
                self.classify_any(index, islands);
            }
            index = next;
        }
    }

    #[inline(never)]
    fn classify_any(&mut self, index: u32, islands: &mut Islands) {
        let (oracle, pair) = (self.oracle(), self.state.pair(index));
        let (site, free) = (oracle.site(pair.a, pair.b, T::ZERO), oracle.free_ball(pair.b));
        self.classify(index, &site, free, islands);
    }

    /// `free` is the pair's `b`, if that is a free ball.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn classify(&mut self, index: u32, site: &Site<T>, free: Option<u32>, islands: &mut Islands) {
        let (state, part) = (&mut self.state, &self.part);
        let (pair, balls) = (state.pairs[index as usize].pair_mut(), &mut *state.balls);
        let (a, b) = (pair.a as usize, free.unwrap_or(pair.a) as usize);
        let (flags, pulls) =
            (balls[a].flags | balls[b].flags, [balls[a].acceleration, balls[b].acceleration]);
        let rests = review(pair, site, flags, part, || slow(site, pulls, part));
        let told = pair.flags.has(PairFlags::TOUCHING) == pair.flags.has(PairFlags::ANNOUNCED);
        if !rests {
            pair.leave_solver();
            return self.keep_or_drop(index, told);
        }

        let on_mover = free.is_none() && (site.b.velocity != Vec2::ZERO || site.b.spin != T::ZERO);
        load_spring(pair, site, part, on_mover);
        islands.list(state.marks, index, pair);
        // Loss spreads by contact, or the lossless half of a pile would never stop the other half.
        let lossy = (pair.force[0] > T::ZERO)
            && (flags.has(Flags::WAS_LOSSY | Flags::HELD) || site.is_lossy());
        let gained = if lossy { Flags::RESTING | Flags::LOSSY } else { Flags::RESTING };
        balls[a].flags.add(gained);
        balls[b].flags.add(gained);
        join_island(state.marks, pair, pulls, site.radius, part, on_mover);

        let crushed = -pair.separation > site.radius * T::of(CRUSHED);
        if on_mover && crushed && site.b.velocity.dot(site.line.normal) < T::ZERO {
            let driver = pair.b;
            self.stall(driver, T::ZERO);
        }
        if !told {
            self.announce(index);
        }
    }

    /// Removes a pair that doesn't rest, unless there is still something to remember about it.
    #[inline(never)]
    fn keep_or_drop(&mut self, index: u32, told: bool) {
        let told = told || self.announce(index);
        let flags = self.state.pair(index).flags;
        if told && !flags.has(PairFlags::TOUCHING) && !flags.has(PairFlags::WAS_HIT) {
            self.state.remove_pair(index);
        }
    }

    /// Sets flags on `a`, and on `b` if that is a free ball.
    #[inline(always)]
    pub(super) fn flag(&mut self, a: u32, b: Other, flags: Flags) {
        self.state.balls[a as usize].flags.add(flags);
        if let Some(b) = self.oracle().free_ball(b) {
            self.state.balls[b as usize].flags.add(flags);
        }
    }

    /// Brings what the game was told of a pair up to date. False if there was no room to tell it.
    ///
    /// A ball may touch several pieces of one wall, but has one contact with it: one of the pairs
    /// speaks for all, and hands that on when it parts.
    #[cold]
    pub(super) fn announce(&mut self, index: u32) -> bool {
        let (view, pair) = (self.state.view(), *self.state.pair(index));
        let touching = pair.flags.has(PairFlags::TOUCHING);
        let wall_of =
            |other: Other| other.as_piece().map(|piece| view.pieces[piece as usize].fixture);
        let wanted = if touching { PairFlags::ANNOUNCED } else { PairFlags::TOUCHING };
        let sibling = wall_of(pair.b).and_then(|wall| {
            view.side(pair.a, 0)
                .find(|(_, other)| other.flags.has(wanted) && wall_of(other.b) == Some(wall))
        });
        match sibling.map(|(sibling, _)| sibling) {
            Some(_) if touching => return true,
            Some(sibling) => self.state.pair_mut(sibling).flags.set(PairFlags::ANNOUNCED, true),
            None if self.state.log_touch(pair.a, pair.b, touching, self.part.start) => {}
            None => {
                for ball in [Some(pair.a), pair.b.as_ball()].into_iter().flatten() {
                    let flags = &mut self.state.balls[ball as usize].flags;
                    flags.set(Flags::MUTED, !flags.has(Flags::ASLEEP));
                }
                return false;
            }
        }
        self.state.pair_mut(index).flags.set(PairFlags::ANNOUNCED, touching);
        true
    }
}
