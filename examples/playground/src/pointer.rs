//! The mouse or a finger, in the units of the layout.

use carom::Vec2;
use macroquad::prelude::{
    MouseButton, Rect, is_mouse_button_down, is_mouse_button_pressed, mouse_position,
    screen_dpi_scale, touches,
};

#[derive(Default)]
pub struct Pointer {
    pub at: Vec2,
    /// Whether it went down in this frame. After a quick tap it is already up again.
    pub pressed: bool,
    pub down: bool,
    /// Whether the press was of the right button.
    pub secondary: bool,
    /// Every finger that is down, or else the mouse if it is.
    pub fingers: Vec<Vec2>,
}

impl Pointer {
    pub fn read(zoom: f32) -> Self {
        let buttons = [MouseButton::Left, MouseButton::Right];
        let at = Vec2::from(mouse_position()) / zoom;
        let down = buttons.into_iter().any(is_mouse_button_down);
        let pressed = buttons.into_iter().any(is_mouse_button_pressed);
        let mut fingers: Vec<Vec2> = touches()
            .iter()
            .map(|touch| Vec2::from(touch.position.to_array()) / (zoom * screen_dpi_scale()))
            .collect();
        if fingers.is_empty() && (down || pressed) {
            fingers.push(at);
        }
        Self { at, pressed, down, secondary: is_mouse_button_pressed(MouseButton::Right), fingers }
    }

    pub fn is_over(&self, area: Rect) -> bool {
        area.contains(self.at.to_array().into())
    }

    pub fn pressed_in(&self, area: Rect) -> bool {
        self.pressed && self.is_over(area)
    }
}
