//! Rough use: random worlds must not panic, hang, reach NaN, leak or gain energy from nowhere.
//!
//! A seed decides a whole world, its scalar and its storage. For a long run:
//!
//! ```text
//! SOAK_WORLDS=100000 SOAK_FIRST=0 cargo test --release --test soak many -- --ignored --nocapture
//! ```

#[path = "../scenes/crowds.rs"]
mod crowd_scenes;
#[path = "../random_worlds/mod.rs"]
mod random_worlds;
#[path = "../scenes/mod.rs"]
mod scenes;

mod contacts;
mod drivers;
mod energy;
mod known;
mod trial;

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use trial::{FIRST_WITH_BELTS, LONG_STEPS};

/// A step that takes this long has hung. Those of an overfull crowd take about ten seconds.
const PATIENCE: Duration = Duration::from_secs(120);

/// Gives the number of worlds that lasted for [`LONG_STEPS`].
fn soak(seeds: Range<u64>) -> u32 {
    let (sender, outcomes) = mpsc::channel();
    let (to_run, count) = (seeds.clone(), seeds.end - seeds.start);
    std::thread::spawn(move || {
        for seed in to_run {
            let sign_of_life = || sender.send(None).unwrap();
            let outcome = std::panic::catch_unwind(|| trial::run(seed, &sign_of_life));
            sender.send(Some(outcome.unwrap_or_else(|_| Err("panicked".into())))).unwrap();
        }
    });
    let (mut faults, mut long_lived) = (0, 0);
    for (seed, done) in seeds.zip(1..) {
        let next = || outcomes.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{seed} hung"));
        match std::iter::repeat_with(next).flatten().next().expect("it repeats for ever") {
            Ok(lifetime) => long_lived += u32::from(lifetime.steps == LONG_STEPS),
            Err(fault) => {
                println!("seed {seed}: {fault}");
                faults += 1;
            }
        }
        if done % 10_000 == 0 || done == count {
            println!("{done} of {count} worlds, {long_lived} long-lived, {faults} with faults");
        }
    }
    assert_eq!(faults, 0);
    long_lived
}

#[test]
fn a_few_random_worlds_survive_rough_use() {
    let long_lived = soak(0..500);
    assert!(long_lived >= 25, "only {long_lived} worlds lasted {LONG_STEPS} steps");
}

#[test]
fn a_few_with_conveyor_belts_do_too() {
    soak(FIRST_WITH_BELTS..FIRST_WITH_BELTS + 200);
}

#[test]
#[ignore = "takes many minutes, and meets the known faults"]
fn many_random_worlds_survive_rough_use() {
    let first = setting("SOAK_FIRST", 0);
    soak(first..first + setting("SOAK_WORLDS", 100_000));
}

#[test]
#[ignore = "takes minutes"]
fn many_random_crowds_never_merge() {
    let (first, count) = (setting("SOAK_FIRST", 0), setting("SOAK_WORLDS", 100_000) / 100);
    random_worlds::crowds::assert_all_hold::<f32>(first..first + count);
    random_worlds::crowds::assert_all_hold::<f64>(first + count..first + 2 * count);
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
