//! Moving everything to the end of the part.

use super::Step;
use crate::state::Flags;
use crate::{Scalar, Vec2};

/// A ball is out of range where its position is rounded by more than this share of its radius. Much
/// beyond that, rounding alone could put its centre across a wall.
const COARSEST: f64 = 1.0 / 16.0;

impl<T: Scalar> Step<'_, T> {
    #[inline(never)]
    pub(super) fn finish(&mut self) {
        let (dt, largest) = (self.part.dt, T::WORLD_RANGE.1);
        for slot in 0..self.state.core.awake_count as usize {
            let index = self.state.awake[slot];
            let ball = &mut self.state.balls[index as usize];
            let angle = ball.body.angle;
            ball.advance(&mut self.state.tracks[index as usize], dt);
            ball.since = T::ZERO;
            let (body, distance) = (&ball.body, ball.body.position.taxicab());
            let in_range = (distance + body.velocity.taxicab() + body.spin.abs() <= largest)
                & (distance.rounding() <= body.radius * T::of(COARSEST));
            if !in_range | ball.flags.has(Flags::STOPS | Flags::INDEBTED | Flags::STALLED) {
                self.finish_unusual(index, angle);
            }
            self.settle_loner(index);
            let ball = &mut self.state.balls[index as usize];
            ball.flags.end_part();
            (ball.chord, ball.acceleration) = (Vec2::ZERO, Vec2::ZERO);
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

    #[inline(never)]
    fn finish_unusual(&mut self, index: u32, angle: T) {
        let (ball, details) =
            (&mut self.state.balls[index as usize], &mut self.state.details[index as usize]);
        let body = &mut ball.body;
        if ball.flags.has(Flags::STALLED) {
            body.angle = angle;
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
            self.state.for_pairs_of(index, &mut |state, pair| state.pair_mut(pair).leave_solver());
        }
    }
}

/// The nearest value in a world's range; zero for NaN.
fn within_range<T: Scalar>(value: T) -> T {
    let value = value.at_most(T::WORLD_RANGE.1).at_least(-T::WORLD_RANGE.1);
    if value.is_finite() { value } else { T::ZERO }
}

fn clamp<T: Scalar>(vector: Vec2<T>) -> Vec2<T> {
    Vec2::new(within_range(vector.x), within_range(vector.y))
}
