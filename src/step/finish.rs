//! Moving everything to the end of the part.

use super::Step;
use crate::state::{Ball, Flags, Track, whole_turns};
use crate::{Scalar, Vec2};

/// A ball is out of range where its position is rounded by more than this share of its radius. Much
/// beyond that, rounding alone could put its centre across a wall.
const COARSEST: f64 = 1.0 / 16.0;

/// A ball's angle loses its whole turns when it passes this. In `f32` a much larger one would round a
/// slow spin away; a smaller one would surprise more games that count turns.
const LARGEST_ANGLE: f64 = 1024.0;

impl<T: Scalar> Step<'_, T> {
    #[inline(never)]
    pub(super) fn finish(&mut self) {
        let (dt, mut slot) = (self.part.dt, 0);
        loop {
            let state = &mut self.state;
            let rest = &state.awake[slot..state.core.awake_count as usize];
            let Some(plain) = finish_plain(rest, state.balls, state.tracks, dt) else { break };
            let index = rest[plain];
            self.finish_unusual(index);
            self.settle_loner(index);
            self.state.balls[index as usize].flags.end_part();
            slot += plain + 1;
        }
        self.state.tidy_awake_list();

        let mut out_of_range = false;
        self.state.for_mobile_walls(|wall| {
            wall.advance(dt);
            if wall.wall.position != clamp(wall.wall.position) {
                (wall.wall.position, wall.wall.velocity) = (clamp(wall.wall.position), Vec2::ZERO);
                out_of_range = true;
            }
        });
        self.state.core.report.out_of_range |= out_of_range;
    }

    fn finish_unusual(&mut self, index: u32) {
        let (ball, details) =
            (&mut self.state.balls[index as usize], &mut self.state.details[index as usize]);
        let body = &mut ball.body;
        if ball.flags.has(Flags::STALLED) {
            body.angle -= body.spin * self.part.dt;
        }
        if body.angle.abs() > T::of(LARGEST_ANGLE) {
            body.angle -= whole_turns(body.angle);
        }
        if ball.flags.has(Flags::STOPS) && !ball.flags.has(Flags::FROZEN) {
            body.velocity = Vec2::ZERO;
        }
        let energy = body.velocity.length_squared() * T::of(0.5);
        if details.debt > T::ZERO && energy > T::ZERO {
            body.velocity *= (T::ONE - details.debt.at_most(energy) / energy).sqrt();
        }
        details.debt = within_range(details.debt - energy).at_least(T::ZERO);
        ball.flags.set(Flags::INDEBTED, details.debt > T::ZERO);

        let (position, velocity, spin) =
            (clamp(body.position), clamp(body.velocity), within_range(body.spin));
        let held = (position, velocity, spin) != (body.position, body.velocity, body.spin);
        self.state.core.report.out_of_range |=
            held || position.taxicab().rounding() > body.radius * T::of(COARSEST);
        if held {
            (body.position, body.velocity, body.spin) = (position, velocity, spin);
            body.angle = if body.angle.is_finite() { body.angle } else { T::ZERO };
            self.state.tracks[index as usize].clearance = T::ZERO;
            self.state.core.cells_fit = false;
            // Forces that overflowed would throw it out of range again in every step.
            let mut walk = self.state.walk(index);
            while let Some(pair) = walk.next(&self.state) {
                self.state.pair_mut(pair).leave_solver();
            }
        }
    }
}

/// Moves balls to the end of the part until one needs more than that, and gives its place.
fn finish_plain<T: Scalar>(
    awake: &[u32],
    balls: &mut [Ball<T>],
    tracks: &mut [Track<T>],
    dt: T,
) -> Option<usize> {
    let tracks = &mut tracks[..balls.len()];
    awake.iter().position(|&index| {
        let ball = &mut balls[index as usize];
        ball.advance(&mut tracks[index as usize], dt);
        ball.since = T::ZERO;
        let (distance, speed) = (ball.body.position.taxicab(), ball.body.velocity.taxicab());
        let plain = distance + speed + ball.body.spin.abs() <= T::WORLD_RANGE.1
            && distance.rounding() <= ball.body.radius * T::of(COARSEST)
            && speed > T::ZERO
            && ball.body.angle.abs() <= T::of(LARGEST_ANGLE)
            && !ball.flags.has(Flags::STOPS | Flags::INDEBTED | Flags::STALLED);
        if plain {
            ball.flags.end_part();
        }
        !plain
    })
}

/// The nearest value in a world's range; zero for NaN.
fn within_range<T: Scalar>(value: T) -> T {
    let value = value.at_most(T::WORLD_RANGE.1).at_least(-T::WORLD_RANGE.1);
    if value.is_finite() { value } else { T::ZERO }
}

fn clamp<T: Scalar>(vector: Vec2<T>) -> Vec2<T> {
    Vec2::new(within_range(vector.x), within_range(vector.y))
}
