//! Islands: groups of balls that rest on each other. They share a stiffness, and sleep together.
//!
//! The contacts phase builds them, and they are all that it hands on to the phases after it.

use core::ops::Range;

use super::stiffness::LEVELS;
use crate::state::{
    BallIx, Balls, BallsMut, Batches, COLOURS, Colour, Flags, Forest, IndexScratch, Mark,
    PairFlags, PairIx, PairKey, PairsMut, Support, Traits,
};
use crate::{Scalar, Vec2};

// A ball's traits.
/// The lowest are a bit for each level of stiffness that a pair of the island asked for.
const ANY_LEVEL: Traits = Traits((1 << LEVELS) - 1);
/// The island rests on something immovable.
const GROUNDED: Traits = Traits(1 << LEVELS);
/// The island rests on something that moves.
const CARRIED: Traits = Traits(GROUNDED.0 << 1);
/// Something can press the island together for long: the ground, or a force on one of its balls.
const PRESSED: Traits = Traits(CARRIED.0 << 1);
/// What holds for a whole island if it does for one ball.
const SHARED: Traits = Traits(ANY_LEVEL.0 | GROUNDED.0 | CARRIED.0 | PRESSED.0);
/// The ball has one loaded contact, and two or more.
const LOADED: Traits = Traits(PRESSED.0 << 1);
const WEDGED: Traits = Traits(LOADED.0 << 1);
/// The ball has a loaded contact with a free ball, and one with an immovable.
const PILED: Traits = Traits(WEDGED.0 << 1);
const FOOTED: Traits = Traits(PILED.0 << 1);
/// One of the ball's contacts is losing energy.
const LOSSY: Traits = Traits(FOOTED.0 << 1);
/// One of the ball's pairs is embedded, or may be by a nudge.
const TO_NUDGE: Traits = Traits(LOSSY.0 << 1);
/// In a root: some ball of the island is not ready to sleep.
const WAKEFUL: Traits = Traits(TO_NUDGE.0 << 1);
/// While the islands are built: the ball has a pair that has yet to be looked at.
const LEFT_OVER: Traits = Traits(WAKEFUL.0 << 1);

/// What a resting pair means for its balls and their island.
#[derive(Clone, Copy, Default)]
pub struct Bond(u32);

impl Bond {
    /// That of two free balls whose pair asks for this level of stiffness.
    #[inline(always)]
    pub fn new(level: u32, loaded: bool, lossy: bool, embedded: bool) -> Self {
        Self(
            1 << level
                | ((PILED | LOADED).when(loaded) | LOSSY.when(lossy) | TO_NUDGE.when(embedded)).0,
        )
    }

    /// The same with an immovable, which may be moving.
    pub fn on_immovable(self, moving: bool) -> Self {
        let footed = FOOTED.when(Traits(self.0).has(LOADED));
        Self(self.0 & !PILED.0 | (GROUNDED | PRESSED | footed | CARRIED.when(moving)).0)
    }

    #[inline(always)]
    pub fn is_embedded(self) -> bool {
        Traits(self.0).has(TO_NUDGE)
    }
}

/// What a ball has loaded contacts with. Any immovable counts as a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Balls,
    BallsAndWalls,
    NoBall,
}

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

    fn bit(self) -> u32 {
        1 << self.index()
    }

    /// Whether it is the tier of a member with these traits.
    #[inline(always)]
    fn has(self, traits: Traits) -> bool {
        match self {
            Self::Sprung(level) => {
                (traits & (ANY_LEVEL | PRESSED)).0 >> level == PRESSED.0 >> level | 1
            }
            Self::Floating => !traits.has(PRESSED),
        }
    }

    #[inline]
    fn of(traits: Traits) -> Self {
        let level = ((traits & ANY_LEVEL).0 | 1).ilog2();
        if traits.has(PRESSED) { Self::Sprung(level as u8) } else { Self::Floating }
    }
}

/// The first pair of each colour that is in no batch, from which `next_row` leads on. The last list has those that
/// may share balls.
pub type Lists = [Option<PairIx>; COLOURS + 1];

/// The resting pairs and their balls, which are its *members*.
pub struct Islands<'a, T> {
    forest: Forest<'a, T>,
    lists: [Lists; Tier::COUNT],
    /// All the traits of all the members.
    traits: Traits,
    /// A bit for each tier that has members.
    tiers: u32,
}

pub struct IslandBuilder<'a, T> {
    islands: Islands<'a, T>,
    /// Whether a pair on the lists was above the lowest level last time.
    any_stiff: bool,
}

impl<'a, T: Scalar> IslandBuilder<'a, T> {
    pub fn new(scratch: &'a mut IndexScratch<'_, T>) -> Self {
        let lists = [[None; COLOURS + 1]; Tier::COUNT];
        let islands =
            Islands { forest: Forest::new(scratch), lists, traits: Traits::NONE, tiers: 0 };
        Self { islands, any_stiff: false }
    }

    /// Takes in the balls of a resting pair. `free` is its `b`, if that is a free ball.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn join(&mut self, a: BallIx, free: Option<BallIx>, Bond(bond): Bond) {
        let forest = &mut self.islands.forest;
        let with = |had: Traits| Traits(bond | (had.0 & bond & LOADED.0) << 1);
        forest.add_traits(a, with(forest.traits(a)));
        if let Some(b) = free {
            forest.add_traits(b, with(forest.traits(b)));
            forest.join(a, b);
        }
    }

    /// Puts a resting pair that is in no batch on the list of its colour, and gives it one if need be.
    /// Only those that are `batchable` and on a steady support get one.
    #[inline]
    pub fn list(&mut self, pairs: &mut PairsMut<'_, T>, index: PairIx, batchable: bool) {
        let pair = &pairs[index];
        let colour = match (pair.support(), pair.colour()) {
            (Support::Belt | Support::Shifting, _) => None,
            _ if !batchable => None,
            (_, None) => Some(pairs.read().free_colour(pair.key().a, pair.moved_b())),
            (_, kept) => kept,
        };
        let pair = &mut pairs[index];
        pair.set_colour(colour);
        pair.set_next_row(
            self.islands.lists[0][colour.unwrap_or(Colour::LEFT_OVER).index()].replace(index),
        );
        self.any_stiff |= pair.stiffness() > 0;
    }

    /// Notes that a pair has yet to be looked at, with the ball that will do so.
    #[inline(always)]
    pub fn leave_over(&mut self, key: PairKey, balls: Balls<'_, T>) {
        if let Some(ball) = key.balls().find(|&ball| balls[ball].is_awake()) {
            self.islands.forest.add_traits(ball, LEFT_OVER);
        }
    }

    /// Whether a ball had such a pair. This has to be asked of every ball that is awake.
    #[inline(always)]
    pub fn take_left_over(&mut self, ball: BallIx) -> bool {
        self.islands.forest.take_traits(ball, LEFT_OVER)
    }

    /// Marks the balls that rest, tells each what its island asked for, and each pair its stiffness. `None` if
    /// nothing rests.
    #[inline(never)]
    pub fn finish(
        mut self,
        balls: &mut BallsMut<'_, T>,
        pairs: &mut PairsMut<'_, T>,
        batches: Option<&mut Batches<'_, T>>,
    ) -> Option<Islands<'a, T>> {
        let kept = batches
            .and_then(|batches| Some((batches.kept()?.0, batches)))
            .filter(|_| cfg!(feature = "alloc"));
        if kept.is_none() && self.islands.lists[0] == [None; COLOURS + 1] {
            return None;
        }
        let (Islands { forest, traits: all, tiers, .. }, mut awake) =
            (&mut self.islands, balls.walk_awake());
        while let Some(ball) = awake.find(balls, |ball| forest.traits(ball).has(ANY_LEVEL)) {
            let (root, traits) = (forest.enrol(ball), forest.traits(ball));
            let forced = balls[ball].is(Flags::FORCED | Flags::HELD)
                || balls.read().own_rules(ball).is_some_and(|rules| rules.field != Vec2::ZERO);
            balls.mark(
                ball,
                if traits.has(LOSSY) { Mark::RESTING | Mark::LOSSY } else { Mark::RESTING },
            );
            forest.add_traits(root, traits & SHARED | PRESSED.when(forced));
            *all = *all | traits;
        }
        for place in forest.places() {
            let ball = forest.member(place);
            let shared = forest.traits(forest.root(ball)) & SHARED;
            forest.add_traits(ball, shared);
            if forest.root(ball) == ball {
                *tiers |= Tier::of(shared).bit();
            }
        }
        let tiers = *tiers;
        if let Some((level, batches)) =
            kept.filter(|(level, _)| tiers != Tier::Sprung(*level).bit())
        {
            self.unbatch_all_but(Tier::Sprung(level), pairs, batches);
        }
        if self.any_stiff || tiers != Tier::Sprung(0).bit() {
            self.islands.sort_into_tiers(pairs);
        }
        (tiers != 0).then_some(self.islands)
    }

    /// Moves to the lists the pairs whose islands turn out to be in another tier than their batches.
    #[inline(never)]
    fn unbatch_all_but(
        &mut self,
        tier: Tier,
        pairs: &mut PairsMut<'_, T>,
        batches: &mut Batches<'_, T>,
    ) {
        let (moved, stayed) = self.unbatch(Some(tier), pairs, batches);
        // Batches that are mostly empty would double the memory that a pile takes.
        if moved > stayed {
            self.unbatch(None, pairs, batches);
            batches.free_all();
        }
    }

    /// Gives how many pairs it moved, and how many stayed because they are in the tier that is `spared`.
    fn unbatch(
        &mut self,
        spared: Option<Tier>,
        pairs: &mut PairsMut<'_, T>,
        batches: &mut Batches<'_, T>,
    ) -> (u32, u32) {
        let (ground, mut moved, mut stayed) = (batches.ground(), 0, 0);
        for chain in batches.kept().into_iter().flat_map(|(_, chains)| chains) {
            batches.for_each(chain, |batch| {
                for (lane, index) in batch.pairs.into_iter().enumerate() {
                    let Some(index) = index else { continue };
                    let traits = self.islands.forest.traits(batch.bodies[0][lane]);
                    if spared.is_some_and(|tier| tier.has(traits)) {
                        stayed += 1;
                    } else {
                        moved += 1;
                        batch.vacate(lane, ground);
                        pairs[index].set(PairFlags::BATCHED, false);
                        self.list(pairs, index, true);
                    }
                }
            });
        }
        (moved, stayed)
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
                for _ in pair.stiffness()..tier.level() {
                    pair.separation = pair.separation.at_least(pair.separation * T::of(0.25));
                }
                pair.set_stiffness(tier.level());
                next = pair.next_row();
                pair.set_next_row(None);
                match lasts[tier.index()].replace(index) {
                    None => self.lists[tier.index()][colour] = Some(index),
                    Some(last) => pairs[last].set_next_row(Some(index)),
                }
            }
        }
    }

    /// A tier's pairs that are in no batch, if it has members.
    pub fn lists(&self, tier: Tier) -> Option<&Lists> {
        (self.tiers & tier.bit() != 0).then(|| &self.lists[tier.index()])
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
        if self.tiers != tier.bit() {
            self.forest.split_off(places, |traits| tier.has(traits))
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

    #[inline(always)]
    pub fn bearing(&self, member: BallIx) -> Bearing {
        let traits = self.forest.traits(member);
        match (traits.has(PILED), traits.has(FOOTED)) {
            (true, false) => Bearing::Balls,
            (true, true) => Bearing::BallsAndWalls,
            (false, _) => Bearing::NoBall,
        }
    }

    pub fn any_embedded(&self) -> bool {
        self.traits.has(TO_NUDGE)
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
        BallArrays, BallCounts, Buffer, Pair, PairCounts, PairListArrays, PairSlot, PieceIx,
        ScratchArrays,
    };

    /// Builds the islands of loaded pairs `(a, b, level)` among eight balls. No `b` is the ground.
    fn with_islands(
        resting: &[(u32, Option<u32>, u32)],
        test: impl FnOnce(&mut Islands<'_, f32>, &PairsMut<'_, f32>),
    ) {
        let (mut arrays, mut counts) = (BallArrays::<f32, 8, 8>::EMPTY, BallCounts::EMPTY);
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
            pair.set_support(if b.is_some() { Support::Ball } else { Support::Ground });
            let bond = Bond::new(level, true, false, false);
            builder.join(
                a,
                b.map(BallIx::new),
                if b.is_some() { bond } else { bond.on_immovable(false) },
            );
            builder.list(&mut pairs, index, true);
        }
        test(&mut builder.finish(&mut balls, &mut pairs, None).unwrap(), &pairs);
        scratch.validate();
    }

    fn listed(pairs: &PairsMut<'_, f32>, first: Option<PairIx>) -> Vec<Pair<f32>> {
        core::iter::successors(first, |&index| pairs[index].next_row())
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
            let bearings = [3, 5, 6].map(|n| islands.bearing(BallIx::new(n)));
            assert_eq!(bearings, [Bearing::Balls, Bearing::BallsAndWalls, Bearing::NoBall]);
            // Two levels up, a sixteenth of the compression carries the load.
            let stiffened = listed(pairs, islands.lists(Tier::Sprung(2)).unwrap()[0])[0];
            assert_eq!((stiffened.stiffness(), stiffened.separation), (2, -0.01));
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
