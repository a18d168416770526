//! Islands: groups of balls that rest on each other. They share a stiffness, and sleep together.
//!
//! A ball's first mark is its parent in a union-find forest, plus one. Its second holds the bits
//! below.

use super::Step;
use super::site::Site;
use super::solver::{FLOATING, level_for};
use crate::Scalar;
use crate::state::{Backing, Flags, Marks, NONE};

/// Pairs of one colour share no free ball, so they can be solved in any order, or all at once. A
/// ball among its equals needs 6; whatever is left over is solved one pair at a time.
pub(super) const COLOURS: usize = 12;
/// One bit for each level that a pair of the island asked for.
const LEVEL_SHIFT: u32 = 16;
/// The island rests on something immovable.
pub(super) const GROUNDED: u32 = 1 << 20;
/// Something in the island, or under it, is not still.
pub(super) const RESTLESS: u32 = 1 << 21;
/// Something can press the island together for long: the ground, or a force on one of its balls.
const PRESSED: u32 = 1 << 24;
const SHARED: u32 = 0xf << LEVEL_SHIFT | GROUNDED | RESTLESS | PRESSED;
/// The ball has one loaded contact, and two or more.
const LOADED: u32 = 1 << 22;
pub(super) const WEDGED: u32 = 1 << 23;

/// The resting pairs and their balls, which are the first `members` entries.
pub(super) struct Islands {
    pub members: usize,
    /// The first pair of each colour in each [`tier`]. The last list has those with no colour.
    pub rows: [[u32; COLOURS + 1]; FLOATING + 1],
    pub any_embedded: bool,
}

#[inline]
pub(super) fn root(marks: &mut [Marks], mut ball: u32) -> u32 {
    while let Some(parent) = marks[ball as usize][0].checked_sub(1) {
        if marks[parent as usize][0] != 0 {
            marks[ball as usize][0] = marks[parent as usize][0];
        }
        ball = parent;
    }
    ball
}

/// Which islands are solved together: those of one level, or the [`FLOATING`] ones.
#[inline]
pub(super) fn tier(marks: Marks) -> usize {
    if marks[1] & PRESSED == 0 {
        FLOATING
    } else {
        (marks[1] >> LEVEL_SHIFT & 0xf | 1).ilog2() as usize
    }
}

impl<T: Scalar> Step<'_, T> {
    /// Joins the islands of a resting pair, and notes what it asks of them.
    #[inline(always)]
    pub(super) fn join_island(&mut self, index: u32, site: &Site<T>, on_mover: bool) {
        let pair = *self.state.pair(index);
        let b = self.oracle().free_ball(pair.b);
        let weight =
            |ball: u32| self.state.balls[ball as usize].acceleration.dot(pair.normal).abs();
        let weights = [weight(pair.a), b.map_or(T::ZERO, weight)];
        let level = level_for(&pair, weights, site.radius, self.part.per_tick);

        let marks = &mut *self.state.marks;
        marks[pair.a as usize][1] |= 1 << (LEVEL_SHIFT + level)
            | if b.is_none() { GROUNDED | PRESSED } else { 0 }
            | if on_mover { RESTLESS } else { 0 };
        let load = if pair.force[0] > T::ZERO { LOADED } else { 0 };
        let mut count_load = |ball: u32| {
            let bits = &mut marks[ball as usize][1];
            *bits |= (*bits & load) << 1 | load;
        };
        count_load(pair.a);
        if let Some(b) = b {
            count_load(b);
            let (root_a, root_b) = (root(marks, pair.a), root(marks, b));
            if root_a != root_b {
                marks[root_a.max(root_b) as usize][0] = root_a.min(root_b) + 1;
            }
        }
    }

    /// Lists the resting balls, tells each what its island asked for, and colours the pairs.
    #[inline(never)]
    pub(super) fn find_islands(&mut self, resting: u32) -> Islands {
        let state = &mut self.state;
        let mut islands =
            Islands { members: 0, rows: [[NONE; COLOURS + 1]; FLOATING + 1], any_embedded: false };
        for &ball in &state.awake[..state.core.awake_count as usize] {
            let flags = state.balls[ball as usize].flags;
            if flags.has(Flags::RESTING) {
                state.entries[islands.members].ball = ball;
                islands.members += 1;
                let root = root(state.marks, ball);
                let pressed = if flags.has(Flags::FORCED | Flags::HELD) { PRESSED } else { 0 };
                state.marks[root as usize][1] |= state.marks[ball as usize][1] & SHARED | pressed;
            }
        }
        for member in &state.entries[..islands.members] {
            let root = root(state.marks, member.ball);
            state.marks[member.ball as usize][1] |= state.marks[root as usize][1] & SHARED;
        }

        let mut index = resting;
        while index != NONE {
            let pair = state.pairs[index as usize].pair_mut();
            let a = pair.a as usize;
            let b = if pair.moves_both() { pair.b.0 as usize } else { a };
            let taken = state.marks[a][1] | state.marks[b][1];
            let free = if pair.backing == Backing::Shifting {
                COLOURS
            } else {
                taken.trailing_ones() as usize
            };
            let colour = free.min(COLOURS);
            let bit = 1 << colour & !(1 << COLOURS);
            state.marks[a][1] |= bit;
            state.marks[b][1] |= bit;

            let tier = tier(state.marks[a]);
            let level = tier % FLOATING;
            // A stiffer spring carries the same load with less compression.
            for _ in usize::from(pair.level)..level {
                pair.separation = pair.separation.at_least(pair.separation * T::of(0.25));
            }
            pair.level = level as u8;
            islands.any_embedded |= pair.is_embedded();
            let first = core::mem::replace(&mut islands.rows[tier][colour], index);
            index = core::mem::replace(&mut pair.next_row, first);
        }
        islands
    }
}
