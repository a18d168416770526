//! The mouse or the first finger, in the units of the layout.

use carom::Vec2;
use macroquad::miniquad::{EventHandler, MouseButton, TouchPhase};
use macroquad::prelude::Rect;

/// What holds the pointer down. Until that lets go, nothing else moves it.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
pub struct Pointer {
    pub at: Vec2,
    /// Whether it went down in this frame. After a quick tap it is already up again.
    pub pressed: bool,
    /// Whether the system took the touch away in this frame, which calls off what it had begun.
    pub cancelled: bool,
    /// Whether the press was of the right button.
    pub secondary: bool,
    holder: Option<Holder>,
    fingers: Vec<(u64, Vec2)>,
    /// The screen's pixels to a unit of the layout.
    pixels: f32,
}

impl Pointer {
    /// Forgets what lasts only a frame. That frame's events come next.
    pub fn begin(&mut self, pixels: f32) {
        (self.pressed, self.cancelled, self.pixels) = (false, false, pixels);
    }

    pub fn is_down(&self) -> bool {
        self.holder.is_some()
    }

    /// Every finger that is down, and the pointer itself if it is or has just been.
    pub fn presses(&self) -> impl Iterator<Item = Vec2> {
        let own = (self.is_down() || self.pressed).then_some(self.at);
        self.fingers.iter().map(|&(_, at)| at).chain(own)
    }

    pub fn is_over(&self, area: Rect) -> bool {
        area.contains(self.at.to_array().into())
    }

    pub fn pressed_in(&self, area: Rect) -> bool {
        self.pressed && self.is_over(area)
    }

    fn move_by(&mut self, mover: Holder, x: f32, y: f32) {
        if self.holder.unwrap_or(Holder::Mouse) == mover {
            self.at = Vec2::new(x, y) / self.pixels;
        }
    }

    fn press(&mut self, holder: Holder, secondary: bool) {
        if self.holder.is_none() {
            (self.holder, self.pressed, self.secondary) = (Some(holder), true, secondary);
        }
    }

    fn cancel(&mut self) {
        (self.holder, self.pressed, self.cancelled) = (None, false, true);
    }
}

impl EventHandler for Pointer {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.move_by(Holder::Mouse, x, y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if matches!(button, MouseButton::Left | MouseButton::Right) {
            self.press(Holder::Mouse, button == MouseButton::Right);
            self.move_by(Holder::Mouse, x, y);
        }
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.move_by(Holder::Mouse, x, y);
        self.holder.take_if(|holder| *holder == Holder::Mouse);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let finger = Holder::Finger(id);
        if phase == TouchPhase::Started {
            self.press(finger, false);
        }
        self.move_by(finger, x, y);
        self.fingers.retain(|&(other, _)| other != id);
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                self.fingers.push((id, Vec2::new(x, y) / self.pixels))
            }
            _ if self.holder != Some(finger) => {}
            TouchPhase::Ended => self.holder = None,
            TouchPhase::Cancelled => self.cancel(),
        }
    }

    fn window_minimized_event(&mut self) {
        self.fingers.clear();
        self.cancel();
    }
}
