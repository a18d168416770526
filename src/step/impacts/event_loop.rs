//! Working through the queue in time order.
//!
//! Impacts that are simultaneous to within rounding form a *round*. All of them happen before any
//! that they cause, so the two halves of a symmetric break stay in step.

use super::budget::Budget;
use super::predict::ball_impact;
use super::round::Round;
use super::schedule::Scheduler;
use super::ties::{WINDOW, is_simultaneous};
use super::{group, plain, single};
use crate::state::{
    BallsMut, Buffer, CellsMut, Discs, Due, FixturesMut, Flags, IndexScratch, Log, Mark, Nearby,
    NumberScratch, PairKey, PairsMut, PieceIx, Queue, RunSlot, Settings, Sums, Trees, Which,
};
use crate::step::part::Part;
use crate::step::scene::Scene;
use crate::step::visits::cross;
use crate::{Hooks, Scalar};

/// With fewer than one in this many balls awake, asking the cells about each beats rebuilding them.
const FEW_AWAKE: usize = 6;

/// Changes the paths of the balls that meet, wakes them, adds their pairs and logs their events. It
/// changes a wall only to stall it.
pub struct Impacts<'a, T> {
    pub balls: BallsMut<'a, T>,
    pub pairs: PairsMut<'a, T>,
    pub fixtures: FixturesMut<'a, T>,
    pub cells: CellsMut<'a, T>,
    pub log: Log<'a, T>,
    pub hooks: Option<&'a mut dyn Hooks<T>>,
    pub trees: Trees<'a, T>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
}

impl<'a, T: Scalar> Impacts<'a, T> {
    #[inline(always)]
    pub fn run(
        self,
        budget: &'a mut Budget,
        indices: &'a mut IndexScratch<'_, T>,
        numbers: &mut NumberScratch<'_, T>,
        run: Buffer<'a, RunSlot<T>>,
    ) {
        let Self { balls, pairs, fixtures, cells, log, hooks, trees, settings, part } = self;
        let queue = Queue::new(indices, run, part.dt * T::of(WINDOW));
        let round = Round { balls, pairs, fixtures, log, queue, budget, hooks, settings, part };
        let mut event_loop = EventLoop { round, cells, trees };
        event_loop.schedule(numbers);
        event_loop.round.queue.sort(part.dt);
        event_loop.run(numbers);
    }
}

struct EventLoop<'a, T> {
    round: Round<'a, T>,
    cells: CellsMut<'a, T>,
    trees: Trees<'a, T>,
}

#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn scheduler<'s, 'a, T: Scalar>(
    round: &'s mut Round<'a, T>,
    trees: Trees<'s, T>,
    now: T,
) -> Scheduler<'s, 'a, T> {
    let (balls, clearances) = round.balls.with_clearances();
    let scene =
        Scene::new(balls, round.pairs.read(), round.fixtures.read(), round.settings, round.part);
    Scheduler { scene, trees, queue: &mut round.queue, clearances, now }
}

impl<T: Scalar> EventLoop<'_, T> {
    /// Finds the first meeting of every ball in the part.
    #[inline(never)]
    fn schedule(&mut self, numbers: &mut NumberScratch<'_, T>) {
        let Self { round, cells, trees } = self;
        let (mut awake, end) = (round.balls.walk_awake(), round.part.dt);
        let (count, live) = (awake.remaining(), round.balls.read().live() as usize);
        if count * FEW_AWAKE < live {
            let mut walk = awake.clone();
            while let Some(ball) = walk.next(&round.balls) {
                cells.update(ball, &round.balls[ball], end);
            }
            cells.mend(round.balls.read(), end, numbers);
            while let Some(ball) = awake.next(&round.balls) {
                scheduler(round, *trees, T::ZERO).check(ball, cells.read());
            }
        } else {
            scheduler(round, *trees, T::ZERO).check_all(cells, &mut Discs::new(numbers));
        }
        for piece in trees.pieces(false).take_while(|_| count < live) {
            if round.fixtures.read().of(piece).is_moving() {
                let mut scheduler = scheduler(round, *trees, T::ZERO);
                scheduler.check_balls_near(piece, cells.read(), |flags| flags.has(Flags::ASLEEP));
            }
        }
    }

    #[inline(never)]
    fn run(&mut self, numbers: &mut NumberScratch<'_, T>) {
        let mut round_time = None;
        loop {
            let joins = |due: &Due<T>, now: T| {
                is_simultaneous(&self.round.scene(), due.ball, due.other, due.time, now)
            };
            match (self.round.queue.first(), round_time) {
                (Some(due), _) if round_time.is_none_or(|now| joins(&due, now)) => {
                    self.happen(due, *round_time.get_or_insert(due.time), numbers);
                }
                (_, Some(now)) => {
                    self.end_round(now, numbers);
                    round_time = None;
                    #[cfg(feature = "alloc")]
                    self.fetch_ahead();
                }
                (_, None) => return,
            }
        }
    }

    fn happen(&mut self, due: Due<T>, now: T, numbers: &mut NumberScratch<'_, T>) {
        let round = &mut self.round;
        round.enlist(due.ball);
        let tied = match due.other.which() {
            Which::Ball(other) => {
                let flags = round.balls[other].flags();
                // Only an impact of the other ball can have put this one out of date.
                let stale = flags.has(Flags::DEFLECTED)
                    && !ball_impact(&round.scene(), due.ball, other)
                        .is_some_and(|time| time <= due.time);
                if stale || flags.has(Flags::STRUCK) {
                    return;
                }
                let has_another = |theirs: Due<T>| theirs.tied || theirs.other != due.ball.into();
                due.tied
                    || flags.has(Flags::IN_ROUND)
                    || round.queue.due_for(other).is_some_and(has_another)
            }
            Which::Piece(piece) if round.fixtures.read().is_wall(piece) => due.tied,
            Which::Piece(piece) => {
                let Round { balls, pairs, log, fixtures, part, .. } = round;
                return cross(
                    balls,
                    pairs,
                    log,
                    fixtures.read(),
                    (due.ball, piece),
                    part.start + now,
                );
            }
        };
        let key = round.balls.read().key(due.ball, due.other);
        if tied && self.group_impact(key, now, numbers) {
            return;
        }
        let round = &mut self.round;
        // A microcontroller is better off with one copy of the rules than with a fast one.
        if round.pairs.is_on_heap()
            && key.b.as_ball().is_some_and(|b| plain::impact(round, key, b, now))
        {
            return;
        }
        if let Some(piece) = single::impact(round, key, now).and_then(|stalled| stalled.as_piece())
        {
            self.check_followers(piece, now);
        }
    }

    #[inline(never)]
    fn group_impact(&mut self, key: PairKey, now: T, numbers: &mut NumberScratch<'_, T>) -> bool {
        let nearby = Nearby { cells: self.cells.read(), trees: self.trees };
        group::impact(&mut self.round, nearby, &mut Sums::new(numbers), key, now)
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn fetch_ahead(&mut self) {
        use super::fetch::{COUNT, FEWEST_SLOTS, fetch};
        let (balls, clearances) = self.round.balls.with_clearances();
        if balls.end() >= FEWEST_SLOTS
            && let Some(coming) = self.round.queue.foresee(COUNT)
        {
            fetch(coming, balls, &clearances, &self.cells);
        }
    }

    /// Balls that were following a wall that has stalled will now run into it.
    #[cold]
    fn check_followers(&mut self, stalled: PieceIx, now: T) {
        let mut scheduler = scheduler(&mut self.round, self.trees, now);
        let fixtures = scheduler.scene.fixtures;
        for piece in fixtures.pieces_of(fixtures.owner(stalled)) {
            scheduler
                .check_balls_near(piece, self.cells.read(), |flags| !flags.has(Flags::IN_ROUND));
        }
    }

    /// Predicts again for every ball of the round.
    fn end_round(&mut self, now: T, numbers: &mut NumberScratch<'_, T>) {
        let Self { round, cells, trees } = self;
        for ball in round.queue.aside().filter(|&ball| round.balls[ball].is(Flags::STRUCK)) {
            cells.update(ball, &round.balls[ball], round.part.dt);
        }
        cells.mend(round.balls.read(), round.part.dt, numbers);
        while let Some(ball) = round.queue.take_back() {
            round.balls.unmark(ball, Mark::IN_ROUND | Mark::STRUCK);
            #[cfg(feature = "alloc")]
            if let Some(neighbours) = cells.neighbours(ball) {
                let (balls, clearances) = round.balls.with_clearances();
                if !super::links::is_in_the_clear(
                    ball,
                    neighbours,
                    balls,
                    &clearances,
                    *trees,
                    round.part.dt,
                ) {
                    scheduler(round, *trees, now).check_among(ball, neighbours);
                }
                continue;
            }
            scheduler(round, *trees, now).check(ball, cells.read());
        }
    }
}
