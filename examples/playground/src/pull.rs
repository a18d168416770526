//! Pulling back for a shot, as with a sling. Lengths are in the layout.

use carom::Vec2;

use crate::canvas::Canvas;
use crate::pointer::Pointer;
use crate::theme::{GOLD, SHADOW};

/// A shorter pull than this is no shot: that is how to call one off.
const LEAST: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Pull {
    from: Vec2,
    to: Vec2,
}

impl Pull {
    pub fn new(pointer: &Pointer) -> Self {
        Self { from: pointer.at, to: pointer.at }
    }

    pub fn follow(&mut self, pointer: &Pointer) {
        self.to = if pointer.cancelled { self.from } else { pointer.at };
    }

    /// The way that the shot goes, as long as the pull.
    pub fn shot(&self) -> Option<Vec2> {
        Some(self.from - self.to).filter(|way| way.length() >= LEAST)
    }

    /// Draws it behind a ball.
    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let Some(way) = self.shot() else { return };
        let rim = centre - way.normalize() * radius;
        canvas.line(rim, rim - way, 7.0, SHADOW);
        canvas.line(rim, rim - way, 3.0, GOLD);
        canvas.disc(rim - way, 5.0, GOLD);
    }
}
