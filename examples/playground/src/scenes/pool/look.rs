//! Drawing the table and its balls.

use carom::Vec2;
use carom::billiards::Table;
use macroquad::prelude::{Color, Quat, Rect, Vec3};

use super::game::{CLOTH, CUE_BALL, RADIUS};
use crate::canvas::{CENTRE, Style};
use crate::stage::Stage;
use crate::theme::{BACKGROUND, CORAL, DIM, GOLD, INK, LILAC, MINT, RAISED, SKY};

const RAIL: f32 = 0.13;
const CUSHION: f32 = 0.04;
/// The width of the strip along the table where potted balls lie.
const TRAY: f32 = 0.085;
const FELT: Color = Color::from_hex(0x1f5c54);
const CUSHION_FELT: Color = Color::from_hex(0x2f8073);
/// By number, modulo 8.
const COLOURS: [Color; 8] = [
    Color::from_hex(0x2b303b),
    GOLD,
    SKY,
    Color::from_hex(0xe2606b),
    LILAC,
    CORAL,
    MINT,
    Color::from_hex(0xc08c6e),
];
/// Where on a ball its markings are. It is along no axis, so that a roll in any direction shows.
const POLE: Vec3 = Vec3::new(0.48, 0.6, 0.64);

/// How the table lies in the scene. Its own y points up, and the scene's down.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Turned a quarter, with the rack at the top.
    pub upright: bool,
}

impl Look {
    pub fn size(self) -> Vec2 {
        let Vec2 { x, y } = CLOTH + Vec2::new(2.0 * RAIL, 2.0 * RAIL + TRAY);
        if self.upright { Vec2::new(y, x) } else { Vec2::new(x, y) }
    }

    /// A direction on the table as one in the scene, and the other way round.
    pub fn turn(self, way: Vec2) -> Vec2 {
        if self.upright { Vec2::new(-way.y, -way.x) } else { Vec2::new(way.x, -way.y) }
    }

    pub fn place(self, on_table: Vec2) -> Vec2 {
        let top_left = if self.upright { CLOTH } else { Vec2::new(0.0, CLOTH.y) };
        Vec2::splat(RAIL) + self.turn(on_table - top_left)
    }

    /// The cloth, and a margin round it.
    fn area(self, stage: &Stage<'_>, margin: f32) -> Rect {
        let (a, b) = (self.place(Vec2::splat(-margin)), self.place(CLOTH + Vec2::splat(margin)));
        stage.view.rect(a.min(b), a.max(b))
    }

    pub fn draw_table(self, table: &Table, stage: &mut Stage<'_>) {
        let (view, scale) = (stage.view, stage.view.scale);
        let at = |point: Vec2| view.at(self.place(point));
        stage.canvas.rect(self.area(stage, RAIL), 0.09 * scale, RAISED);
        stage.canvas.rect(self.area(stage, CUSHION), 0.0, CUSHION_FELT);
        stage.canvas.rect(self.area(stage, 0.0), 0.0, FELT);
        let head_string = [0.0, CLOTH.y].map(|y| at(Vec2::new(0.25 * CLOTH.x, y)));
        stage.canvas.path(head_string, 1.0, CUSHION_FELT);
        for eighth in [1.0, 2.0, 3.0, 5.0, 6.0, 7.0] {
            for y in [-0.078, CLOTH.y + 0.078] {
                stage.canvas.disc(at(Vec2::new(CLOTH.x * eighth / 8.0, y)), 0.005 * scale, DIM);
            }
        }
        for pocket in table.pockets() {
            // The mouth, which leads from the cloth to the pocket.
            let mouth = pocket.centre.max(Vec2::ZERO).min(CLOTH);
            stage.canvas.line(at(mouth), at(pocket.centre), 0.11 * scale, FELT);
        }
        for cushion in table.cushions() {
            let width = (2.0 * cushion.radius * scale).max(1.5);
            stage.canvas.line(at(cushion.start), at(cushion.end), width, CUSHION_FELT);
        }
        for pocket in table.pockets() {
            stage.canvas.disc(at(pocket.centre), pocket.radius * scale, BACKGROUND);
        }
    }

    pub fn draw_balls(self, table: &Table, potted: &[usize], stage: &mut Stage<'_>) {
        for (number, ball) in table.balls() {
            let turned = table.orientation(number).map_or(Quat::IDENTITY, Quat::from_array);
            self.draw_ball(stage, number, ball.position, turned * POLE);
        }
        for (place, &number) in (0_u8..).zip(potted) {
            let at = Vec2::new(2.3 * RADIUS * f32::from(place), -RAIL - 0.55 * TRAY);
            self.draw_ball(stage, number, at, Vec3::Y);
        }
    }

    /// The markings roll with the ball. The number stays on top, where it can be read.
    fn draw_ball(self, stage: &mut Stage<'_>, number: usize, position: Vec2, pole: Vec3) {
        let (at, radius) = (stage.view.at(self.place(position)), RADIUS * stage.view.scale);
        let pole = if pole.z < 0.0 { -pole } else { pole };
        let angle = self.turn(Vec2::new(pole.x, pole.y)).to_angle();
        let style = if number > 8 { Style::Striped(pole.z) } else { Style::Dotted(pole.z) };
        let colour = if number == CUE_BALL { INK } else { COLOURS[number % 8] };
        stage.canvas.ball(at, radius, angle, style, colour);
        if number != CUE_BALL {
            let ink = if number == 8 { INK } else { BACKGROUND };
            stage.canvas.text(&number.to_string(), at, radius * 1.2, CENTRE, ink);
        }
    }
}
