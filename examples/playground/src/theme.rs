//! The colours.

use macroquad::color::Color;

pub const BACKGROUND: Color = Color::from_hex(0x10141c);
pub const SURFACE: Color = Color::from_hex(0x1a212d);
pub const RAISED: Color = Color::from_hex(0x283142);
pub const RULE: Color = Color::from_hex(0x465268);
pub const DIM: Color = Color::from_hex(0x97a3b8);
pub const INK: Color = Color::from_hex(0xe8ecf2);

/// Sets an aim off from bright balls behind it.
pub const SHADOW: Color = Color { a: 0.6, ..BACKGROUND };

pub const CORAL: Color = Color::from_hex(0xf28f79);
pub const GOLD: Color = Color::from_hex(0xf2c879);
pub const MINT: Color = Color::from_hex(0x7fd1b9);
pub const SKY: Color = Color::from_hex(0x6cb8e6);
pub const LILAC: Color = Color::from_hex(0xb5a1ec);
pub const PALETTE: [Color; 5] = [LILAC, SKY, MINT, GOLD, CORAL];

pub fn mix(from: Color, to: Color, fraction: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), fraction))
}

/// The palette as a gradient, cool at 0 and warm at 1.
pub fn ramp(fraction: f32) -> Color {
    let place = fraction.clamp(0.0, 0.999) * (PALETTE.len() - 1) as f32;
    mix(PALETTE[place as usize], PALETTE[place as usize + 1], place.fract())
}
