//! What a world remembers about two things that touch. Pairs in free flight have no record.

use super::{NONE, Other, Party};
use crate::{Scalar, Vec2};

/// What the solver pushes against on a pair's `b` side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backing {
    /// The pair is not in the solver.
    Absent,
    /// A free ball at least as heavy as `a`.
    Heavier,
    /// A free ball lighter than `a`.
    Lighter,
    /// Something immovable that stands still, and doesn't curve towards the ball.
    Ground,
    /// Something immovable that has to be looked at again after every substep.
    Shifting,
}

/// The yes-or-no facts about a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PairFlags(u8);

impl PairFlags {
    pub const NONE: Self = Self(0);
    /// It had an impact since it was last classified.
    pub const HIT: Self = Self(1);
    /// It is in lasting contact, or the ball is in the sensor.
    pub const TOUCHING: Self = Self(1 << 1);
    /// The game was told of its beginning, and is owed its end.
    pub const ANNOUNCED: Self = Self(1 << 2);
    /// It overlaps by more than its spring accounts for.
    pub const EMBEDDED: Self = Self(1 << 3);
    /// It had an impact in the part before this one.
    pub const WAS_HIT: Self = Self(1 << 4);

    #[inline(always)]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: Self, on: bool) {
        self.0 = if on { self.0 | flag.0 } else { self.0 & !flag.0 };
    }
}

/// Forces and impulses here are divided by the pair's reduced mass, so they are accelerations and
/// speeds, and no mass can take them out of range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<T> {
    /// A free ball, and of two the one with the lower index. Only a sensor's may be driven.
    pub a: u32,
    pub b: Other,
    /// The next pair of `a`, and of `b` if that is a ball.
    pub next: [u32; 2],
    /// The next pair in one of the solver's lists.
    pub next_row: u32,
    pub flags: PairFlags,
    pub backing: Backing,
    /// How many times the solver halves its substep for this pair's island.
    pub level: u8,
    /// From `a` to `b`, as of the last time it was looked at.
    pub normal: Vec2<T>,
    /// The gap if that is positive, and otherwise minus the compression of its spring.
    pub separation: T,
    /// Along the normal and the tangent.
    pub force: [T; 2],
    /// What the present substep has applied, along the normal and the tangent. Once the pair has had an
    /// impact in the part, the first is that impact's speed.
    pub impulse: [T; 2],
    /// The resistance to rolling: a force between parts, and an impulse within the solver.
    pub rolling: T,
    /// An approach that it absorbs on top of what its force would, earned by lossy impacts.
    pub calm: T,
    /// The heavier side's share of a change in their relative velocity.
    pub share: T,
}

impl<T: Scalar> Pair<T> {
    pub const BLANK: Self = Self {
        a: 0,
        b: Other(0),
        next: [0; 2],
        next_row: 0,
        flags: PairFlags::NONE,
        backing: Backing::Absent,
        level: 0,
        normal: Vec2::ZERO,
        separation: T::ZERO,
        force: [T::ZERO; 2],
        impulse: [T::ZERO; 2],
        rolling: T::ZERO,
        calm: T::ZERO,
        share: T::ZERO,
    };

    #[inline(always)]
    pub fn is_resting(&self) -> bool {
        self.backing != Backing::Absent
    }

    /// The speed of its last impact in this part.
    pub fn last_hit(&self) -> Option<T> {
        self.flags.has(PairFlags::HIT).then_some(self.impulse[0])
    }

    #[inline]
    pub fn note_hit(&mut self, speed: T) {
        self.flags.set(PairFlags::HIT, true);
        self.impulse[0] = speed;
    }

    pub fn is_embedded(&self) -> bool {
        self.is_resting() && self.flags.has(PairFlags::EMBEDDED)
    }

    /// Whether the solver moves `b` as well as `a`.
    #[inline(always)]
    pub fn moves_both(&self) -> bool {
        matches!(self.backing, Backing::Heavier | Backing::Lighter)
    }

    /// The fastest approach that it absorbs. Anything faster is an exact impact.
    #[inline(always)]
    pub fn limit(&self, tick: T) -> T {
        self.force[0] * tick + self.calm
    }

    /// Each side's share of a change in their relative velocity.
    #[inline(always)]
    pub fn shares(&self) -> [T; 2] {
        // Indexing, because which ball is the heavier can't be predicted.
        let (shares, lighter) =
            ([T::ONE - self.share, self.share], usize::from(self.backing == Backing::Lighter));
        [shares[lighter], shares[1 - lighter]]
    }

    pub fn leave_solver(&mut self) {
        self.backing = Backing::Absent;
        self.level = 0;
        self.separation = T::ZERO;
        self.force = [T::ZERO; 2];
        self.rolling = T::ZERO;
    }

    /// The side that isn't `ball`.
    #[inline]
    pub fn partner(&self, ball: u32) -> Other {
        if self.a == ball { self.b } else { Other::ball(self.a) }
    }
}

/// A slot of the pair table.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Record<T> {
    Pair(Pair<T>),
    /// The end of a contact whose party was removed, waiting for the next step to tell of it.
    Owed {
        a: Party,
        b: Party,
        next: Option<u32>,
    },
    Vacant {
        next: Option<u32>,
    },
}

impl<T: Scalar> Record<T> {
    pub const BLANK: Self = Self::Pair(Pair::BLANK);

    /// The lists link only pairs.
    #[inline(always)]
    pub fn pair(&self) -> &Pair<T> {
        let Self::Pair(pair) = self else { unreachable!() };
        pair
    }

    #[inline(always)]
    pub fn pair_mut(&mut self) -> &mut Pair<T> {
        let Self::Pair(pair) = self else { unreachable!() };
        pair
    }
}

/// Follows a list of pairs from `first`, by the link that `next` picks.
#[inline(always)]
pub(crate) fn follow<T: Scalar>(
    records: &[Record<T>],
    first: u32,
    next: impl Fn(&Pair<T>) -> u32,
) -> impl Iterator<Item = (u32, &Pair<T>)> {
    let mut index = first;
    core::iter::from_fn(move || {
        (index != NONE).then(|| {
            let pair = records[index as usize].pair();
            (core::mem::replace(&mut index, next(pair)), pair)
        })
    })
}
