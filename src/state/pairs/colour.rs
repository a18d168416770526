//! Graph colouring: resting pairs of one colour share no free ball, so they can be solved in any order, or all at
//! once. A pair keeps its colour for as long as it rests.

use core::num::NonZeroU8;

/// A ball among its equals needs 6. Whatever is left over is solved one pair at a time.
pub(crate) const COLOURS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(NonZeroU8);

impl Colour {
    /// That of pairs whose balls had every other in use. They may share balls.
    pub const LEFT_OVER: Self = Self::new(COLOURS as u8);

    /// One of the [`COLOURS`], or else [`LEFT_OVER`](Self::LEFT_OVER).
    pub const fn new(index: u8) -> Self {
        Self(NonZeroU8::MIN.saturating_add(if index < COLOURS as u8 {
            index
        } else {
            COLOURS as u8
        }))
    }

    /// Counting from 1, with 0 for none.
    #[inline(always)]
    pub fn number(colour: Option<Self>) -> u8 {
        colour.map_or(0, |colour| colour.0.get())
    }

    /// The colour of a [`number`](Self::number).
    #[inline(always)]
    pub(super) fn from_number(number: u8) -> Option<Self> {
        NonZeroU8::new(number).map(Self)
    }

    /// The first that is not among these [`bit`](Self::bit)s.
    pub(super) fn first_free(taken: u32) -> Self {
        Self::new((!taken).trailing_zeros() as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// Zero for a pair that excludes no other.
    pub(super) fn bit(colour: Option<Self>) -> u32 {
        colour.map_or(0, |colour| 1 << colour.index() & !(1 << COLOURS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_handed_out_in_turn_until_only_the_shared_one_is_left() {
        let mut taken = Colour::bit(None);
        for index in (0..COLOURS).chain([COLOURS; 2]) {
            let colour = Colour::first_free(taken);
            assert_eq!(colour.index(), index);
            taken |= Colour::bit(Some(colour));
        }
        assert_eq!(Colour::first_free(taken & !Colour::bit(Some(Colour::new(3)))), Colour::new(3));
    }
}
