//! Filling the queue: which balls and pieces each ball has to be checked against.

use super::Step;
use super::queue::Queue;
use super::site::Oracle;
use crate::Scalar;
use crate::state::{Aabb, Ball, Flags, Other, Role, Track, noise, search, view_of};

/// Impacts nearer in time than this share of a part may be simultaneous. It only has to cover
/// rounding; more sends more of them through the slower search for a group.
pub(super) const WINDOW: f64 = 0.002;
/// With fewer than one in this many balls awake, asking the cells about each beats rebuilding them.
const FEW_AWAKE: u32 = 6;
/// A ball looks for fixed walls this many radii, plus this many times its path, beyond itself, and
/// then not again until it has gone that far. More finds more walls that it won't touch.
const LOOK_AHEAD: f64 = 4.0;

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
        let (state, dt) = (&mut self.state, self.part.dt);
        let awake = state.core.awake_count as usize;
        let few = state.core.awake_count * FEW_AWAKE < state.core.ball_slots.live;
        state.core.cells_fit &= few;
        for slot in 0..if few { awake } else { 0 } {
            state.update_cells(state.awake[slot], dt);
        }
        state.mend_cells(dt);

        let awake_list = core::mem::take(&mut self.state.awake);
        let mut scheduler = self.scheduler(T::ZERO);
        let view = scheduler.oracle.view;
        if !few {
            let oracle = scheduler.oracle;
            view.cells().pairs(|i, j| {
                let (a, b) = (&view.balls[i as usize], &view.balls[j as usize]);
                if oracle.may_meet(a, b, b.body.position - a.body.position, dt) {
                    scheduler.offer_to_both(i, j, oracle.judge(i, j));
                }
            });
        }
        let mut rest = &awake_list[..awake];
        let mobile = &view.branches[view.core.trees.mobile()];
        let moving = mobile.get(mobile.len() / 2).map(|root| root.bounds);
        while let Some(clear) = if few {
            rest.first().map(|_| 0)
        } else {
            first_near_a_wall(rest, view.balls, scheduler.tracks, moving, dt)
        } {
            if few {
                scheduler.check_neighbours(rest[clear]);
            }
            scheduler.check_walls(rest[clear]);
            rest = &rest[clear + 1..];
        }
        if awake < view.core.ball_slots.live as usize {
            for piece in mobile
                .iter()
                .map(|branch| branch.piece)
                .filter(|&piece| view.fixture_of(piece).is_moving())
            {
                scheduler.check_balls_near(piece, |flags| flags.has(Flags::ASLEEP));
            }
        }
        self.state.awake = awake_list;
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
        let ahead = if at_wall { radius } else { (radius + travel) * T::of(LOOK_AHEAD) };
        let mut clearance = ahead.at_most(radius * T::of(LOOK_AHEAD * LOOK_AHEAD));
        let region =
            Aabb::around(position, radius + clearance).union(&path_box(ball, self.oracle.part.dt));
        search(&view.branches[view.core.trees.fixed()], &region, &mut |piece| {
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

/// The place of the first ball that may reach a fixed wall in this part, or the box round the rest.
fn first_near_a_wall<T: Scalar>(
    awake: &[u32],
    balls: &[Ball<T>],
    tracks: &[Track<T>],
    mobile: Option<Aabb<T>>,
    dt: T,
) -> Option<usize> {
    let tracks = &tracks[..balls.len()];
    awake.iter().position(|&index| {
        let ball = &balls[index as usize];
        ball.chord.taxicab() * dt >= tracks[index as usize].clearance
            || mobile.is_some_and(|mobile| mobile.overlaps(&path_box(ball, dt)))
    })
}

/// A box round the rest of a ball's path.
#[inline]
pub(super) fn path_box<T: Scalar>(ball: &Ball<T>, end: T) -> Aabb<T> {
    let (position, radius) = (ball.body.position, ball.body.radius);
    Aabb::between(position, ball.position_at(end))
        .widened(radius * T::of(1.01) + noise(position, radius) * T::of(8.0))
}
