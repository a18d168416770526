//! Every kind of wall.

use carom::{Layers, Vec2, Wall};

use super::Outcome;
use super::stage::{Stage, dull, elastic, segment, v};
use crate::scene::Bits;

/// Balls that jump through, fall back from half way, land on an end, and meet an end from the side.
pub fn one_way<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(5.0, 5.0)?;
    let up = v(0.0, 1.0);
    stage.add_wall(segment([-2.0, 1.0], [2.0, 1.0]).with_one_way(up))?;
    stage.add_wall(Wall::arc(v(0.0, 1.0), T::of(1.5), T::ONE, T::ONE).with_one_way(-up))?;
    stage.add(dull(-1.0, 0.5, 0.3).with_velocity(v(0.0, 4.5)))?;
    stage.add(dull(0.0, 0.5, 0.3).with_velocity(v(0.0, 3.0)))?;
    stage.add(elastic(0.5, 0.4, 0.2).with_velocity(v(-1.0, 12.0)))?;
    stage.add(dull(2.1, 1.5, 0.3))?;
    stage.add(elastic(-2.8, 1.15, 0.3).with_velocity(v(9.0, 0.0)))?;
    stage.add(elastic(2.8, 0.9, 0.3).with_velocity(v(-9.0, 0.0)))?;
    stage.run(45)?;
    stage.add_wall(
        segment([-5.0, 0.0], [5.0, 0.0]).with_one_way(up).with_velocity(up * T::of(3.0)),
    )?;
    stage.run(15)
}

/// Balls that come through where two pieces meet, and ones that land or roll there.
pub fn one_way_joints<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    let ledge = [v(-3.0, 0.0), v(-1.0, 0.0), v(1.0, 0.3), v(3.0, 0.0)];
    stage.add_wall(Wall::polyline(ledge).with_one_way(v(0.0, 1.0)))?;
    stage.add_wall(segment([3.0, 0.0], [5.0, 0.0]).with_one_way(v(0.0, 1.0)))?;
    for x in [-1.3, 0.8, 3.2] {
        stage.add(dull(x, -0.5, 0.3).with_velocity(v(1.0, 4.5)))?;
    }
    stage.add(dull(2.0, 0.46, 0.3).with_velocity(v(4.0, -0.6)))?;
    stage.run(40)
}

pub fn kicks<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 4.0)?;
    let kick = T::of(4.0);
    stage.add_wall(Wall::ring(v(-1.5, 1.0), T::of(0.5)).with_kick(kick))?;
    stage.add_wall(Wall::polyline([v(0.5, 1.5), v(1.5, 0.5), v(2.5, 1.5)]).with_kick(kick))?;
    stage.add_wall(segment([-3.0, 3.0], [-2.0, 3.0]).with_kick(T::ONE))?;
    stage.add(dull(-1.4, 2.0, 0.3))?;
    stage.add(dull(1.5, 1.2, 0.3))?;
    stage.add(dull(-2.5, 3.3, 0.3))?;
    stage.run(40)
}

/// Balls that slide and roll from piece to piece, within one wall and between walls.
pub fn seams<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    let floor = [v(-4.0, 0.5), v(-3.0, 0.0), v(-2.0, 0.0), v(-1.5, 0.0), v(-1.0, 0.0)];
    stage.add_wall(Wall::polyline(floor))?;
    stage.add_wall(segment([-1.0, 0.0], [0.0, 0.0]))?;
    stage.add_wall(segment([-0.5, 0.0], [1.0, 0.0]))?;
    stage.add_wall(Wall::arc(
        v(1.0, 1.5),
        T::of(1.5),
        T::of(-core::f64::consts::FRAC_PI_2),
        T::of(2.0),
    ))?;
    stage.add_wall(Wall::polyline([v(-4.0, 3.0), v(-3.0, 3.0), v(-2.0, 2.9), v(-1.0, 2.0)]))?;
    stage.add(dull(-2.5, 0.3, 0.3).with_velocity(v(5.0, 0.0)))?;
    stage.add(elastic(-1.2, 0.3, 0.3).with_velocity(v(7.0, 0.0)))?;
    stage.add(dull(-3.3, 3.3, 0.3).with_velocity(v(2.0, 0.0)))?;
    stage.add(dull(-3.0, 1.0, 0.3))?;
    stage.add(elastic(-1.5, 1.0, 0.2).with_velocity(v(0.0, -5.0)))?;
    stage.run(50)
}

pub fn dips<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    stage.add_wall(Wall::polyline([v(-1.0, 0.03), v(0.0, 0.0), v(1.0, 0.03)]))?;
    stage.add_wall(segment([2.0, 0.1], [3.0, 0.0]))?;
    stage.add_wall(segment([3.0, 0.0], [4.0, 0.1]))?;
    stage.add(elastic(0.003, 0.501, 0.5).with_restitution(T::ZERO))?;
    stage.add(dull(3.01, 0.504, 0.5))?;
    stage.run(70)
}

/// From sliding round a ring to skimming it, and a ball that rolls off the outside of one.
pub fn rings<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    for (x, speed) in [(0.0, 2.0), (3.0, 9.0), (6.0, 40.0)] {
        stage.add_wall(Wall::ring(v(x, 0.0), T::ONE))?;
        stage.add(elastic(x, -0.8, 0.2).with_velocity(v(speed, 0.0)))?;
        stage.add(dull(x, 0.8, 0.2).with_velocity(v(-speed, 0.0)))?;
    }
    stage.add(dull(0.1, 1.196, 0.2).with_velocity(v(1.0, 0.0)))?;
    stage.run(25)
}

pub fn drums<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    for (x, spin) in [(0.0, 2.0), (4.0, 25.0)] {
        let square = Wall::rect(v(x - 1.0, 3.0), v(x + 1.0, 5.0)).with_pivot(v(x, 4.0));
        for (drum, y) in [(Wall::ring(v(x, 0.0), T::ONE), -0.7), (square, 3.3)] {
            stage.add_wall(drum.with_spin(T::of(spin)).with_friction(T::ONE))?;
            stage.add(dull(x, y, 0.3))?;
        }
        stage.add(dull(x + 0.1, -0.1, 0.3))?;
    }
    stage.run(25)
}

/// A scoop, and a ring that turns so fast that the search for an impact stops short.
pub fn turning_arcs<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_impact_budget(0)?;
    let scoop = Wall::arc(v(0.0, 0.0), T::ONE, T::ZERO, T::of(4.0)).with_pivot(v(0.3, 0.0));
    stage.add_wall(scoop.with_spin(T::of(8.0)))?;
    stage.add(dull(0.0, 0.6, 0.2).with_velocity(v(-3.0, 1.0)))?;
    stage.run(15)?;
    stage.add_wall(
        Wall::ring(v(5.0, 0.0), T::ONE).with_pivot(v(5.001, 0.0)).with_spin(T::of(9000.0)),
    )?;
    stage.add(elastic(5.0, 0.785, 0.2))?;
    stage.run(1)
}

pub fn solid_outsides<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    for wall in [Wall::rect(v(-2.0, -2.0), v(2.0, 2.0)), Wall::ring(v(0.0, 0.0), T::of(2.0))] {
        let early = stage.add(dull(9.0, 1.0, 0.4))?;
        let edge = stage.add_wall(wall.with_solid_outside())?;
        stage.add(elastic(-1.9, 0.0, 0.4))?;
        stage.add(dull(0.0, -30.0, 0.4))?;
        stage.run(5)?;
        stage.update(early, |ball| ball.position = v(-7.0, 7.0))?;
        stage.run(3)?;
        stage.update_wall(edge, |wall| (wall.position, wall.angle) = (v(5.0, 0.0), T::ONE))?;
        stage.run(5)?;
        stage.clear();
    }
    Ok(())
}

/// Balls that are added in bricks, teleported into them and covered by them.
pub fn solid_insides<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    stage.add_wall(Wall::rect(v(-4.0, 0.0), v(4.0, 5.0)).with_solid_outside())?;
    let early = stage.add(dull(-3.0, 0.4, 0.3))?;
    for x in [-4.0, -2.0] {
        stage.add_wall(Wall::rect(v(x, 0.0), v(x + 2.0, 1.5)).with_solid_inside())?;
    }
    let post = stage.add_wall(Wall::ring(v(2.0, 3.0), T::ONE).with_solid_inside())?;
    let notched = [v(1.0, 0.0), v(3.5, 0.0), v(3.5, 1.5), v(2.0, 0.7), v(1.0, 1.5), v(1.0, 0.0)];
    stage.add_wall(Wall::polyline(notched).with_solid_inside().with_thickness(T::of(0.1)))?;
    for (x, y) in [(-2.1, 0.7), (2.0, 3.0), (2.9, 0.7), (-1.0, 1.5)] {
        stage.add(dull(x, y, 0.3))?;
    }
    stage.run(7)?;
    // Queries take turns, and each kind should start in a solid.
    for _ in 0..7 {
        stage.update(early, |ball| ball.position = v(2.2, 3.3))?;
        stage.run(1)?;
        stage.retain(|ball| ball.id() == early);
    }
    stage.update_wall(post, |wall| wall.position += v(0.5, 0.8))?;
    stage.run(3)?;
    stage.set_layers(post, Layers::NONE)?;
    stage.update(early, |ball| ball.position = v(2.5, 3.8))?;
    stage.run(2)?;
    stage.set_layers(post, Layers::ALL)?;
    stage.run(3)
}

/// Enough pieces for deep trees, which walls then join, leave and move between.
pub fn many_pieces<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    let terrain = |height: f64| {
        let point = |n: usize| v(n as f64 * 0.4 - 6.0, height + 0.1 * (n * n % 5) as f64);
        Wall::polyline(core::array::from_fn::<Vec2<T>, 31, _>(point))
    };
    stage.set_gravity(v(0.0, -10.0))?;
    let (lower, upper) = (stage.add_wall(terrain(0.0))?, stage.add_wall(terrain(1.5))?);
    for x in [-4.0, -1.0, 2.0] {
        stage.add(dull(x, 2.3, 0.3).with_velocity(v(3.0, -3.0)))?;
        stage.add(dull(x, 0.8, 0.3).with_velocity(v(-3.0, -3.0)))?;
    }
    for n in 0..10 {
        let x = f64::from(n) - 5.0;
        let peg = stage.add_wall(segment([x, 2.0], [x + 0.3, 2.6]))?;
        stage.run(2)?;
        match n % 3 {
            0 => stage.update_wall(peg, |wall| wall.spin = T::of(3.0))?,
            1 => stage.update_wall(peg, |wall| *wall = Wall::rect(v(x, 2.0), v(x + 0.5, 2.5)))?,
            _ => drop(stage.remove_wall(peg)),
        }
    }
    stage.update_wall(lower, |wall| wall.velocity = v(0.5, 0.5))?;
    stage.run(5)?;
    stage.remove_wall(upper);
    stage.update_wall(lower, |wall| wall.velocity = Vec2::ZERO)?;
    stage.run(5)?;
    stage.add_wall(terrain(1.0))?;
    stage.run(5)
}
