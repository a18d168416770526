//! Timing the engines against each other.

use cpu_time::ThreadTime;

use crate::engine::{Entrant, Run};
use crate::scenes;
use crate::setup::Setup;

pub const DEFAULT_SCENES: &[&str] =
    &["gas:1000", "gas:10000", "gas:100000", "mixed:10000", "pile:1000", "pile:10000"];

/// A gas starts on a lattice, with no impacts at first. A pile's fall is part of its test.
const GAS_WARM_UP: usize = 60;
const TIMED_STEPS: usize = 600;
/// Steps that one engine takes in a row. With fewer, refilling the caches would show; with more, a
/// busy spell on the machine would fall on one engine.
const SLICE: usize = 30;

/// Nanoseconds of CPU time per disc per step for each entrant, or `None` if the scene isn't timed.
pub fn measure(scene: &str, size: Option<usize>, entrants: &[Entrant]) -> Option<Vec<f64>> {
    let (scene, warm_up) = match scene {
        "gas" => (scenes::gas(size?), GAS_WARM_UP),
        "mixed" => (scenes::mixed(size?), GAS_WARM_UP),
        "pile" => (scenes::pile(size?), 0),
        _ => return None,
    };
    let setup = Setup::from(scene);
    let mut runs: Vec<Run> = entrants.iter().map(|entrant| Run::new(entrant, &setup)).collect();
    for run in &mut runs {
        run.advance(warm_up);
    }
    let mut times = vec![0.0; runs.len()];
    for _ in 0..TIMED_STEPS / SLICE {
        for (run, time) in runs.iter_mut().zip(&mut times) {
            let start = ThreadTime::now();
            run.advance(SLICE);
            *time += start.elapsed().as_nanos() as f64 / (TIMED_STEPS * setup.discs.len()) as f64;
        }
    }
    Some(times)
}
