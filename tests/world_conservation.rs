//! What whole random worlds keep over many steps.

#[path = "scenes/crowds.rs"]
mod crowd_scenes;
#[macro_use]
#[path = "scenes/every_scalar.rs"]
mod every_scalar;
mod random_worlds;
mod scenes;

use carom::{Scalar, World};

use crate::random_worlds::plan::{Plan, Recipe, TICK, widen};
use crate::random_worlds::sides::Sides;
use crate::random_worlds::totals::Totals;
use crate::scenes::Random;

in_every_scalar!(
    momentum_is_kept_without_walls,
    momentum_follows_gravity_without_walls,
    elastic_worlds_keep_their_energy,
    elastic_worlds_keep_their_energy_under_gravity,
    lossy_worlds_gain_no_energy,
    no_driver_puts_a_ball_through_a_wall,
);

const ELASTIC: Recipe = Recipe {
    walls: true,
    gravity: false,
    lossy: false,
    resistance: false,
    overlaps: false,
    drivers: false,
    extremes: false,
};

/// A world ends after this many impacts, to keep it cheap.
const MOST_IMPACTS: u32 = 2000;

/// A world after one of its steps.
struct Moment {
    start: Totals,
    now: Totals,
    /// The momentum that gravity has added.
    fall: carom::Vec2<f64>,
    /// The error that rounding can have left in a velocity, and in the energy of a unit of mass.
    speed_error: f64,
    energy_error: f64,
    /// No ball has had to wait for want of budget.
    unhindered: bool,
}

/// The error of a rounding that doesn't shrink with the result: zero for floating point.
fn resolution<T: Scalar>() -> f64 {
    if T::EPSILON * T::EPSILON == T::ZERO { T::EPSILON.as_f64() } else { 0.0 }
}

/// Steps random worlds, and checks after each step that no ball has crossed a wall and that
/// `excess`, an error as a share of what is allowed, is at most 1.
fn check_worlds<T: Scalar>(recipe: Recipe, excess: impl Fn(&Moment) -> f64) {
    let worlds = std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap());
    let (mut faults, mut all_impacts) = (Vec::new(), 0);
    for seed in 0..worlds {
        let plan = Plan::<T>::new(recipe, &mut Random::new(seed));
        let (mut world, mut sides) = (World::new(), Sides::default());
        plan.fill(&mut world);
        sides.check(&plan, &world).unwrap();
        let (start, gravity) = (Totals::of(&plan, &world), widen(world.gravity()));
        let (mut report, mut time, mut ticks) = (carom::StepReport::default(), 0.0, 0.0);
        for dt in plan.steps.iter().map(|&dt| T::of(dt)).filter(|_| start.energy() != 0.0) {
            report += world.step(dt).unwrap();
            (time, ticks) = (time + dt.as_f64(), ticks + (dt.as_f64() / TICK).ceil());
            let now = Totals::of(&plan, &world);
            let pace = start.pace().max(now.pace()) + gravity.length() * time;
            let roundings = 16.0 * (ticks + f64::from(report.impacts));
            let error = |size: f64| roundings * (T::EPSILON.as_f64() * size + resolution::<T>());
            let moment = Moment {
                start,
                now,
                fall: gravity * (start.mass * time),
                speed_error: error(pace),
                energy_error: error(pace) * pace + error(plan.size) * gravity.length(),
                unhindered: !report.budget_exhausted,
            };
            let (crossed, excess) = (sides.check(&plan, &world).err(), excess(&moment));
            if crossed.is_some() || excess > 1.0 || excess.is_nan() {
                faults.push(format!(
                    "seed {seed} at {time:.3} s: {crossed:?}, {excess:.2e} times the tolerance"
                ));
                break;
            }
            if report.impacts > MOST_IMPACTS {
                break;
            }
        }
        all_impacts += u64::from(report.impacts);
    }
    assert!(faults.is_empty(), "{} of {worlds}: {faults:#?}", faults.len());
    assert!(all_impacts > worlds, "the worlds are too quiet to show anything");
}

fn momentum_error(moment: &Moment) -> f64 {
    let error = moment.now.momentum.distance(moment.start.momentum + moment.fall);
    error / (moment.start.mass * moment.speed_error)
}

/// A ball that waits keeps its velocity but skips its fall, so it may lose energy and never gains.
fn energy_error(moment: &Moment) -> f64 {
    let gain = moment.now.energy() - moment.start.energy();
    let error = if moment.unhindered { gain.abs() } else { gain };
    error / (moment.start.mass * moment.energy_error)
}

fn momentum_is_kept_without_walls<T: Scalar>() {
    check_worlds::<T>(
        Recipe { walls: false, lossy: true, overlaps: true, ..ELASTIC },
        momentum_error,
    );
}

fn momentum_follows_gravity_without_walls<T: Scalar>() {
    let recipe = Recipe { walls: false, gravity: true, lossy: true, ..ELASTIC };
    check_worlds::<T>(recipe, momentum_error);
}

fn elastic_worlds_keep_their_energy<T: Scalar>() {
    check_worlds::<T>(ELASTIC, energy_error);
}

fn elastic_worlds_keep_their_energy_under_gravity<T: Scalar>() {
    check_worlds::<T>(Recipe { gravity: true, ..ELASTIC }, energy_error);
}

fn lossy_worlds_gain_no_energy<T: Scalar>() {
    for (gravity, resistance) in [(false, false), (true, false), (true, true)] {
        check_worlds::<T>(Recipe { gravity, resistance, lossy: true, ..ELASTIC }, |moment| {
            (moment.now.energy() / moment.start.energy() - 1.0) / 0.001
        });
    }
}

fn no_driver_puts_a_ball_through_a_wall<T: Scalar>() {
    let recipe = Recipe { gravity: true, lossy: true, overlaps: true, drivers: true, ..ELASTIC };
    check_worlds::<T>(recipe, |_| 0.0);
}

#[test]
fn steered_landing_and_stirred_balls_never_merge() {
    let crowds = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    random_worlds::crowds::assert_all_hold::<f32>(0..crowds);
}
