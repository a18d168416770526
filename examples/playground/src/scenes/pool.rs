//! A pool table, in metres: clear it in as few shots as you can.

use carom::{Body, BodyId, Error, Event, Region, Vec2, Wall, World};
use macroquad::prelude::{Color, Rect};

use super::{Scene, Then};
use crate::canvas::{CENTRE, Style};
use crate::hand::Tool;
use crate::stage::Stage;
use crate::theme::{BACKGROUND, CORAL, DIM, GOLD, INK, LILAC, MINT, RAISED, SKY};
use crate::ui::Ui;

const CLOTH: Vec2 = Vec2::new(2.24, 1.12);
const RAIL: f32 = 0.13;
const CUSHION: f32 = 0.04;
const RADIUS: f32 = 0.032;
const POCKET: f32 = 0.066;
/// The numbers of the rack, row by row from its point.
const RACK: [u8; 15] = [1, 9, 2, 10, 8, 3, 11, 4, 12, 5, 6, 13, 7, 14, 15];
const FELT: Color = Color::from_hex(0x1f5c54);
const CUSHION_FELT: Color = Color::from_hex(0x2a7368);
/// By number, modulo 8.
const COLOURS: [Color; 8] = [
    BACKGROUND,
    GOLD,
    SKY,
    Color::from_hex(0xe2606b),
    LILAC,
    CORAL,
    MINT,
    Color::from_hex(0xb07a5c),
];

#[derive(Default)]
pub struct Pool {
    /// None from a scratch until the table is still.
    cue: Option<BodyId>,
    potted: Vec<u8>,
    pub shots: usize,
    scratches: usize,
    in_play: bool,
}

/// The point at these fractions of the cloth's length and width.
fn on_cloth(along: f32, across: f32) -> Vec2 {
    Vec2::new(RAIL + CLOTH.x * along, RAIL + CLOTH.y * across)
}

/// In order round the table.
fn pockets() -> [Vec2; 6] {
    let (corner, side) = (0.012, 0.045);
    [
        on_cloth(0.0, 0.0) + Vec2::new(-corner, -corner),
        on_cloth(0.5, 0.0) - Vec2::Y * side,
        on_cloth(1.0, 0.0) + Vec2::new(corner, -corner),
        on_cloth(1.0, 1.0) + Vec2::new(corner, corner),
        on_cloth(0.5, 1.0) + Vec2::Y * side,
        on_cloth(0.0, 1.0) + Vec2::new(-corner, corner),
    ]
}

/// Between neighbouring pockets, with round ends for jaws.
fn cushions() -> impl Iterator<Item = Wall> {
    let ends = [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (1.0, 1.0), (0.5, 1.0), (0.0, 1.0), (0.0, 0.0)];
    (0..6).map(move |i| {
        let [from, to] = [ends[i], ends[i + 1]].map(|(along, across)| on_cloth(along, across));
        let way = (to - from).normalize_or_zero();
        let (jaw, behind) = (way * 0.082, way.perp() * (-CUSHION / 2.0));
        Wall::segment(from + jaw + behind, to - jaw + behind).with_thickness(CUSHION)
    })
}

fn ball(position: Vec2) -> Body {
    Body::new(position, RADIUS).with_mass(0.17).with_restitution(0.96).with_friction(0.04)
}

fn draw_numbered(stage: &mut Stage<'_>, at: Vec2, angle: f32, number: u8) {
    let (radius, colour) = (RADIUS * stage.view.scale, COLOURS[usize::from(number % 8)]);
    let style = if number > 8 { Style::Striped } else { Style::Filled };
    stage.canvas.ball(at, radius, angle, style, colour);
    if radius > 8.0 {
        let ink = if number == 8 { INK } else { BACKGROUND };
        stage.canvas.text(&number.to_string(), at, radius * 0.95, CENTRE, ink);
    }
}

impl Scene for Pool {
    fn name(&self) -> &'static str {
        "Pool"
    }

    fn hint(&self) -> &'static str {
        if self.potted.len() == RACK.len() {
            "The table is clear. Reset to rack again."
        } else {
            "Press anywhere, pull back and let go. Clear the table in as few shots as you can."
        }
    }

    fn size(&self) -> Vec2 {
        CLOTH + Vec2::new(2.0 * RAIL, 2.0 * RAIL + 0.12)
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        let mut world = World::new();
        world.set_table_friction(0.25)?;
        world.set_drag(0.35)?;
        for cushion in cushions() {
            world.add_wall(cushion.with_restitution(0.8).with_friction(0.15))?;
        }
        // The backs of the pockets.
        let back = Vec2::splat(RAIL - POCKET - 0.01);
        world.add_wall(Wall::rect(back, CLOTH + Vec2::splat(2.0 * RAIL) - back))?;
        for pocket in pockets() {
            // A sensor feels a ball's edge, but a ball drops when its centre is over the hole.
            world.add_sensor(Region::circle(pocket, POCKET - RADIUS))?;
        }
        *self = Self { cue: Some(world.add(ball(on_cloth(0.25, 0.5)))?), ..Self::default() };
        // The balls touch: a loose rack breaks badly, as on a real table.
        let places = (0..5_i8).flat_map(|row| (0..=row).map(move |i| (row, 2 * i - row)));
        for ((row, across), number) in places.zip(RACK) {
            let offset = Vec2::new(f32::from(row) * 3_f32.sqrt(), f32::from(across));
            let id = world.add(ball(on_cloth(0.72, 0.5) + offset * RADIUS))?;
            world.set_tag(id, number.into())?;
        }
        Ok(world)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        while let Some(event) = world.pop_event() {
            if let Event::Entered(drop) = event
                && drop.a.body().and_then(|id| world.remove(id)).is_some()
            {
                match drop.a.tag {
                    0 => (self.cue, self.scratches) = (None, self.scratches + 1),
                    number => self.potted.push(number as u8),
                }
            }
        }
        let aiming = self.cue.and_then(|id| world.body(id)).is_some_and(|cue| cue.is_held());
        let in_play = !aiming && !world.is_at_rest();
        self.shots += usize::from(in_play && !self.in_play);
        self.in_play = in_play;
        if self.cue.is_none() && !in_play {
            let spots = (0..20_u8).map(|i| on_cloth(0.25 + 0.03 * f32::from(i), 0.5));
            let is_free = |&spot: &Vec2| world.bodies_in(Region::circle(spot, RADIUS)).count() == 0;
            let spot = spots.into_iter().find(is_free).unwrap_or(on_cloth(0.25, 0.25));
            self.cue = Some(world.add(ball(spot))?);
        }
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let (view, table) = (stage.view, CLOTH + Vec2::splat(2.0 * RAIL));
        let felt = Vec2::splat(RAIL - CUSHION);
        stage.canvas.rect(view.rect(Vec2::ZERO, table), 0.1 * view.scale, RAISED);
        stage.canvas.rect(view.rect(felt, table - felt), 0.0, FELT);
        let (near, far) = (view.at(on_cloth(0.25, 0.0)), view.at(on_cloth(0.25, 1.0)));
        stage.canvas.line(near, far, 1.0, CUSHION_FELT);
        for eighth in [1.0, 2.0, 3.0, 5.0, 6.0, 7.0] {
            for across in [-0.076, 1.076] {
                stage.canvas.disc(view.at(on_cloth(eighth / 8.0, across)), 0.006 * view.scale, DIM);
            }
        }
        for pocket in pockets() {
            stage.canvas.disc(view.at(pocket), POCKET * view.scale, BACKGROUND);
        }
        for cushion in world.walls().filter(|wall| wall.thickness() > 0.0) {
            stage.wall(cushion, CUSHION_FELT);
        }
        for ball in world.bodies() {
            match ball.tag() {
                0 => stage.ball(ball, Style::Spotted, INK),
                number => draw_numbered(stage, stage.place(ball), ball.angle, number as u8),
            }
        }
        for (place, &number) in (0_u8..).zip(&self.potted) {
            let at = [RAIL + 0.08 * f32::from(place), table.y + 0.07];
            draw_numbered(stage, view.at(at), 0.0, number);
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        ui.reading("Shots", column, self.shots);
        ui.reading("Potted", column, format!("{} of {}", self.potted.len(), RACK.len()));
        ui.reading("Scratches", column, self.scratches);
        ui.note(column, "The aim line is the world's own forecast of the first impact.");
        Ok(Then::CarryOn)
    }

    fn tool(&self, _: &World) -> Tool {
        self.cue.filter(|_| !self.in_play).map_or(Tool::Nothing, Tool::Cue)
    }

    fn score(&self) -> usize {
        self.potted.len()
    }
}
