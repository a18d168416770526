//! Where the cue ball goes after the same half-ball hit with stun, follow and draw.

use carom::billiards::{Ball, Physics, Stroke, Table};
use carom::{Error, Vec2};

use crate::film::{Film, INK, PALETTE, Point, pair};
use crate::marks::{DIM, RULE, centred, number, text};
use crate::shot;

/// Where the cue ball is when it hits.
const CONTACT: Point = Vec2::new(0.4, 0.0);
const CUT_DEGREES: f64 = 30.0;
const CUE_SPEED: f64 = 1.8;
/// Of the shot. The film is at a quarter of its speed.
const SECONDS: f64 = 0.8;

pub fn stun() -> Result<String, Error> {
    // The height of the tip at which the cloth has just taken the back spin away at the hit.
    let (mut low, mut high) = (-0.5, 0.0);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        let mut table = struck(middle)?;
        table.next_event(f64::INFINITY);
        let has_back_spin = table.ball(0).is_some_and(|ball| ball.spin[1] < 0.0);
        (low, high) = if has_back_spin { (middle, high) } else { (low, middle) };
    }
    figure("Stun", "with no spin at the hit, the cue ball keeps close to the tangent", low)
}

pub fn follow() -> Result<String, Error> {
    figure("Follow", "top spin bends the cue ball forwards from the tangent", 0.45)
}

pub fn draw() -> Result<String, Error> {
    figure("Draw", "back spin bends the cue ball backwards from the tangent", -0.45)
}

fn line_of_centres() -> Point {
    Vec2::from_angle(CUT_DEGREES.to_radians())
}

fn struck(tip_height: f64) -> Result<Table<f64>, Error> {
    let mut table = Table::new(Physics::default())?;
    table.place(0, Ball::at([0.0, 0.0]))?;
    table.place(1, Ball::at(CONTACT + line_of_centres() * 2.0 * table.physics().radius))?;
    table.strike(0, Stroke::new(CUE_SPEED, 0.0).with_tip([0.0, tip_height]))?;
    Ok(table)
}

fn figure(name: &str, caption: &str, tip_height: f64) -> Result<String, Error> {
    let table = struck(tip_height)?;
    let radius = table.physics().radius;
    let mut film = Film::new([-0.15, -0.62], [1.35, 0.18], 640.0, 4.0 * SECONDS);

    let (from, to) = (film.pixel(CONTACT), film.pixel(CONTACT - line_of_centres().perp() * 0.55));
    film.backdrop(&format!(
        r#"<g fill="none" stroke="{DIM}" stroke-dasharray="2 5"><path d="M{}L{}"/><circle transform="translate({})" r="{:.1}"/></g>"#,
        pair(from), pair(to), pair(from), radius * film.scale,
    ));
    let struck_ball = shot::track(table.clone(), 1, SECONDS);
    let start = pair(film.pixel(struck_ball[0].position));
    film.backdrop(&format!(
        r#"<circle transform="translate({start})" r="{:.1}" fill="{RULE}"/>"#,
        radius * film.scale
    ));
    shot::trace(&mut film, &struck_ball, RULE, 1.5);
    let track = shot::track(table.clone(), 0, SECONDS);
    let slides = |ball: &Ball<f64>| {
        (ball.velocity + Vec2::new(-ball.spin[1], ball.spin[0]) * radius).length() > 1e-9
    };
    let mut start = 0;
    for phase in track.chunk_by(|a, b| slides(a) == slides(b)) {
        let joined = &track[start..track.len().min(start + phase.len() + 1)];
        shot::trace(&mut film, joined, PALETTE[if slides(&phase[0]) { 2 } else { 1 }], 2.0);
        start += phase.len();
    }

    film.backdrop(&text([20.0, 322.0], INK, &format!("{name}: {caption}")));
    film.backdrop(&text([540.0, 180.0], PALETTE[2], "sliding"));
    film.backdrop(&text([540.0, 200.0], PALETTE[1], "rolling"));
    film.backdrop(&text([540.0, 220.0], DIM, "tangent"));
    film.backdrop(&tip_mark(Vec2::new(70.0, 190.0), tip_height));
    shot::animate(&mut film, &table, 0, SECONDS, INK);
    shot::animate(&mut film, &table, 1, SECONDS, PALETTE[0]);
    Ok(film.finish(name))
}

/// The cue ball as the player sees it, with a dot where the tip lands.
fn tip_mark(centre: Point, height: f64) -> String {
    const RADIUS: f64 = 34.0;
    let label =
        centred(centre + Vec2::Y * (RADIUS + 22.0), DIM, &format!("tip {}", number(height)));
    format!(
        r#"<g transform="translate({})"><circle r="{RADIUS}" fill="{INK}"/><path d="M-{RADIUS},0H{RADIUS}M0,-{RADIUS}V{RADIUS}" stroke="{DIM}"/><circle cy="{:.1}" r="6" fill="{RULE}"/></g>{label}"#,
        pair(centre),
        -height * RADIUS,
    )
}
