//! Putting still balls to sleep.
//!
//! Only a ball that is wedged between loaded contacts, or shut in under others, may be called still
//! while it creeps. Any other has to be at rest to within rounding, so sleep never stops one that
//! drifts or rolls.

use super::Step;
use super::islands::{Islands, RESTLESS, WEDGED, root};
use crate::broadphase::cells::Disc;
use crate::state::{Ball, Fixture, Flags, Other, Role, View};
use crate::{Body, Scalar, Vec2};

/// The ticks for which a whole island must be still. Fewer would catch a pile between two slips.
const PATIENCE: f64 = 30.0;
/// A wedged ball is still below this many radii a tick. More would freeze a slow collapse.
const CREEP: f64 = 2e-4;
/// The same for a ball that is free to roll: well under what it takes to notice in an hour.
const DRIFT: f64 = 1e-7;
/// The same for a ball that rolls about in a cave under a pile, where nothing would ever stop it.
/// With less, a few such balls keep waking a large pile for minutes.
const RATTLE: f64 = 2e-3;
/// How many radii away the sides and roof of such a cave may be. Less misses the long, low ones that
/// form along a floor.
const CAVE: f64 = 6.0;

fn is_motionless<T: Scalar>(ball: &Ball<T>) -> bool {
    ball.body.velocity == Vec2::ZERO && ball.body.spin == T::ZERO
}

/// Whether nothing moves, or is about to.
pub(crate) fn is_at_rest<T: Scalar>(view: View<'_, T>) -> bool {
    let settings = &view.core.settings;
    let ball_rests = |index: u32| {
        let ball = &view.balls[index as usize];
        let pulled = view.pull(index).length() > settings.table_friction
            || ball.flags.has(Flags::HELD | Flags::FRESH);
        !ball.flags.has(Flags::ALIVE)
            || ball.flags.has(Flags::ASLEEP)
            || view.details[index as usize].stillness >= settings.tick() * T::of(PATIENCE)
            || (is_motionless(ball)
                && !pulled
                && view.pairs_of(index).all(|(_, pair)| !pair.is_embedded()))
    };
    // A new or edited wall is about to move any ball that it was put through.
    let presses =
        |fixture: &Fixture<T>| fixture.role == Role::Wall && view.core.ball_slots.live > 0;
    let fixtures = &view.fixtures[..view.core.fixture_slots.used as usize];
    (0..view.core.ball_end).all(ball_rests)
        && !fixtures
            .iter()
            .any(|fixture| fixture.is_moving() || (fixture.fresh && presses(fixture)))
}

impl<T: Scalar> Step<'_, T> {
    /// Puts to sleep each island that has been still for long enough, and clears the marks.
    #[inline(never)]
    pub(super) fn settle_islands(&mut self, islands: &Islands) {
        let mut any_ready = false;
        for entry in 0..islands.members {
            let index = self.state.entries[entry].ball;
            let still = self.is_still(index);
            let ready = self.count_stillness(index, still);
            self.state.entries[entry].time = if ready { T::ONE } else { T::ZERO };
            any_ready |= ready;
        }
        if any_ready {
            self.sleep_ready_islands(islands);
        }
        for member in &self.state.entries[..islands.members] {
            self.state.marks[member.ball as usize] = [0; 2];
        }
    }

    #[inline(always)]
    fn is_still(&self, index: u32) -> bool {
        let (ball, marks) =
            (&self.state.balls[index as usize], self.state.marks[index as usize][1]);
        let (body, unit) = (&ball.body, ball.body.radius * self.part.per_tick);
        let rim = (body.spin * body.radius).abs();
        let speed = (body.velocity.taxicab() + rim).at_least(ball.chord.taxicab());
        // The springs take up the rounding of positions, which shows as a shiver. A speed below that
        // hardly changes the position, so it may never find the bottom of a bowl and die away.
        let shiver = body.position.taxicab().rounding() * self.part.per_tick;
        let creep = unit * T::of(CREEP) + shiver;
        if marks & RESTLESS != 0 || speed > creep + unit * T::of(RATTLE) {
            return false;
        }
        if marks & WEDGED != 0 && speed <= creep {
            return true;
        }
        // On one contact, a ball can only be at rest if that is straight under it.
        let pull = self.state.view().pull(index);
        let sideways = pull
            .try_normalize()
            .map_or(body.velocity.taxicab(), |down| down.perp_dot(body.velocity).abs());
        let drift = unit * T::of(DRIFT)
            + (pull.taxicab() * self.part.tick).rounding() * T::of(16.0)
            + shiver;
        // Looking round is slow, so it is left until the ball is about to count as still.
        let last_chance = || {
            let wait =
                self.part.tick * T::of(PATIENCE) - self.state.details[index as usize].stillness;
            wait > T::ZERO && wait <= self.part.dt + self.part.dt
        };
        (sideways + rim <= drift && speed <= creep)
            || (ball.flags.has(Flags::LOSSY) && (!last_chance() || self.is_caged(index, pull)))
    }

    /// Whether a ball has another above it, and something on either side, within [`CAVE`].
    #[inline(never)]
    fn is_caged(&self, index: u32, pull: Vec2<T>) -> bool {
        let (oracle, up) = (self.oracle(), -pull.normalize_or_zero());
        let Body { position, radius, .. } = oracle.view.balls[index as usize].body;
        let mut open = [Some(up), Some(up.perp()), Some(-up.perp())];
        let mut consider = |other: Other| {
            let line = oracle.site(index, other, T::ZERO).line;
            if line.gap < radius * T::of(CAVE) && oracle.view.layers_meet(index, other) {
                // A roof of wall makes a tube or a small box, where a ball may well be meant to roll.
                for way in &mut open[usize::from(other.as_piece().is_some())..] {
                    *way = way.filter(|way| way.dot(line.normal) < T::of(0.5));
                }
            }
        };
        let reach = radius * T::of(CAVE + 1.1);
        oracle.view.obstacles_near(index, Disc { centre: position, radius: reach }, &mut consider);
        open == [None; 3]
    }

    fn sleep_ready_islands(&mut self, islands: &Islands) {
        for member in
            self.state.entries[..islands.members].iter().filter(|member| member.time == T::ZERO)
        {
            let root = root(self.state.marks, member.ball);
            self.state.marks[root as usize][1] |= RESTLESS;
        }
        for entry in 0..islands.members {
            let ball = self.state.entries[entry].ball;
            if self.state.marks[root(self.state.marks, ball) as usize][1] & RESTLESS == 0 {
                self.fall_asleep(ball);
            }
        }
        self.state.tidy_awake_list();
    }

    /// Puts a ball that rests on nothing to sleep, once it has been motionless for long enough.
    #[inline]
    pub(super) fn settle_loner(&mut self, index: u32) {
        let ball = &self.state.balls[index as usize];
        if is_motionless(ball)
            && ball.chord == Vec2::ZERO
            && !ball.flags.has(Flags::RESTING)
            && self.count_stillness(index, true)
        {
            self.fall_asleep(index);
        }
    }

    /// Adds this part to a ball's stillness or restarts it, and says whether it may now sleep.
    #[inline]
    fn count_stillness(&mut self, index: u32, still: bool) -> bool {
        let flags = self.state.balls[index as usize].flags;
        let stillness = &mut self.state.details[index as usize].stillness;
        let enough = self.part.tick * T::of(PATIENCE);
        let still = still && !flags.has(Flags::HELD | Flags::NUDGED | Flags::FROZEN);
        *stillness = if still { (*stillness + self.part.dt).at_most(enough) } else { T::ZERO };
        *stillness >= enough
            && !self.state.core.settings.sleepless
            && !flags.has(Flags::FRESH | Flags::MUTED)
    }

    fn fall_asleep(&mut self, index: u32) {
        let ball = &mut self.state.balls[index as usize];
        ball.flags.end_part();
        ball.flags.add(Flags::ASLEEP);
        *ball = Ball {
            body: Body { velocity: Vec2::ZERO, spin: T::ZERO, ..ball.body },
            flags: ball.flags,
            ..Ball::BLANK
        };
        self.state.tracks[index as usize].previous = ball.body.position;
        self.state.core.awake_is_tidy = false;
    }
}
