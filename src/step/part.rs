//! Cutting a step into parts: short enough for straight chords and for each ball's allowance of
//! impacts, and ending where a turning wall reaches its stop.

use crate::state::{BallsMut, FixturesMut, TreesMut};
use crate::{Scalar, StepReport};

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
/// Steering is spread over a step, as the force that it stands for, but over no more than this many ticks.
const LONGEST_STEERING: f64 = 4.0;
/// Parts shorter than this many ticks skip the solver: their forces would be rounding noise.
const SHORTEST_SOLVED: f64 = 1e-5;

/// The stretch of a step that is being worked on. Times within it count from its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<T> {
    /// When it starts, within the step.
    pub start: T,
    pub dt: T,
    /// The world's tick. Thresholds of the physics use this and not `dt`, or uneven steps would shake a pile.
    pub tick: T,
    pub per_tick: T,
    /// `dt` in ticks.
    pub ticks: T,
    pub is_first: bool,
    /// The time from its start until the step ends.
    pub left: T,
}

impl<T: Scalar> Part<T> {
    pub fn new(start: T, dt: T, tick: T) -> Self {
        Self {
            start,
            dt,
            tick,
            per_tick: T::ONE / tick,
            ticks: dt / tick,
            is_first: true,
            left: dt,
        }
    }

    /// The time over which what is left of a crowded ball's steering is spread.
    pub fn steering_time(&self) -> T {
        self.left.at_most(self.tick * T::of(LONGEST_STEERING))
    }

    /// Whether the step ends with it.
    pub fn is_last(&self) -> bool {
        self.dt == self.left
    }

    pub fn aims(&self) -> bool {
        aims(self.is_first, self.left, self.tick)
    }

    pub fn is_long_enough_to_solve(&self) -> bool {
        self.dt >= self.tick * T::of(SHORTEST_SOLVED)
    }
}

/// Whether what the game has [sent to a target](crate::WorldOf::move_to) takes aim as a part starts. Doing so again
/// keeps rounding from adding up over a long step, but near the end that rounding would make a large speed.
fn aims<T: Scalar>(is_first: bool, left: T, tick: T) -> bool {
    is_first || left >= tick
}

/// The parts that a step has yet to run.
pub(super) struct Parts<T> {
    last: Option<Part<T>>,
    tick: T,
    /// The time not yet given to a part.
    remaining: T,
    count: u32,
    stops_left: u32,
    /// Whether a wall has an errand in this step.
    any_errand: bool,
}

impl<T: Scalar> Parts<T> {
    /// Decides how many parts a step needs. It changes no ball.
    pub fn plan(balls: &mut BallsMut<'_, T>, dt: T, tick: T) -> Self {
        let (balls, awake) = balls.awake();
        let stride = (awake.len() / SAMPLES) | 1;
        let radii = awake.iter().step_by(stride).fold(T::ZERO, |radii, &ball| {
            let body = balls[ball].body();
            radii + (body.velocity.taxicab() * dt / body.radius).at_most(T::of(MOST_RADII))
        });
        let mean_radii = radii * T::from_count(stride as u32) / T::from_count(balls.live().max(1));
        let for_speed = (mean_radii / T::of(RADII_PER_PART)).to_count().min(MOST_EXTRA_PARTS - 1);
        let for_time = (dt * (T::ONE / tick) - T::of(LONGEST_PART - 1.0)).to_count();
        let count = for_speed.max(for_time) + 1;
        Self {
            last: None,
            tick,
            remaining: dt,
            count,
            stops_left: MOST_EXTRA_PARTS,
            any_errand: false,
        }
    }

    /// The next part, if there is one, with the walls and their tree made ready for it. A wall whose stop
    /// would take one part too many stalls instead.
    pub fn next(
        &mut self,
        fixtures: &mut FixturesMut<'_, T>,
        trees: &mut TreesMut<'_, T>,
        report: &mut StepReport,
    ) -> Option<Part<T>> {
        if self.count == 0 || self.remaining <= T::ZERO {
            // An errand ends exactly on its target, which rounding may have left outside the wall's box.
            if self.any_errand {
                trees.refit(fixtures.read(), T::ZERO, true);
            }
            return None;
        }
        let even = self.remaining / T::from_count(self.count);
        let (mut dt, mut any_moves) = (even, false);
        let (is_first, left) = (self.last.is_none(), self.remaining);
        trees.read().for_mobile_walls(fixtures, &mut |wall| {
            if is_first {
                wall.begin_step();
            }
            if aims(is_first, left, self.tick) {
                wall.aim(left);
            }
            let left = wall.angle_to_limit().filter(|_| wall.spin() != T::ZERO);
            match left.map(|left| left / wall.spin().abs()).filter(|&stop| stop < even) {
                Some(stop) if self.stops_left > 0 => dt = dt.at_most(stop),
                Some(_) => {
                    wall.hold_back();
                    report.stalled = true;
                }
                None => {}
            }
            any_moves |= wall.is_moving();
            self.any_errand |= wall.target().is_some();
        });
        if dt < even {
            self.stops_left -= 1;
        } else {
            self.count -= 1;
        }
        self.remaining -= dt;
        trees.refit(fixtures.read(), dt, any_moves);
        let start = self.last.map_or(T::ZERO, |last| last.start + last.dt);
        Some(*self.last.insert(Part { is_first, left, ..Part::new(start, dt, self.tick) }))
    }
}
