//! Newton's cradle. A string is a smooth ring that only its own ball can touch.

use carom::{Body, Error, Layers, Vec2, Wall, World};
use macroquad::math::Rect;

use super::{Scene, Then, count_slider};
use crate::canvas::Style;
use crate::stage::Stage;
use crate::theme::{DIM, PALETTE, RULE, SURFACE};
use crate::ui::Ui;

const SIZE: Vec2 = Vec2::new(14.0, 9.0);
const BALLS: u8 = 5;
const RADIUS: f32 = 0.5;
const STRING: f32 = 5.0;
/// The angle from which balls are let go.
const LIFT: f32 = 0.7;

pub struct Cradle {
    lifted: u8,
    restitution: f32,
}

impl Cradle {
    pub fn new() -> Self {
        Self { lifted: 1, restitution: 1.0 }
    }
}

fn pivot(ball: u8) -> Vec2 {
    Vec2::new(SIZE.x / 2.0 + RADIUS * (2.0 * f32::from(ball) - f32::from(BALLS - 1)), 1.6)
}

impl Scene for Cradle {
    fn name(&self) -> &'static str {
        "Cradle"
    }

    fn hint(&self) -> &'static str {
        "Pull some balls aside and let go: as many leave as arrive."
    }

    fn size(&self) -> Vec2 {
        SIZE
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        let mut world = World::new();
        world.set_gravity([0.0, 30.0])?;
        for i in 0..BALLS {
            let angle = if i < self.lifted { LIFT } else { 0.0 };
            let position = pivot(i) + Vec2::from_angle(angle).perp() * STRING;
            let ball = world.add(Body::new(position, RADIUS).with_restitution(self.restitution))?;
            let string = world.add_wall(Wall::ring(pivot(i), STRING + RADIUS))?;
            world.set_layers(ball, Layers::new(1 << i, u32::MAX))?;
            world.set_layers(string, Layers::new(1 << i, 1 << i))?;
        }
        Ok(world)
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let (view, overhang) = (stage.view, Vec2::X * 0.8);
        stage.canvas.rect(view.rect(Vec2::ZERO, SIZE), 6.0, SURFACE);
        let (left, right) = (view.at(pivot(0) - overhang), view.at(pivot(BALLS - 1) + overhang));
        stage.canvas.line(left, right, 0.22 * view.scale, RULE);
        for ((i, ball), colour) in (0..).zip(world.bodies()).zip(PALETTE) {
            stage.canvas.line(view.at(pivot(i)), stage.place(ball), 1.5, DIM);
            stage.canvas.disc(view.at(pivot(i)), 0.06 * view.scale, DIM);
            stage.ball(ball, Style::Filled, colour);
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        let changed = count_slider(ui, "Balls lifted", column, &mut self.lifted, BALLS - 1)
            | ui.fraction("Restitution", column, &mut self.restitution);
        ui.note(column, "Equal masses swap velocities, so each ball hands its speed to the next.");
        Ok(Then::reset_if(changed))
    }
}
