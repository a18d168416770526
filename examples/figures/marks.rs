//! Labels, arrows and timing for the guide's figures.

use carom::{Body, Vec2};

use crate::film::{Film, Point, pair, rounded};

pub const DIM: &str = "#8f9bb0";
pub const RULE: &str = "#465268";
pub const ON_BALL: &str = "#171d28";

/// A number as it is written by hand, with at most two decimals.
pub fn number(value: f64) -> String {
    rounded(value, 100.0).to_string().replace('-', "−")
}

pub fn vector(value: Point) -> String {
    format!("({}, {})", number(value.x), number(value.y))
}

/// Text that starts at a pixel.
pub fn text(at: impl Into<Point>, colour: &str, words: &str) -> String {
    let Vec2 { x, y } = at.into();
    format!(r#"<text x="{x:.0}" y="{y:.0}" fill="{colour}">{words}</text>"#)
}

pub fn centred(at: impl Into<Point>, colour: &str, words: &str) -> String {
    text(at, colour, words).replacen("<text", r#"<text text-anchor="middle""#, 1)
}

/// An arrow from a pixel, `way` pixels long with y up. A very short one is left out.
pub fn arrow(from: impl Into<Point>, way: Point, colour: &str) -> String {
    if way.length() < 1.0 {
        return String::new();
    }
    let (from, way) = (from.into(), Vec2::new(way.x, -way.y));
    let barb = |side| pair(from + way + way.normalize_or_zero().rotate([-8.0, side]));
    let (from, tip, left, right) = (pair(from), pair(from + way), barb(5.0), barb(-5.0));
    format!(
        r#"<path d="M{from}L{tip}M{left}L{tip}L{right}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#
    )
}

/// A shape that shows only between two times, in seconds.
pub fn during(film: &Film, from: f64, to: f64, shape: &str) -> String {
    let (start, end) = (rounded(from / film.seconds, 1e4), rounded(to / film.seconds, 1e4));
    // A viewer that doesn't animate shows the last frame.
    let last = u8::from(end >= 1.0);
    format!(
        r#"<g opacity="{last}">{shape}<animate attributeName="opacity" calcMode="discrete" values="0;1;{last}" keyTimes="0;{start};{end}" {}/></g>"#,
        film.looping()
    )
}

/// Shows what `draw` makes of each frame, writing each run of equal drawings once.
pub fn changing<F>(film: &Film, frames: &[F], draw: impl Fn(&F) -> String) -> String {
    let drawings: Vec<String> = frames.iter().map(draw).collect();
    let time = |frame: usize| film.seconds * frame as f64 / frames.len() as f64;
    let mut end = 0;
    let runs = drawings.chunk_by(|a, b| a == b).map(|run| {
        end += run.len();
        during(film, time(end - run.len()), time(end), &run[0])
    });
    runs.collect()
}

/// One ball's part in a recording.
pub fn track(frames: &[Vec<Body<f64>>], ball: usize) -> Vec<Body<f64>> {
    frames.iter().map(|frame| frame[ball]).collect()
}
