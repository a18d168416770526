//! The picture at the top of the README: balls rain on the name, whose letters are walls.

use std::f64::consts::PI;

use carom::{Body, Error, Wall, World};

use crate::film::{Film, INK, PALETTE};
use crate::marks::track;
use crate::record;

const SIZE: [f64; 2] = [44.0, 13.0];
const STROKE: f64 = 0.8;
const BALLS: u32 = 56;
const SECONDS: f64 = 10.0;

fn letters() -> [Wall<f64>; 11] {
    let (low, middle, high, radius) = (4.2, 6.2, 8.2, 2.0);
    let stem = |x, top| Wall::segment([x, low], [x, top]);
    let hump = |x| Wall::arc([x, high - 1.5], 1.5, 0.0, PI);
    [
        Wall::arc([10.4, middle], radius, 0.25 * PI, 1.5 * PI),
        Wall::ring([15.4, middle], radius),
        stem(17.4, high),
        stem(19.4, high),
        Wall::arc([21.4, middle], radius, 0.42 * PI, 0.58 * PI),
        Wall::ring([25.3, middle], radius),
        stem(29.2, high),
        hump(30.7),
        stem(32.2, high - 1.5),
        hump(33.7),
        stem(35.2, high - 1.5),
    ]
}

pub fn banner() -> Result<String, Error> {
    let mut film = Film::new([0.0, 0.0], SIZE, 880.0, SECONDS);
    let mut world = World::new();
    world.set_gravity([0.0, -22.0])?;
    world.set_drag(0.3)?;
    world.set_rolling_resistance(0.1)?;
    world.add_box([0.3, 0.3], [SIZE[0] - 0.3, 200.0])?;
    for letter in letters() {
        world.add_wall(letter.with_thickness(STROKE))?;
        film.wall(letter.pieces(), STROKE * film.scale, INK);
    }
    for i in (0..BALLS).map(f64::from) {
        // Multiples of irrational numbers spread evenly and never repeat.
        let spread = |root: f64| (i * root.sqrt()).fract();
        let position = [3.0 + (SIZE[0] - 6.0) * spread(2.0), SIZE[1] + 1.0 + i * (0.4 + i / 90.0)];
        let ball = Body::new(position, 0.35 + 0.5 * spread(3.0).powi(2));
        let ball = ball.with_velocity([4.0 * spread(7.0) - 2.0, 0.0]);
        world.add(ball.with_restitution(0.62).with_friction(0.3))?;
    }
    let frames = record(&mut world, 1.0 / 120.0, (SECONDS * 120.0) as usize)?;
    for (ball, colour) in (0..world.body_count()).zip(PALETTE.iter().cycle()) {
        film.ball(&track(&frames, ball), colour, "");
    }
    Ok(film.finish("Balls fall on the word carom, bounce off its letters and come to rest"))
}
