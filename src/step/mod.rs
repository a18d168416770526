//! One step of a world. `docs/step.md` gives the method and its limits.
//!
//! Pairs that are *resting* go to a contact solver. Then every ball moves along a straight *chord*,
//! and everything else is an *impact*, found at its exact time and handled in time order. One
//! principle divides the two: a pair absorbs any approach up to its limit, and anything faster is
//! an impact.

mod admit;
mod backings;
mod batches;
mod budget;
mod chords;
mod classify;
mod dips;
mod finish;
mod flight;
mod gather;
mod group;
mod impact;
mod islands;
mod nudge;
mod predict;
mod predict_wall;
mod queue;
mod resting;
mod rolling;
mod rounds;
mod row;
mod schedule;
mod seams;
mod sensors;
mod site;
mod sleep;
mod solver;
mod split;
mod spread;
mod substeps;

pub(crate) use flight::Flight;
pub(crate) use site::Oracle;
pub(crate) use sleep::is_at_rest;
pub(crate) use split::MOST_TICKS;

use crate::Scalar;
use crate::state::{State, StepReport};

/// The stretch of a step that is being worked on. Times within it count from its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<T> {
    /// When it starts, within the step.
    start: T,
    dt: T,
    /// The world's tick. Thresholds use this and never `dt`, or uneven steps would shake a pile.
    tick: T,
    per_tick: T,
    /// `dt` in ticks.
    ticks: T,
    /// A spring's compression at each level with every awake ball stacked on it, if all are alike.
    deepest_sag: [T; solver::LEVELS],
}

impl<T: Scalar> Part<T> {
    pub fn new(start: T, dt: T, tick: T) -> Self {
        let deepest_sag = [T::ZERO; solver::LEVELS];
        Self { start, dt, tick, per_tick: T::ONE / tick, ticks: dt / tick, deepest_sag }
    }
}

struct Step<'a, T> {
    state: State<'a, T>,
    part: Part<T>,
    /// What is left of the step's impact budget.
    spare_impacts: u32,
    /// How many balls are in the impact queue.
    queued: u32,
    /// The first of the balls in the present round of impacts.
    round: Option<u32>,
}

/// Advances a world by `dt` seconds, which must be from zero to [`MOST_TICKS`] ticks.
pub(crate) fn step<T: Scalar>(state: State<'_, T>, dt: T) -> StepReport {
    (state.core.event_count, state.core.events_read) = (0, 0);
    state.core.report = StepReport::default();
    if dt == T::ZERO {
        return state.core.report;
    }
    let settings = state.core.settings;
    let part = Part::new(T::ZERO, T::ZERO, settings.tick());
    let mut step = Step { state, part, spare_impacts: settings.budget(), queued: 0, round: None };

    step.state.log_owed_ends();
    step.admit_fixtures();
    let mut parts = step.begin(dt);
    while step.next_part(&mut parts) {
        step.run_part();
    }
    step.state.core.last_dt = dt;
    step.state.core.report
}

impl<T: Scalar> Step<'_, T> {
    fn run_part(&mut self) {
        self.admit_balls();
        self.state.tidy_awake_list();
        self.launch();

        let mut islands = islands::Islands::EMPTY;
        self.classify_pairs(&mut islands);
        if self.find_islands(&mut islands) {
            self.solve(&islands);
            self.nudge_out_of_overlaps(&islands);
            self.settle_islands(&islands);
        }

        self.schedule_impacts();
        self.run_impacts();
        self.finish();
    }

    #[inline(always)]
    fn oracle(&self) -> Oracle<'_, T> {
        Oracle { view: self.state.view(), part: &self.part }
    }
}
