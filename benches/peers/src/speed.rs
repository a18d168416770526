//! Timing the engines against each other.

use cpu_time::ThreadTime;

use crate::accuracy::median;
use crate::engine::{Entrant, Run};
use crate::setup::{Setup, crowd_steps, name_and_size};

pub const DEFAULT_SCENES: &[&str] = &[
    "gas:1000",
    "gas:10000",
    "gas:100000",
    "mixed:10000",
    "pile:1000",
    "pile:10000",
    "steered",
    "landing",
];

/// A gas starts on a lattice, with no impacts at first. A pile's fall is part of its test.
const GAS_WARM_UP: usize = 60;
const TIMED_STEPS: usize = 600;
/// A gas this large is timed for fewer steps, or it would take most of the run.
const LARGE_GAS: usize = 100_000;
const LARGE_GAS_STEPS: usize = 240;
/// The CPU time that each engine is timed for, at least.
const LEAST_SECONDS: f64 = 1.0;
/// With fewer, a hiccup of the machine would pass for a crowd's worst step.
const LEAST_CROWD_ROUNDS: usize = 3;
/// Steps that one engine takes in a row. With fewer, refilling the caches would show; with more, a
/// busy spell on the machine would fall on one engine.
const SLICE: usize = 30;

pub struct Times {
    /// Seconds of CPU time for each step. Every round is the same, so this is their median.
    pub steps: Vec<f64>,
    pub discs: usize,
}

/// A round is the timed steps, from a fresh scene.
struct Plan {
    setup: Setup,
    warm_up: usize,
    steps: usize,
    least_rounds: usize,
}

/// The times of each entrant, or `None` if the scene isn't timed.
pub fn measure(scene: &str, entrants: &[Entrant]) -> Option<Vec<Times>> {
    let (warm_up, steps, least_rounds) = match name_and_size(scene) {
        ("gas", Some(LARGE_GAS..)) => (GAS_WARM_UP, LARGE_GAS_STEPS, 1),
        ("gas" | "mixed" | "gas-gravity", _) => (GAS_WARM_UP, TIMED_STEPS, 1),
        ("pile", _) => (0, TIMED_STEPS, 1),
        _ => (0, crowd_steps(scene)?, LEAST_CROWD_ROUNDS),
    };
    let plan = Plan { setup: Setup::shared(scene)?, warm_up, steps, least_rounds };
    let timer = |entrant| Timer { entrant, plan: &plan, run: None, times: Vec::new(), total: 0.0 };
    let mut timers: Vec<Timer> = entrants.iter().map(timer).collect();
    // The turn goes to whichever is furthest behind, so that all are spread over the same spell.
    while let Some(timer) = timers
        .iter_mut()
        .filter(|timer| timer.run.is_some() || timer.progress() < 1.0)
        .min_by(|a, b| a.progress().total_cmp(&b.progress()))
    {
        timer.take_turn();
    }
    Some(timers.iter().map(Timer::result).collect())
}

struct Timer<'a> {
    entrant: &'a Entrant,
    plan: &'a Plan,
    /// The round that is under way.
    run: Option<Run<'a>>,
    /// Of each step, round after round.
    times: Vec<f64>,
    total: f64,
}

impl Timer<'_> {
    /// Reaches 1 when it has had enough of both time and rounds.
    fn progress(&self) -> f64 {
        let least_steps = self.plan.least_rounds * self.plan.steps;
        (self.total / LEAST_SECONDS).min(self.times.len() as f64 / least_steps as f64)
    }

    fn take_turn(&mut self) {
        let mut run = self.run.take().unwrap_or_else(|| {
            let mut run = Run::new(self.entrant, &self.plan.setup);
            run.advance(self.plan.warm_up);
            run
        });
        for _ in 0..SLICE {
            let start = ThreadTime::now();
            run.advance(1);
            let time = start.elapsed().as_secs_f64();
            self.times.push(time);
            self.total += time;
            if self.times.len().is_multiple_of(self.plan.steps) {
                return;
            }
        }
        self.run = Some(run);
    }

    fn result(&self) -> Times {
        let Plan { steps, ref setup, .. } = *self.plan;
        let of_step = |step| median(self.times[step..].iter().copied().step_by(steps).collect());
        Times { steps: (0..steps).map(of_step).collect(), discs: setup.discs.len() }
    }
}
