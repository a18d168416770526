//! The figures for what a game adds. Each shows a loop that goes wrong above one that doesn't.

use carom::{Body, Error, Wall, bounce, contact, resolve_collision, resolve_wall, two_d};

use crate::film::{Film, PALETTE};
use crate::marks::{DIM, RULE, text, track};
use crate::{record, world_of};

type Frames = Vec<Vec<Body<f64>>>;

/// The heights of the wrong loop and the right one.
const LANES: [f64; 2] = [4.8, 1.3];
/// Each step is held for this many frames, so that it shows as the jump that it is.
const HOLD: usize = 50;

fn film(seconds: f64, captions: [&str; 2]) -> Film {
    let mut film = Film::new([0.0, 0.0], [20.0, 7.2], 640.0, seconds);
    for (y, caption) in LANES.into_iter().zip(captions) {
        film.backdrop(&text(film.pixel([0.7, y + 1.4]), DIM, caption));
    }
    film
}

fn add_lane(film: &mut Film, steps: &Frames) {
    let frames: Frames = steps.iter().flat_map(|step| vec![step.clone(); HOLD]).collect();
    for (ball, colour) in PALETTE.iter().enumerate().take(steps[0].len()) {
        film.ball(&track(&frames, ball), &format!("{colour}d0"), "");
    }
}

/// A game loop with steps of one second: move, then `resolve`.
fn run(mut balls: Vec<Body<f64>>, steps: usize, resolve: impl Fn(&mut [Body<f64>])) -> Frames {
    let mut frames = vec![balls.clone()];
    for _ in 0..steps {
        balls.iter_mut().for_each(|ball| ball.advance(1.0));
        resolve(&mut balls);
        frames.push(balls.clone());
    }
    frames
}

type Rule = fn(&mut Body<f64>, &mut Body<f64>);

/// Runs the same pair under each rule, one in each lane.
fn compare(film: &mut Film, pair: [Body<f64>; 2], steps: usize, rules: [Rule; 2]) {
    for (y, rule) in LANES.into_iter().zip(rules) {
        let mut balls = pair.to_vec();
        balls.iter_mut().for_each(|ball| ball.position.y = y);
        let frames = run(balls, steps, |balls| {
            let (a, b) = balls.split_at_mut(1);
            rule(&mut a[0], &mut b[0]);
        });
        add_lane(film, &frames);
    }
}

fn ball(x: f64, speed: f64) -> Body<f64> {
    Body::new([x, 0.0], 0.9).with_velocity([speed, 0.0])
}

pub fn overlap() -> String {
    let mut film = film(4.0, ["Velocities only: they stay sunk", "Positions too: they just touch"]);
    let pair = [ball(3.0, 1.1), ball(17.0, -1.1)].map(|ball| ball.with_restitution(0.0));
    compare(&mut film, pair, 11, [|a, b| _ = bounce(a, b), |a, b| _ = resolve_collision(a, b)]);
    film.finish("Two dead balls overlap unless their positions are corrected")
}

pub fn parting() -> String {
    let mut film = film(5.0, ["Bounce whenever they touch", "Bounce only if they approach"]);
    let always: Rule = |a, b| {
        if let Some(velocities) = contact(a, b).and_then(|_| two_d::compact(a, b)) {
            (a.velocity, b.velocity) = velocities;
        }
    };
    compare(&mut film, [ball(9.6, -0.2), ball(10.4, 0.2)], 24, [always, |a, b| _ = bounce(a, b)]);
    film.finish("Overlapping balls stick together if they are bounced while they part")
}

pub fn tunnelling() -> Result<String, Error> {
    let mut film = film(4.0, ["Test after each step", "Find the time of impact"]);
    let shot = |y| Body::new([1.5, y], 0.4).with_velocity([2.4, 0.0]);
    let walls = LANES.map(|y| Wall::segment([12.3, y - 0.9], [12.3, y + 0.9]));
    let tested = run(vec![shot(LANES[0])], 7, |balls| _ = resolve_wall(&mut balls[0], &walls[0]));
    let mut world = world_of([shot(LANES[1])])?;
    world.add_wall(walls[1])?;
    for (wall, frames) in walls.iter().zip([tested, record(&mut world, 1.0, 7)?]) {
        film.wall(wall.pieces(), 3.0, RULE);
        add_lane(&mut film, &frames);
    }
    Ok(film.finish("A fast ball jumps a thin wall unless its path is tested"))
}
