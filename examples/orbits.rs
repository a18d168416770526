//! Planets circle a star for a hundred years, pulled by a field, and keep their distances.

use carom::{ArrayWorld, Body, Error, Hooks, Party, Vec2};

/// The pull at a distance of 1.
const STRENGTH: f32 = 64.0;
const DT: f32 = 1.0 / 60.0;

struct Star;

impl Hooks for Star {
    fn field(&mut self, _: Party, position: Vec2) -> Vec2 {
        position * (-STRENGTH / position.length().powi(3))
    }
}

fn main() -> Result<(), Error> {
    let mut world = ArrayWorld::<f32, 4>::new();
    world.add(Body::driven([0.0, 0.0], 1.0))?;
    let mut planets = Vec::new();
    for distance in [4.0, 6.0, 9.0] {
        let speed = (STRENGTH / distance).sqrt();
        planets.push((
            world.add(Body::new([distance, 0.0], 0.3).with_velocity([0.0, speed]))?,
            distance,
        ));
    }

    // The innermost planet's year is 2π seconds.
    let mut worst = 0.0_f32;
    for _ in 0..(100.0 * std::f32::consts::TAU / DT) as u32 {
        assert!(world.step_with(DT, &mut Star)?.is_clean());
        for &(planet, distance) in &planets {
            let now = world.body(planet).unwrap().position.length();
            worst = worst.max((now / distance - 1.0).abs());
        }
    }
    println!("no planet strayed by more than {:.3}%", worst * 100.0);
    assert!(worst < 0.005);
    Ok(())
}
