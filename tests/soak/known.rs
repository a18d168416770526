//! Worlds that are known to be hard, or to show a fault.
//!
//! A seed names the same world only while worlds are drawn the same way, so a test holds the generator
//! still. To draw something new, do it after all the present draws and only for later seeds.

use carom::Scalar;

use crate::random_worlds::plan::widen;
use crate::random_worlds::walls::Outline;
use crate::trial::{self, CROWD, CROWD_STEPS, Trial};

/// Each of these once showed a fault.
const HARD: &[(u64, &str)] = &[
    (9467, "a far wedge"),
    (12_098, "a turning wall at the limit of precision"),
    (3716, "an overfull box"),
    (5818, "another overfull box"),
    (28_094, "a one-way wall that sweeps over a wedged ball"),
    (63_884, "another such wall"),
    (59_694, "a ball that falls through a one-way wall into a gap too narrow for it"),
    (45_116, "a heavy ball that runs out of impacts on a slope"),
    (14_699, "a ball that the solver shoves just before it bounces"),
    (750, "balls that are lifted as an overlap is eased apart"),
    (6365, "tiny, heavy balls that are lifted among impacts"),
];

/// These still gain too much energy. They are all such worlds of the first 20,000, crowds aside.
const FAULTY: &[(&[u64], &str)] = &[
    (&[1788, 14_668, 15_613], "a ball that slides in a curved wall under gravity"),
    (&[7201, 7773, 8414, 14_445], "squeezed contacts that give back more than a spring would hold"),
    (&[12_466], "light balls that are squeezed by one 100,000 times as heavy"),
    (&[19_289], "two simultaneous impacts among overlapping balls"),
    (&[8792], "a skimming ball that a closing gap pumps to 17 times the wall's speed"),
    (
        &[
            2276, 3634, 4859, 6535, 6907, 7189, 7640, 10_138, 10_680, 11_087, 11_374, 14_370,
            19_600, 19_757,
        ],
        "up to 2.4 times the allowance in a world with drivers, for no known cause",
    ),
    (
        &[2874, 3746, 4341, 5921, 8095, 8469, 14_581, 14_857],
        "up to 1.3 times the allowance, not looked into",
    ),
    (&[16_574, 18_884], "up to 0.3% in a world with no drivers, for no known cause"),
];

/// A thousand balls at one point. Such worlds are too rare for a short soak to meet one.
const A_CROWD: u64 = 1564;

fn assert_all_survive(worlds: impl Iterator<Item = (u64, &'static str)>) {
    let fault =
        |(seed, world)| Some(format!("{seed}, {world}: {}", trial::run(seed, &|| ()).err()?));
    let faults: Vec<_> = worlds.filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn faulty() -> impl Iterator<Item = (u64, &'static str)> {
    FAULTY.iter().flat_map(|&(seeds, world)| seeds.iter().map(move |&seed| (seed, world)))
}

#[test]
fn hard_worlds_survive() {
    assert_all_survive(HARD.iter().copied());
}

#[test]
#[ignore = "fails: these faults are not mended yet"]
fn faulty_worlds_survive() {
    assert_all_survive(faulty());
}

#[test]
fn a_crowd_survives_to_its_last_step() {
    let lifetime = trial::run(A_CROWD, &|| ()).unwrap();
    assert!(lifetime.balls > CROWD && lifetime.steps == CROWD_STEPS, "{lifetime:?}");
}

#[test]
fn the_seeds_still_name_the_same_worlds() {
    // Enough seeds to take every turn in the generator, a crowd included.
    let numbers = (0..=A_CROWD).flat_map(|seed| {
        if trial::is_f32(seed) { numbers_of::<f32>(seed) } else { numbers_of::<f64>(seed) }
    });
    // Four digits, because the last bits of `powf` differ between systems.
    let text: String = numbers.map(|number| format!("{number:.3e} ")).collect();
    let hash =
        text.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(hash, 0x342c_bc41_82b2_4aa9, "worlds are drawn otherwise; got {hash:#x}");
}

/// What a seed's world is made of.
fn numbers_of<T: Scalar>(seed: u64) -> Vec<f64> {
    let Trial { plan, is_cramped, sleeps, budget, mut random, .. } = Trial::<T>::new(seed);
    // The next random number shows whether any draw was added or left out.
    let mut numbers = vec![random.unit(), plan.size, plan.drive, budget.into()];
    numbers.extend([is_cramped, sleeps, plan.holds_a_ball].map(f64::from));
    numbers.extend(plan.gravity.to_array().iter().chain(&plan.resistance).chain(&plan.steps));
    for ball in &plan.balls {
        let own = [ball.radius(), ball.mass(), ball.spin, ball.restitution(), ball.friction()];
        let (place, velocity) = (widen(ball.position), widen(ball.velocity));
        numbers.extend(own.map(T::as_f64).into_iter().chain([place.length(), velocity.length()]));
    }
    numbers.push(plan.distance_to_walls(plan.centre));
    for (outline, _) in &plan.walls {
        let wall = match outline {
            Outline::Plain(wall) => wall.to_owned_wall(),
            Outline::Polyline(wall) => wall.clone(),
        };
        let own = [wall.spin, wall.thickness(), wall.kick(), wall.restitution(), wall.friction()];
        numbers.extend(own.map(T::as_f64).into_iter().chain([widen(wall.velocity).length()]));
    }
    numbers
}
