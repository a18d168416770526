//! Pinball. Flippers are walls with stops, bumpers are walls with a kick, and the drain is a sensor.

use std::f32::consts::PI;

use carom::{Body, Error, Event, Piece, Region, Vec2, Wall, WallId, World};
use macroquad::prelude::{KeyCode, Rect, is_key_down, is_key_pressed};

use super::{Scene, Then};
use crate::canvas::{CENTRE, Style, centre};
use crate::hand::Tool;
use crate::pointer::Pointer;
use crate::stage::{Stage, View};
use crate::theme::{CORAL, DIM, GOLD, INK, LILAC, MINT, RULE, SKY, SURFACE, mix};
use crate::ui::{Ui, grouped};

const SIZE: Vec2 = Vec2::new(11.4, 17.0);
const LEFT: f32 = 0.2;
const RIGHT: f32 = 11.2;
/// The wall between the field and the launch lane.
const LANE: f32 = 10.2;
const MIDDLE: f32 = (LEFT + LANE) / 2.0;
const DOME: Vec2 = Vec2::new((LEFT + RIGHT) / 2.0, 5.7);
const RAIL: f32 = 0.16;
const FLIPPER_SWING: f32 = 0.95;
const FLIPPER_SPIN: f32 = 15.0;
const BALLS: usize = 3;
/// The steps for which a final score stays, whatever is pressed. A player goes on flipping for a while.
const LAST_LOOK: u32 = 180;
/// The share of a bumper's glow that is left after a step.
const AFTERGLOW: f32 = 0.9;

#[derive(Default)]
pub struct Pinball {
    /// Each with the sign of the spin that raises it.
    flippers: Vec<(WallId, f32)>,
    /// By the index of the wall.
    glow: Vec<f32>,
    score: usize,
    best: usize,
    launched: usize,
    /// The steps until a new game may begin.
    wait: u32,
}

fn add_rails(world: &mut World) -> Result<(), Error> {
    let (bottom, radius) = (SIZE.y - 0.2, DOME.x - LEFT);
    for rail in [
        Wall::arc(DOME, radius, PI, PI),
        Wall::segment([LEFT, DOME.y], [LEFT, bottom]),
        Wall::segment([RIGHT, DOME.y], [RIGHT, bottom]),
        Wall::segment([LANE, DOME.y + 0.6], [LANE, bottom]),
        Wall::segment([LANE, DOME.y + 0.6], [RIGHT, DOME.y - 0.2]).with_one_way([0.0, -1.0]),
        // Turns a ball that has gone round the dome back into the field.
        Wall::segment([LEFT, 7.4], [LEFT + 1.0, 8.9]),
        Wall::segment([LEFT + 1.0, 8.9], [LEFT, 9.6]),
    ] {
        world.add_wall(rail.with_thickness(RAIL).with_restitution(0.5))?;
    }
    Ok(())
}

impl Pinball {
    /// The guide rail, slingshot and flipper on the left (−1) or the right (1).
    fn add_side(&mut self, world: &mut World, side: f32) -> Result<(), Error> {
        let at = |out: f32, y: f32| Vec2::new(MIDDLE + side * out, y);
        let guide = Wall::segment(at(MIDDLE - LEFT, 12.6), at(2.35, 14.32));
        world.add_wall(guide.with_thickness(RAIL).with_restitution(0.2))?;
        let sling = Wall::segment(at(3.7, 10.6), at(2.7, 12.7)).with_thickness(0.3);
        let sling = world.add_wall(sling.with_restitution(0.5).with_kick(7.0))?;
        world.set_tag(sling, 10)?;

        let (pivot, swing) = (at(2.25, 14.5), side * FLIPPER_SWING);
        let flipper = Wall::segment(pivot, at(0.65, 15.35))
            .with_thickness(0.36)
            .with_restitution(0.2)
            .with_pivot(pivot)
            .with_angle_limits(swing.min(0.0), swing.max(0.0));
        self.flippers.push((world.add_wall(flipper)?, side));
        Ok(())
    }

    /// Puts a ball in play, unless one is. After the last ball, that starts a new game.
    pub fn launch(&mut self, world: &mut World) -> Result<(), Error> {
        if world.body_count() == 0 && self.wait == 0 {
            if self.launched == BALLS {
                (self.launched, self.score) = (0, 0);
            }
            self.launched += 1;
            let ball = Body::new([(LANE + RIGHT) / 2.0, SIZE.y - 1.0], 0.3).with_friction(0.05);
            let speed = 21.0 + self.launched as f32;
            world.add(ball.with_mass(1.0).with_velocity([0.0, -speed]))?;
        }
        Ok(())
    }

    pub fn flip(&self, world: &mut World, raised: [bool; 2]) -> Result<(), Error> {
        self.flippers.iter().zip(raised).try_for_each(|(&(flipper, side), raised)| {
            let spin = side * if raised { FLIPPER_SPIN } else { -FLIPPER_SPIN };
            world.update_wall(flipper, |wall| wall.spin = spin)
        })
    }
}

impl Scene for Pinball {
    fn name(&self) -> &'static str {
        "Pinball"
    }

    fn hint(&self) -> &'static str {
        "Flip with ← and →, or press the left and right of the table. Either one launches."
    }

    fn size(&self) -> Vec2 {
        SIZE
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        *self = Self { best: self.best, ..Self::default() };
        let mut world = World::new();
        world.set_gravity([0.0, 13.0])?;
        world.set_drag(0.08)?;
        add_rails(&mut world)?;
        self.add_side(&mut world, -1.0)?;
        self.add_side(&mut world, 1.0)?;
        for (x, y, radius, points) in [
            (-1.5, 3.9, 0.75, 100),
            (1.9, 3.6, 0.75, 100),
            (0.3, 6.2, 0.75, 100),
            (-2.4, 6.8, 0.55, 250),
            (3.0, 7.4, 0.55, 250),
        ] {
            let bumper = Wall::ring([MIDDLE + x, y], radius).with_restitution(0.6).with_kick(7.0);
            let bumper = world.add_wall(bumper)?;
            world.set_tag(bumper, points)?;
        }
        world.add_sensor(Region::line([0.0, SIZE.y], SIZE))?;
        self.glow = vec![0.0; world.walls().count()];
        Ok(world)
    }

    fn input(
        &mut self,
        world: &mut World,
        pointer: &Pointer,
        stage: Rect,
        _: View,
    ) -> Result<(), Error> {
        let keys = [KeyCode::Left, KeyCode::Right];
        if pointer.pressed_in(stage) || keys.into_iter().any(is_key_pressed) {
            self.launch(world)?;
        }
        let mut raised = keys.map(is_key_down);
        for finger in pointer.presses().filter(|at| stage.contains(at.to_array().into())) {
            raised[usize::from(finger.x > centre(stage).x)] = true;
        }
        self.flip(world, raised)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        self.glow.iter_mut().for_each(|glow| *glow *= AFTERGLOW);
        while let Some(event) = world.pop_event() {
            match event {
                Event::Hit(hit) => {
                    self.score += hit.b.tag as usize;
                    hit.b.wall().into_iter().for_each(|wall| self.glow[wall.index()] = 1.0);
                }
                Event::Entered(drain) => _ = drain.a.body().and_then(|ball| world.remove(ball)),
                _ => {}
            }
        }
        self.best = self.best.max(self.score);
        let is_last_ball = self.launched == BALLS && world.body_count() > 0;
        self.wait = if is_last_ball { LAST_LOOK } else { self.wait.saturating_sub(1) };
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let view = stage.view;
        stage.canvas.disc(view.at(DOME), (DOME.x - LEFT) * view.scale, SURFACE);
        stage.canvas.rect(view.rect([LEFT, DOME.y], [RIGHT, SIZE.y - 0.2]), 0.0, SURFACE);
        for (wall, &glow) in world.walls().zip(&self.glow) {
            let lit = |colour| mix(colour, INK, glow);
            match (wall.tag(), wall.pieces().next()) {
                (0, _) if self.flippers.iter().any(|it| it.0 == wall.id()) => {
                    stage.wall(wall, MINT)
                }
                (0, _) => stage.wall(wall, RULE),
                (points, Some(Piece::Arc { centre, radius, .. })) => {
                    let (at, radius) = (view.at(centre), radius * view.scale);
                    let colour = if points > 100 { GOLD } else { CORAL };
                    stage.canvas.disc(at, radius * (1.0 + 0.5 * glow), colour.with_alpha(0.25));
                    stage.canvas.ring(at, radius, 0.12 * view.scale, lit(colour));
                    stage.text(&points.to_string(), centre, 0.3, CENTRE, lit(colour));
                }
                _ => stage.wall(wall, lit(LILAC)),
            }
        }
        stage.text(&grouped(self.score), [MIDDLE, 9.6], 0.9, CENTRE, DIM);
        if world.body_count() == 0 {
            let words = match (self.launched, self.wait) {
                (BALLS, 0) => "Flip for a new game",
                (BALLS, _) => "Game over",
                _ => "Flip to launch",
            };
            stage.text(words, [MIDDLE, 10.8], 0.4, CENTRE, SKY);
        }
        stage.canvas.end_layer();
        world.bodies().for_each(|ball| stage.ball(ball, Style::Spotted, INK));
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        ui.reading("Ball", column, format!("{} of {BALLS}", self.launched));
        ui.reading("Best", column, grouped(self.best));
        ui.note(column, "However fast the ball or the flipper, they meet at the exact time.");
        Ok(Then::CarryOn)
    }

    fn tool(&self) -> Tool {
        Tool::Nothing
    }

    fn score(&self) -> usize {
        self.score
    }
}
