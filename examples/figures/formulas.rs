//! The figures for the formulas: on a line, then in the plane.

use carom::{Body, Error, Vec2, conserved, time_of_impact, two_d};

use crate::film::{Film, INK, PALETTE, pair};
use crate::marks::*;
use crate::{record, world_of};

const WIDTH: f64 = 640.0;
const FRAMES: usize = 400;
const NORMAL: &str = PALETTE[2];
const TANGENT: &str = PALETTE[3];

/// Adds balls that carry their mass, with their velocity above them.
fn add_labelled(film: &mut Film, frames: &[Vec<Body<f64>>]) {
    for (ball, colour) in PALETTE.iter().enumerate().take(frames[0].len()) {
        let states = track(frames, ball);
        let above = -states[0].radius() * film.scale - 12.0;
        let velocity = changing(film, &states, |body| {
            arrow([0.0, above], body.velocity * 10.0, colour)
                + &centred([0.0, above - 12.0], colour, &format!("v = {}", number(body.velocity.x)))
        });
        let mass = centred([0.0, 5.0], ON_BALL, &format!("m = {}", number(states[0].mass())));
        film.ball(&states, colour, &(mass + &velocity));
    }
}

pub fn on_a_line() -> Result<String, Error> {
    let mut film = Film::new([0.0, -4.6], [20.0, 3.2], WIDTH, 5.0);
    let heavy = Body::new([2.0, 0.0], 1.3).with_mass(3.0).with_velocity([4.0, 0.0]);
    let light = Body::new([10.2, 0.0], 0.9).with_mass(1.0);
    let frames = record(&mut world_of([heavy, light])?, 2.8 / FRAMES as f64, FRAMES)?;
    add_labelled(&mut film, &frames);

    let momentum: fn(&Body<f64>) -> f64 = |ball| conserved::momentum([ball]).x;
    let energy: fn(&Body<f64>) -> f64 = |ball| conserved::kinetic_energy([ball]);
    for (name, y, share) in [("momentum", 176.0, momentum), ("energy", 208.0, energy)] {
        film.backdrop(&text([24.0, y + 16.0], DIM, name));
        let bars = changing(&film, &frames, |balls| {
            let (total, mut x) = (balls.iter().map(share).sum::<f64>(), 120.0);
            let mut bars = text([574.0, y + 16.0], INK, &format!("= {}", number(total)));
            for (part, colour) in balls.iter().map(share).zip(PALETTE).filter(|bar| bar.0 > 0.0) {
                let width = 440.0 * part / total;
                bars += &format!(
                    r#"<rect x="{x:.0}" y="{y}" width="{width:.0}" height="22" rx="4" fill="{colour}"/>"#
                );
                bars += &centred([x + width / 2.0, y + 16.0], ON_BALL, &number(part));
                x += width + 2.0;
            }
            bars
        });
        film.add(&bars);
    }
    Ok(film.finish("A heavy ball hits a light one; the totals of momentum and energy stay"))
}

pub fn swap() -> Result<String, Error> {
    let mut film = Film::new([0.0, -1.8], [20.0, 3.0], WIDTH, 5.0);
    let ball = |x, speed| Body::new([x, 0.0], 1.0).with_mass(1.0).with_velocity([speed, 0.0]);
    let mut world = world_of([ball(2.0, 5.0), ball(13.8, -2.0)])?;
    add_labelled(&mut film, &record(&mut world, 2.8 / FRAMES as f64, FRAMES)?);
    Ok(film.finish("Two equal masses swap their velocities"))
}

/// Films two touching balls as they come together, wait from second 1.5 until 1.5 from the end, and
/// part. `lead` is the simulated time on each side. Gives their velocities afterwards.
fn add_paused_impact(
    film: &mut Film,
    touching: [Body<f64>; 2],
    lead: f64,
) -> Result<[Vec2<f64>; 2], Error> {
    let mut start = touching;
    start.iter_mut().for_each(|ball| ball.advance(-lead));
    let impact = time_of_impact(&start[0], &start[1]).expect("the figure's balls meet");
    let (mut world, moving) = (world_of(start)?, 150);
    let mut frames = record(&mut world, impact / moving as f64, moving)?;
    frames.resize((film.seconds * 100.0) as usize - moving, frames[moving].clone());
    frames.extend(record(&mut world, impact / moving as f64, moving)?);
    let after = [0, 1].map(|ball| frames[frames.len() - 1][ball].velocity);
    for ball in 0..2 {
        let arrow = |velocity| arrow(Vec2::ZERO, velocity * 9.0, INK);
        let arrows = during(film, 0.0, 3.5, &arrow(touching[ball].velocity))
            + &during(film, film.seconds - 3.5, film.seconds, &arrow(after[ball]));
        let colour = PALETTE[ball];
        let outline = format!(
            r#"<circle r="{:.1}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            touching[ball].radius() * film.scale
        );
        film.ball(&track(&frames, ball), &format!("{colour}40"), &(outline + &arrows));
    }
    Ok(after)
}

/// Writes a step of the working beside the balls, from a time on.
fn add_caption(film: &mut Film, row: u32, from: f64, heading: &str, colour: &str, values: &str) {
    let y = 48.0 + 62.0 * f64::from(row);
    film.backdrop(&text([372.0, y], DIM, heading));
    film.add(&during(film, from, film.seconds, &text([372.0, y + 22.0], colour, values)));
}

fn add_axis(film: &mut Film, through: Vec2<f64>, way: Vec2<f64>, colour: &str) {
    let (from, to) = (pair(film.pixel(through - way)), pair(film.pixel(through + way)));
    let line = format!(r#"<path d="M{from}L{to}" stroke="{colour}" stroke-dasharray="2 6"/>"#);
    film.add(&during(film, 1.5, film.seconds - 1.5, &line));
}

pub fn in_steps() -> Result<String, Error> {
    let mut film = Film::new([11.6, 11.3], [27.6, 18.7], WIDTH, 13.0);
    let a = Body::new([15.0, 15.0], 1.0).with_velocity([10.0, 10.0]);
    let b = Body::new([17.0, 15.0], 1.0).with_velocity([0.0, -10.0]);
    let steps = two_d::decompose(&a, &b).expect("the centres differ");
    let after = add_paused_impact(&mut film, [a, b], 0.12)?;
    let touch = a.position + steps.normal * a.radius();
    add_axis(&mut film, touch, steps.normal * 3.6, NORMAL);
    add_axis(&mut film, touch, steps.tangent * 3.2, TANGENT);

    for (from, to, axis, parts, colour) in [
        (3.5, 6.5, steps.normal, steps.normal_parts, NORMAL),
        (6.5, 9.5, steps.normal, steps.new_normal_parts, NORMAL),
        (3.5, 9.5, steps.tangent, steps.tangent_parts, TANGENT),
    ] {
        let arrows = arrow(film.pixel(a.position), axis * parts.0 * 9.0, colour)
            + &arrow(film.pixel(b.position), axis * parts.1 * 9.0, colour);
        film.add(&during(&film, from, to, &arrows));
    }
    let both = |(a, b), colour| {
        format!(r#"<tspan fill="{colour}">{} and {}</tspan>"#, number(a), number(b))
    };
    let axes = format!(
        r#"n = {}, <tspan fill="{TANGENT}">t = {}</tspan>"#,
        vector(steps.normal),
        vector(steps.tangent)
    );
    let parts = both(steps.normal_parts, NORMAL) + ", " + &both(steps.tangent_parts, TANGENT);
    let collided = both(steps.new_normal_parts, NORMAL);
    add_caption(&mut film, 0, 1.5, "1. Find the normal and tangent", NORMAL, &axes);
    add_caption(&mut film, 1, 3.5, "2. Split both velocities", DIM, &parts);
    add_caption(&mut film, 2, 6.5, "3. Collide the normal parts", DIM, &collided);
    let sums = format!("{} and {}", vector(after[0]), vector(after[1]));
    add_caption(&mut film, 3, 9.5, "4. Add the parts up", INK, &sums);
    Ok(film.finish("A glancing collision, split along its normal and tangent"))
}

pub fn compact() -> Result<String, Error> {
    let mut film = Film::new([-4.2, -2.4], [11.8, 3.6], WIDTH, 9.0);
    let a = Body::new([0.0, 0.0], 1.0).with_velocity([10.0, 0.0]);
    let b = Body::new([1.6, 1.2], 1.0);
    let (new_a, new_b) = two_d::compact(&a, &b).expect("the centres differ");
    add_paused_impact(&mut film, [a, b], 0.16)?;
    add_axis(&mut film, a.position.lerp(b.position, 0.5), (b.position - a.position) * 1.9, NORMAL);
    for (ball, new) in [(a, new_a), (b, new_b)] {
        let (centre, old) = (film.pixel(ball.position), ball.velocity * 9.0);
        let tip = centre + Vec2::new(old.x, -old.y);
        let change = arrow(centre, old, DIM) + &arrow(tip, new * 9.0 - old, NORMAL);
        film.add(&during(&film, 3.5, 7.5, &change));
    }
    let both = |a, b| format!("{} and {}", vector(a), vector(b));
    add_caption(&mut film, 0, 0.0, "Before", INK, &both(a.velocity, b.velocity));
    let changes = both(new_a - a.velocity, new_b - b.velocity);
    add_caption(&mut film, 1, 3.5, "Change, along the centres", NORMAL, &changes);
    add_caption(&mut film, 2, 5.5, "After", INK, &both(new_a, new_b));
    Ok(film.finish("Both velocities change along the line of centres"))
}
