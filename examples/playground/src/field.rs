//! A scene's pull on its balls, if it has one.

use carom::{Error, Hooks, Party, Vec2, World};

/// The acceleration at each place.
#[derive(Clone, Copy)]
pub struct Field(pub fn(Vec2) -> Vec2);

impl Hooks for Field {
    fn field(&mut self, _: Party, position: Vec2) -> Vec2 {
        self.0(position)
    }
}

pub fn step(world: &mut World, field: Option<Field>, dt: f32) -> Result<(), Error> {
    match field {
        Some(mut field) => world.step_with(dt, &mut field),
        None => world.step(dt),
    }
    .map(drop)
}

/// Replays a step from `before` until just after `time`, where an impact at that time is over.
pub fn just_after(before: &World, field: Option<Field>, time: f32) -> Result<World, Error> {
    let mut world = before.clone();
    // A shorter step rounds differently, so the impact may come a little later in it.
    step(&mut world, field, time * 1.002 + 1e-5)?;
    Ok(world)
}
