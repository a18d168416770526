//! A gas of discs that all start at one speed, and the spread of speeds that collisions give them.

use carom::{Body, Error, Vec2, World};
use macroquad::math::Rect;

use super::{Scene, Then, any_direction, grid};
use crate::canvas::{CENTRE, LEFT, RIGHT, Style};
use crate::stage::Stage;
use crate::theme::{DIM, INK, SURFACE, ramp};
use crate::ui::{Ui, grouped};

const BOX: Vec2 = Vec2::new(120.0, 54.0);
const SIZE: Vec2 = Vec2::new(120.0, 86.0);
const DISCS: usize = 1200;
const SPEED: f32 = 6.0;
const BINS: usize = 36;
/// The speed at the end of the histogram, as a multiple of the root mean square.
const RANGE: f32 = 2.8;
/// The weight of the newest step in the histogram. More flickers; less lags behind the gas.
const BLEND: f32 = 0.04;

pub struct Gas {
    /// The probability density in each bin, for speeds in units of the root mean square.
    pub density: [f32; BINS],
    /// The root-mean-square speed.
    typical: f32,
}

/// Maxwell's distribution in two dimensions, at a multiple of the root-mean-square speed.
fn maxwell(speed: f32) -> f32 {
    2.0 * speed * (-speed * speed).exp()
}

impl Gas {
    pub fn new() -> Self {
        Self { density: [0.0; BINS], typical: SPEED }
    }

    fn measure(&mut self, world: &World, weight: f32) {
        let squares: f32 = world.bodies().map(|disc| disc.velocity.length_squared()).sum();
        self.typical = (squares / DISCS as f32).sqrt();
        self.density.iter_mut().for_each(|density| *density *= 1.0 - weight);
        let width = RANGE / BINS as f32;
        for disc in world.bodies() {
            let bin = (disc.velocity.length() / self.typical / width) as usize;
            if let Some(density) = self.density.get_mut(bin) {
                *density += weight / (DISCS as f32 * width);
            }
        }
    }

    /// The share of the discs that would have to change bins to match Maxwell's curve.
    pub fn misfit(&self) -> f32 {
        let width = RANGE / BINS as f32;
        let gap =
            |(bin, density): (usize, &f32)| (density - maxwell((bin as f32 + 0.5) * width)).abs();
        self.density.iter().enumerate().map(gap).sum::<f32>() * width / 2.0
    }
}

fn colour(speed: f32) -> macroquad::color::Color {
    ramp(speed / 2.0)
}

impl Scene for Gas {
    fn name(&self) -> &'static str {
        "Gas"
    }

    fn hint(&self) -> &'static str {
        "Every disc starts at the same speed. Collisions alone spread them onto Maxwell's curve."
    }

    fn size(&self) -> Vec2 {
        SIZE
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
        world.add_box(Vec2::ZERO, BOX)?;
        for position in grid(DISCS, BOX) {
            world
                .add(Body::new(position, 0.5).with_velocity(any_direction(&mut random) * SPEED))?;
        }
        self.measure(&world, 1.0);
        Ok(world)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        self.measure(world, BLEND);
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let (view, top, floor) = (stage.view, BOX.y + 1.5, SIZE.y - 5.0);
        stage.canvas.rect(view.rect(Vec2::ZERO, BOX), 6.0, SURFACE);
        for disc in world.bodies() {
            stage.ball(disc, Style::Filled, colour(disc.velocity.length() / self.typical));
        }

        stage.canvas.rect(view.rect([0.0, top], SIZE), 6.0, SURFACE);
        let point = |speed: f32, density: f32| {
            Vec2::new(4.0 + (SIZE.x - 8.0) * speed / RANGE, floor - 22.0 * density.min(1.07))
        };
        for (bin, &density) in self.density.iter().enumerate() {
            let [from, to] = [0.08, 0.92].map(|part| (bin as f32 + part) * RANGE / BINS as f32);
            let bar = view.rect(point(from, density), point(to, 0.0));
            stage.canvas.rect(bar, 2.0, colour(from).with_alpha(0.85));
        }
        let speeds = (0..=100_u8).map(|i| f32::from(i) / 100.0 * RANGE);
        stage.canvas.path(speeds.map(|speed| view.at(point(speed, maxwell(speed)))), 2.0, INK);
        for speed in [0.0, 1.0, 2.0] {
            let label = format!("{:.0}", speed * self.typical);
            stage.text(&label, point(speed, -0.11), 1.7, CENTRE, DIM);
        }
        stage.text("speed", point(RANGE, -0.11), 1.7, RIGHT, DIM);
        stage.text("Maxwell's curve", point(1.5, 0.5), 1.8, LEFT, INK);
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        ui.reading("Discs", column, grouped(DISCS));
        ui.reading("Off the curve", column, format!("{:.0}%", 100.0 * self.misfit()));
        ui.note(column, "Warm colours are fast. Stir with a disc to heat the gas.");
        Ok(Then::CarryOn)
    }
}
