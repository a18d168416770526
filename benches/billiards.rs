//! A whole shot on a billiard table, against a world that brings the same balls to rest.
//!
//! Run `cargo bench --bench billiards`. The world has no spin, and slows a ball at one rate, where
//! cloth has two. So it plays with the cloth's rolling friction, and with three times as much.

#[path = "../tests/billiards/layouts.rs"]
mod layouts;
#[path = "../tests/scenes/mod.rs"]
mod scenes;

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use carom::billiards::{Ball, Physics, Stroke, Table};
use carom::{Body, Scalar, Vec2, Wall, World};
use layouts::{RADIUS, SIZE, rack, scattered};
use scenes::Random;

const SHOTS: usize = 200;
/// A shot's time is the least of this many, which leaves out the machine's hiccups.
const RUNS: usize = 7;
const DT: f32 = 1.0 / 60.0;

struct Shot {
    places: Vec<Vec2<f64>>,
    stroke: Stroke<f64>,
}

/// What a shot cost and what happened in it.
#[derive(Clone, Copy)]
struct Outcome {
    micros: f64,
    seconds: f64,
    impacts: f64,
}

/// A name, and a way to play a shot. Ratios are against the first.
type Player = (&'static str, fn(&Shot) -> Outcome);

const PLAYERS: &[Player] = &[
    ("World, f32, friction 0.098 m/s²", |shot| in_world(shot, 0.0981)),
    ("World, f32, friction 0.3 m/s²", |shot| in_world(shot, 0.3)),
    ("Table::carom, f32", |shot| on_table::<f32>(shot, Table::carom(v(SIZE)).unwrap())),
    ("Table::carom, f64", |shot| on_table::<f64>(shot, Table::carom(SIZE).unwrap())),
    ("Table::pool, f32", |shot| on_table::<f32>(shot, Table::pool(v(SIZE)).unwrap())),
    ("Table::pool, f64", |shot| on_table::<f64>(shot, Table::pool(SIZE).unwrap())),
];

fn main() {
    compare("16 scattered balls", |random| {
        let stroke = Stroke::new(random.between(1.0, 3.0), random.between(0.0, TAU));
        Shot { places: scattered(16, random), stroke: stroke.with_tip(tip(random, 0.5)) }
    });
    compare("a break at 8 m/s", |random| {
        let stroke = Stroke::new(5.2, random.between(-0.005, 0.005)).with_tip(tip(random, 0.1));
        Shot { places: rack(random.between(0.0, 1e-4)), stroke }
    });
}

fn tip(random: &mut Random, furthest: f64) -> Vec2<f64> {
    Vec2::from_angle(random.between(0.0, TAU)) * random.between(0.0, furthest)
}

fn v<T: Scalar>(vector: impl Into<[f64; 2]>) -> Vec2<T> {
    vector.into().map(T::of).into()
}

/// The players take turns, so that a busy spell falls on all.
fn compare(name: &str, draw: fn(&mut Random) -> Shot) {
    let mut random = Random::new(1);
    let shots: Vec<Shot> = (0..SHOTS).map(|_| draw(&mut random)).collect();
    let play_all = |&(_, play): &Player| shots.iter().map(play).collect::<Vec<_>>();
    let mut best: Vec<_> = PLAYERS.iter().map(play_all).collect();
    for _ in 1..RUNS {
        for (best, player) in best.iter_mut().zip(PLAYERS) {
            for (best, again) in best.iter_mut().zip(play_all(player)) {
                best.micros = best.micros.min(again.micros);
            }
        }
    }

    let mean = |outcomes: &[Outcome], of: fn(&Outcome) -> f64| {
        outcomes.iter().map(of).sum::<f64>() / SHOTS as f64
    };
    println!("\n{name:36} mean µs  ratio  worst µs  seconds of play  impacts");
    for ((name, _), outcomes) in PLAYERS.iter().zip(&best) {
        let micros = mean(outcomes, |it| it.micros);
        println!(
            "  {name:34} {micros:7.1} {:6.3} {:9.0} {:16.1} {:8.1}",
            micros / mean(&best[0], |it| it.micros),
            outcomes.iter().map(|it| it.micros).fold(0.0, f64::max),
            mean(outcomes, |it| it.seconds),
            mean(outcomes, |it| it.impacts),
        );
    }
}

fn on_table<T: Scalar>(shot: &Shot, mut table: Table<T>) -> Outcome {
    for (number, &place) in shot.places.iter().enumerate() {
        table.place(number, Ball::at(v(place))).unwrap();
    }
    let Stroke { speed, aim, tip, .. } = shot.stroke;
    let start = Instant::now();
    table.strike(0, Stroke::new(T::of(speed), T::of(aim)).with_tip(v(tip))).unwrap();
    let impacts = std::iter::from_fn(|| table.next_event(T::of(f64::INFINITY))).count() as f64;
    let seconds = black_box(&table).time().as_f64();
    Outcome { micros: start.elapsed().as_secs_f64() * 1e6, seconds, impacts }
}

/// The velocity that the stroke gives the cue ball.
fn launch(shot: &Shot) -> Vec2<f64> {
    let mut table = Table::<f64>::new(Physics::default()).unwrap();
    table.place(0, Ball::at(shot.places[0])).unwrap();
    table.strike(0, shot.stroke).unwrap();
    table.ball(0).unwrap().velocity
}

fn in_world(shot: &Shot, friction: f32) -> Outcome {
    let (mut world, physics) = (World::new(), Physics::<f32>::default());
    world.set_table_friction(friction).unwrap();
    let cushions = Wall::rect([0.0, 0.0], v(SIZE)).with_restitution(physics.cushion_restitution);
    world.add_wall(cushions).unwrap();
    let ball =
        |&place| Body::new(v(place), RADIUS as f32).with_restitution(physics.ball_restitution);
    let balls: Vec<_> = shot.places.iter().map(|place| world.add(ball(place)).unwrap()).collect();
    // Taking new balls in is no part of a shot.
    world.step(DT).unwrap();

    let (velocity, mut seconds, mut impacts) = (v(launch(shot)), 0.0, 0.0);
    let start = Instant::now();
    world.update(balls[0], |cue| cue.velocity = velocity).unwrap();
    while !world.is_at_rest() {
        impacts += f64::from(world.step(DT).unwrap().impacts);
        seconds += f64::from(DT);
    }
    Outcome { micros: start.elapsed().as_secs_f64() * 1e6, seconds, impacts }
}
