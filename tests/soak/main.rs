//! Rough use: random worlds must not panic, hang, reach NaN, leak or gain energy from nowhere.
//!
//! A seed decides a whole world, its scalar and its storage. For a long run:
//!
//! ```text
//! SOAK_WORLDS=100000 SOAK_FIRST=0 cargo test --release --test soak -- --ignored --nocapture
//! ```

#[path = "../random_worlds/mod.rs"]
mod random_worlds;
#[path = "../scenes/mod.rs"]
mod scenes;

mod trial;

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

/// A world that takes this long has hung. The slowest take a few seconds.
const PATIENCE: Duration = Duration::from_secs(120);

fn soak(seeds: Range<u64>) {
    let (sender, outcomes) = mpsc::channel();
    let (to_run, count) = (seeds.clone(), seeds.end - seeds.start);
    std::thread::spawn(move || {
        for seed in to_run {
            let outcome = std::panic::catch_unwind(|| trial::run(seed));
            sender.send(outcome.unwrap_or_else(|_| Err("panicked".into()))).unwrap();
        }
    });
    let mut faults = 0;
    for (seed, done) in seeds.zip(1..) {
        let outcome = outcomes.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{seed} hung"));
        if let Err(fault) = outcome {
            println!("seed {seed}: {fault}");
            faults += 1;
        }
        if done % 10_000 == 0 || done == count {
            println!("{done} of {count} worlds, {faults} with faults");
        }
    }
    assert_eq!(faults, 0);
}

#[test]
fn a_few_random_worlds_survive_rough_use() {
    soak(0..500);
}

/// These seeds mean nothing once the random worlds are drawn otherwise.
#[test]
fn worlds_that_are_known_to_be_hard_survive() {
    let hard = [
        (9467, "a far wedge"),
        (12_098, "a turning wall at the limit of precision"),
        (3716, "an overfull box"),
        (5818, "another overfull box"),
        (28_094, "a one-way wall that sweeps over a wedged ball"),
        (63_884, "another such wall"),
        (59_694, "a ball that falls through a one-way wall into a gap too narrow for it"),
        (45_116, "a heavy ball that runs out of impacts on a slope"),
        (14_699, "a ball that the solver shoves just before it bounces"),
    ];
    for (seed, world) in hard {
        assert_eq!(trial::run(seed), Ok(()), "{world}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_random_worlds_survive_rough_use() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = setting("SOAK_FIRST", 0);
    soak(first..first + setting("SOAK_WORLDS", 100_000));
}
