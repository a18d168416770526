//! Keep your own entities, with glam's vectors, and draw them smoothly at any frame rate.
//!
//! Vectors cross between the two crates as arrays, so any version of glam works.

use carom::{Body, BodyId, Error, Event, FixedStep, World};
use glam::Vec2;

struct Asteroid {
    body: BodyId,
    drawn_at: Vec2,
    damage: f32,
}

fn main() -> Result<(), Error> {
    let (mut world, mut asteroids) = (World::new(), Vec::new());
    for position in [Vec2::new(-2.0, 0.0), Vec2::new(2.0, 0.0), Vec2::new(0.0, 9.0)] {
        let rock = Body::new(position.to_array(), 1.0).with_mass(3.0);
        let body = world.add(rock.with_velocity((-position.normalize()).to_array()))?;
        // The tag leads from an event back to the entity.
        world.set_tag(body, asteroids.len() as u64)?;
        asteroids.push(Asteroid { body, drawn_at: position, damage: 0.0 });
    }

    let mut clock = FixedStep::new(1.0 / 60.0);
    for _frame in 0..288 {
        clock.advance(&mut world, 1.0 / 144.0, |world| {
            for event in world.events() {
                if let Event::Hit(hit) = event {
                    asteroids[hit.a.tag as usize].damage += hit.contact.impulse;
                    asteroids[hit.b.tag as usize].damage += hit.contact.impulse;
                }
            }
        })?;
        for asteroid in &mut asteroids {
            let body = world.body(asteroid.body).unwrap().interpolated(clock.alpha());
            asteroid.drawn_at = Vec2::from(body.position.to_array());
        }
    }

    for (asteroid, damage) in asteroids.iter().zip([6.0, 6.0, 0.0]) {
        println!("drawn at {}, with damage {}", asteroid.drawn_at, asteroid.damage);
        assert!((asteroid.damage - damage).abs() < 1e-4);
    }
    // What is drawn is one step behind the two seconds that have passed.
    assert!(asteroids[2].drawn_at.abs_diff_eq(Vec2::new(0.0, 7.0 + clock.dt()), 1e-3));
    Ok(())
}
