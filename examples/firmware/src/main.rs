//! Sixteen balls are thrown into a box, bounce, pile up and fall asleep, on a Cortex-M with no
//! allocator. It prints what that cost. `cargo run --release` in this directory runs it in QEMU.

#![no_std]
#![no_main]

mod exit;
mod meter;

use carom::{ArrayWorld, Body, Error, Scalar, StepReport, Vec2, Wall};

use exit::exit;
use meter::Stopwatch;

#[cfg(not(feature = "fixed"))]
type Number = f32;
#[cfg(feature = "fixed")]
type Number = carom::Fixed;

const BALLS: usize = 16;
/// One wall of four pieces, three touching pairs a ball, and eight events a step.
type World = ArrayWorld<Number, BALLS, 1, 4, 3, 8>;

/// The mean is over five seconds, which cover the bouncing and piling, whenever the balls fall asleep.
const BUSY_STEPS: u32 = 300;
/// Half a minute: several times what the balls need to settle.
const MOST_STEPS: u32 = 1800;

/// The `try_` and `set_` forms keep the formatting of panic messages out of the flash.
fn fill(world: &mut World) -> Result<(), Error> {
    let of = Number::of;
    world.set_gravity([of(0.0), of(-10.0)])?;
    world.add_wall(Wall::try_rect([of(0.0), of(0.0)], [of(5.4), of(12.0)])?)?;
    let mut ball = Body::try_new([of(0.7), of(2.0)], of(0.5))?;
    ball.velocity.x = of(3.0);
    ball.set_restitution(of(0.7))?;
    ball.set_friction(of(0.3))?;
    // Rows of four, each ball thrown in another direction.
    for n in 1..=BALLS {
        world.add(ball)?;
        ball.position +=
            Vec2::from(if n % 4 == 0 { [of(-3.9), of(1.5)] } else { [of(1.3), of(0.0)] });
        ball.velocity = ball.velocity * of(-0.6) + ball.velocity.perp() * of(0.8);
    }
    Ok(())
}

/// Whether the balls fell asleep with no impact or contact given up on the way.
fn run(world: &mut World, stopwatch: &mut Stopwatch) -> Result<bool, Error> {
    fill(world)?;
    let (mut steps, mut total, mut worst) = (0, 0, 0);
    let mut report = StepReport::default();
    while steps < MOST_STEPS && !world.bodies().all(|ball| ball.is_asleep()) {
        let (outcome, ticks) = stopwatch.time(|| world.step(Number::of(1.0 / 60.0)));
        report += outcome?;
        if steps < BUSY_STEPS {
            total += ticks;
        }
        (steps, worst) = (steps + 1, ticks.max(worst));
    }
    let (_, asleep) = stopwatch.time(|| world.step(Number::of(1.0 / 60.0)));

    let figures = [
        ("steps", steps),
        ("impacts", report.impacts),
        ("mean_ticks", (total + asleep * BUSY_STEPS.saturating_sub(steps)) / BUSY_STEPS),
        ("worst_ticks", worst),
        ("asleep_ticks", asleep),
        ("stack_bytes", meter::peak_stack()),
    ];
    for (name, value) in figures {
        meter::print(name, value);
    }
    Ok(steps < MOST_STEPS && !report.budget_exhausted && !report.pairs_full)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&mut`. A new world is all zeros, so it takes no flash.
    static mut WORLD: World = World::new();

    let Some(core) = cortex_m::Peripherals::take() else { exit(false) };
    exit(matches!(run(WORLD, &mut Stopwatch::start(core.SYST)), Ok(true)))
}
