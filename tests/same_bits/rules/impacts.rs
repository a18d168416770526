//! Free flight and impacts.

use carom::Region;

use super::Outcome;
use super::dice::Dice;
use super::stage::{Stage, dull, elastic, segment, v};
use crate::scene::Bits;

/// The height of a row in a triangular rack of balls of radius 0.5.
const ROW: f64 = 0.866_025_403_784_438_6;

/// Enough balls for the grid, in sizes that need several of its levels.
pub fn elastic_gas<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    let mut dice = Dice(1);
    stage.add_box(v(-1.0, -1.0), v(12.0, 6.0))?;
    stage.add(elastic(9.5, 2.5, 2.0).with_velocity(v(-6.0, 1.0)))?;
    for n in 0..42 {
        let ball = elastic(f64::from(n % 7), f64::from(n / 7), dice.pick(&[0.05, 0.3, 0.45]));
        stage.add(ball.with_velocity(dice.point(8.0)))?;
    }
    stage.run(15)?;
    stage.set_gravity(v(1.0, -10.0))?;
    stage.run(10)
}

/// An elastic row, and a lossy one that is struck from both ends.
pub fn cradle<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.add_box(v(-2.0, -1.0), v(5.0, 4.0))?;
    for x in [0.0, 1.0, 2.0, 3.0] {
        stage.add(elastic(x, 0.0, 0.5))?;
        stage.add(dull(x, 2.0, 0.5))?;
    }
    stage.add(elastic(-1.25, 0.0, 0.5).with_velocity(v(9.0, 0.0)))?;
    stage.add(dull(-1.25, 2.0, 0.5).with_velocity(v(4.0, 0.0)))?;
    stage.add(dull(4.25, 2.0, 0.5).with_velocity(v(-4.0, 0.0)))?;
    stage.run(30)
}

/// A rack, smooth and then rough, and a ball that goes straight into a corner.
pub fn symmetric_break<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    for ball in [elastic::<T>, dull] {
        stage.add_box(v(-4.0, -4.0), v(4.0, 4.0))?;
        for row in 0..4 {
            for place in 0..=row {
                let row = f64::from(row);
                stage.add(ball(f64::from(place) - row / 2.0, row * ROW, 0.5))?;
            }
        }
        stage.add(ball(0.0, -1.5, 0.5).with_velocity(v(0.0, 20.0)))?;
        stage.add(ball(3.0, -3.0, 0.5).with_velocity(v(8.0, -8.0)).with_spin(T::of(5.0)))?;
        stage.run(12)?;
        stage.clear();
    }
    Ok(())
}

/// More impacts at one instant than a group holds.
pub fn largest_group<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    for n in 0..49 {
        let (x, y) = (f64::from(n % 7 - 3), f64::from(n / 7 - 3));
        stage.add(elastic(x * 1.0625, y * 1.0625, 0.5).with_velocity(v(-2.0 * x, -2.0 * y)))?;
    }
    stage.run(3)
}

pub fn table_friction<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.add_box(v(-2.0, -2.0), v(2.0, 2.0))?;
    stage.set_table_friction(T::of(12.0))?;
    stage.add(elastic(-1.0, 0.1, 0.3).with_velocity(v(8.0, 0.0)).with_spin(T::of(9.0)))?;
    stage.add(dull(0.0, 0.0, 0.3))?;
    let pushed = stage.add(elastic(1.0, 0.3, 0.3))?;
    stage.run(30)?;
    // Too weak to move it, and then strong enough.
    for force in [1.0, 9.0, 0.0] {
        stage.set_force(pushed, v(0.0, force))?;
        stage.run(15)?;
    }
    stage.run(30)
}

pub fn drag_and_forces<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 3.0)?;
    stage.set_drag(T::of(0.5))?;
    let balloon = stage.add(dull(-1.0, 2.0, 0.4))?;
    let floater = stage.add(elastic(0.0, 1.5, 0.4).with_velocity(v(5.0, 1.0)).with_spin(T::ONE))?;
    let rocket = stage.add(dull(1.0, 0.4, 0.4))?;
    stage.set_gravity_scale(balloon, -T::ONE)?;
    stage.set_gravity_scale(floater, T::ZERO)?;
    stage.set_force(rocket, v(30.0, -100.0))?;
    stage.run(30)?;
    stage.apply_impulse_at(rocket, v(-3.0, 2.0), v(1.5, 0.6))?;
    stage.set_force(rocket, v(0.0, 0.0))?;
    stage.run(10)?;
    // Enough to stop the floater for good.
    stage.set_drag(T::of(50.0))?;
    stage.run(30)
}

pub fn sensors<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 3.0)?;
    stage.add_wall(segment([2.0, 2.0], [2.5, 1.0]))?;
    let zone = stage.add_sensor(Region::rect(v(-1.0, 0.0), v(0.5, 1.0)))?;
    let spot = stage.add_sensor(Region::circle(v(1.5, 1.5), T::of(0.5)))?;
    stage.add_sensor(Region::line(v(-2.0, 0.0), v(-2.0, 3.0)))?;
    stage.add(elastic(-2.5, 1.5, 0.2).with_velocity(v(40.0, 3.0)))?;
    stage.add(carom::Body::driven(v(-3.0, 2.5), T::of(0.2)).with_velocity(v(6.0, -1.0)))?;
    let sitter = stage.add(dull(0.0, 0.3, 0.3))?;
    stage.run(25)?;
    stage.set_sensor(zone, Region::circle(v(2.0, 0.0), T::ONE))?;
    stage.set_sensor(spot, Region::rect(v(-3.0, 0.0), v(3.0, 2.0)))?;
    stage.run(5)?;
    stage.remove(sitter);
    stage.run(5)?;
    stage.remove_sensor(spot);
    stage.run(5)
}
