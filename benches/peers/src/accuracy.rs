//! Experiments whose right answers are known.

use std::f64::consts::{PI, TAU};

use carom::{Body, Vec2};

use crate::engine::{Entrant, Run};
use crate::scenes::Random;
use crate::setup::{STEPS_PER_SECOND, Setup, Walls, crowd_steps, name_and_size};

pub const DEFAULT_SCENES: &[&str] = &[
    "gas:1000",
    "gas-gravity",
    "bounce",
    "cradle",
    "bullet",
    "pi",
    "pile:1000",
    "pile:10000",
    "heavy",
    "steered",
    "landing",
];

/// What was measured, the ideal value, and the value found.
pub struct Figure(pub String, pub f64, pub f64);

/// The figures of one entrant, or `None` if there is no such scene.
pub fn measure(scene: &str, entrant: &Entrant) -> Option<Vec<Figure>> {
    Some(match name_and_size(scene).0 {
        "gas" | "mixed" | "gas-gravity" => gas(entrant, &Setup::shared(scene)?),
        "pile" => pile(entrant, &Setup::shared(scene)?),
        "steered" | "landing" => crowd(entrant, &Setup::shared(scene)?, crowd_steps(scene)?),
        "bounce" => bounce(entrant),
        "cradle" => cradle(entrant),
        "bullet" => bullet(entrant),
        "pi" => pi(entrant),
        "heavy" => heavy(entrant),
        _ => return None,
    })
}

fn gas(entrant: &Entrant, setup: &Setup) -> Vec<Figure> {
    let energy = |discs: &[Body<f64>]| -> f64 {
        let per_mass = |disc: &Body<f64>| {
            0.5 * disc.velocity.length_squared() - setup.gravity.dot(disc.position)
        };
        discs.iter().map(|disc| disc.mass() * per_mass(disc)).sum()
    };
    let mut run = Run::new(entrant, setup);
    let worst = largest((0..60 * STEPS_PER_SECOND).flat_map(|_| overlaps(run.advance(1).discs())));
    let change = energy(&run.discs()) / energy(&setup.discs) - 1.0;
    vec![
        Figure("relative energy change in 60 s".into(), 0.0, change),
        Figure("worst overlap".into(), 0.0, worst),
    ]
}

fn pile(entrant: &Entrant, setup: &Setup) -> Vec<Figure> {
    let discs = Run::new(entrant, setup).advance(20 * STEPS_PER_SECOND).discs();
    let speed = rms_speed(&discs);
    let overlaps = overlaps(discs);
    vec![
        Figure("mean overlap at 20 s".into(), 0.0, mean(&overlaps)),
        Figure("worst overlap at 20 s".into(), 0.0, largest(overlaps)),
        Figure("rms speed at 20 s".into(), 0.0, speed),
    ]
}

fn crowd(entrant: &Entrant, setup: &Setup, steps: usize) -> Vec<Figure> {
    let mut run = Run::new(entrant, setup);
    let worst: Vec<f64> = (0..steps).map(|_| largest(overlaps(run.advance(1).discs()))).collect();
    let mut figures = vec![
        Figure("worst overlap in the median step".into(), 0.0, median(worst.clone())),
        Figure("worst overlap in any step".into(), 0.0, largest(worst)),
        Figure("mean overlap at the end".into(), 0.0, mean(&overlaps(run.discs()))),
    ];
    if !setup.chase {
        figures.push(Figure("rms speed at the end".into(), 0.0, rms_speed(&run.discs())));
    }
    figures
}

/// A disc dropped from a height of 10.
fn bounce(entrant: &Entrant) -> Vec<Figure> {
    const HEIGHT: f64 = 10.0;
    let apex = |restitution: f64, after_seconds: usize| {
        let setup = Setup { restitution, ..on_a_floor(vec![Body::new([5.0, HEIGHT + 0.5], 0.5)]) };
        let mut run = Run::new(entrant, &setup);
        run.advance(after_seconds * STEPS_PER_SECOND);
        let path = (0..6 * STEPS_PER_SECOND).map(|_| run.advance(1).disc(0));
        largest(path.skip_while(|disc| disc.velocity.y < 0.0).map(|disc| disc.position.y - 0.5))
    };
    let first = |e: f64| Figure(format!("first apex, restitution {e}"), e * e * HEIGHT, apex(e, 0));
    let late = Figure("apex after 1000 s, restitution 1".into(), HEIGHT, apex(1.0, 1000));
    [0.3, 0.5, 0.8, 0.95].map(first).into_iter().chain([late]).collect()
}

/// One or two discs strike a row of five, fast or slowly, from either side. As many must leave.
fn cradle(entrant: &Entrant) -> Vec<Figure> {
    const ROW: usize = 5;
    const GAP: f64 = 0.51;
    let error = |strikers: usize, velocity: f64| {
        let disc = |i: usize| {
            let (back, speed) = if i < strikers { (GAP, velocity) } else { (0.0, 0.0) };
            Body::new([(i as f64 - back) * velocity.signum(), 0.0], 0.5).with_velocity([speed, 0.0])
        };
        let setup = Setup::elastic((0..strikers + ROW).map(disc).collect(), Walls::None);
        let seconds = (3.0 * GAP / velocity.abs()).ceil() as usize;
        let discs = Run::new(entrant, &setup).advance(seconds * STEPS_PER_SECOND).discs();
        let expected = |i| if i < ROW { Vec2::ZERO } else { Vec2::X };
        largest(
            discs
                .iter()
                .enumerate()
                .map(|(i, disc)| (disc.velocity / velocity).distance(expected(i))),
        )
    };
    let errors = [1, 2].map(|strikers| [5.0, -5.0, 0.1, -0.1].map(|v| error(strikers, v))).concat();
    let right = errors.iter().filter(|&&error| error < 0.01).count();
    vec![
        Figure("cases right within 1%".into(), errors.len() as f64, right as f64),
        Figure("worst relative error".into(), 0.0, largest(errors)),
    ]
}

/// Small, fast discs, each aimed so that it must hit, and then so that it must just miss.
fn bullet(entrant: &Entrant) -> Vec<Figure> {
    const SHOTS: usize = 1000;
    const RADIUS: f64 = 0.05;
    const SPEED: f64 = 1000.0;
    /// Twice what the longest shot needs.
    const STEPS: usize = 6;
    let shoot = |discs, walls| {
        let setup = Setup { bullet: true, ..Setup::elastic(discs, walls) };
        Run::new(entrant, &setup).advance(STEPS).discs()
    };
    let mut random = Random::new(1);
    let (mut past_disc, mut false_hits, mut through_segment) = (0, 0, 0);
    for _ in 0..SHOTS {
        let (distance, aim) = (random.between(5.0, 50.0), random.between(-0.95, 0.95));
        let drift = Vec2::from_angle(random.between(0.0, TAU)) * 5.0;
        let shot = |offset: f64| Body::new([-distance, offset], RADIUS);

        let misses = |aim: f64| {
            let target = Body::new(Vec2::ZERO, RADIUS).with_velocity(drift);
            let bullet = shot(aim * 2.0 * RADIUS).with_velocity(drift + Vec2::X * SPEED);
            shoot(vec![bullet, target], Walls::None)[1].velocity.distance(drift) < 1e-3
        };
        past_disc += u32::from(misses(aim));
        // Otherwise an engine could do well by hitting whatever is near.
        false_hits += u32::from(!misses(aim + 1.05 * aim.signum()));

        let bullet = shot(aim).with_velocity(Vec2::X * SPEED);
        let bullet = shoot(vec![bullet], Walls::Sheet([-Vec2::Y, Vec2::Y]))[0];
        through_segment += u32::from(bullet.position.x > 0.0);
    }
    vec![
        Figure(format!("of {SHOTS} shots, misses of a moving disc"), 0.0, past_disc.into()),
        Figure(format!("of {SHOTS} near misses, false hits"), 0.0, false_hits.into()),
        Figure(format!("of {SHOTS} shots, misses of a segment"), 0.0, through_segment.into()),
    ]
}

/// A disc between a wall and one 100^d times as heavy has ⌊π·10^d⌋ impacts.
fn pi(entrant: &Entrant) -> Vec<Figure> {
    const MOST_DIGITS: i32 = 5;
    let counts_right = |&d: &i32| {
        let light = Body::new([2.0, 2.0], 0.5).with_mass(1.0);
        let heavy = Body::new([5.0, 2.0], 0.5).with_mass(100_f64.powi(d)).with_velocity(-Vec2::X);
        let walls = Walls::Box { side: 100.0 };
        let setup = Setup { many_impacts: true, ..Setup::elastic(vec![light, heavy], walls) };
        let (mut run, mut impacts) = (Run::new(entrant, &setup), 0);
        for _ in 0..60 * STEPS_PER_SECOND {
            let before = run.disc(0).velocity;
            // An engine that doesn't count has one impact in each step that changes the velocity.
            let changed = run.advance(1).disc(0).velocity.distance(before) > 1e-4;
            impacts += run.engine.impacts().unwrap_or(changed.into());
        }
        impacts == (PI * 10_f64.powi(d)) as u64
    };
    let digits = (0..MOST_DIGITS).take_while(counts_right).count();
    vec![Figure("digits of π counted in impacts".into(), MOST_DIGITS.into(), digits as f64)]
}

/// A disc resting on one a thousandth of its mass.
fn heavy(entrant: &Entrant) -> Vec<Figure> {
    let disc = |y, mass| Body::new([5.0, y], 0.5).with_mass(mass);
    let stack = on_a_floor(vec![disc(0.5, 1.0), disc(1.5, 1000.0)]);
    let setup = Setup { restitution: 0.0, friction: 0.4, ..stack };
    let discs = Run::new(entrant, &setup).advance(10 * STEPS_PER_SECOND).discs();
    // The overlap would flatter an engine that lets it fall right through.
    vec![Figure("height of its centre at 10 s".into(), 1.5, discs[1].position.y)]
}

fn on_a_floor(discs: Vec<Body<f64>>) -> Setup {
    Setup { gravity: Vec2::new(0.0, -10.0), ..Setup::elastic(discs, Walls::Box { side: 100.0 }) }
}

/// The depth of each overlap between discs, in the smaller radius. By a plain sweep, so that carom
/// isn't judged by its own broad phase.
fn overlaps(mut discs: Vec<Body<f64>>) -> Vec<f64> {
    // The sweep would find no overlap in an engine that has blown up.
    if !discs.iter().all(|disc| disc.position.is_finite()) {
        return vec![f64::NAN];
    }
    let left = |disc: &Body<f64>| disc.position.x - disc.radius();
    discs.sort_unstable_by(|a, b| left(a).total_cmp(&left(b)));
    let mut found = Vec::new();
    for (index, a) in discs.iter().enumerate() {
        for b in discs[index + 1..].iter().take_while(|b| left(b) < a.position.x + a.radius()) {
            let depth = a.radius() + b.radius() - a.position.distance(b.position);
            if depth > 0.0 {
                found.push(depth / a.radius().min(b.radius()));
            }
        }
    }
    found
}

/// At least zero, and NaN if any is.
pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values
        .into_iter()
        .fold(0.0, |most, value| if value > most || value.is_nan() { value } else { most })
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

fn rms_speed(discs: &[Body<f64>]) -> f64 {
    mean(&discs.iter().map(|disc| disc.velocity.length_squared()).collect::<Vec<_>>()).sqrt()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlap_is_found_past_a_disc_between_and_measured_in_the_smaller_radius() {
        let discs = [([10.25, 0.0], 0.5), ([5.0, 50.0], 0.5), ([0.0, 0.0], 10.0)];
        assert_eq!(overlaps(discs.map(|(centre, radius)| Body::new(centre, radius)).into()), [0.5]);
    }
}
