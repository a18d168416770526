//! What a step does when something runs out.

use carom::{Body, Region};

use super::Outcome;
use super::stage::{Stage, TICK, dull, elastic, segment, v};
use crate::scene::Bits;

/// Light balls rattle between a heavy one and a wall until they have to wait.
pub fn spent_budget<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 4.0)?;
    for budget in [20, 0] {
        stage.set_impact_budget(budget)?;
        stage.add(elastic(0.0, 0.51, 0.5).with_mass(T::of(0.01)))?;
        stage.add(elastic(0.0, 1.53, 0.5).with_mass(T::of(1000.0)).with_velocity(v(0.0, -3.0)))?;
        stage.run(4)?;
        stage.retain(|_| false);
    }
    stage.add(elastic(0.0, 0.5, 0.5).with_velocity(v(0.0, 300.0)))?;
    stage.add_wall(segment([-1.0, 1.02], [1.0, 1.02]).with_velocity(v(0.0, -0.1)))?;
    stage.run(2)
}

/// More flippers reach their stops in one step than it has parts for.
pub fn too_many_stops<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    for n in 0..18 {
        let x = f64::from(n);
        let flipper = segment([x, 0.0], [x + 0.8, 0.0]).with_spin(T::of(20.0 + x));
        stage.add_wall(flipper.with_angle_limits(T::ZERO, T::of(0.25)))?;
    }
    stage.add(elastic(0.6, 0.25, 0.2))?;
    stage.run(2)
}

pub fn out_of_range<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    // The largest coordinate of `f64`, `f32` and `Fixed`.
    let edge = [1e30, 1e9, 1e4]
        .into_iter()
        .find(|&edge| Body::try_new(v(edge, 0.0), T::ONE).and_then(|ball| stage.add(ball)).is_ok());
    let edge = edge.expect("every scalar reaches 10,000");
    let (near, fast) = (edge * 0.99, edge * 0.5);
    for y in [0.0, 1.0] {
        stage.add(dull(-near, y, 0.5).with_velocity(v(-fast, 0.0)))?;
    }
    let runaway = segment([0.0, 9.0], [1.0, 9.0]).with_velocity(v(0.0, fast));
    let runaway = stage.add_wall(runaway)?;
    stage.update_wall(runaway, |wall| wall.position.y = T::of(near))?;
    // Its angle passes the largest that is kept.
    stage.add(elastic(0.0, 0.0, 0.5).with_spin(T::of(9000.0)))?;
    stage.run(9)
}

/// Steps of no length, of next to none, and of many parts.
pub fn uneven_steps<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(2.0, 4.0)?;
    stage.add(dull(0.0, 0.5, 0.5))?;
    stage.add(dull(0.0, 1.5, 0.5))?;
    let bullet = stage.add(elastic(1.0, 3.5, 0.1).with_velocity(v(90.0, 0.0)))?;
    for tick in [TICK, 0.005] {
        stage.set_tick(T::of(tick))?;
        for dt in [0.0, 1e-5, TICK, 1e-6, 1e-9, 1e-20, 0.1, 0.003, TICK] {
            stage.advance(dt)?;
        }
        stage.remove(bullet);
    }
    Ok(())
}

pub fn full_buffers<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(1.5, 6.0)?;
    let zone = stage.add_sensor(Region::rect(v(-2.0, 0.0), v(2.0, 1.2)))?;
    for n in 0..9 {
        stage.add(dull(f64::from(n % 3 - 1), 0.5 + 1.02 * f64::from(n / 3), 0.5))?;
    }
    stage.run(15)?;
    stage.remove_sensor(zone);
    stage.retain(|ball| ball.id().index() < 3);
    stage.run(45)?;
    stage.add_sensor(Region::rect(v(-2.0, 0.0), v(2.0, 1.2)))?;
    stage.add(elastic(0.0, 3.0, 0.3).with_velocity(v(200.0, -90.0)))?;
    stage.run(5)
}
