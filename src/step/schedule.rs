//! Filling the queue: which balls and pieces each ball has to be checked against.

use super::Step;
use super::queue::Queue;
use super::site::Oracle;
use crate::Scalar;
use crate::state::{
    Aabb, Ball, Flags, Other, Role, State, Track, noise, note_disc, search, view_of,
};

/// Impacts nearer in time than this share of a part may be simultaneous. It only has to cover
/// rounding; more sends more of them through the slower search for a group.
pub(super) const WINDOW: f64 = 0.002;
/// With fewer than one in this many balls awake, asking the cells about each beats rebuilding them.
const FEW_AWAKE: u32 = 6;
/// A ball looks for fixed walls this many radii, plus this many times its path, beyond itself, and
/// then not again until it has gone that far. More finds more walls that it won't touch.
const LOOK_AHEAD: f64 = 4.0;
/// With no more pieces than this, looking further costs nothing, so a ball looks as far as it ever does.
const FEW_PIECES: usize = 8;

pub(super) struct Scheduler<'a, T> {
    pub oracle: Oracle<'a, T>,
    pub queue: Queue<'a, T>,
    tracks: &'a mut [Track<T>],
    now: T,
}

impl<T: Scalar> Step<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn scheduler(&mut self, now: T) -> Scheduler<'_, T> {
        let state = &mut self.state;
        let window = self.part.dt * T::of(WINDOW);
        Scheduler {
            oracle: Oracle { view: view_of!(state.core, state), part: &self.part },
            queue: Queue {
                entries: state.entries,
                marks: state.marks,
                length: &mut self.queued,
                window,
            },
            tracks: state.tracks,
            now,
        }
    }

    /// Finds the first impact of every ball in the part.
    #[inline(never)]
    pub(super) fn schedule_impacts(&mut self) {
        let (awake, live) = (self.state.core.awake_count, self.state.core.ball_slots.live);
        if awake * FEW_AWAKE < live {
            self.schedule_one_by_one();
        } else {
            self.schedule_all();
        }
        let mut scheduler = self.scheduler(T::ZERO);
        let view = scheduler.oracle.view;
        for branch in view.branches[view.core.trees.mobile()].iter().filter(|_| awake < live) {
            if view.fixture_of(branch.piece).is_moving() {
                scheduler.check_balls_near(branch.piece, |flags| flags.has(Flags::ASLEEP));
            }
        }
    }

    fn schedule_one_by_one(&mut self) {
        let awake = 0..self.state.core.awake_count as usize;
        for slot in awake.clone() {
            self.state.update_cells(self.state.awake[slot], self.part.dt);
        }
        self.state.mend_cells(self.part.dt);
        for slot in awake {
            let ball = self.state.awake[slot];
            let mut scheduler = self.scheduler(T::ZERO);
            scheduler.check_neighbours(ball);
            scheduler.check_walls(ball);
        }
    }

    fn schedule_all(&mut self) {
        let (dt, mut from) = (self.part.dt, 0);
        while let Some(ball) = note_discs_until_a_wall(&mut self.state, from, dt) {
            self.scheduler(T::ZERO).check_walls(ball as u32);
            from = ball + 1;
        }
        self.state.sort_cells();

        let mut scheduler = self.scheduler(T::ZERO);
        let oracle = scheduler.oracle;
        oracle.view.cells().pairs(|i, j| {
            let (a, b) = (&oracle.view.balls[i as usize], &oracle.view.balls[j as usize]);
            if oracle.may_meet(a, b, b.body.position - a.body.position, dt) {
                scheduler.offer_to_both(i, j, oracle.judge(i, j));
            }
        });
    }
}

impl<T: Scalar> Scheduler<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn offer_to_both(&mut self, i: u32, j: u32, time: Option<T>) {
        if let Some(time) = time {
            for (ball, other) in [(i, j), (j, i)] {
                // Nothing changes a driven ball's path, so the free one holds the impact for both.
                if !self.oracle.view.balls[ball as usize].body.is_driven() {
                    self.queue.offer(ball, Other::ball(other), time.at_least(self.now));
                }
            }
        }
    }

    /// Checks a ball against those near its path, except any that will do their own checking.
    #[inline]
    pub fn check_neighbours(&mut self, ball: u32) {
        let view = self.oracle.view;
        view.cells().query(view.balls[ball as usize].bounds(self.oracle.part.dt), |other| {
            if other != ball && !view.balls[other as usize].flags.has(Flags::IN_ROUND) {
                self.offer_to_both(ball, other, self.oracle.ball_impact(ball, other));
            }
        });
    }

    fn check_piece(&mut self, ball: u32, piece: u32) {
        let other = Other::piece(piece);
        let time = match self.oracle.view.fixture_of(piece).as_sensor() {
            Some(sensor) => self.oracle.crossing(ball, other, &sensor, self.now),
            None => self.oracle.wall_impact(ball, other, self.now),
        };
        if let Some(time) = time {
            self.queue.offer(ball, other, time.at_least(self.now));
        }
    }

    /// Checks a piece against those balls near its sweep that `wanted` picks.
    pub fn check_balls_near(&mut self, piece: u32, wanted: impl Fn(Flags) -> bool) {
        let view = self.oracle.view;
        let sweep =
            view.fixture_of(piece).sweep(view.pieces[piece as usize].piece, self.oracle.part.dt);
        view.balls_near(sweep.disc(), &mut |index| {
            let ball = &view.balls[index as usize];
            if wanted(ball.flags) && path_box(ball, self.oracle.part.dt).overlaps(&sweep) {
                self.check_piece(index, piece);
            }
        });
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn check_walls(&mut self, index: u32) {
        let (view, end) = (self.oracle.view, self.oracle.part.dt);
        let ball = &view.balls[index as usize];
        let travel = ball.chord.taxicab() * (end - ball.since);
        if travel >= self.tracks[index as usize].clearance {
            self.check_fixed_walls(index, travel);
        }
        let mobile = &view.branches[view.core.trees.mobile()];
        if !mobile.is_empty() {
            search(mobile, &path_box(ball, end), &mut |piece| self.check_piece(index, piece));
        }
        // Rounding can leave a fast ball far from a sensor that it has yet to exit, and whether the
        // trees find that depends on their history.
        if view.core.any_sensor && ball.flags.has(Flags::PAIRED) {
            let pieces = view.side(index, 0).filter_map(|(_, pair)| pair.b.as_piece());
            for piece in pieces.filter(|&piece| view.fixture_of(piece).role == Role::Sensor) {
                self.check_piece(index, piece);
            }
        }
    }

    #[inline(never)]
    fn check_fixed_walls(&mut self, index: u32, travel: T) {
        let view = self.oracle.view;
        let ball = &view.balls[index as usize];
        let (position, radius) = (ball.body.position, ball.body.radius);
        // A ball that is at a wall will be here again next time, so it gains nothing by looking far.
        let at_wall = self.tracks[index as usize].clearance < -travel;
        let (fixed, furthest) =
            (&view.branches[view.core.trees.fixed()], radius * T::of(LOOK_AHEAD * LOOK_AHEAD));
        let mut clearance = match at_wall {
            true => radius,
            false if fixed.len() <= FEW_PIECES => furthest,
            false => furthest.at_most((radius + travel) * T::of(LOOK_AHEAD)),
        };
        let region =
            Aabb::around(position, radius + clearance).union(&path_box(ball, self.oracle.part.dt));
        search(fixed, &region, &mut |piece| {
            let fixture = view.fixture_of(piece);
            let own = view.pieces[piece as usize].piece;
            if !fixture.may_reach(&own, &region) {
                return;
            }
            let distance = fixture.distance(own, position);
            let scale = radius + distance + fixture.wall.position.taxicab();
            let room = distance - radius * T::of(1.01) - noise(position, scale) * T::of(4.0);
            clearance = clearance.at_most(room);
            if travel >= room {
                self.check_piece(index, piece);
            }
        });
        self.tracks[index as usize].clearance = clearance - noise(position, clearance.abs());
    }
}

/// Notes the disc of each slot from `from` on, and stops after the first awake ball that may reach a
/// wall. One pass does both because a large world's balls don't fit in the processor's caches.
fn note_discs_until_a_wall<T: Scalar>(
    state: &mut State<'_, T>,
    from: usize,
    dt: T,
) -> Option<usize> {
    let mobile = &state.branches[state.core.trees.mobile()];
    let mobile = mobile.get(mobile.len() / 2).map(|root| root.bounds);
    let slots = from..state.core.ball_end as usize;
    let (balls, tracks, nodes) =
        (&state.balls[slots.clone()], &state.tracks[slots.clone()], &mut *state.nodes);
    for (index, (ball, track)) in slots.zip(balls.iter().zip(tracks)) {
        note_disc(nodes, index, ball, dt);
        let near = ball.chord.taxicab() * dt >= track.clearance
            || mobile.is_some_and(|mobile| mobile.overlaps(&path_box(ball, dt)));
        if near && ball.flags.has(Flags::LISTED) {
            return Some(index);
        }
    }
    None
}

/// A box round the rest of a ball's path.
#[inline]
pub(super) fn path_box<T: Scalar>(ball: &Ball<T>, end: T) -> Aabb<T> {
    let (position, radius) = (ball.body.position, ball.body.radius);
    Aabb::between(position, ball.position_at(end))
        .widened(radius * T::of(1.01) + noise(position, radius) * T::of(8.0))
}
