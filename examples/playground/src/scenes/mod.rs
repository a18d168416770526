//! The scenes in the menu.

mod cradle;
mod galton;
mod gas;
mod horde;
mod orbits;
mod pi;
mod pinball;
mod pool;
mod sandbox;

use carom::{Body, Error, Vec2, World};
use macroquad::math::Rect;

use crate::field::Field;
use crate::hand::Tool;
use crate::pointer::Pointer;
use crate::stage::{Stage, View};
use crate::ui::Ui;

/// What should follow a change to a scene's controls.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    CarryOn,
    Reset,
}

impl Then {
    fn reset_if(changed: bool) -> Self {
        if changed { Self::Reset } else { Self::CarryOn }
    }
}

pub trait Scene {
    fn name(&self) -> &'static str;

    /// What to do, or what to look for.
    fn hint(&self) -> &'static str;

    /// The far corner of what is shown; the near one is the origin.
    fn size(&self) -> Vec2;

    /// Starts afresh, keeping the settings. `stage` is the shape of the space that it will be shown in.
    fn set_up(&mut self, stage: Vec2) -> Result<World, Error>;

    fn draw(&self, world: &World, stage: &mut Stage<'_>);

    /// Shows its own controls and readings, taking rows from `column`.
    fn controls(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        world: &mut World,
    ) -> Result<Then, Error>;

    /// Hears the shape of the stage, once a frame.
    fn fit(&mut self, _stage: Vec2) {}

    fn tool(&self) -> Tool {
        Tool::Drag
    }

    /// The speed of a shot for each length that it is pulled back.
    fn power(&self) -> f32 {
        9.0
    }

    fn field(&self) -> Option<Field> {
        None
    }

    /// Whether its balls are in the world. If not, there are no impacts to explain, and it takes an upright window whole.
    fn has_a_world(&self) -> bool {
        true
    }

    /// Its balls, for the plots and the log.
    fn bodies<'a>(&'a self, world: &'a World) -> Box<dyn Iterator<Item = Body> + 'a> {
        Box::new(world.bodies().map(|ball| *ball))
    }

    /// Where the ball will stop, while the scene shows an aim of its own.
    fn aim_ends_at(&self) -> Option<Vec2> {
        None
    }

    /// Reads any keys and presses of its own, once a frame.
    fn input(
        &mut self,
        _world: &mut World,
        _pointer: &Pointer,
        _stage: Rect,
        _view: View,
    ) -> Result<(), Error> {
        Ok(())
    }

    fn after_step(&mut self, _world: &mut World) -> Result<(), Error> {
        Ok(())
    }

    /// Whatever it counts.
    fn score(&self) -> usize {
        0
    }
}

pub fn all() -> Vec<Box<dyn Scene>> {
    vec![
        Box::new(sandbox::Sandbox::new()),
        Box::new(cradle::Cradle::new()),
        Box::<pool::Pool>::default(),
        Box::new(horde::Horde::new()),
        Box::new(orbits::Orbits::new()),
        Box::new(galton::Galton::new()),
        Box::<pinball::Pinball>::default(),
        Box::new(gas::Gas::new()),
        Box::new(pi::Pi::new()),
    ]
}

/// A slider for a whole number from 1 to `most`. Gives whether it changed.
fn count_slider(
    ui: &mut Ui,
    label: &'static str,
    column: &mut Rect,
    count: &mut u8,
    most: u8,
) -> bool {
    let span = f32::from(most - 1);
    let dragged = ui.slider(label, column, &count.to_string(), f32::from(*count - 1) / span);
    dragged.is_some_and(|to| crate::ui::change(count, 1 + (to * span).round() as u8))
}

/// `count` points on a grid that fills a box from the origin to `size`, row by row.
fn grid(count: usize, size: Vec2) -> impl Iterator<Item = Vec2> {
    let across = ((count as f32 * size.x / size.y).sqrt().ceil() as usize).clamp(1, count);
    let pitch = Vec2::new(size.x / across as f32, size.y / count.div_ceil(across) as f32);
    (0..count).map(move |i| {
        Vec2::new(((i % across) as f32 + 0.5) * pitch.x, ((i / across) as f32 + 0.5) * pitch.y)
    })
}

fn any_direction(random: &mut fastrand::Rng) -> Vec2 {
    Vec2::from_angle(random.f32() * std::f32::consts::TAU)
}

#[cfg(test)]
mod tests;
