//! Search thousands of strokes for one that pots a ball and leaves the next one easy.
//!
//! Each stroke is played to rest on a clone of the table. The best is written as an animated SVG.

#[path = "figures/film.rs"]
#[expect(dead_code, reason = "this table has no walls to draw")]
mod film;
#[path = "figures/shot.rs"]
mod shot;

use std::time::Instant;

use carom::billiards::{Ball, Event, Stroke, Table};
use carom::{Error, Vec2};
use film::{Film, INK, PALETTE, pair};

const SIZE: [f64; 2] = [2.54, 1.27];
const CUE: usize = 0;
/// The balls after the first three are only in the way.
const PLACES: [[f64; 2]; 6] =
    [[1.55, 0.55], [2.15, 0.98], [0.45, 0.3], [1.1, 0.95], [1.75, 0.22], [0.6, 0.85]];
/// How far from the next ball a player likes the cue ball, in metres.
const COMFORTABLE: f64 = 0.35;

/// Where the cue ball has to be, as it hits, to send `ball` to `pocket`.
fn ghost(table: &Table<f64>, ball: Vec2<f64>, pocket: Vec2<f64>) -> Vec2<f64> {
    ball - (pocket - ball).normalize() * (2.0 * table.physics().radius)
}

/// The straightest pot of a ball: the way from the cue ball to its hit, and the cut in degrees.
fn best_line(table: &Table<f64>, ball: usize) -> Option<(Vec2<f64>, f64)> {
    let (cue, ball) = (table.ball(CUE)?.position, table.ball(ball)?.position);
    let lines = table.pockets().map(|pocket| {
        let (way, onward) = (ghost(table, ball, pocket.centre) - cue, pocket.centre - ball);
        (way, way.perp_dot(onward).atan2(way.dot(onward)).abs().to_degrees())
    });
    lines.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Strokes round an aim, since squirt and throw move the line by a degree or two.
fn strokes(aim: f64) -> impl Iterator<Item = Stroke<f64>> {
    let tips = (-3..=3).flat_map(|x| (-3..=3).map(move |y| Vec2::new(x, y)));
    let tips = tips.map(|tip| Vec2::new(f64::from(tip.x), f64::from(tip.y)) * 0.15);
    tips.filter(|tip| tip.length() < 0.5).flat_map(move |tip| {
        (2..14).flat_map(move |speed| {
            (-10..=10).map(move |turn| {
                Stroke::new(0.25 * f64::from(speed), aim + 0.003 * f64::from(turn)).with_tip(tip)
            })
        })
    })
}

/// The table at rest, if the stroke hits `ball` first and pots it and no other.
fn pot(table: &Table<f64>, stroke: Stroke<f64>, ball: usize) -> Result<Option<Table<f64>>, Error> {
    let mut table = table.clone();
    table.strike(CUE, stroke)?;
    if !matches!(table.next_event(f64::INFINITY), Some(Event::Hit { a: CUE, b, .. }) if b == ball) {
        return Ok(None);
    }
    while let Some(event) = table.next_event(f64::INFINITY) {
        if matches!(event, Event::Pocketed { ball: other, .. } if other != ball) {
            return Ok(None);
        }
    }
    Ok(table.ball(ball).is_none().then_some(table))
}

/// How hard the pot of `ball` is: a degree of cut counts as much as two centimetres.
fn difficulty(table: &Table<f64>, ball: usize) -> f64 {
    best_line(table, ball)
        .map_or(f64::MAX, |(way, cut)| cut + 50.0 * (way.length() - COMFORTABLE).abs())
}

fn animate(table: &Table<f64>, seconds: f64) -> String {
    let margin = Vec2::splat(0.15);
    let mut film = Film::new(-margin, Vec2::from(SIZE) + margin, 900.0, seconds);
    for cushion in table.cushions() {
        // A jaw is a line of no length, which its round ends make a disc.
        let (start, end) = (pair(film.pixel(cushion.start)), pair(film.pixel(cushion.end)));
        let (width, green) = (2.0 * cushion.radius * film.scale + 2.0, PALETTE[3]);
        film.backdrop(&format!(
            r#"<path d="M{start}L{end}" stroke="{green}" stroke-width="{width:.1}"/>"#
        ));
    }
    for pocket in table.pockets() {
        let (centre, radius) = (pair(film.pixel(pocket.centre)), pocket.radius * film.scale);
        film.backdrop(&format!(r#"<circle transform="translate({centre})" r="{radius:.1}"/>"#));
    }
    for (ball, _) in table.balls() {
        let colour = [INK, PALETTE[2], PALETTE[1]].get(ball).unwrap_or(&PALETTE[0]);
        shot::trace(&mut film, &shot::track(table.clone(), ball, seconds), colour, 1.0);
        shot::animate(&mut film, table, ball, seconds, colour);
    }
    film.finish("A pot with position on the next ball")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut table = Table::pool(SIZE)?;
    for (number, place) in PLACES.into_iter().enumerate() {
        table.place(number, Ball::at(place))?;
    }

    let (way, _) = best_line(&table, 1).ok_or("there is nothing to pot")?;
    let (start, mut tried, mut pots) = (Instant::now(), 0, Vec::new());
    for stroke in strokes(way.to_angle()) {
        tried += 1;
        pots.extend(pot(&table, stroke, 1)?.map(|rest| (difficulty(&rest, 2), stroke)));
    }
    println!("{} of {tried} strokes pot the ball, found in {:.0?}", pots.len(), start.elapsed());
    let (_, best) = pots.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("none pots it")?;
    let Stroke { speed, aim, tip, .. } = best;
    println!("the best: {speed} m/s at {:.2}°, tip ({:.2}, {:.2})", aim.to_degrees(), tip.x, tip.y);

    let rest = pot(&table, best, 1)?.ok_or("the same stroke played differently")?;
    let (way, cut) = best_line(&rest, 2).ok_or("the next ball has gone")?;
    println!("it leaves a cut of {cut:.1}° from {:.2} m", way.length());
    assert!(cut < 10.0 && way.length() < 2.0 * COMFORTABLE);
    assert!(pot(&rest, Stroke::new(1.0, way.to_angle()), 2)?.is_some(), "a plain stroke pots it");

    table.strike(CUE, best)?;
    let path = std::env::temp_dir().join("carom-position-play.svg");
    std::fs::write(&path, animate(&table, (rest.time() + 1.0).ceil()))?;
    println!("to watch it, open {} in a browser", path.display());
    Ok(())
}
