//! Pool on `carom::billiards`. Its world stays empty: the table has the balls.

pub mod game;
mod look;

use std::f32::consts::FRAC_PI_2;

use carom::billiards::Stroke;
use carom::{Body, Error, Vec2, World};
use macroquad::prelude::Rect;

use self::game::{CUE_BALL, Game, Paths, RACK, RADIUS};
use self::look::Look;
use super::{Scene, Then};
use crate::hand::Tool;
use crate::layout::take_row;
use crate::pointer::Pointer;
use crate::pull::Pull;
use crate::simulation::DT;
use crate::stage::{Stage, View};
use crate::theme::{GOLD, INK};
use crate::ui::Ui;

/// The speed of the cue for each metre that it is pulled back, and the most that it has.
const POWER: (f32, f32) = (7.0, 6.0);
/// The furthest from the centre that the tip can strike, in radii.
const MISCUE: f32 = 0.5;
const STEEPEST: f32 = 0.85 * FRAC_PI_2;
const MASS: f32 = 0.17;
const TIP_PICKER: f32 = 80.0;

#[derive(Default)]
pub struct Pool {
    /// None until it is set up.
    game: Option<Game>,
    look: Look,
    tip: Vec2,
    elevation: f32,
    aim: Option<(Pull, Paths)>,
}

impl Scene for Pool {
    fn name(&self) -> &'static str {
        "Pool"
    }

    fn hint(&self) -> &'static str {
        if self.score() == RACK.len() {
            "The table is clear. Reset to rack again."
        } else {
            "Choose where the tip strikes. Then press anywhere, pull back and let go."
        }
    }

    fn size(&self) -> Vec2 {
        self.look.size()
    }

    fn fit(&mut self, stage: Vec2) {
        self.look.upright = stage.y > stage.x;
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        (self.game, self.aim) = (Some(Game::new()?), None);
        Ok(World::new())
    }

    fn input(
        &mut self,
        _: &mut World,
        pointer: &Pointer,
        stage: Rect,
        view: View,
    ) -> Result<(), Error> {
        let Some(game) = self.game.as_mut().filter(|game| game.is_ready()) else { return Ok(()) };
        let begun = pointer.pressed_in(stage).then(|| Pull::new(pointer));
        let Some(mut pull) = self.aim.take().map(|(pull, _)| pull).or(begun) else { return Ok(()) };
        pull.follow(pointer);
        let stroke = pull.shot().map(|way| self.look.turn(way) / view.scale).map(|way| {
            let speed = (way.length() * POWER.0).min(POWER.1);
            Stroke::new(speed, way.to_angle()).with_tip(self.tip).with_elevation(self.elevation)
        });
        match stroke {
            Some(stroke) if pointer.is_down() => self.aim = Some((pull, game.forecast(stroke)?)),
            None if pointer.is_down() => self.aim = Some((pull, Paths::default())),
            Some(stroke) => game.strike(stroke)?,
            None => {}
        }
        Ok(())
    }

    fn after_step(&mut self, _: &mut World) -> Result<(), Error> {
        self.game.as_mut().map_or(Ok(()), |game| game.advance(DT))
    }

    fn draw(&self, _: &World, stage: &mut Stage<'_>) {
        let Some(game) = &self.game else { return };
        let (look, view, table) = (self.look, stage.view, game.after(stage.alpha * DT));
        look.draw_table(&table, stage);
        look.draw_balls(&table, &game.potted, stage);
        let Some(((pull, paths), cue_ball)) = self.aim.as_ref().zip(table.ball(CUE_BALL)) else {
            return;
        };
        stage.canvas.end_layer();
        let in_scene =
            |path: &[Vec2]| path.iter().map(|&point| look.place(point)).collect::<Vec<_>>();
        let (at, radius) = (|point| view.at(look.place(point)), RADIUS * view.scale);
        pull.draw(stage.canvas, at(cue_ball.position), radius + 4.0);
        stage.trail(&in_scene(&paths.cue_ball), INK);
        paths
            .cue_ball
            .last()
            .into_iter()
            .for_each(|&end| stage.canvas.ring(at(end), radius, 1.5, INK));
        if let Some((hit, path)) = &paths.first_hit {
            stage.canvas.ring(at(*hit), radius, 1.5, GOLD);
            stage.trail(&in_scene(path), GOLD);
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        let Some(game) = &self.game else { return Ok(Then::CarryOn) };
        let row = take_row(column, TIP_PICKER, 8.0);
        let picked = ui.spot(
            "Tip",
            Rect { w: TIP_PICKER, ..row },
            Vec2::new(self.tip.x, -self.tip.y),
            MISCUE,
        );
        self.tip = picked.map_or(self.tip, |spot| Vec2::new(spot.x, -spot.y));
        let beside =
            &mut Rect { x: row.x + TIP_PICKER + 12.0, w: row.w - TIP_PICKER - 12.0, ..row };
        let degrees = format!("{:.0}°", self.elevation.to_degrees());
        let raised = ui.slider("Cue raised", beside, &degrees, self.elevation / STEEPEST);
        self.elevation = raised.map_or(self.elevation, |fraction| fraction * STEEPEST);
        ui.reading("Shots", beside, game.shots);
        if column.h > TIP_PICKER {
            ui.reading("Potted", column, format!("{} of {}", game.potted.len(), RACK.len()));
            ui.reading("Scratches", column, game.scratches);
            ui.note(
                column,
                "Strike high to follow, low to draw, and aside for english. A raised cue swerves.",
            );
        }
        Ok(Then::CarryOn)
    }

    fn tool(&self) -> Tool {
        Tool::Nothing
    }

    fn has_a_world(&self) -> bool {
        false
    }

    fn bodies<'a>(&'a self, _: &'a World) -> Box<dyn Iterator<Item = Body> + 'a> {
        Box::new(self.game.iter().flat_map(|game| game.table.balls()).map(|(_, ball)| {
            let body = Body::new(self.look.place(ball.position), RADIUS).with_mass(MASS);
            body.with_velocity(self.look.turn(ball.velocity))
        }))
    }

    fn aim_ends_at(&self) -> Option<Vec2> {
        self.aim.as_ref()?.1.cue_ball.last().map(|&end| self.look.place(end))
    }

    fn score(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.potted.len())
    }
}
