//! One random world, and what is asked of it after every step.

use carom::{AnyWorld, ArrayWorld, Scalar, World};

use crate::contacts::stored_energy;
use crate::drivers::Before;
use crate::energy::Ceiling;
use crate::random_worlds::plan::{Plan, Recipe, TICK, narrow};
use crate::random_worlds::sides::Sides;
use crate::random_worlds::totals::Totals;
use crate::random_worlds::walls::Outline;
use crate::scenes::Random;

/// Most worlds end once their impacts and the ticks of their balls add up to this, to keep them cheap.
const BRIEF_WORK: f64 = 2500.0;
/// One world in this many goes on for [`LONG_STEPS`].
const LONG_EVERY: u64 = 10;
pub const LONG_STEPS: usize = 600;
/// A world of more than this many balls is a crowd, and goes on for [`CROWD_STEPS`].
pub const CROWD: usize = 100;
pub const CROWD_STEPS: usize = 20;
/// Even those end after this much work, or a jam would take minutes.
const LONG_WORK: f64 = 1e5;
const CROWD_WORK: f64 = 2e6;

/// The worlds from this seed on have conveyor belts.
pub const FIRST_WITH_BELTS: u64 = 1_000_000;

/// How far a world without a fault got.
#[derive(Clone, Copy, Debug)]
pub struct Lifetime {
    pub balls: usize,
    pub steps: usize,
}

pub fn is_f32(seed: u64) -> bool {
    seed.is_multiple_of(2)
}

/// Plays a world, and calls `on_step` after each step.
pub fn run(seed: u64, on_step: &dyn Fn()) -> Result<Lifetime, String> {
    if is_f32(seed) {
        Trial::<f32>::new(seed).run(on_step)
    } else {
        Trial::<f64>::new(seed).run(on_step)
    }
}

/// All that a seed decides. The seeds in `known.rs` depend on the order of the draws.
pub struct Trial<T> {
    pub plan: Plan<T>,
    pub is_cramped: bool,
    pub sleeps: bool,
    pub budget: u32,
    is_long: bool,
    /// For the player's moves.
    pub random: Random,
}

impl<T: Scalar> Trial<T> {
    pub fn new(seed: u64) -> Self {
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
        let has_belts = seed >= FIRST_WITH_BELTS;
        let recipe = Recipe { drivers: recipe.drivers || has_belts, ..recipe };
        let mut trial = Self {
            plan: Plan::new(recipe, &mut random),
            is_cramped: random.chance(0.2),
            sleeps: random.chance(0.8),
            budget: random.pick(&[0, 1000, 1000]),
            // The seed's lowest bit picks the scalar.
            is_long: (seed / 2).is_multiple_of(LONG_EVERY),
            random,
        };
        for (outline, _) in trial.plan.walls.iter_mut().filter(|_| has_belts) {
            let speed = T::of(trial.plan.drive * trial.random.pick(&[-1.0, 0.0, 1.0]));
            match outline {
                Outline::Plain(wall) => wall.set_surface_speed(speed).unwrap(),
                Outline::Polyline(wall) => wall.set_surface_speed(speed).unwrap(),
            }
        }
        trial
    }

    fn run(mut self, on_step: &dyn Fn()) -> Result<Lifetime, String> {
        let (mut heap, mut cramped) = (World::new(), ArrayWorld::<T, 12, 8, 40, 1, 2>::new());
        let world: &mut AnyWorld<T> = if self.is_cramped { &mut cramped } else { &mut heap };
        self.plan.fill(world);
        world.set_sleeping(self.sleeps);
        world.set_impact_budget(self.budget).unwrap();
        let balls = world.body_count();
        let (steps, most_work) = match self.is_long {
            _ if balls > CROWD => (CROWD_STEPS, CROWD_WORK),
            true => (LONG_STEPS, LONG_WORK),
            false => (self.plan.steps.len(), BRIEF_WORK),
        };
        Ok(Lifetime { balls, steps: self.play(world, steps, most_work, on_step)? })
    }

    /// Gives the number of steps that were taken.
    fn play(
        &mut self,
        world: &mut AnyWorld<T>,
        steps: usize,
        most_work: f64,
        on_step: &dyn Fn(),
    ) -> Result<usize, String> {
        let Self { plan, random, .. } = self;
        let (mut totals, mut sides) = (Totals::of(plan, world), Sides::default());
        let (mut ceiling, mut ticks, mut impacts) = (Ceiling::new(totals), 0.0, 0.0);
        sides.check(plan, world)?;
        for (index, &dt) in plan.steps.iter().cycle().take(steps).enumerate() {
            if plan.recipe.drivers && random.chance(0.1) {
                meddle(plan, world, random);
                // A ball that is let go is thrown at the pointer's speed, which is the player's work.
                let thrown = Totals::of(plan, world);
                ceiling.add_work((thrown.energy() - totals.energy()).max(0.0));
                totals = thrown;
            }
            let before =
                plan.recipe.drivers.then(|| (Before::new(world, totals, dt), stored_energy(world)));
            let report = world.step(T::of(dt)).unwrap();
            on_step();
            ticks += (dt / TICK).max(1.0);
            impacts += f64::from(report.impacts);
            let at_step = |fault: String| format!("{fault}, in step {index}");
            let now = Totals::of(plan, world);
            if !now.energy().is_finite()
                || !world.bodies().all(|ball| ball.angle.as_f64().is_finite())
            {
                return Err(at_step("not finite".into()));
            }
            if report.out_of_range {
                // Only what flies off or is carried off can get so far.
                let excused = !plan.recipe.walls || plan.recipe.drivers;
                return if excused { Ok(index + 1) } else { Err(at_step("out of range".into())) };
            }
            sides.check(plan, world).map_err(at_step)?;
            if let Some((before, in_springs)) = before {
                ceiling.raise(totals, in_springs, before.most_work(world, report));
            }
            ceiling.check(plan, &now, ticks).map_err(at_step)?;
            totals = now;
            if ticks * world.body_count() as f64 + impacts > most_work {
                return Ok(index + 1);
            }
        }
        Ok(steps)
    }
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
