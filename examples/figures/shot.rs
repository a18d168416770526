//! Records a shot on a billiard table, and puts it in a film.

use carom::Body;
use carom::billiards::{Ball, Table};

use crate::film::{Film, pair, simplify};

/// Frames a second. With fewer, the corners of a path are cut.
const RATE: f64 = 240.0;

/// One ball in every frame of the next `seconds`, up to the last in which it is on the table.
pub fn track(mut table: Table<f64>, ball: usize, seconds: f64) -> Vec<Ball<f64>> {
    let sample = |frame: u32| {
        while table.next_event(f64::from(frame) / RATE).is_some() {}
        table.ball(ball)
    };
    (0..=(seconds * RATE) as u32).map_while(sample).collect()
}

/// Draws the line that a ball's centre follows.
pub fn trace(film: &mut Film, track: &[Ball<f64>], colour: &str, width: f64) {
    let (path, mut keys): (Vec<_>, _) =
        (track.iter().map(|ball| film.pixel(ball.position)).collect(), vec![0]);
    simplify(&path, 0, path.len() - 1, &mut keys);
    let points: Vec<_> = keys.into_iter().map(|key| pair(path[key])).collect();
    film.backdrop(&format!(
        r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#,
        points.join(" ")
    ));
}

/// Adds a ball that moves as it does in the next `seconds`. If it is pocketed, it ends in the pocket.
pub fn animate(film: &mut Film, table: &Table<f64>, ball: usize, seconds: f64, colour: &str) {
    let mut places: Vec<_> =
        track(table.clone(), ball, seconds).iter().map(|ball| ball.position).collect();
    let last = places[places.len() - 1];
    let pockets = table.pockets().map(|pocket| pocket.centre);
    let nearest = pockets.min_by(|a, b| a.distance(last).total_cmp(&b.distance(last)));
    places.resize((seconds * RATE) as usize + 1, nearest.unwrap_or(last));
    let radius = table.physics().radius;
    let states: Vec<_> = places.into_iter().map(|place| Body::new(place, radius)).collect();
    film.ball(&states, colour, "");
}
