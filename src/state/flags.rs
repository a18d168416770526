//! The yes-or-no facts about a ball, in one word.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags(u32);

impl Flags {
    pub const NONE: Self = Self(0);

    // These last from step to step.
    pub const ALIVE: Self = Self(1);
    pub const ASLEEP: Self = Self(1 << 1);
    /// It was added or moved, and may touch things that it has no pair with.
    pub const FRESH: Self = Self(1 << 2);
    pub const HELD: Self = Self(1 << 3);
    /// It has a force or a gravity scale of its own.
    pub const FORCED: Self = Self(1 << 4);
    pub const INDEBTED: Self = Self(1 << 5);
    /// It has been part of a pair since it last had none.
    pub const PAIRED: Self = Self(1 << 6);
    /// Its slot is on the awake list.
    pub const LISTED: Self = Self(1 << 7);
    /// It was losing energy in the last part.
    pub const WAS_LOSSY: Self = Self(1 << 8);

    /// Its generation, tag and layers are sure to be the defaults, so an impact needn't read them.
    pub const UNLABELLED: Self = Self(1 << 9);

    /// A driven ball that stays put for the rest of the step.
    pub const STALLED: Self = Self(1 << 10);

    // These are cleared after each part.
    pub const LOSSY: Self = Self(1 << 11);
    /// It has a pair in the solver.
    pub const RESTING: Self = Self(1 << 12);
    /// Its path is the solver's, not free flight.
    pub const SOLVED: Self = Self(1 << 13);
    /// Its path includes a move out of an overlap.
    pub const NUDGED: Self = Self(1 << 14);
    pub const HIT: Self = Self(1 << 15);
    /// It ran out of impacts, and waits where it is.
    pub const FROZEN: Self = Self(1 << 16);
    /// Its flight ends at rest.
    pub const STOPS: Self = Self(1 << 17);
    /// One of its events is waiting for room, so it must not sleep or ask again in this part.
    pub const MUTED: Self = Self(1 << 18);
    /// It is to be predicted again when the present round of impacts ends.
    pub const IN_ROUND: Self = Self(1 << 19);
    /// It has had its impact of the present round.
    pub const STRUCK: Self = Self(1 << 20);

    const LASTING: u32 = (1 << 11) - 1;
    /// The rest of the word counts the impacts of one part, and those of them that squeezed it.
    const IMPACTS_SHIFT: u32 = 21;
    const SQUEEZES_SHIFT: u32 = 27;
    const COUNT_MASK: u32 = 63;

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub fn add(&mut self, flags: Self) {
        self.0 |= flags.0;
    }

    #[inline(always)]
    pub fn remove(&mut self, flags: Self) {
        self.0 &= !flags.0;
    }

    #[inline(always)]
    pub fn set(&mut self, flags: Self, on: bool) {
        if on { self.add(flags) } else { self.remove(flags) }
    }

    #[inline(always)]
    pub fn end_part(&mut self) {
        const SHIFT: u32 = (Flags::LOSSY.0 / Flags::WAS_LOSSY.0).ilog2();
        self.0 = self.0 & Self::LASTING & !Self::WAS_LOSSY.0 | (self.0 & Self::LOSSY.0) >> SHIFT;
    }

    #[inline]
    pub fn impacts(self) -> u32 {
        self.0 >> Self::IMPACTS_SHIFT & Self::COUNT_MASK
    }

    #[inline]
    pub fn count_impact(&mut self) {
        self.0 += u32::from(self.impacts() < Self::COUNT_MASK) << Self::IMPACTS_SHIFT;
    }

    pub fn squeezes(self) -> u32 {
        self.0 >> Self::SQUEEZES_SHIFT
    }

    /// Counts one more, or one fewer for an impact that shows the ball to have room.
    pub fn count_squeeze(&mut self, more: bool) {
        let count = if more { self.squeezes() + 1 } else { self.squeezes().saturating_sub(1) };
        let count = count.min(u32::MAX >> Self::SQUEEZES_SHIFT);
        self.0 = self.0 & ((1 << Self::SQUEEZES_SHIFT) - 1) | count << Self::SQUEEZES_SHIFT;
    }
}

impl core::ops::BitOr for Flags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
