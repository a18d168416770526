//! A pair's key and its small facts, in three words. As fields they would take four, and a microcontroller's
//! RAM is mostly pairs.

use core::num::NonZeroU32;

use super::Colour;
use crate::ids::MAX_SLOTS;
use crate::scalar::simd::{Lanes, WIDTH, each_lane, lanes_with};
use crate::state::{BallIx, Other, PairIx, PairKey};

/// The most slots that a table may have: more than a heap world of the most balls asks for.
pub(crate) const MOST_PAIRS: u32 = NEXT_ROW.most();

/// What the solver pushes against on a pair's `b` side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// Something immovable that stands still, and doesn't curve towards the ball.
    Ground = 1,
    /// The same with a surface that runs. A batch has only one ground for all, so it goes in none.
    Belt,
    /// Something immovable that has to be looked at again after every substep.
    Shifting,
    /// A free ball.
    Ball,
}

/// The yes-or-no facts about a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PairFlags(u8);

impl PairFlags {
    pub const NONE: Self = Self(0);
    /// It had an impact since the contacts were last updated.
    pub const HIT: Self = Self(1);
    /// It is in lasting contact, or the ball is in the sensor.
    pub const TOUCHING: Self = Self(1 << 1);
    /// The game was told of its beginning, and is owed its end.
    pub const ANNOUNCED: Self = Self(1 << 2);
    /// It overlaps by more than its spring accounts for.
    pub const EMBEDDED: Self = Self(1 << 3);
    /// It had an impact in the part before this one.
    pub const WAS_HIT: Self = Self(1 << 4);
    /// It is the solver's.
    pub const RESTING: Self = Self(1 << 5);
    /// A crowd has taken it for this part, so it absorbs any approach.
    pub const CLAIMED: Self = Self(1 << 6);
    /// It is in one of the solver's batches, and on none of its lists. This never outlasts a part.
    pub const BATCHED: Self = Self(1 << 7);

    /// A bit for each of `all` that has any of `flags`.
    #[inline(always)]
    pub fn lanes_with(lanes: impl Lanes, all: &[Self; WIDTH], flags: Self) -> u8 {
        lanes_with(lanes, each_lane(all, |flags| flags.0.into()), flags.0.into())
    }
}

impl core::ops::BitOr for PairFlags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Some of the bits of a word.
#[derive(Clone, Copy)]
struct Bits {
    lowest: u32,
    count: u32,
}

impl Bits {
    const fn most(self) -> u32 {
        (1 << self.count) - 1
    }

    #[inline(always)]
    fn get(self, word: u32) -> u32 {
        word >> self.lowest & self.most()
    }

    #[inline(always)]
    fn put(self, word: u32, value: u32) -> u32 {
        debug_assert!(value <= self.most());
        word & !(self.most() << self.lowest) | value << self.lowest
    }
}

// In the first word.
const BALL: Bits = Bits { lowest: 0, count: MAX_SLOTS.ilog2() };
const FLAGS: Bits = Bits { lowest: BALL.count, count: 8 };
// In the second, above the other party.
const STIFFNESS: Bits = Bits { lowest: Other::SPARE_BITS.trailing_zeros(), count: 3 };
const COLOUR: Bits = Bits { lowest: STIFFNESS.lowest + STIFFNESS.count, count: 4 };
// In the third.
const NEXT_ROW: Bits = Bits { lowest: 0, count: 28 };
const WAIVED: Bits = Bits { lowest: 28, count: 1 };
const SUPPORT: Bits = Bits { lowest: 29, count: 3 };

const _: () = assert!(FLAGS.lowest + FLAGS.count == 32 && COLOUR.lowest + COLOUR.count == 32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    first: u32,
    second: u32,
    /// No [`Support`] is zero, which leaves that value to mark a slot with no pair.
    third: NonZeroU32,
}

impl Header {
    pub(super) fn new(key: PairKey) -> Self {
        let mut header =
            Self { first: key.a.number(), second: key.b.to_word(), third: NonZeroU32::MIN };
        header.set_third(SUPPORT.put(0, Support::Ground as u32));
        header
    }

    #[inline(always)]
    pub fn key(&self) -> PairKey {
        PairKey::in_order(BallIx::new(BALL.get(self.first)), Other::from_word(self.second))
    }

    #[inline(always)]
    pub fn flags(&self) -> PairFlags {
        PairFlags(FLAGS.get(self.first) as u8)
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn is(&self, flags: PairFlags) -> bool {
        self.flags().0 & flags.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: PairFlags, on: bool) {
        let bits = FLAGS.put(0, flags.0.into());
        self.first = self.first & !bits | if on { bits } else { 0 };
    }

    /// How many times the solver halves its substep for this pair's island.
    #[inline(always)]
    pub fn stiffness(&self) -> u8 {
        STIFFNESS.get(self.second) as u8
    }

    #[inline(always)]
    pub fn set_stiffness(&mut self, level: u8) {
        self.second = STIFFNESS.put(self.second, u32::from(level).min(STIFFNESS.most()));
    }

    /// `None` unless it rests in a way that a batch can solve.
    #[inline(always)]
    pub fn colour(&self) -> Option<Colour> {
        Colour::from_number(COLOUR.get(self.second) as u8)
    }

    #[inline(always)]
    pub fn set_colour(&mut self, colour: Option<Colour>) {
        self.second = COLOUR.put(self.second, Colour::number(colour).into());
    }

    /// Whether it rested on this support at this stiffness, with no impact, and the game has
    /// been told all about it. A pile asks this of every pair, so it tests whole words.
    #[inline(always)]
    pub fn is_steady_on(&self, support: Support, stiffness: u8) -> bool {
        use PairFlags as Is;
        let word = |flags: PairFlags| FLAGS.put(0, flags.0.into());
        let told = Is::RESTING | Is::TOUCHING | Is::ANNOUNCED;
        let flags = self.first & word(told | Is::HIT);
        (flags == word(told) || flags == word(Is::RESTING))
            && self.second & STIFFNESS.put(0, STIFFNESS.most())
                == STIFFNESS.put(0, stiffness.into())
            && SUPPORT.get(self.third.get()) == support as u32
    }

    /// Whether it is of these two balls, in this order, and rests.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn rests_between(&self, [a, b]: [BallIx; 2]) -> bool {
        let resting = FLAGS.put(0, PairFlags::RESTING.0.into());
        (self.first & (resting | BALL.most()) == resting | a.number())
            & (self.second & !Other::SPARE_BITS == b.number())
    }

    /// Whether a hook has had the two ignore each other until they part.
    #[inline(always)]
    pub fn is_waived(&self) -> bool {
        WAIVED.get(self.third.get()) != 0
    }

    pub(super) fn set_waived(&mut self, on: bool) {
        self.set_third(WAIVED.put(self.third.get(), on.into()));
    }

    /// It is set anew in each part.
    #[inline(always)]
    pub fn support(&self) -> Support {
        match SUPPORT.get(self.third.get()) {
            4 => Support::Ball,
            3 => Support::Shifting,
            2 => Support::Belt,
            _ => Support::Ground,
        }
    }

    #[inline(always)]
    pub fn set_support(&mut self, support: Support) {
        self.set_third(SUPPORT.put(self.third.get(), support as u32));
    }

    /// The next pair in one of the solver's lists, which are made anew in each part.
    #[inline(always)]
    pub fn next_row(&self) -> Option<PairIx> {
        NEXT_ROW.get(self.third.get()).checked_sub(1).map(PairIx::new)
    }

    #[inline(always)]
    pub fn set_next_row(&mut self, next: Option<PairIx>) {
        self.set_third(NEXT_ROW.put(self.third.get(), next.map_or(0, |next| next.number() + 1)));
    }

    #[inline(always)]
    fn set_third(&mut self, word: u32) {
        self.third = NonZeroU32::new(word).unwrap_or(self.third);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::PieceIx;

    #[test]
    fn the_largest_value_of_each_fact_leaves_the_others_alone() {
        let key = PairKey::with_piece(BallIx::new(MAX_SLOTS - 1), PieceIx::new(MAX_SLOTS - 1));
        let (mut header, last) = (Header::new(key), Some(PairIx::new(MOST_PAIRS - 1)));
        let supports = [Support::Ball, Support::Shifting, Support::Belt, Support::Ground];
        for (on, support) in [true, false].into_iter().cycle().zip(supports) {
            let wanted = (3 * u8::from(on), on.then_some(Colour::LEFT_OVER), last.filter(|_| on));
            header.set(PairFlags(u8::MAX), on);
            header.set_stiffness(wanted.0);
            header.set_colour(wanted.1);
            header.set_next_row(wanted.2);
            header.set_waived(on);
            header.set_support(support);
            assert_eq!((header.stiffness(), header.colour(), header.next_row()), wanted);
            assert_eq!((header.key(), header.support(), header.is_waived()), (key, support, on));
            assert_eq!(header.flags(), PairFlags(u8::MAX * u8::from(on)));
        }
    }
}
