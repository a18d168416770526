//! Planets in a star's field.

use std::collections::VecDeque;

use carom::{Body, Error, Vec2, Wall, World};
use macroquad::math::Rect;

use super::{Scene, Then, count_slider};
use crate::canvas::Style;
use crate::field::Field;
use crate::hand::Tool;
use crate::stage::Stage;
use crate::theme::{GOLD, PALETTE, SURFACE};
use crate::ui::Ui;

const EDGE: f32 = 20.0;
pub const STAR: Vec2 = Vec2::new(EDGE, EDGE);
const STAR_RADIUS: f32 = 1.6;
/// The pull at a distance of 1.
const STRENGTH: f32 = 700.0;
/// How many steps a planet's trail is long.
const TRAIL: usize = 90;

pub struct Orbits {
    planets: u8,
    /// By the index of the ball.
    trails: Vec<VecDeque<Vec2>>,
}

impl Orbits {
    pub fn new() -> Self {
        Self { planets: 5, trails: Vec::new() }
    }
}

fn pull(position: Vec2) -> Vec2 {
    let way = STAR - position;
    way * (STRENGTH / way.length().max(STAR_RADIUS).powi(3))
}

impl Scene for Orbits {
    fn name(&self) -> &'static str {
        "Orbits"
    }

    fn hint(&self) -> &'static str {
        "Pull a planet back and let go, to send it along a new orbit or into another planet."
    }

    fn size(&self) -> Vec2 {
        STAR * 2.0
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        let mut world = World::new();
        world.add_wall(Wall::ring(STAR, EDGE).with_solid_outside())?;
        for planet in (0..self.planets).map(f32::from) {
            let distance = 4.5 + 13.0 * planet / f32::from(self.planets.max(2) - 1);
            let outwards = Vec2::from_angle(2.4 * planet);
            let body = Body::new(STAR + outwards * distance, 0.55 + 0.15 * (planet % 3.0));
            world.add(body.with_velocity(-outwards.perp() * (STRENGTH / distance).sqrt()))?;
        }
        world.add(Body::driven(STAR, STAR_RADIUS))?;
        self.trails = vec![VecDeque::new(); self.planets.into()];
        Ok(world)
    }

    fn field(&self) -> Option<Field> {
        Some(Field(pull))
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        for (planet, trail) in world.bodies().zip(&mut self.trails) {
            trail.push_front(planet.interpolated(0.0).position);
            trail.truncate(TRAIL);
        }
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let view = stage.view;
        stage.canvas.disc(view.at(STAR), EDGE * view.scale, SURFACE);
        stage.canvas.disc(view.at(STAR), 1.4 * STAR_RADIUS * view.scale, GOLD.with_alpha(0.15));
        stage.canvas.disc(view.at(STAR), STAR_RADIUS * view.scale, GOLD);
        for ((planet, trail), colour) in
            world.bodies().zip(&self.trails).zip(PALETTE.into_iter().cycle())
        {
            for (age, (&from, &to)) in trail.iter().zip(trail.iter().skip(1)).enumerate() {
                let faded =
                    crate::theme::mix(colour, SURFACE, 0.4 + 0.6 * age as f32 / TRAIL as f32);
                stage.canvas.line(view.at(from), view.at(to), 2.0, faded);
            }
            stage.ball(planet, Style::Filled, colour);
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        let changed = count_slider(ui, "Planets", column, &mut self.planets, 8);
        ui.note(
            column,
            "The star's pull is a field, taken at the middle of each step, so orbits stay closed.",
        );
        Ok(Then::reset_if(changed))
    }

    fn tool(&self) -> Tool {
        Tool::Shoot
    }

    fn power(&self) -> f32 {
        1.5
    }
}
