//! Laying out a crowd that was added at one point.
//!
//! In a heap every ball overlaps every other, so easing it apart would take time in proportion to
//! the square of its size, for seconds on end. Its balls are put on a sunflower's spiral instead.

use core::f64::consts::TAU;
use core::ops::Range;

use super::Step;
use crate::state::{Aabb, Flags, Other, Role};
use crate::sweep::reach_piece;
use crate::{Scalar, Vec2};

/// Fewer balls than this are eased apart, which looks better and at that size costs little.
const CROWD: usize = 32;
/// The golden angle, which never brings the spiral back to a direction that it has used.
const TURN: f64 = TAU * 0.381_966_011_250_105;
/// The area that a ball is given, over its own. Less leaves neighbours overlapping.
const ROOM: f64 = 1.5;
/// After this many places in a row behind walls the space is full, and a new layer starts from the
/// middle. Fewer would give up on a heap in a corner.
const MOST_BLOCKED: u32 = 16;

impl<T: Scalar> Step<'_, T> {
    /// Spreads each long run of fresh balls whose centres are all inside its first one.
    pub(super) fn spread_crowds(&mut self) {
        let (mut start, count) = (0, self.state.core.awake_count as usize);
        while start < count {
            let (view, awake) = (self.state.view(), &self.state.awake[start..count]);
            let first = &view.balls[awake[0] as usize].body;
            let joins = |&&index: &&u32| {
                let ball = &view.balls[index as usize];
                let near = ball.body.radius.at_most(first.radius);
                ball.flags.has(Flags::FRESH)
                    && !ball.body.is_driven()
                    && (ball.body.position - first.position).taxicab() < near
                    && (index == awake[0] || view.layers_meet(index, Other::ball(awake[0])))
            };
            let length = awake.iter().take_while(joins).count();
            if length >= CROWD {
                self.spread(start..start + length);
            }
            start += length.max(1);
        }
    }

    fn spread(&mut self, slots: Range<usize>) {
        let turn = Vec2::from_angle(T::of(TURN));
        let (mut heading, mut distance) = (Vec2::X, T::ZERO);
        let (mut mass, mut drift, mut open) = (T::ZERO, Vec2::ZERO, true);
        for slot in slots.clone() {
            let index = self.state.awake[slot];
            let body = self.state.balls[index as usize].body;
            let own = body.radius * T::of(ROOM / 2.0).sqrt();
            for tries in 1..=2 * MOST_BLOCKED {
                heading = turn.rotate(heading).normalize_or_zero();
                let middle = T::hypot(distance, own);
                distance = if tries == MOST_BLOCKED { T::ZERO } else { T::hypot(middle, own) };
                if self.is_clear(index, heading * middle) {
                    self.state.teleport(index, body.position + heading * middle);
                    mass += body.mass;
                    drift = drift.lerp(heading * middle, body.mass / mass);
                    break;
                }
                open = false;
            }
        }
        // Only a wall has the right to move the centre of mass.
        for slot in slots.filter(|_| open) {
            let index = self.state.awake[slot];
            if self.is_clear(index, -drift) {
                self.state.teleport(index, self.state.balls[index as usize].body.position - drift);
            }
        }
    }

    /// Whether a ball can move straight by `offset` without meeting a wall.
    fn is_clear(&self, index: u32, offset: Vec2<T>) -> bool {
        let view = self.state.view();
        let (body, mut clear) = (&view.balls[index as usize].body, true);
        let path = Aabb::between(body.position, body.position + offset).widened(body.radius);
        view.pieces_near(&path, &mut |piece| {
            let fixture = view.fixture_of(piece);
            if clear && fixture.role == Role::Wall && view.layers_meet(index, Other::piece(piece)) {
                let placed =
                    fixture.pose_at(T::ZERO).place_piece(view.pieces[piece as usize].piece);
                let reach = body.radius + fixture.wall.half_thickness;
                clear = reach_piece(&placed, body.position, offset, reach)
                    .is_none_or(|share| share > T::ONE);
            }
        });
        clear
    }
}
