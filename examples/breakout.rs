//! Breakout in a loop of its own: the game's own ball struct, glam's vectors, pixels with y down.
//!
//! Two computer players, each with a ball and a paddle, clear the bricks at several speeds and frame
//! rates. After every frame it checks that no ball has been lost or is inside a brick.

use carom::{BallLike, Wall};
use glam::{Vec2, vec2};

const SCREEN: Vec2 = vec2(800.0, 600.0);
const BRICK: Vec2 = vec2(80.0, 20.0);
const PADDLE: Vec2 = vec2(160.0, 16.0);
const PADDLE_TOP: f32 = 570.0;
const RADIUS: f32 = 6.0;

// One list holds all the walls: the two paddles, three edges of the screen, and then the bricks.
const PLAYERS: usize = 2;
const FIRST_BRICK: usize = PLAYERS + 3;

struct Ball {
    position: Vec2,
    velocity: Vec2,
    returns: u16,
}

impl BallLike for Ball {
    fn position(&self) -> [f32; 2] {
        self.position.into()
    }

    fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    fn radius(&self) -> f32 {
        RADIUS
    }

    fn set_motion(&mut self, position: [f32; 2], velocity: [f32; 2]) {
        (self.position, self.velocity) = (position.into(), velocity.into());
    }
}

struct Game {
    balls: [Ball; PLAYERS],
    walls: Vec<Wall>,
    speed: f32,
    clashes: u32,
}

impl Game {
    fn new(speed: f32) -> Self {
        let block = |corner: Vec2, size| Wall::rect(corner, corner + size).with_solid_inside();
        let paddle = |x| block(vec2(x - PADDLE.x / 2.0, PADDLE_TOP), PADDLE);
        let corners = [vec2(0.0, SCREEN.y), Vec2::ZERO, vec2(SCREEN.x, 0.0), SCREEN];
        let mut walls = vec![paddle(200.0), paddle(600.0)];
        walls.extend(corners.windows(2).map(|ends| Wall::segment(ends[0], ends[1])));
        for row in 4..10_u8 {
            walls.extend(
                (0..10_u8).map(|column| block(vec2(column.into(), row.into()) * BRICK, BRICK)),
            );
        }
        // The two serves cross.
        let serve =
            |x, across| Ball { position: vec2(x, 550.0), velocity: vec2(across, -1.0), returns: 0 };
        Self { balls: [serve(200.0, 1.0), serve(600.0, -1.0)], walls, speed, clashes: 0 }
    }

    fn frame(&mut self, dt: f32) {
        for (ball, paddle) in self.balls.iter_mut().zip(&mut self.walls) {
            // The game's own rule: one speed, and never so level that a ball takes ages to come back.
            let heading = ball.velocity.normalize_or(Vec2::NEG_Y);
            let steeper = heading.y.abs().max(0.3).copysign(heading.y);
            ball.velocity = heading.with_y(steeper).normalize() * self.speed;

            // Each player takes the ball on another part of the paddle every time.
            let target =
                ball.position.x + ball.velocity.x * dt + 30.0 * f32::from(ball.returns).sin();
            paddle.velocity.x = (target.clamp(0.0, SCREEN.x) - paddle.position.x) / dt;
        }

        for ball in &mut self.balls {
            let mut hits = Vec::new();
            ball.sweep_walls(&self.walls, dt, |index, _| hits.push(index));
            if let Some(&paddle) = hits.last().filter(|&&index| index < PLAYERS) {
                let off_centre = (ball.position.x - self.walls[paddle].position.x) / PADDLE.x;
                ball.velocity.x += 2.0 * off_centre * self.speed;
                ball.returns += 1;
            }
            let mut indices = 0..;
            self.walls.retain(|_| {
                indices.next().is_some_and(|at| at < FIRST_BRICK || !hits.contains(&at))
            });
        }
        self.walls[..PLAYERS].iter_mut().for_each(|paddle| paddle.advance(dt));

        let [a, b] = &mut self.balls;
        if a.resolve_collision(b).is_some_and(|contact| contact.impulse > 0.0) {
            self.clashes += 1;
        }
    }

    fn assert_balls_are_in_play(&self) {
        for Ball { position, .. } in &self.balls {
            let on_screen = position.cmpgt(Vec2::ZERO).all() && position.cmplt(SCREEN).all();
            assert!(on_screen, "a ball is lost at {position}");
            for brick in &self.walls[FIRST_BRICK..] {
                let offset = (*position - Vec2::from(brick.position)).abs();
                assert!(offset.cmpge(BRICK / 2.0).any(), "a ball is trapped at {position}");
            }
        }
    }
}

fn main() {
    let mut clashes = 0;
    for speed in [400.0, 900.0, 3000.0] {
        for rate in [30.0, 60.0, 144.0] {
            let (mut game, mut seconds) = (Game::new(speed), 0.0);
            while game.walls.len() > FIRST_BRICK {
                game.frame(1.0 / rate);
                game.assert_balls_are_in_play();
                seconds += 1.0 / rate;
                assert!(seconds < 600.0, "the last bricks are never reached");
            }
            println!("{speed:4} pixels and {rate:3} frames a second: cleared in {seconds:.0} s");
            clashes += game.clashes;
        }
    }
    println!("no ball was lost or trapped, and the two hit each other {clashes} times");
    assert!(clashes > 0);
}
