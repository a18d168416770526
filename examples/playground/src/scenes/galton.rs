//! A Galton board: many small chances add up to a bell curve.

use carom::{Body, Error, Event, Layers, Region, Vec2, Wall, World};
use macroquad::math::Rect;

use super::{Scene, Then};
use crate::canvas::{CENTRE, Style};
use crate::stage::Stage;
use crate::theme::{DIM, INK, RAISED, RULE, SURFACE, ramp};
use crate::ui::Ui;

const BINS: usize = 17;
const ROWS: u8 = 12;
const PITCH: f32 = 3.0;
const SIZE: Vec2 = Vec2::new(BINS as f32 * PITCH, 62.0);
const BIN_TOP: f32 = 35.8;
const RADIUS: f32 = 0.36;
const PEG: f32 = 0.8;
/// With less, a ball rolls off each peg the same way as off the last, and the bell splits in two.
const BOUNCE: f32 = 0.55;
const BALLS: usize = 600;
/// A ball is dropped once in this many steps.
const INTERVAL: usize = 3;
/// How much higher each ball makes the pile in its bin, at the usual packing of loose discs.
const RISE: f32 = std::f32::consts::PI * RADIUS * RADIUS / (0.78 * (PITCH - DIVIDER));
/// Bins that are drawn narrower than this have no room for their counts.
const LABEL_WIDTH: f32 = 20.0;
const DIVIDER: f32 = 0.2;
/// Falling balls pass through each other, so that each is an independent trial.
const FALLING: Layers = Layers::new(0b10, 0b01);

pub struct Galton {
    pub counts: [usize; BINS],
    steps: usize,
    random: fastrand::Rng,
}

impl Galton {
    pub fn new() -> Self {
        Self { counts: [0; BINS], steps: 0, random: fastrand::Rng::with_seed(1) }
    }

    /// The mean and standard deviation of the bins that balls have reached.
    pub fn spread(&self) -> (f32, f32) {
        let moment = |of: &dyn Fn(f32) -> f32| {
            let terms = self.counts.iter().enumerate().map(|(i, &n)| n as f32 * of(i as f32 + 0.5));
            terms.sum::<f32>() / self.score().max(1) as f32
        };
        let mean = moment(&|bin| bin);
        (mean, moment(&|bin| (bin - mean).powi(2)).sqrt())
    }
}

impl Scene for Galton {
    fn name(&self) -> &'static str {
        "Galton board"
    }

    fn hint(&self) -> &'static str {
        "Each ball goes left or right at every peg. Together they draw a bell curve."
    }

    fn size(&self) -> Vec2 {
        SIZE + Vec2::Y * 2.4
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        *self = Self::new();
        let mut world = World::new();
        world.set_gravity([0.0, 40.0])?;
        world.set_drag(1.5)?;
        world.add_box(Vec2::ZERO, SIZE)?;
        for row in 0..ROWS {
            for column in usize::from(row % 2)..BINS {
                let x = PITCH * (column as f32 + 0.5 * f32::from(1 - row % 2));
                world.add(Body::driven([x, 5.0 + 2.6 * f32::from(row)], PEG))?;
            }
        }
        for bin in 0..BINS {
            let left = PITCH * bin as f32;
            if bin > 0 {
                let divider =
                    Wall::segment([left, BIN_TOP], [left, SIZE.y]).with_thickness(DIVIDER);
                world.add_wall(divider)?;
            }
            let (from, to) = (left + DIVIDER, left + PITCH - DIVIDER);
            let gate =
                world.add_sensor(Region::line([from, BIN_TOP + 1.0], [to, BIN_TOP + 1.0]))?;
            world.set_tag(gate, bin as u64)?;
        }
        Ok(world)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        while let Some(event) = world.pop_event() {
            if let Event::Entered(arrival) = event
                && let Some(ball) = arrival.a.body().filter(|&id| world.layers(id) == Some(FALLING))
            {
                self.counts[arrival.b.tag as usize] += 1;
                world.set_layers(ball, Layers::default())?;
            }
        }
        let dropped = self.steps / INTERVAL;
        if self.steps.is_multiple_of(INTERVAL) && dropped < BALLS {
            let position = [SIZE.x / 2.0 + 0.8 * (self.random.f32() - 0.5), 1.0];
            let id = world.add(Body::new(position, RADIUS).with_restitution(BOUNCE))?;
            world.set_layers(id, FALLING)?;
            world.set_tag(id, dropped as u64)?;
        }
        self.steps += 1;
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let view = stage.view;
        stage.canvas.rect(view.rect(Vec2::ZERO, SIZE), 6.0, SURFACE);
        for (bin, &count) in self.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let (left, top) = (PITCH * bin as f32, SIZE.y - RISE * count as f32);
            stage.canvas.rect(view.rect([left, top], [left + PITCH, SIZE.y]), 0.0, RAISED);
            if PITCH * view.scale > LABEL_WIDTH {
                stage.text(
                    &count.to_string(),
                    [left + PITCH / 2.0, SIZE.y + 1.4],
                    1.15,
                    CENTRE,
                    DIM,
                );
            }
        }
        world.walls().filter(|wall| wall.thickness() > 0.0).for_each(|wall| stage.wall(wall, RULE));
        for ball in world.bodies() {
            let colour =
                if ball.is_driven() { RULE } else { ramp(ball.tag() as f32 / BALLS as f32) };
            stage.ball(ball, Style::Filled, colour);
        }
        let (mean, deviation) = self.spread();
        if self.score() >= 20 && deviation > 0.0 {
            let peak = RISE * self.score() as f32 / (deviation * std::f32::consts::TAU.sqrt());
            let curve = (0..=100_u8).map(|i| f32::from(i) / 100.0 * BINS as f32).map(|bin| {
                let height = peak * (-0.5 * ((bin - mean) / deviation).powi(2)).exp();
                view.at([PITCH * bin, SIZE.y - height])
            });
            stage.canvas.path(curve, 2.0, INK);
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        ui.reading("Landed", column, format!("{} of {BALLS}", self.score()));
        ui.reading("Standard deviation", column, format!("{:.2} bins", self.spread().1));
        ui.note(column, "The line is the normal curve with the mean and deviation of the counts.");
        Ok(Then::CarryOn)
    }

    fn score(&self) -> usize {
        self.counts.iter().sum()
    }
}
