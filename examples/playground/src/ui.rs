//! Buttons, switches and sliders, drawn and read in one call.

use carom::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::prelude::{
    KeyCode, Rect, is_key_pressed, screen_dpi_scale, simulate_mouse_with_touch,
};

use crate::canvas::{CENTRE, Canvas, LEFT, RIGHT, centre};
use crate::layout::take_row;
use crate::pointer::Pointer;
use crate::theme::{BACKGROUND, CORAL, DIM, INK, MINT, RAISED, RULE, SURFACE};

pub const TEXT: f32 = 13.0;

pub struct Ui {
    pub canvas: Canvas,
    pub pointer: Pointer,
    /// The controls of this frame, by label.
    pub controls: Vec<(&'static str, Rect)>,
    sliding: Option<&'static str>,
    /// Names the pointer's queue of events.
    subscriber: usize,
}

impl Ui {
    pub fn new(canvas: Canvas) -> Self {
        // As a mouse, a second finger would take over the first one's aim.
        simulate_mouse_with_touch(false);
        let subscriber = register_input_subscriber();
        Self {
            canvas,
            pointer: Pointer::default(),
            controls: Vec::new(),
            sliding: None,
            subscriber,
        }
    }

    pub fn begin(&mut self, zoom: f32) {
        self.canvas.begin(zoom);
        self.pointer.begin(zoom * screen_dpi_scale());
        repeat_all_miniquad_input(&mut self.pointer, self.subscriber);
        self.controls.clear();
        self.sliding.take_if(|_| !self.pointer.is_down());
    }

    fn pressed(&mut self, label: &'static str, area: Rect, key: Option<KeyCode>) -> bool {
        self.controls.push((label, area));
        self.pointer.pressed_in(area) || key.is_some_and(is_key_pressed)
    }

    /// Whether it was pressed, or its key was.
    pub fn button(&mut self, label: &'static str, area: Rect, lit: bool, key: KeyCode) -> bool {
        let (fill, ink) = match (lit, self.pointer.is_over(area)) {
            (true, _) => (MINT, BACKGROUND),
            (false, true) => (RAISED, INK),
            (false, false) => (SURFACE, INK),
        };
        self.canvas.rect(area, 8.0, fill);
        self.canvas.text(label, centre(area), TEXT, CENTRE, ink);
        self.pressed(label, area, Some(key))
    }

    /// Takes a row from `column`, and gives whether the switch was flipped.
    pub fn switch(
        &mut self,
        label: &'static str,
        column: &mut Rect,
        on: &mut bool,
        key: Option<KeyCode>,
    ) -> bool {
        let row = take_row(column, 28.0, 0.0);
        let flipped = self.pressed(label, row, key);
        *on ^= flipped;
        let track = Rect::new(row.right() - 34.0, row.y + 5.0, 34.0, 18.0);
        let (fill, knob, side) = if *on { (MINT, BACKGROUND, 8.0) } else { (RAISED, DIM, -8.0) };
        self.canvas.text(label, [row.x, centre(row).y], TEXT, LEFT, INK);
        self.canvas.rect(track, 9.0, fill);
        self.canvas.disc(centre(track) + Vec2::X * side, 6.0, knob);
        flipped
    }

    /// Takes a row from `column` for a slider that stands at `fraction`. While it is dragged, gives
    /// the fraction under the pointer.
    pub fn slider(
        &mut self,
        label: &'static str,
        column: &mut Rect,
        reading: &str,
        fraction: f32,
    ) -> Option<f32> {
        let row = take_row(column, 42.0, 2.0);
        let (start, end) = (Vec2::new(row.x + 7.0, row.y + 31.0), row.right() - 7.0);
        let along = |fraction| start.lerp([end, start.y], fraction);
        self.canvas.text(label, [row.x, row.y + 12.0], TEXT, LEFT, INK);
        self.canvas.text(reading, [row.right(), row.y + 12.0], TEXT, RIGHT, DIM);
        self.canvas.line(start, along(1.0), 4.0, RULE);
        self.canvas.line(start, along(fraction), 4.0, MINT);
        self.canvas.disc(along(fraction), 7.0, INK);
        if self.pressed(label, row, None) {
            self.sliding = Some(label);
        }
        let under_pointer = ((self.pointer.at.x - start.x) / (end - start.x)).clamp(0.0, 1.0);
        (self.sliding == Some(label)).then_some(under_pointer)
    }

    /// A ball that fills `area`, with a mark on it, in radii from its centre. While that is dragged, gives the place
    /// under the pointer, no further out than `most`.
    pub fn spot(&mut self, label: &'static str, area: Rect, mark: Vec2, most: f32) -> Option<Vec2> {
        let (middle, radius) = (centre(area), area.w / 2.0);
        self.canvas.disc(middle, radius, INK);
        self.canvas.ring(middle, radius * most, 1.0, DIM);
        for axis in [Vec2::X, Vec2::Y].map(|axis| axis * radius * most) {
            self.canvas.line(middle - axis, middle + axis, 1.0, DIM);
        }
        self.canvas.disc(middle + mark * radius, 6.0, CORAL);
        if self.pressed(label, area, None) {
            self.sliding = Some(label);
        }
        // In twentieths, so that dead centre can be hit.
        let under_pointer =
            ((self.pointer.at - middle) / radius).to_array().map(|x| (x * 20.0).round() / 20.0);
        (self.sliding == Some(label)).then(|| Vec2::from(under_pointer).clamp_length_max(most))
    }

    /// A slider from 0 to 1 in hundredths. Gives whether the value changed.
    pub fn fraction(&mut self, label: &'static str, column: &mut Rect, value: &mut f32) -> bool {
        let dragged = self.slider(label, column, &format!("{value:.2}"), *value);
        dragged.is_some_and(|to| change(value, (to * 100.0).round() / 100.0))
    }

    /// Takes a row from `column` for a figure that can only be read.
    pub fn reading(&mut self, label: &str, column: &mut Rect, value: impl ToString) {
        let row = take_row(column, 28.0, 0.0);
        self.canvas.text(label, [row.x, centre(row).y], TEXT, LEFT, DIM);
        self.canvas.text(&value.to_string(), [row.right(), centre(row).y], TEXT, RIGHT, INK);
    }

    /// Takes as many rows from `column` as the words need.
    pub fn note(&mut self, column: &mut Rect, words: &str) {
        take_row(column, 0.0, 8.0);
        for line in self.canvas.wrap(words, TEXT, column.w) {
            let row = take_row(column, 19.0, 0.0);
            self.canvas.text(&line, [row.x, centre(row).y], TEXT, LEFT, DIM);
        }
    }
}

/// Sets a value, and gives whether that changed it.
pub fn change<T: PartialEq + Copy>(value: &mut T, to: T) -> bool {
    std::mem::replace(value, to) != to
}

/// A count with its thousands marked.
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
