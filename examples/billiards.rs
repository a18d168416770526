//! A break, in a game loop of its own around `resolve_collision` and `resolve_wall`.
//!
//! The balls are elastic, so their energy stays as it was. The cushions take momentum, and the loop
//! counts it to show that none is lost. The break is also written as an animated SVG.

#[path = "figures/film.rs"]
mod film;

use carom::{Body, Vec2, Wall, conserved, resolve_collision, resolve_wall};
use film::{Film, INK, PALETTE};

// A pool table, in metres, kilograms and seconds.
const TABLE: [f64; 2] = [2.54, 1.27];
const RADIUS: f64 = 0.028_575;
const MASS: f64 = 0.17;
const BREAK: [f64; 2] = [8.0, 0.03];
/// Short enough that no ball moves as far as its radius in a step, and so none skips a hit.
const DT: f64 = 1.0 / 1000.0;
const STEPS: u32 = 5000;

fn rack() -> Vec<Body<f64>> {
    let ball = |x, y| Body::new([x, TABLE[1] / 2.0 + y], RADIUS).with_mass(MASS);
    let mut balls = vec![ball(TABLE[0] / 4.0, 0.0).with_velocity(BREAK)];
    let spacing = 2.01 * RADIUS;
    for row in 0..5 {
        let x = TABLE[0] * 0.75 + f64::from(row) * spacing * 0.75_f64.sqrt();
        balls.extend((0..=row).map(|i| ball(x, f64::from(2 * i - row) * spacing / 2.0)));
    }
    balls
}

fn print_totals(when: &str, balls: &[Body<f64>], in_cushions: Vec2<f64>) {
    let Vec2 { x, y } = conserved::momentum(balls) + in_cushions;
    let energy = conserved::kinetic_energy(balls);
    println!("{when:6}  momentum ({x:.9}, {y:.9}) kg m/s  energy {energy:.9} J");
}

/// The break at half speed, from each ball's state after every step.
fn animate(tracks: &[Vec<Body<f64>>], cushions: &Wall<f64>) -> String {
    let (margin, seconds) = (Vec2::splat(0.08), 2.0 * f64::from(STEPS) * DT);
    let mut film = Film::new(-margin, Vec2::from(TABLE) + margin, 800.0, seconds);
    film.wall(cushions.pieces(), 2.0, PALETTE[3]);
    for (track, colour) in tracks.iter().zip([INK].iter().chain(PALETTE.iter().cycle())) {
        film.ball(track, colour, "");
    }
    film.finish("A break")
}

fn main() -> std::io::Result<()> {
    let mut balls = rack();
    let cushions = Wall::rect([0.0, 0.0], TABLE).with_solid_outside();
    let (mut hits, mut in_cushions) = (0, Vec2::ZERO);
    let mut tracks: Vec<_> = balls.iter().map(|&ball| vec![ball]).collect();
    print_totals("before", &balls, in_cushions);

    for _ in 0..STEPS {
        for ball in &mut balls {
            ball.advance(DT);
            let before = ball.velocity;
            resolve_wall(ball, &cushions);
            in_cushions += (before - ball.velocity) * ball.mass();
        }
        let mut rest = balls.as_mut_slice();
        while let [a, others @ ..] = rest {
            for b in others.iter_mut() {
                if resolve_collision(a, b).is_some_and(|contact| contact.impulse > 0.0) {
                    hits += 1;
                }
            }
            rest = others;
        }
        tracks.iter_mut().zip(&balls).for_each(|(track, &ball)| track.push(ball));
    }

    print_totals("after", &balls, in_cushions);
    println!("{hits} hits between {} balls in {} s", balls.len(), f64::from(STEPS) * DT);
    println!("the momentum includes the cushions' ({:.3}, {:.3})", in_cushions.x, in_cushions.y);

    let path = std::env::temp_dir().join("carom-break.svg");
    std::fs::write(&path, animate(&tracks, &cushions))?;
    println!("to watch it, open {} in a browser", path.display());
    Ok(())
}
