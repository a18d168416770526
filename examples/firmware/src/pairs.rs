//! Sixteen balls bounce round a box with no world: only `resolve_collision` and `resolve_wall`.
//! It prints what that cost. `cargo run --release --bin pairs` in this directory runs it in QEMU.

#![no_std]
#![no_main]

mod exit;
mod meter;

use carom::{Body, Error, Scalar, Vec2, Wall, conserved, resolve_collision, resolve_wall};

use exit::exit;
use meter::Stopwatch;

#[cfg(not(feature = "fixed"))]
type Number = f32;
#[cfg(feature = "fixed")]
type Number = carom::Fixed;

const BALLS: usize = 16;
const STEPS: u32 = 300;

/// Gives the number of hits between balls.
fn step(mut balls: &mut [Body<Number>], room: &Wall<Number>) -> u32 {
    for ball in &mut *balls {
        ball.advance(Number::of(1.0 / 60.0));
        resolve_wall(ball, room);
    }
    let mut hits = 0;
    while let [a, later @ ..] = balls {
        let contacts = later.iter_mut().filter_map(|b| resolve_collision(a, b));
        hits += contacts.filter(|contact| contact.impulse > Number::of(0.0)).count() as u32;
        balls = later;
    }
    hits
}

/// Whether the balls hit each other and kept their energy.
fn run(stopwatch: &mut Stopwatch) -> Result<bool, Error> {
    let of = Number::of;
    let mut room = Wall::try_rect(Vec2::ZERO, Vec2::splat(of(7.0)))?;
    room.set_solid_outside(true)?;
    let mut balls = [Body::try_new(Vec2::ZERO, of(0.5))?; BALLS];
    let (places, mut velocity) = ([of(1.0), of(2.6), of(4.2), of(5.8)], Vec2::X * of(3.0));
    for (n, ball) in balls.iter_mut().enumerate() {
        velocity = velocity.rotate([of(-0.6), of(0.8)]);
        (ball.position, ball.velocity) = (Vec2::new(places[n % 4], places[n / 4]), velocity);
    }

    let (energy, mut impacts, mut total, mut worst) =
        (conserved::kinetic_energy(&balls[..]), 0, 0, 0);
    for _ in 0..STEPS {
        // A game's walls are not constants, so the compiler must not drop the other shapes.
        let (hits, ticks) = stopwatch.time(|| step(&mut balls, core::hint::black_box(&room)));
        (impacts, total, worst) = (impacts + hits, total + ticks, ticks.max(worst));
    }
    meter::print("steps", STEPS);
    meter::print("impacts", impacts);
    meter::print("mean_ticks", total / STEPS);
    meter::print("worst_ticks", worst);
    meter::print("stack_bytes", meter::peak_stack());
    Ok(impacts > 0 && (conserved::kinetic_energy(&balls[..]) - energy).abs() < energy * of(1e-4))
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let Some(core) = cortex_m::Peripherals::take() else { exit(false) };
    exit(matches!(run(&mut Stopwatch::start(core.SYST)), Ok(true)))
}
