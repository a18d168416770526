//! Cutting a step into parts: short enough for straight chords and for each ball's allowance of
//! impacts, and ending where a turning wall reaches its stop.

use super::{Part, Step};
use crate::Scalar;

/// The longest step, in ticks. It bounds the number of parts, and so the work.
pub(crate) const MOST_TICKS: u32 = 4096;
/// A part may be this many ticks long. At exactly 1, a slightly late frame would cost double.
const LONGEST_PART: f64 = 1.25;
/// The radii that an average ball may cover in a part. More makes every path meet many others;
/// less repeats the work that each part does for every ball.
const RADII_PER_PART: f64 = 1.5;
/// A ball counts as covering at most this many radii, so that one bullet doesn't slow the rest.
const MOST_RADII: f64 = 32.0;
/// About this many balls give the average. Fewer would let the number of parts flicker.
const SAMPLES: usize = 64;
/// The most parts that speed can ask for, and the most that walls' stops can add.
const MOST_EXTRA_PARTS: u32 = 16;

pub(super) struct Parts<T> {
    /// The time not yet given to a part.
    remaining: T,
    count: u32,
    stops_left: u32,
}

impl<T: Scalar> Step<'_, T> {
    /// Notes where the walls are before the step, and decides how many parts it needs.
    pub(super) fn begin(&mut self, dt: T) -> Parts<T> {
        let state = &mut self.state;
        state.tidy_awake_list();
        state.for_mobile_walls(|wall| {
            (wall.previous, wall.stalled) = ((wall.wall.position, wall.wall.angle), false);
        });

        let awake = &state.awake[..state.core.awake_count as usize];
        let stride = (awake.len() / SAMPLES) | 1;
        let radii = awake.iter().step_by(stride).fold(T::ZERO, |radii, &index| {
            let body = &state.balls[index as usize].body;
            radii + (body.velocity.taxicab() * dt / body.radius).at_most(T::of(MOST_RADII))
        });
        let mean_radii =
            radii * T::from_count(stride as u32) / T::from_count(state.core.ball_slots.live.max(1));
        let for_speed = (mean_radii / T::of(RADII_PER_PART)).to_count().min(MOST_EXTRA_PARTS - 1);
        let for_time = (dt * self.part.per_tick - T::of(LONGEST_PART - 1.0)).to_count();
        Parts { remaining: dt, count: for_speed.max(for_time) + 1, stops_left: MOST_EXTRA_PARTS }
    }

    /// Moves on to the next part, if there is one.
    pub(super) fn next_part(&mut self, parts: &mut Parts<T>) -> bool {
        if parts.count == 0 || parts.remaining <= T::ZERO {
            return false;
        }
        let even = parts.remaining / T::from_count(parts.count);
        let (mut dt, mut moving, mut waiting) = (even, false, false);
        self.state.for_mobile_walls(|wall| {
            let left = wall.angle_to_limit().filter(|_| wall.spin() != T::ZERO);
            match left.map(|left| left / wall.spin().abs()).filter(|&stop| stop < even) {
                Some(stop) if parts.stops_left > 0 => dt = dt.at_most(stop),
                Some(_) => (wall.stalled, waiting) = (true, true),
                None => {}
            }
            moving |= wall.is_moving();
        });
        self.state.core.report.stalled |= waiting;
        if dt < even {
            parts.stops_left -= 1;
        } else {
            parts.count -= 1;
        }
        parts.remaining -= dt;
        self.part = Part::new(self.part.start + self.part.dt, dt, self.part.tick);
        if moving || !self.state.core.trees.mobile_fits {
            self.state.fit_mobile_tree(dt);
        }
        true
    }
}
