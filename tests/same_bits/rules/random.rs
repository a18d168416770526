//! Random worlds and random calls, for the mixtures of rules that nobody thought of.

use carom::{Body, Error, Id, Layers, Region, Vec2, Wall};

use super::Outcome;
use super::dice::Dice;
use super::stage::{Stage, TICK, v};
use crate::scene::Bits;

/// Everything starts within this distance of the origin, along each axis.
const REACH: f64 = 2.0;

pub fn random_worlds<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    (0..16).try_for_each(|seed| play(stage, &mut Dice(seed), 12, 0))
}

pub fn random_calls<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    (100..104).try_for_each(|seed| play(stage, &mut Dice(seed), 30, 2))
}

pub fn random_calls_without_room<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    (200..204).try_for_each(|seed| play(stage, &mut Dice(seed), 25, 2))
}

fn play<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice, steps: u32, calls: u32) -> Outcome {
    stage.clear();
    let corner = v(REACH + 0.5, REACH + 0.5);
    let edge =
        dice.pick(&[Wall::rect(-corner, corner), Wall::ring(Vec2::ZERO, T::of(1.5 * REACH))]);
    stage.add_wall(edge)?;
    (0..6).try_for_each(|setting| configure(stage, dice, setting))?;
    (0..dice.below(3)).try_for_each(|_| add_wall(stage, dice))?;
    (0..3 + dice.below(6)).try_for_each(|_| add_ball(stage, dice))?;
    for _ in 0..steps {
        for _ in 0..calls {
            let answer = call(stage, dice);
            stage.note(answer);
        }
        stage.advance(dice.pick(&[TICK, TICK, TICK, 0.004, 0.03]))?;
    }
    Ok(())
}

fn call<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice) -> Outcome {
    match dice.below(16) {
        0 | 1 => add_ball(stage, dice),
        2 => add_wall(stage, dice),
        3 => stage.add_sensor(region(dice)).map(drop),
        4 => {
            let setting = dice.below(6);
            configure(stage, dice, setting)
        }
        5 => {
            let (sensor, _) = dice.among(stage.sensors()).ok_or(Error::StaleId)?;
            stage.set_sensor(sensor, region(dice))
        }
        6 => {
            let (id, layers) = (anything(stage, dice)?, [dice.below(4), dice.below(4)]);
            stage.set_tag(id, dice.below(3) as u64)?;
            stage.set_layers(id, Layers::new(layers[0] as u32, layers[1] as u32))
        }
        7 | 8 => match anything(stage, dice)? {
            Id::Body(id) => stage.remove(id).map(drop),
            Id::Wall(id) => stage.remove_wall(id).map(drop),
            Id::Sensor(id) => stage.remove_sensor(id).map(drop),
            _ => None,
        }
        .ok_or(Error::StaleId),
        9..=11 => edit_wall(stage, dice),
        _ => edit_ball(stage, dice),
    }
}

fn anything<T: Bits>(stage: &Stage<'_, T>, dice: &mut Dice) -> Result<Id, Error> {
    let balls = stage.bodies().map(|ball| Id::from(ball.id()));
    let walls = stage.walls().map(|wall| wall.id().into());
    let sensors = stage.sensors().map(|(id, _)| id.into());
    dice.among(balls.chain(walls).chain(sensors)).ok_or(Error::StaleId)
}

fn configure<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice, setting: usize) -> Outcome {
    match setting {
        0 => stage.set_gravity(v(dice.pick(&[0.0, 0.0, 5.0]), dice.pick(&[0.0, -10.0, -60.0]))),
        1 => stage.set_drag(dice.scalar(&[0.0, 0.0, 0.0, 2.0])),
        2 => stage.set_table_friction(dice.scalar(&[0.0, 0.0, 0.0, 8.0])),
        3 => stage.set_rolling_resistance(dice.scalar(&[0.0, 0.0, 0.1])),
        4 => stage.set_impact_budget(dice.pick(&[0, 30])),
        _ => {
            stage.set_sleeping(!dice.one_in(4));
            Ok(())
        }
    }
}

fn region<T: Bits>(dice: &mut Dice) -> Region<T> {
    let (place, size) = (dice.point(REACH), v(dice.between(0.2, 2.0), dice.between(0.2, 2.0)));
    match dice.below(3) {
        0 => Region::circle(place, size.x),
        1 => Region::rect(place - size, place + size),
        _ => Region::line(place - size, place + size),
    }
}

fn add_ball<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice) -> Outcome {
    let (place, radius) = (dice.point(REACH), dice.scalar(&[0.15, 0.5, 0.5, 0.9]));
    let ball = if dice.one_in(8) {
        Body::driven(place, radius)
    } else {
        Body::new(place, radius).with_mass(dice.scalar(&[1.0, 1.0, 3.0, 200.0]))
    };
    let speed = dice.pick(&[0.0, 1.0, 8.0, 25.0]);
    let ball = ball.with_velocity(dice.point(speed)).with_spin(dice.scalar(&[0.0, 6.0]));
    let ball = ball.with_restitution(dice.scalar(&[0.0, 0.5, 1.0]));
    stage.add(ball.with_friction(dice.scalar(&[0.0, 0.5]))).map(drop)
}

fn add_wall<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice) -> Outcome {
    let (place, size) = (dice.point(REACH), v(dice.between(0.3, 2.0), dice.between(0.3, 2.0)));
    let id = match dice.below(5) {
        0 => stage.add_wall(Wall::segment(place - size, place + size)),
        1 => stage.add_wall(Wall::arc(place, size.x, size.y, T::of(dice.between(0.5, 5.0)))),
        2 => stage.add_wall(Wall::ring(place, size.x)),
        3 if dice.one_in(2) => stage.add_wall(Wall::rect(place, place + size).with_solid_inside()),
        3 => stage.add_wall(Wall::rect(place, place + size)),
        _ => stage.add_wall(Wall::polyline([place - size, place, place + size.perp()])),
    }?;
    (0..2).try_for_each(|_| stage.try_update_wall(id, |wall| change_wall(wall, dice)))
}

fn edit_wall<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice) -> Outcome {
    let id = dice.among(stage.walls()).ok_or(Error::StaleId)?.id();
    stage.try_update_wall(id, |wall| change_wall(wall, dice))
}

fn change_wall<T: Bits>(wall: &mut Wall<T>, dice: &mut Dice) -> Outcome {
    match dice.below(11) {
        0 => wall.position += dice.point(0.3),
        1 => wall.angle += T::of(0.2),
        2 => wall.velocity = dice.point(5.0),
        3 => wall.spin = T::of(dice.between(-6.0, 6.0)),
        4 => (wall.velocity, wall.spin) = (Vec2::ZERO, T::ZERO),
        5 => wall.set_thickness(dice.scalar(&[0.0, 0.3]))?,
        6 => wall.set_kick(dice.scalar(&[0.0, 3.0]))?,
        7 => wall.set_one_way(dice.point(1.0))?,
        8 => wall.set_pivot(dice.point(REACH))?,
        9 => wall.set_angle_limits(T::of(-0.3), T::of(0.3))?,
        _ => wall.set_restitution(dice.scalar(&[0.0, 0.6]))?,
    }
    Ok(())
}

fn edit_ball<T: Bits>(stage: &mut Stage<'_, T>, dice: &mut Dice) -> Outcome {
    let id = dice.among(stage.bodies()).ok_or(Error::StaleId)?.id();
    let point = dice.point(REACH);
    match dice.below(11) {
        0 => stage.update(id, |ball| ball.position = point),
        1 => stage.update(id, |ball| ball.velocity = point),
        2 => stage.try_update(id, |ball| ball.resize(dice.scalar(&[0.2, 0.7]))),
        3 => stage.try_update(id, |ball| ball.set_mass(dice.scalar(&[0.1, 50.0]))),
        4 => stage.try_update(id, |ball| ball.set_friction(T::ONE)),
        5 => stage.update(id, |ball| *ball = Body::driven(ball.position, ball.radius())),
        6 => stage.apply_impulse_at(id, dice.point(3.0), point),
        7 => stage.set_force(id, dice.point(30.0)),
        8 => stage.set_gravity_scale(id, dice.scalar(&[-1.0, 0.0, 1.0, 3.0])),
        9 => stage.hold(id, point),
        _ => stage.release(id),
    }
}
