//! Islands: groups of balls that rest on each other. They share a stiffness, and sleep together.
//!
//! A ball's first mark is its parent in a union-find forest, plus one. Its second holds the bits
//! below.

use super::solver::{FLOATING, level_for};
use super::{Part, Step};
use crate::state::{Backing, Flags, Marks, NONE, Pair};
use crate::{Scalar, Vec2};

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

/// Joins the islands of a resting pair, and notes what it asks of them. `pulls` are its balls'
/// accelerations in free flight.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn join_island<T: Scalar>(
    marks: &mut [Marks],
    pair: &Pair<T>,
    pulls: [Vec2<T>; 2],
    radius: T,
    part: &Part<T>,
    on_mover: bool,
) {
    let free = pair.moves_both();
    let weights = [
        pulls[0].dot(pair.normal).abs(),
        if free { pulls[1].dot(pair.normal).abs() } else { T::ZERO },
    ];
    let asked = 1 << (LEVEL_SHIFT + level_for(pair, weights, radius, part.per_tick))
        | if free { 0 } else { GROUNDED | PRESSED }
        | if on_mover { RESTLESS } else { 0 };
    let load = if pair.force[0] > T::ZERO { LOADED } else { 0 };
    let count_load = |bits: u32| bits | (bits & load) << 1 | load;

    let [parent, bits] = &mut marks[pair.a as usize];
    *bits = count_load(*bits) | asked;
    let above = if *parent == 0 { pair.a + 1 } else { *parent };
    if !free {
        return;
    }
    let [parent, bits] = &mut marks[pair.b.0 as usize];
    *bits = count_load(*bits);
    // Parents have lower indices, and so has `a`: a root, or a sibling, can go straight under its parent.
    if (*parent == 0) | (*parent == above) {
        *parent = above;
        return;
    }
    let (root_a, root_b) = (root(marks, pair.a), root(marks, pair.b.0));
    let (low, high) = (root_a.min(root_b), root_a.max(root_b));
    for ball in [high, pair.a, pair.b.0].into_iter().filter(|&ball| ball != low) {
        marks[ball as usize][0] = low + 1;
    }
}

impl<T: Scalar> Step<'_, T> {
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
                // Parents come first, so a parent's own parent is already the root.
                let parent = state.marks[ball as usize][0].checked_sub(1).unwrap_or(ball);
                let root = state.marks[parent as usize][0].checked_sub(1).unwrap_or(parent);
                state.marks[ball as usize][0] = if root == ball { 0 } else { root + 1 };
                let pressed = if flags.has(Flags::FORCED | Flags::HELD) { PRESSED } else { 0 };
                state.marks[root as usize][1] |= state.marks[ball as usize][1] & SHARED | pressed;
            }
        }
        for member in &state.entries[..islands.members] {
            let root = state.marks[member.ball as usize][0].checked_sub(1).unwrap_or(member.ball);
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
