//! Laying out a heap of balls that were added at one point.
//!
//! In a heap every ball overlaps every other, so easing it apart would take time in proportion to
//! the square of its size, for seconds on end. Its balls are put on a sunflower's spiral instead.

use core::f64::consts::TAU;

use crate::geometry::Disc;
use crate::state::{
    AwakeWalk, BallIx, BallsMut, CellsMut, Fixtures, Flags, Pairs, Trees, meets_wall, teleport,
};
use crate::{Scalar, Vec2};

/// Fewer balls than this are eased apart, which looks better and at that size costs little.
const SMALLEST_HEAP: usize = 32;
/// The golden angle, which never brings the spiral back to a direction that it has used.
const TURN: f64 = TAU * 0.381_966_011_250_105;
/// The area that a ball is given, over its own. Less leaves neighbours overlapping.
const ROOM: f64 = 1.5;
/// After this many places in a row behind walls the space is full, and a new layer starts from the
/// middle. Fewer would give up on a heap in a corner.
const MOST_BLOCKED: u32 = 16;

/// Teleports balls.
pub(super) struct Spreader<'a, 'b, T> {
    pub balls: &'a mut BallsMut<'b, T>,
    pub cells: &'a mut CellsMut<'b, T>,
    pub pairs: Pairs<'a, T>,
    pub fixtures: Fixtures<'a, T>,
    pub trees: Trees<'a, T>,
}

impl<T: Scalar> Spreader<'_, '_, T> {
    /// Spreads each long run of fresh balls whose centres are all inside its first one.
    pub fn spread_heaps(&mut self, mut awake: AwakeWalk) {
        while let Some(first) = awake.clone().next(self.balls) {
            let (balls, mut ahead) = (self.balls.read(), awake.clone());
            let joins = |&ball: &BallIx| {
                let (body, centre) = (balls[ball].body(), balls[first].body());
                balls[ball].is(Flags::FRESH)
                    && !body.is_driven()
                    && (body.position - centre.position).taxicab()
                        < body.radius.at_most(centre.radius)
                    && (ball == first || balls.layers(ball).meets(balls.layers(first)))
            };
            let length = core::iter::from_fn(|| ahead.next(self.balls)).take_while(joins).count();
            let run = awake.take(length.max(1));
            if length >= SMALLEST_HEAP {
                self.spread(run);
            }
        }
    }

    fn spread(&mut self, mut heap: AwakeWalk) {
        let turn = Vec2::from_angle(T::of(TURN));
        let (mut heading, mut distance) = (Vec2::X, T::ZERO);
        let (mut mass, mut drift, mut open) = (T::ZERO, Vec2::ZERO, true);
        let mut walk = heap.clone();
        while let Some(ball) = walk.next(self.balls) {
            let body = *self.balls[ball].body();
            let own = body.radius * T::of(ROOM / 2.0).sqrt();
            for tries in 1..=2 * MOST_BLOCKED {
                heading = turn.rotate(heading).normalize_or_zero();
                let middle = T::hypot(distance, own);
                distance = if tries == MOST_BLOCKED { T::ZERO } else { T::hypot(middle, own) };
                if self.move_if_clear(ball, heading * middle) {
                    mass += body.mass;
                    drift = drift.lerp(heading * middle, body.mass / mass);
                    break;
                }
                open = false;
            }
        }
        // Only a wall has the right to move the centre of mass.
        while let Some(ball) = heap.next(self.balls).filter(|_| open) {
            self.move_if_clear(ball, -drift);
        }
    }

    /// Moves a ball straight by `offset`, unless it would meet a wall on the way.
    fn move_if_clear(&mut self, ball: BallIx, offset: Vec2<T>) -> bool {
        let (body, layers) = (*self.balls[ball].body(), self.balls.read().layers(ball));
        let disc = Disc { centre: body.position, radius: body.radius };
        let clear = !meets_wall(self.fixtures, self.trees, layers, disc, offset);
        if clear {
            teleport(self.balls, self.cells, self.pairs, ball, body.position + offset);
        }
        clear
    }
}
