//! Drawing a world: the camera, and the usual look of walls.

use carom::{Body, Piece, Vec2, WallRef};
use macroquad::prelude::{Color, Rect};

use crate::canvas::{Canvas, Style, centre};
use crate::theme::SHADOW;

/// The distance between the dots of a trail, in the layout.
const DOT_SPACING: f32 = 9.0;

/// Maps the world to the layout. In both, y points down.
#[derive(Clone, Copy)]
pub struct View {
    /// Where the world's origin is drawn.
    origin: Vec2,
    pub scale: f32,
}

impl View {
    /// Draws the world's point `focus` at `at`.
    pub fn new(focus: Vec2, at: Vec2, scale: f32) -> Self {
        Self { origin: at - focus * scale, scale }
    }

    /// Shows the world from its origin to `size`, as large as fits in `area`.
    pub fn fit(size: Vec2, area: Rect) -> Self {
        Self::new(size / 2.0, centre(area), (area.w / size.x).min(area.h / size.y))
    }

    pub fn lerp(self, to: Self, fraction: f32) -> Self {
        let scale = self.scale + (to.scale - self.scale) * fraction;
        Self { origin: self.origin.lerp(to.origin, fraction), scale }
    }

    pub fn at(self, point: impl Into<Vec2>) -> Vec2 {
        self.origin + point.into() * self.scale
    }

    pub fn to_world(self, at: Vec2) -> Vec2 {
        (at - self.origin) / self.scale
    }

    pub fn rect(self, min: impl Into<Vec2>, max: impl Into<Vec2>) -> Rect {
        let (min, max) = (self.at(min), self.at(max));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }
}

/// What a scene draws with.
pub struct Stage<'a> {
    pub canvas: &'a mut Canvas,
    pub view: View,
    /// How far into the last step to draw things.
    pub alpha: f32,
}

impl Stage<'_> {
    pub fn place(&self, ball: carom::BodyRef<'_>) -> Vec2 {
        self.view.at(ball.interpolated(self.alpha).position)
    }

    pub fn ball(&mut self, ball: carom::BodyRef<'_>, style: Style, colour: Color) {
        let Body { position, angle, .. } = ball.interpolated(self.alpha);
        let radius = ball.radius() * self.view.scale;
        self.canvas.ball(self.view.at(position), radius, angle, style, colour);
    }

    pub fn wall(&mut self, wall: WallRef<'_>, colour: Color) {
        let (view, width) = (self.view, (wall.thickness() * self.view.scale).max(1.5));
        for piece in wall.interpolated_pieces(self.alpha) {
            match piece {
                Piece::Segment { start, end } => {
                    self.canvas.line(view.at(start), view.at(end), width, colour);
                }
                Piece::Arc { centre, radius, start, sweep } => {
                    let point = |i: u8| Vec2::from_angle(start + sweep * f32::from(i) / 64.0);
                    let points = (0..=64).map(|i| view.at(centre + point(i) * radius));
                    self.canvas.path(points, width, colour);
                }
            }
        }
    }

    /// Evenly spaced dots along a path.
    pub fn trail(&mut self, path: &[Vec2], colour: Color) {
        let mut to_next_dot = DOT_SPACING;
        for leg in path.windows(2) {
            let (from, to) = (self.view.at(leg[0]), self.view.at(leg[1]));
            while to_next_dot < from.distance(to) {
                let at = from.lerp(to, to_next_dot / from.distance(to));
                self.canvas.disc(at, 2.8, SHADOW);
                self.canvas.disc(at, 1.4, colour);
                to_next_dot += DOT_SPACING;
            }
            to_next_dot -= from.distance(to);
        }
    }

    /// Text that is `size` high in the world, and so grows with the scene.
    pub fn text(&mut self, words: &str, at: impl Into<Vec2>, size: f32, align: f32, colour: Color) {
        self.canvas.text(
            words,
            self.view.at(at),
            (size * self.view.scale).max(10.0),
            align,
            colour,
        );
    }
}
