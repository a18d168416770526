//! One random world, and what is asked of it after every step.

use carom::{AnyWorld, ArrayWorld, Scalar, StepReport, World};

use crate::random_worlds::plan::{Plan, Recipe, TICK, narrow};
use crate::random_worlds::sides::Sides;
use crate::random_worlds::totals::Totals;
use crate::scenes::Random;

/// A world ends once its impacts and the ticks of its balls add up to this, to keep it cheap.
const MOST_WORK: f64 = 2500.0;
/// Balls that start overlapping may be set moving at this many radii a tick.
const FASTEST_EASING: f64 = 0.1;

pub fn run(seed: u64) -> Result<(), String> {
    if seed.is_multiple_of(2) { run_in::<f32>(seed) } else { run_in::<f64>(seed) }
}

fn run_in<T: Scalar>(seed: u64) -> Result<(), String> {
    let mut random = Random::new(seed);
    let recipe = Recipe {
        walls: random.chance(0.95),
        gravity: random.chance(0.6),
        lossy: random.chance(0.7),
        resistance: random.chance(0.2),
        overlaps: random.chance(0.25),
        drivers: random.chance(0.4),
        extremes: true,
    };
    let plan = Plan::<T>::new(recipe, &mut random);
    let (mut heap, mut cramped) = (World::new(), ArrayWorld::<T, 12, 8, 40, 1, 2>::new());
    let world: &mut AnyWorld<T> = if random.chance(0.2) { &mut cramped } else { &mut heap };
    plan.fill(world);
    world.set_sleeping(random.chance(0.8));
    world.set_impact_budget(random.pick(&[0, 1000, 1000])).unwrap();
    play(&plan, world, &mut random)
}

fn play<T: Scalar>(
    plan: &Plan<T>,
    world: &mut AnyWorld<T>,
    random: &mut Random,
) -> Result<(), String> {
    let (start, mut sides) = (Totals::of(plan, world), Sides::default());
    let (mut report, mut ticks) = (StepReport::default(), 0.0);
    sides.check(plan, world)?;
    for (index, &dt) in plan.steps.iter().enumerate() {
        if plan.recipe.drivers && random.chance(0.1) {
            meddle(plan, world, random);
        }
        report += world.step(T::of(dt)).unwrap();
        ticks += (dt / TICK).max(1.0);
        let at_step = |fault: String| format!("{fault}, in step {index}");
        let now = Totals::of(plan, world);
        if !now.energy().is_finite() || !world.bodies().all(|ball| ball.angle.as_f64().is_finite())
        {
            return Err(at_step("not finite".into()));
        }
        if report.out_of_range {
            // Only what flies off or is carried off can get so far.
            let excused = !plan.recipe.walls || plan.recipe.drivers;
            return if excused { Ok(()) } else { Err(at_step("out of range".into())) };
        }
        sides.check(plan, world).map_err(at_step)?;
        let events = ticks + f64::from(report.impacts);
        check_energy(plan, &start, &now, ticks, events).map_err(at_step)?;
        if ticks * world.body_count() as f64 + f64::from(report.impacts) > MOST_WORK {
            break;
        }
    }
    Ok(())
}

/// Does what a player might between steps: moves the pointer, or turns the drivers round.
fn meddle<T: Scalar>(plan: &Plan<T>, world: &mut AnyWorld<T>, random: &mut Random) {
    let free = world.bodies().find(|ball| !ball.is_driven()).map(|ball| ball.id());
    match free.filter(|_| plan.holds_a_ball) {
        Some(ball) if random.chance(0.2) => world.release(ball).unwrap(),
        Some(ball) => {
            world.hold(ball, narrow(plan.centre + random.in_disc(plan.size * 3.0))).unwrap();
        }
        None if random.chance(0.3) => {
            for id in world.walls().map(|wall| wall.id()).collect::<Vec<_>>() {
                let reverse = |wall: &mut carom::Wall<T>| {
                    (wall.velocity, wall.spin) = (-wall.velocity, -wall.spin);
                };
                world.update_wall(id, reverse).unwrap();
            }
        }
        None => {}
    }
}

fn check_energy<T: Scalar>(
    plan: &Plan<T>,
    start: &Totals,
    now: &Totals,
    ticks: f64,
    events: f64,
) -> Result<(), String> {
    let weight = start.mass * plan.gravity.length();
    let reach = plan.centre.length() + plan.size + plan.gravity.length() * (ticks * TICK).powi(2);
    let rounding = weight * reach * T::EPSILON.as_f64() * ticks;
    // Easing balls apart may lift them, by no more than they could be stacked.
    let lift = if plan.recipe.overlaps { weight * plan.size * 2.0 } else { 0.0 };
    let mut most = start.energy() * 1.001 + rounding + lift;
    if plan.recipe.overlaps {
        most += start.mass * (FASTEST_EASING * plan.unit / TICK).powi(2) / 2.0;
    }
    if plan.recipe.drivers {
        // No touch adds more than twice the driver's speed, and a wall's far end is its fastest part.
        let pointer = if plan.holds_a_ball { 4.0 * plan.unit / TICK } else { 0.0 };
        let pace = (2.0 * most / start.mass).sqrt() + 8.0 * plan.drive * events + pointer * ticks;
        most = start.mass * pace * pace / 2.0 + weight * plan.drive * ticks * TICK;
    }
    if now.energy() > most {
        let (ratio, pace) = (now.energy() / start.energy(), now.pace() * TICK / plan.unit);
        return Err(format!("energy rose {ratio:.4} times, to {pace:.1e} radii a tick"));
    }
    Ok(())
}
