//! Moving walls, driven balls and a held ball.

use carom::{Body, Wall};

use super::Outcome;
use super::stage::{Stage, dull, elastic, segment, v};
use crate::scene::Bits;

pub fn flippers<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 5.0)?;
    let mut flipper = |x: f64, tip: f64| {
        let wall = segment([x, 1.0], [tip, 1.0]).with_pivot(v(x, 1.0)).with_thickness(T::of(0.2));
        stage.add_wall(wall.with_angle_limits(T::of(-0.4), T::of(0.4)))
    };
    let (left, right) = (flipper(-2.5, -0.5)?, flipper(2.5, 0.5)?);
    stage.add(dull(-1.2, 1.4, 0.3))?;
    stage.add(elastic(0.6, 1.6, 0.3))?;
    stage.add(dull(-1.0, 0.3, 0.3))?;
    stage.run(5)?;
    for spin in [14.0, -9.0, 2.0] {
        stage.update_wall(left, |wall| wall.spin = T::of(spin))?;
        stage.update_wall(right, |wall| wall.spin = T::of(-1.2 * spin))?;
        stage.run(12)?;
    }
    Ok(())
}

/// A platform that carries a stack up, sideways and down.
pub fn lift<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    let lift = stage.add_wall(segment([-3.0, 0.0], [3.0, 0.0]))?;
    for (x, y) in [(0.0, 0.5), (0.0, 1.5), (1.5, 0.5)] {
        stage.add(dull(x, y, 0.5))?;
    }
    stage.run(40)?;
    for velocity in [v(0.0, 1.0), v(1.0, 0.0), v(0.0, 15.0), v(0.0, -0.2)] {
        stage.update_wall(lift, |wall| wall.velocity = velocity)?;
        stage.run(8)?;
    }
    Ok(())
}

/// Presses that have to stall, slow and fast, flat and wedge-shaped.
pub fn crushers<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    for (speed, slope, ticks) in [(1.0, 0.0, 25), (12.0, 0.0, 4), (4.0, 0.15, 8)] {
        stage.room(4.0, 4.0)?;
        for (x, ball) in [(-2.0, dull::<T> as fn(_, _, _) -> _), (2.0, elastic)] {
            let press = segment([x - 1.0, 1.1 - slope], [x + 1.0, 1.1 + slope]);
            stage.add_wall(press.with_velocity(v(0.0, -speed)))?;
            stage.add(ball(x, 0.5, 0.5))?;
        }
        stage.run(ticks)?;
        stage.clear();
    }
    Ok(())
}

/// So slow that it makes no impact, and stalls because of how far it has squeezed the springs.
pub fn slow_press<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 4.0)?;
    stage.add_wall(segment([-1.0, 1.0], [1.0, 1.0]).with_velocity(v(0.0, -0.3)))?;
    stage.add(dull(0.0, 0.5, 0.5).with_restitution(T::ZERO))?;
    stage.run(90)
}

pub fn driven_balls<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 4.0)?;
    stage.set_impact_budget(20)?;
    let driven = |x, y| Body::driven(v(x, y), T::of(0.5)).with_spin(T::of(2.0));
    let plough = stage.add(driven(0.0, 0.5).with_velocity(v(3.0, 0.0)))?;
    stage.add(dull(1.2, 0.5, 0.5))?;
    stage.add(elastic(2.4, 1.0, 0.5))?;
    stage.add(driven(-2.0, 1.55).with_velocity(v(0.0, -0.8)))?;
    stage.add(dull(-2.0, 0.5, 0.5))?;
    stage.add_wall(Wall::ring(v(0.0, 3.0), T::of(0.2)))?;
    stage.add(driven(0.0, 2.0).with_velocity(v(0.0, 0.2)))?;
    stage.add(dull(0.5, 2.63, 0.3))?;
    stage.run(18)?;
    stage.update(plough, |ball| ball.velocity = v(-20.0, 0.0))?;
    stage.run(8)
}

/// A ball is dragged through others, pressed into a corner, and thrown.
pub fn hold<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.5, 4.0)?;
    let held = stage.add(elastic(-2.0, 0.5, 0.5).with_spin(T::ONE))?;
    stage.add(dull(0.0, 0.5, 0.5))?;
    stage.add(elastic(1.0, 0.5, 0.5))?;
    stage.run(3)?;
    for (target, drag) in [(v(9.0, -1.0), 0.0), (v(-1.0, 3.0), 0.5), (v(-9.0, 0.0), 0.5)] {
        stage.hold(held, target)?;
        stage.set_drag(T::of(drag))?;
        stage.run(14)?;
    }
    stage.hold(held, v(2.0, 3.0))?;
    stage.run(3)?;
    stage.release(held)?;
    stage.run(8)
}
