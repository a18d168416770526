//! Edits to balls that touch, awake and asleep.

use carom::{Body, BodyId, Error, Layers, Region};

use super::Outcome;
use super::stage::{Stage, dull, segment, v};
use crate::scene::Bits;

/// Three balls on each other, the heaviest on top.
fn stack<T: Bits>(stage: &mut Stage<'_, T>, x: f64) -> Result<[BodyId; 3], Error> {
    let mut add = |y, mass| stage.add(dull(x, y, 0.5).with_mass(T::of(mass)));
    Ok([add(0.5, 1.0)?, add(1.5, 1.0)?, add(2.5, 20.0)?])
}

pub fn removals<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    let room = stage.room(3.0, 5.0)?;
    let ([_, _, top], [bottom, ..]) = (stack(stage, -1.0)?, stack(stage, 1.0)?);
    stage.run(45)?;
    stage.remove(top);
    stage.remove(bottom);
    // It takes the slot of one whose contacts have yet to end.
    stage.add(dull(2.5, 0.5, 0.5))?;
    stage.run(6)?;
    stage.remove_wall(room);
    stage.run(3)
}

/// Teleports, and changes of size, mass and kind.
pub fn reshaping<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 5.0)?;
    let [bottom, middle, top] = stack(stage, 0.0)?;
    stage.run(10)?;
    stage.update(middle, |ball| *ball = Body::driven(ball.position, ball.radius()))?;
    stage.run(4)?;
    stage.update(middle, |ball| *ball = Body::new(ball.position, ball.radius()))?;
    stage.run(4)?;
    stage.try_update(top, |ball| ball.set_mass(T::of(0.1)))?;
    stage.run(4)?;
    stage.try_update(bottom, |ball| ball.resize(T::of(0.8)))?;
    stage.run(6)?;
    stage.update(top, |ball| ball.position = v(0.9, 0.4))?;
    stage.run(6)?;
    stage.try_update(bottom, |ball| ball.set_radius(T::of(0.2)))?;
    stage.run(6)
}

pub fn layers<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 5.0)?;
    let shelf = stage.add_wall(segment([1.0, 1.0], [3.0, 1.0]))?;
    let zone = stage.add_sensor(Region::rect(v(-3.0, 0.0), v(3.0, 1.2)))?;
    let [bottom, middle, _] = stack(stage, 0.0)?;
    let ghost = stage.add(dull(2.0, 1.5, 0.5))?;
    stage.set_tag(ghost, 7)?;
    stage.set_tag(shelf, 8)?;
    stage.run(8)?;
    stage.set_layers(ghost, Layers::new(2, 1))?;
    stage.set_layers(shelf, Layers::new(4, 1))?;
    stage.set_layers(bottom, Layers::new(2, 1))?;
    stage.set_layers(middle, Layers::new(2, 1))?;
    stage.set_layers(zone, Layers::NONE)?;
    stage.run(15)?;
    for id in [shelf.into(), zone.into(), carom::Id::from(middle)] {
        stage.set_layers(id, Layers::ALL)?;
    }
    stage.run(12)
}
