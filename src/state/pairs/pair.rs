//! One pair: a persistent contact, or a ball's visit to a sensor.

use super::Colour;
use crate::scalar::simd::{Lane, Lanes, WIDTH, each_lane, lanes_with};
use crate::state::{BallIx, PairIx, PairKey};
use crate::{Scalar, Vec2};

/// What the solver pushes against on a pair's `b` side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// Something immovable that stands still, and doesn't curve towards the ball.
    Ground,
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

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// A bit for each of `all` that [has](Self::has) any of `flags`.
    #[inline(always)]
    pub fn lanes_with(lanes: impl Lanes, all: &[Self; WIDTH], flags: Self) -> u8 {
        lanes_with(lanes, each_lane(all, |flags| flags.0.into()), flags.0.into())
    }

    #[inline(always)]
    pub fn set(&mut self, flags: Self, on: bool) {
        self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

impl core::ops::BitOr for PairFlags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Forces and impulses here are divided by the pair's reduced mass, so they are accelerations and
/// speeds, and no mass can take them out of range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<T> {
    // The table's own.
    pub(super) key: PairKey,
    /// The next pair of `a`, and of `b` if that is a ball.
    pub(super) next: [Option<PairIx>; 2],

    // These last from step to step, and are what a snapshot keeps.
    pub flags: PairFlags,
    /// How many times the solver halves its substep for this pair's island.
    pub stiffness: u8,
    /// `None` unless it rests on something whose normal is fixed for the part.
    pub colour: Option<Colour>,
    /// From `a` to `b`, as of the last time it was looked at.
    pub normal: Vec2<T>,
    /// The distance between the surfaces as its spring sees it: negative while that is compressed.
    pub separation: T,
    /// Along the normal and the tangent.
    pub force: [T; 2],
    /// The force that resists rolling.
    pub rolling: T,
    /// An approach that it absorbs on top of what its force would, earned by lossy impacts.
    pub calm: T,

    // These are set anew in each part.
    pub support: Support,
    /// The next pair in one of the solver's lists.
    pub next_row: Option<PairIx>,
    /// What its latest substep or impact applied, along the normal and the tangent.
    pub impulse: [T; 2],
}

impl<T: Scalar> Pair<T> {
    /// One that is in no table.
    pub const BLANK: Self = Self::new(PairKey::BLANK);

    pub const fn new(key: PairKey) -> Self {
        Self {
            key,
            next: [None; 2],
            flags: PairFlags::NONE,
            stiffness: 0,
            colour: None,
            normal: Vec2::ZERO,
            separation: T::ZERO,
            force: [T::ZERO; 2],
            rolling: T::ZERO,
            calm: T::ZERO,
            support: Support::Ground,
            next_row: None,
            impulse: [T::ZERO; 2],
        }
    }

    #[inline(always)]
    pub fn key(&self) -> PairKey {
        self.key
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn is(&self, flags: PairFlags) -> bool {
        self.flags.has(flags)
    }

    #[inline(always)]
    pub fn is_resting(&self) -> bool {
        self.is(PairFlags::RESTING)
    }

    /// Whether the game knows whether the two are in contact.
    #[inline(always)]
    pub fn is_told(&self) -> bool {
        self.is(PairFlags::TOUCHING) == self.is(PairFlags::ANNOUNCED)
    }

    /// Whether it rested with no impact, and the game has been told all about it.
    #[inline(always)]
    pub fn is_steady(&self) -> bool {
        self.is_resting() & !self.is(PairFlags::HIT) & self.is_told()
    }

    pub fn is_embedded(&self) -> bool {
        self.is_resting() && self.is(PairFlags::EMBEDDED)
    }

    /// Whether the two press on each other.
    #[inline(always)]
    pub fn is_loaded(&self) -> bool {
        self.force[0] > T::ZERO
    }

    /// The fastest approach that it absorbs. Anything faster is an exact impact.
    #[inline(always)]
    pub fn limit(&self, tick: T) -> T {
        limit_of(self.force[0], self.calm, tick)
    }

    /// What its last impact in this part applied along the normal.
    pub fn last_hit(&self) -> Option<T> {
        self.is(PairFlags::HIT).then_some(self.impulse[0])
    }

    #[inline]
    pub fn note_hit(&mut self, impulse: T) {
        self.flags.set(PairFlags::HIT, true);
        self.impulse = [impulse, T::ZERO];
    }

    /// Whether the solver moves `b` as well as `a`.
    #[inline(always)]
    pub fn moves_both(&self) -> bool {
        self.support == Support::Ball
    }

    /// `b`, if the solver moves it.
    #[inline(always)]
    pub fn moved_b(&self) -> Option<BallIx> {
        self.key.b.as_ball().filter(|_| self.moves_both())
    }

    pub fn leave_solver(&mut self) {
        self.flags.set(PairFlags::RESTING, false);
        (self.stiffness, self.colour) = (0, None);
        self.separation = T::ZERO;
        self.force = [T::ZERO; 2];
        self.rolling = T::ZERO;
    }

    /// Carries on the contact of `old`, whose ball has rolled on to this pair's piece.
    pub fn take_over(&mut self, old: &Self) {
        if old.force[0] >= self.force[0] {
            let Self { key, next, mut flags, calm, .. } = *self;
            flags.set(PairFlags::RESTING, old.is_resting());
            *self = Self { key, next, flags, calm: calm.at_least(old.calm), ..*old };
        }
        self.flags.0 |= old.flags.0 & (PairFlags::HIT | PairFlags::TOUCHING).0;
    }

    /// Multiplies the load that it remembers, and the compression that goes with it.
    pub fn scale_load(&mut self, factor: T) {
        self.force = self.force.map(|force| force * factor);
        self.rolling *= factor;
        self.separation = self.separation.at_least(self.separation * factor);
    }
}

/// The [limit](Pair::limit) of a pair or of a row of them.
#[inline(always)]
pub(crate) fn limit_of<L: Lane>(force: L, calm: L, tick: L::Number) -> L {
    force.scaled(tick) + calm
}
