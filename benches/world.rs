//! The world against itself: how the cost of a step changes with size, speed, walls and sleep.
//! `benches/peers` compares it with other engines.
//!
//! Run `cargo bench --bench world`, with part of a comparison's name to pick it.

#[path = "../tests/scenes/crowds.rs"]
mod crowds;
#[path = "../tests/scenes/mod.rs"]
mod scenes;

use std::time::Instant;

use carom::{Region, Wall, World};
use crowds::{Crowd, Setting, Steering};
use scenes::{Scene, gas, mixed, pile};

const DT: f32 = 1.0 / 60.0;
/// Steps that one scene takes before the next has its turn, so that a busy spell falls on all.
const SLICE: usize = 20;

/// A scene's name, its world, and the steps that it takes before the timing starts.
type Entry = (&'static str, fn() -> World, usize);

/// A name, the steps to time, and the scenes. Ratios are against the first.
const COMPARISONS: &[(&str, usize, &[Entry])] = &[
    (
        "gas by size",
        200,
        &[
            ("10,000", || world(&gas(10_000)), 60),
            ("1,000", || world(&gas(1_000)), 60),
            ("100,000", || world(&gas(100_000)), 60),
            ("1,000,000", || world(&gas(1_000_000)), 60),
            ("10,000 of mixed sizes", || world(&mixed(10_000)), 60),
        ],
    ),
    (
        "pile by size",
        600,
        &[
            ("10,000", || world(&pile(10_000)), 0),
            ("1,000", || world(&pile(1_000)), 0),
            ("100,000 as deep as 10,000", || world(&piles_in_a_row(10)), 0),
        ],
    ),
    (
        "gas by speed",
        100,
        &[
            ("as it is", || world(&gas(10_000)), 60),
            ("100 times as fast", || world(&faster(gas(10_000), 100.0)), 10),
        ],
    ),
    (
        "gas by gravity",
        200,
        &[
            ("gravity 10", || world(&heavier(gas(500), 10.0)), 300),
            ("gravity 1,000", || world(&heavier(gas(500), 1000.0)), 300),
        ],
    ),
    (
        "gas by walls",
        600,
        &[
            ("a box", || world(&gas(10_000)), 60),
            ("and 10,000 segments far away", || with_segments(1000.0), 60),
            ("and 10,000 segments among the discs", || with_segments(0.0), 60),
            ("and a sensor and a flipper far away", with_features, 60),
        ],
    ),
    (
        "pile by sleep",
        200,
        &[
            ("awake", || world(&pile(10_000)), 900),
            ("asleep", || asleep(false), 0),
            ("asleep, and one ball in flight", || asleep(true), 0),
        ],
    ),
];

/// A scene's name, its crowd, and the seconds that it lasts.
type CrowdEntry = (&'static str, fn(Setting) -> Crowd<f32>, f64);

const CROWDS: &[CrowdEntry] = &[
    ("500 chase, by velocity", |units| Crowd::horde(units, 500, 0.0, Steering::Velocity), 10.0),
    ("500 chase, by force", |units| Crowd::horde(units, 500, 0.0, Steering::Force), 10.0),
    ("3,000 land", |units| Crowd::landing(units, 3000), 3.0),
    ("300 stirred by a ball", |units| Crowd::stirred(units, false), 12.0),
    ("300 stirred by a paddle", |units| Crowd::stirred(units, true), 12.0),
    ("3,000 elastic settle, gravity 20 radii", |units| Crowd::settling(units, 3000, 20.0, 1), 25.0),
    ("and 196 radii", |units| Crowd::settling(units, 3000, 196.0, 1), 25.0),
];

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, steps, entries) in COMPARISONS {
        if filter.as_ref().is_none_or(|filter| name.contains(filter)) {
            println!(
                "\n{name:38} ns/disc/step  ratio  impacts/disc/step  worst/median  bytes/disc"
            );
            compare(*steps, entries);
        }
    }
    if filter.is_none_or(|filter| "crowds".contains(&filter)) {
        println!("\n{:40} median ms  worst ms  worst/median  steps  flagged", "crowds");
        CROWDS.iter().for_each(time_crowd);
    }
}

/// Every run is the same, so the least of three times for a step leaves out the machine's hiccups.
fn time_crowd(&(name, build, seconds): &CrowdEntry) {
    let (mut times, mut flagged) = (Vec::new(), 0);
    for _ in 0..3 {
        let mut crowd = build(Setting::PIXELS);
        let mut left = crowd.steps_in(seconds);
        flagged = 0;
        for step in 0.. {
            // A pile may doze off before it is stirred. Only the steps in which it is awake count.
            while crowd.is_asleep() && left > 0 {
                flagged += u32::from(!crowd.step().is_clean());
                left -= 1;
            }
            let Some(fewer) = left.checked_sub(1) else { break };
            left = fewer;
            let start = Instant::now();
            flagged += u32::from(!crowd.step().is_clean());
            let time = start.elapsed().as_secs_f64() * 1e3;
            match times.get_mut(step) {
                Some(least) => *least = time.min(*least),
                None => times.push(time),
            }
        }
    }
    times.sort_by(f64::total_cmp);
    let (steps, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    let ratio = worst / median;
    println!("  {name:38} {median:9.2} {worst:9.2} {ratio:13.1} {steps:6} {flagged:8}");
}

struct Run {
    world: World,
    /// Nanoseconds for each disc, step by step.
    times: Vec<f64>,
    impacts: u64,
}

fn compare(steps: usize, entries: &[Entry]) {
    let start = |&(_, build, warm_up): &Entry| {
        let mut world = build();
        (0..warm_up).for_each(|_| _ = world.step(DT).unwrap());
        Run { world, times: Vec::new(), impacts: 0 }
    };
    let mut runs: Vec<Run> = entries.iter().map(start).collect();
    for _ in 0..steps / SLICE {
        for run in &mut runs {
            for _ in 0..SLICE {
                let start = Instant::now();
                run.impacts += u64::from(run.world.step(DT).unwrap().impacts);
                run.times.push(start.elapsed().as_nanos() as f64 / run.world.body_count() as f64);
            }
        }
    }

    let mean = |run: &Run| run.times.iter().sum::<f64>() / steps as f64;
    let first = mean(&runs[0]);
    for ((name, ..), mut run) in entries.iter().zip(runs) {
        run.times.sort_by(f64::total_cmp);
        let discs = run.world.body_count() as f64;
        // No buffer of a world has spare capacity, so a clone takes just what it does.
        let bytes =
            allocation_counter::measure(|| drop(std::hint::black_box(run.world.clone()))).bytes_max;
        println!(
            "  {name:36} {:12.2} {:6.3} {:18.3} {:13.1} {:11.0}",
            mean(&run),
            mean(&run) / first,
            run.impacts as f64 / discs / steps as f64,
            run.times[steps - 1] / run.times[steps / 2],
            bytes as f64 / discs,
        );
    }
}

fn world(scene: &Scene) -> World {
    let mut world = World::new();
    scene.fill(&mut world);
    world
}

fn faster(mut scene: Scene, factor: f32) -> Scene {
    scene.bodies.iter_mut().for_each(|body| body.velocity *= factor);
    scene
}

fn heavier(scene: Scene, gravity: f32) -> Scene {
    Scene { gravity: [0.0, -gravity].into(), ..scene }
}

/// The pile of 10,000, repeated along a wider floor.
fn piles_in_a_row(count: u8) -> Scene {
    let one = pile::<f32>(10_000);
    let shifted = |n: u8| {
        one.bodies.iter().map(move |&(mut body)| {
            body.position.x += f32::from(n) * (one.side - 0.2);
            body
        })
    };
    Scene {
        bodies: (0..count).flat_map(shifted).collect(),
        side: one.side * f32::from(count),
        ..one
    }
}

/// A gas with a short segment between each two rows of its starting lattice, moved along by `shift`.
fn with_segments(shift: f32) -> World {
    let scene = gas::<f32>(10_000);
    let mut world = world(&scene);
    for body in &scene.bodies {
        let start = body.position + carom::Vec2::new(shift, scene.side / 200.0);
        world.add_wall(Wall::segment(start, start + carom::Vec2::new(0.2, 0.0))).unwrap();
    }
    world
}

fn with_features() -> World {
    let mut world = world(&gas(10_000));
    world.add_sensor(Region::circle([-50.0, 0.0], 2.0)).unwrap();
    world.add_wall(Wall::segment([-50.0, 20.0], [-45.0, 20.0]).with_spin(3.0)).unwrap();
    world
}

fn asleep(ball_in_flight: bool) -> World {
    let mut world = world(&pile(10_000));
    world.set_sleeping(true);
    (0..1800).for_each(|_| _ = world.step(DT).unwrap());
    if ball_in_flight {
        let ball =
            world.add(carom::Body::new([20.0, 200.0], 0.5).with_velocity([30.0, 0.0])).unwrap();
        world.set_gravity_scale(ball, 0.0).unwrap();
    }
    world
}
