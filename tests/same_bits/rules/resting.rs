//! Piles, overlaps and sleep.

use carom::Wall;

use super::Outcome;
use super::stage::{Stage, dull, elastic, segment, v};
use crate::scene::Bits;

pub fn sleep_and_waking<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    let room = stage.room(3.0, 6.0)?;
    let bottom = stage.add(dull(0.0, 0.5, 0.5))?;
    stage.add(dull(0.0, 1.5, 0.5))?;
    let aside = stage.add(dull(2.0, 0.5, 0.5))?;
    stage.run(50)?;
    stage.apply_impulse(aside, v(-6.0, 0.0))?;
    stage.run(20)?;
    stage.remove(bottom);
    stage.set_drag(T::of(20.0))?;
    stage.run(10)?;
    stage.retain(|ball| ball.id() == aside);
    stage.run(70)?;
    stage.update_wall(room, |wall| wall.position.y -= T::of(0.01))?;
    stage.run(45)?;
    stage.set_gravity(v(0.0, -5.0))?;
    stage.run(40)?;
    stage.add_wall(segment([-3.0, 0.9], [3.0, 0.9]))?;
    stage.run(5)?;
    stage.set_sleeping(false);
    stage.run(5)
}

/// Loads that ask for each stiffness, and one that is too much for any.
pub fn heavy_on_light<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(0.55, 6.0)?;
    stage.set_impact_budget(20)?;
    stage.add(dull(0.0, 0.5, 0.5).with_mass(T::ONE))?;
    stage.add(dull(0.04, 1.5, 0.5).with_mass(T::ONE))?;
    let weight = stage.add(dull(0.0, 2.5, 0.5).with_mass(T::of(30.0)))?;
    for mass in [30.0, 1000.0, 100_000.0, 2.0] {
        stage.try_update(weight, |ball| ball.set_mass(T::of(mass)))?;
        stage.run(15)?;
    }
    stage.try_update(weight, |ball| ball.set_mass(T::of(500.0)))?;
    stage.run(10)?;
    stage.remove(weight);
    stage.run(10)
}

pub fn rolling_resistance<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 4.0)?;
    stage.set_rolling_resistance(T::of(0.2))?;
    stage.add_wall(segment([-2.0, 2.2], [2.0, 2.0]))?;
    stage.add(dull(-1.0, 2.46, 0.3).with_velocity(v(0.5, 0.0)))?;
    for (x, y) in [(-0.5, 0.5), (0.5, 0.5), (0.0, 1.37)] {
        stage.add(dull(x, y, 0.5))?;
    }
    stage.run(60)
}

/// Two slow rollers: one under a roof of balls, which may sleep, and one in the open, which may not.
pub fn cave<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(1.0, 4.0)?;
    stage.add_wall(segment([5.0, 0.0], [15.0, 0.0]))?;
    stage.add(dull(0.0, 1.0, 1.0))?;
    for x in [0.85, 10.0] {
        stage.add(dull(x, 0.1, 0.1).with_velocity(v(-0.005, 0.0)).with_spin(T::of(0.05)))?;
    }
    stage.run(70)
}

pub fn overlapping_spawns<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 4.0)?;
    for (x, y) in [(0.0, 0.2), (0.3, 0.6), (-1.8, 0.3), (1.0, 2.0), (1.0, 2.0)] {
        stage.add(elastic(x, y, 0.5))?;
    }
    stage.run(15)?;
    stage.clear();
    // Too few to be spread, and too many to pair up at once.
    stage.set_gravity(v(0.0, 0.0))?;
    for _ in 0..16 {
        stage.add(dull(0.0, 0.0, 0.5))?;
    }
    stage.run(5)
}

/// Balls added at one point: in the open, and in a corner of too small a box.
pub fn crowds<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    for place in [10.0, 0.3] {
        stage.add_wall(Wall::rect(v(0.0, 0.0), v(1.5, 1.5)))?;
        for n in 0..33 {
            stage.add(dull(place, place, 0.15 + 0.02 * f64::from(n % 3)))?;
        }
        stage.run(2)?;
        stage.clear();
    }
    Ok(())
}

/// A crowd forms under steering, holds, and cools.
pub fn steered_crowd<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 3.0)?;
    let mut add = |n: usize| stage.add(dull(n as f64 * 1.1 - 2.0, 0.5 + 0.1 * n as f64, 0.5));
    let balls = [add(0)?, add(1)?, add(2)?, add(3)?, add(4)?];
    for _ in 0..25 {
        for id in balls {
            stage.update(id, |ball| ball.velocity = v(-6.0, -1.0))?;
        }
        stage.run(1)?;
    }
    stage.run(20)
}
