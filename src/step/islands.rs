//! Islands: groups of balls that rest on each other. They share a stiffness, and sleep together.
//!
//! The contacts phase builds them, and they are all that it hands on to the phases after it.

use core::ops::Range;

use super::stiffness::LEVELS;
use crate::Scalar;
use crate::state::{
    BallIx, Balls, Flags, Forest, IndexScratch, Pair, PairFlags, PairIx, PairsMut, Support, Traits,
};

/// Graph colouring: pairs of one colour share no free ball, so they can be solved in any order, or all
/// at once. A ball among its equals needs 6; whatever is left over is solved one pair at a time.
const COLOURS: usize = 12;

// A ball's traits. The lowest are a bit for each colour that it has.
/// From here, one bit for each level of stiffness that a pair of the island asked for.
const LEVEL_SHIFT: u32 = 16;
const ANY_LEVEL: Traits = Traits(((1 << LEVELS) - 1) << LEVEL_SHIFT);
const RAISED_LEVEL: Traits = Traits(ANY_LEVEL.0 & !(1 << LEVEL_SHIFT));
/// The island rests on something immovable.
const GROUNDED: Traits = Traits(1 << 20);
/// The island rests on something that moves.
const CARRIED: Traits = Traits(1 << 21);
/// Something can press the island together for long: the ground, or a force on one of its balls.
const PRESSED: Traits = Traits(1 << 22);
/// What holds for a whole island if it does for one ball.
const SHARED: Traits = Traits(ANY_LEVEL.0 | GROUNDED.0 | CARRIED.0 | PRESSED.0);
/// The ball has one loaded contact, and two or more.
const LOADED: Traits = Traits(1 << 23);
const WEDGED: Traits = Traits(LOADED.0 << 1);
/// One of the ball's pairs is embedded, or may be by a nudge.
const TO_NUDGE: Traits = Traits(1 << 25);
/// In a root: some ball of the island is not ready to sleep.
const WAKEFUL: Traits = Traits(1 << 26);
const _: () = assert!(COLOURS <= LEVEL_SHIFT as usize && ANY_LEVEL.0 < GROUNDED.0);

/// The islands that are solved together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Those that are pressed together, and have springs of this level.
    Sprung(u8),
    /// Those that nothing presses together. Their impulses are one-off, so springs or a warm start would
    /// make dead balls bounce.
    Floating,
}

impl Tier {
    const COUNT: usize = LEVELS + 1;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT)
            .map(|index| if index < LEVELS { Self::Sprung(index as u8) } else { Self::Floating })
    }

    /// The level whose substeps it takes.
    pub fn level(self) -> u8 {
        if let Self::Sprung(level) = self { level } else { 0 }
    }

    fn index(self) -> usize {
        if let Self::Sprung(level) = self { level.into() } else { LEVELS }
    }

    #[inline]
    fn of(traits: Traits) -> Self {
        let level = ((traits & ANY_LEVEL).0 >> LEVEL_SHIFT | 1).ilog2();
        if traits.has(PRESSED) { Self::Sprung(level as u8) } else { Self::Floating }
    }
}

/// The first pair of each colour, from which `next_row` leads on. The last list has those with none.
pub type Lists = [Option<PairIx>; COLOURS + 1];

/// The resting pairs and their balls, which are its *members*.
pub struct Islands<'a, T> {
    forest: Forest<'a, T>,
    lists: [Lists; Tier::COUNT],
    any_embedded: bool,
    /// Whether any pair is, or last time was, in a tier other than the first.
    mixed: bool,
}

pub struct IslandBuilder<'a, T>(Islands<'a, T>);

impl<'a, T: Scalar> IslandBuilder<'a, T> {
    pub fn new(scratch: &'a mut IndexScratch<'_, T>) -> Self {
        let lists = [[None; COLOURS + 1]; Tier::COUNT];
        Self(Islands { forest: Forest::new(scratch), lists, any_embedded: false, mixed: false })
    }

    /// Takes in a resting pair that asks for this `level`. `free` is its `b` if that is a free ball, and
    /// `carried` says that it is an immovable that moves. Its free balls have to be marked as resting.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn add(
        &mut self,
        index: PairIx,
        pair: &mut Pair<T>,
        free: Option<BallIx>,
        level: u32,
        carried: bool,
    ) {
        let Islands { forest, lists, any_embedded, mixed } = &mut self.0;
        let a = pair.key().a;
        let (of_a, of_b) = (forest.traits(a), forest.traits(free.unwrap_or(a)));
        let taken = if pair.support == Support::Shifting { u32::MAX } else { (of_a | of_b).0 };
        let colour = (!taken | 1 << COLOURS).trailing_zeros() as usize;
        pair.next_row = lists[0][colour].replace(index);

        let load = LOADED.when(pair.is_loaded());
        let gained =
            |had: Traits| Traits(1 << colour & !(1 << COLOURS) | (had & load).0 << 1) | load;
        let embedded = pair.is(PairFlags::EMBEDDED);
        let asked = Traits(1 << (LEVEL_SHIFT + level))
            | (GROUNDED | PRESSED).when(free.is_none())
            | CARRIED.when(carried)
            | TO_NUDGE.when(embedded);
        forest.add_traits(a, gained(of_a) | asked);
        if let Some(b) = free {
            forest.add_traits(b, gained(of_b));
            forest.join(a, b);
        }
        *any_embedded |= embedded;
        *mixed |= pair.stiffness > 0;
    }

    /// Tells each ball what its island asked for, and each pair its stiffness. `None` if nothing rests.
    #[inline(never)]
    pub fn finish(
        self,
        balls: Balls<'_, T>,
        awake: &[BallIx],
        pairs: &mut PairsMut<'_, T>,
    ) -> Option<Islands<'a, T>> {
        let mut islands = self.0;
        if islands.lists[0] == [None; COLOURS + 1] {
            return None;
        }
        let forest = &mut islands.forest;
        for &ball in awake.iter().filter(|&&ball| balls[ball].is(Flags::RESTING)) {
            let (root, forced) = (forest.enrol(ball), balls[ball].is(Flags::FORCED | Flags::HELD));
            forest.add_traits(root, forest.traits(ball) & SHARED | PRESSED.when(forced));
        }
        for place in forest.places() {
            let ball = forest.member(place);
            let shared = forest.traits(forest.root(ball)) & SHARED;
            forest.add_traits(ball, shared);
            islands.mixed |= shared & (PRESSED | RAISED_LEVEL) != PRESSED;
        }
        if islands.mixed {
            islands.sort_into_tiers(pairs);
        }
        Some(islands)
    }
}

impl<T: Scalar> Islands<'_, T> {
    /// Moves each pair from the first tier's lists to those of its island's tier, in the same order.
    fn sort_into_tiers(&mut self, pairs: &mut PairsMut<'_, T>) {
        for colour in 0..=COLOURS {
            let (mut next, mut lasts) = (self.lists[0][colour].take(), [None; Tier::COUNT]);
            while let Some(index) = next {
                let pair = &mut pairs[index];
                let tier = Tier::of(self.forest.traits(pair.key().a));
                // A stiffer spring carries the same load with less compression.
                for _ in pair.stiffness..tier.level() {
                    pair.separation = pair.separation.at_least(pair.separation * T::of(0.25));
                }
                pair.stiffness = tier.level();
                next = pair.next_row.take();
                match lasts[tier.index()].replace(index) {
                    None => self.lists[tier.index()][colour] = Some(index),
                    Some(last) => pairs[last].next_row = Some(index),
                }
            }
        }
    }

    /// A tier's pairs, if it has any.
    pub fn lists(&self, tier: Tier) -> Option<&Lists> {
        Some(&self.lists[tier.index()]).filter(|lists| lists.iter().any(Option::is_some))
    }

    /// The places in the list of members.
    pub fn places(&self) -> Range<usize> {
        self.forest.places()
    }

    #[inline(always)]
    pub fn member(&self, place: usize) -> BallIx {
        self.forest.member(place)
    }

    #[inline(always)]
    pub fn members(&self, places: Range<usize>) -> impl Iterator<Item = BallIx> {
        self.forest.members(places)
    }

    /// Moves a tier's members to the front of `places`, and splits them off.
    pub fn split_off(&mut self, places: &mut Range<usize>, tier: Tier) -> Range<usize> {
        if self.mixed {
            self.forest.split_off(places, |traits| Tier::of(traits) == tier)
        } else {
            places.clone()
        }
    }

    /// The member that stands for a member's island.
    pub fn root(&self, member: BallIx) -> BallIx {
        self.forest.root(member)
    }

    /// Whether a member's island rests on something immovable.
    #[inline(always)]
    pub fn is_grounded(&self, member: BallIx) -> bool {
        self.forest.traits(member).has(GROUNDED)
    }

    /// Whether a member's island rests on something that moves.
    #[inline(always)]
    pub fn is_carried(&self, member: BallIx) -> bool {
        self.forest.traits(member).has(CARRIED)
    }

    /// Whether a member has two or more loaded contacts.
    #[inline(always)]
    pub fn is_wedged(&self, member: BallIx) -> bool {
        self.forest.traits(member).has(WEDGED)
    }

    pub fn any_embedded(&self) -> bool {
        self.any_embedded
    }

    /// Whether one of a member's pairs is embedded, or may be by a nudge.
    #[inline(always)]
    pub fn is_to_nudge(&self, member: BallIx) -> bool {
        self.forest.traits(member).has(TO_NUDGE)
    }

    pub fn set_to_nudge(&mut self, member: BallIx) {
        self.forest.add_traits(member, TO_NUDGE);
    }

    #[inline(always)]
    pub fn keep_awake(&mut self, member: BallIx) {
        self.forest.add_traits(self.root(member), WAKEFUL);
    }

    /// Whether nothing carries a member's island or has been found to [keep it awake](Self::keep_awake).
    pub fn may_sleep(&self, member: BallIx) -> bool {
        !self.forest.traits(self.root(member)).has(WAKEFUL | CARRIED)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::Body;
    use crate::state::{
        BallArrays, BallCounts, Buffer, Mark, PairCounts, PairKey, PairListArrays, PairSlot,
        PieceIx, ScratchArrays,
    };

    /// Builds the islands of loaded pairs `(a, b, level)` among eight balls. No `b` is the ground.
    fn with_islands(
        resting: &[(u32, Option<u32>, u32)],
        test: impl FnOnce(&mut Islands<'_, f32>, &PairsMut<'_, f32>),
    ) {
        let (mut arrays, mut counts) = (BallArrays::<f32, 8>::EMPTY, BallCounts::EMPTY);
        let mut balls = arrays.write(&mut counts);
        (0..8).for_each(|n| balls.insert(BallIx::new(n), Body::new([0.0, 0.0], 1.0)));
        let (mut lists, mut counts) = (PairListArrays::<f32, 8, 1>::EMPTY, PairCounts::EMPTY);
        let (mut slots, mut memory) = ([PairSlot::BLANK; 16], ScratchArrays::<f32, 8, 8>::EMPTY);
        let (mut pairs, mut scratch) =
            (lists.write(&mut counts, Buffer::Array(&mut slots)), memory.lend().0);

        let mut builder = IslandBuilder::new(&mut scratch);
        for &(a, b, level) in resting {
            let a = BallIx::new(a);
            let ground = PairKey::with_piece(a, PieceIx::new(0));
            let key = b.map_or(ground, |b| balls.read().key(a, BallIx::new(b).into()));
            let index = pairs.add(key, &mut balls).unwrap();
            let pair = &mut pairs[index];
            (pair.force[0], pair.separation) = (1.0, -0.16);
            pair.support = if b.is_some() { Support::Ball } else { Support::Ground };
            balls.mark_both(key, Mark::RESTING);
            builder.add(index, pair, b.map(BallIx::new), level, false);
        }
        let (balls, awake) = balls.awake();
        test(&mut builder.finish(balls, awake, &mut pairs).unwrap(), &pairs);
        scratch.validate();
    }

    fn listed(pairs: &PairsMut<'_, f32>, first: Option<PairIx>) -> Vec<Pair<f32>> {
        core::iter::successors(first, |&index| pairs[index].next_row)
            .map(|index| pairs[index])
            .collect()
    }

    #[test]
    fn an_island_shares_its_ground_and_its_stiffest_level() {
        let resting =
            [(0, Some(3), 0), (1, Some(2), 3), (3, Some(5), 2), (5, None, 0), (6, None, 0)];
        with_islands(&resting, |islands, pairs| {
            let mut places = islands.places();
            let mut tier = |tier| {
                let places = islands.split_off(&mut places, tier);
                let mut members: Vec<_> = islands.members(places).map(BallIx::number).collect();
                members.sort_unstable();
                members
            };
            assert_eq!(tier(Tier::Sprung(0)), [6]);
            assert_eq!(tier(Tier::Sprung(2)), [0, 3, 5]);
            assert_eq!(tier(Tier::Floating), [1, 2]);
            let facts =
                |n| (islands.is_grounded(BallIx::new(n)), islands.is_wedged(BallIx::new(n)));
            assert_eq!([0, 1, 3].map(facts), [(true, false), (false, false), (true, true)]);
            // Two levels up, a sixteenth of the compression carries the load.
            let stiffened = listed(pairs, islands.lists(Tier::Sprung(2)).unwrap()[0])[0];
            assert_eq!((stiffened.stiffness, stiffened.separation), (2, -0.01));
        });
    }

    #[test]
    fn pairs_of_one_colour_share_no_ball() {
        let all = (0..5).flat_map(|a| (a + 1..5).map(move |b| (a, Some(b), 0)));
        with_islands(&all.chain([(0, None, 0)]).collect::<Vec<_>>(), |islands, pairs| {
            let colours = islands.lists(Tier::Sprung(0)).unwrap().map(|first| listed(pairs, first));
            assert_eq!((colours.iter().flatten().count(), colours[COLOURS].len()), (11, 0));
            for colour in colours {
                let mut balls: Vec<_> = colour.iter().flat_map(|pair| pair.key().balls()).collect();
                balls.sort_unstable();
                assert!(balls.is_sorted_by(|a, b| a < b), "{balls:?}");
            }
        });
    }

    #[test]
    fn one_wakeful_ball_keeps_just_its_own_island_awake() {
        with_islands(&[(0, Some(1), 0), (1, Some(2), 0), (3, Some(4), 0)], |islands, _| {
            islands.keep_awake(BallIx::new(2));
            assert_eq!([0, 1, 4].map(|n| islands.may_sleep(BallIx::new(n))), [false, false, true]);
        });
    }
}
