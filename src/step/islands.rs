//! Islands: groups of balls that rest on each other. They share a stiffness, and sleep together.
//!
//! A ball's first mark is its parent in a union-find forest, plus one. Its second holds the bits
//! below.

use super::solver::{FLOATING, level_for};
use super::{Part, Step};
use crate::state::{Backing, Flags, Marks, NONE, Pair, PairFlags};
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
/// One of the ball's pairs is embedded, or may be by a nudge.
pub(super) const TO_NUDGE: u32 = 1 << 25;

/// The resting pairs and their balls, which are the first `members` entries.
pub(super) struct Islands {
    pub members: usize,
    /// The first pair of each colour in each [`tier`]. The last list has those with no colour.
    pub rows: [[u32; COLOURS + 1]; FLOATING + 1],
    pub any_embedded: bool,
    /// Whether any pair is, or last time was, in a tier other than the first.
    pub mixed: bool,
}

impl Islands {
    pub const EMPTY: Self = Self {
        members: 0,
        rows: [[NONE; COLOURS + 1]; FLOATING + 1],
        any_embedded: false,
        mixed: false,
    };

    /// Gives a resting pair the first colour that its balls don't have, and lists it under that.
    #[inline(always)]
    pub fn list<T: Scalar>(&mut self, marks: &mut [Marks], index: u32, pair: &mut Pair<T>) {
        let (a, b) = (pair.a as usize, if pair.moves_both() { pair.b.0 } else { pair.a } as usize);
        let taken =
            if pair.backing == Backing::Shifting { u32::MAX } else { marks[a][1] | marks[b][1] };
        let colour = (!taken | 1 << COLOURS).trailing_zeros() as usize;
        let bit = 1 << colour & !(1 << COLOURS);
        let embedded = pair.flags.has(PairFlags::EMBEDDED);
        marks[a][1] |= bit | if embedded { TO_NUDGE } else { 0 };
        marks[b][1] |= bit;
        pair.next_row = core::mem::replace(&mut self.rows[0][colour], index);
        self.any_embedded |= embedded;
        self.mixed |= pair.level > 0;
    }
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
    /// Lists the resting balls, and tells each what its island asked for. False if there are none.
    #[inline(never)]
    pub(super) fn find_islands(&mut self, islands: &mut Islands) -> bool {
        if islands.rows[0].iter().all(|&first| first == NONE) {
            return false;
        }
        let (state, mut members) = (&mut self.state, 0);
        let marks = &mut *state.marks;
        for &ball in &state.awake[..state.core.awake_count as usize] {
            let flags = state.balls[ball as usize].flags;
            if flags.has(Flags::RESTING) {
                state.entries[members].ball = ball;
                members += 1;
                // Parents come first, so a parent's own parent is already the root.
                let [parent, bits] = marks[ball as usize];
                let parent = parent.checked_sub(1).unwrap_or(ball);
                let root = marks[parent as usize][0].checked_sub(1).unwrap_or(parent);
                marks[ball as usize][0] = if root == ball { 0 } else { root + 1 };
                let pressed = if flags.has(Flags::FORCED | Flags::HELD) { PRESSED } else { 0 };
                marks[root as usize][1] |= bits & SHARED | pressed;
            }
        }
        let (mut any, mut all) = (0, PRESSED);
        for member in &state.entries[..members] {
            let root = marks[member.ball as usize][0].checked_sub(1).unwrap_or(member.ball);
            let shared = marks[root as usize][1] & SHARED;
            marks[member.ball as usize][1] |= shared;
            (any, all) = (any | shared, all & shared);
        }
        islands.members = members;
        islands.mixed |= tier([0, any & !PRESSED | all]) != 0;
        if islands.mixed {
            self.sort_into_tiers(islands);
        }
        true
    }

    /// Moves each pair from the first tier's lists to those of its island's tier, in the same order.
    fn sort_into_tiers(&mut self, islands: &mut Islands) {
        for colour in 0..=COLOURS {
            let mut index = core::mem::replace(&mut islands.rows[0][colour], NONE);
            let mut lasts = [NONE; FLOATING + 1];
            while index != NONE {
                let pair = self.state.pairs[index as usize].pair_mut();
                let tier = tier(self.state.marks[pair.a as usize]);
                let level = tier % FLOATING;
                // A stiffer spring carries the same load with less compression.
                for _ in usize::from(pair.level)..level {
                    pair.separation = pair.separation.at_least(pair.separation * T::of(0.25));
                }
                pair.level = level as u8;
                let next = core::mem::replace(&mut pair.next_row, NONE);
                match core::mem::replace(&mut lasts[tier], index) {
                    NONE => islands.rows[tier][colour] = index,
                    last => self.state.pair_mut(last).next_row = index,
                }
                index = next;
            }
        }
    }
}
