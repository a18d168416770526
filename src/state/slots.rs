//! Handing out the slots of an array.

/// Always gives the lowest vacant slot, so that which one comes next follows from what is in the
/// array, and a snapshot needs no free list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slots {
    used: u32,
    live: u32,
    /// No slot below this one is vacant.
    search_from: u32,
}

impl Slots {
    pub const EMPTY: Self = Self { used: 0, live: 0, search_from: 0 };

    /// How many slots have ever been taken.
    #[inline]
    pub fn used(&self) -> u32 {
        self.used
    }

    /// How many are taken now.
    #[inline]
    pub fn live(&self) -> u32 {
        self.live
    }

    /// Counts one more slot of a snapshot, and gives its number.
    #[cfg(feature = "serde")]
    pub fn append(&mut self, taken: bool) -> u32 {
        (self.used, self.live) = (self.used + 1, self.live + u32::from(taken));
        self.used - 1
    }

    /// The slot that would be taken next; `used` if none below that is vacant.
    pub fn next(&self, is_vacant: impl Fn(u32) -> bool) -> u32 {
        let from = if self.live == self.used { self.used } else { self.search_from };
        (from..self.used).find(|&index| is_vacant(index)).unwrap_or(self.used)
    }

    /// Takes the slot that [`next`](Self::next) gave.
    pub fn take(&mut self, index: u32) {
        self.used = self.used.max(index + 1);
        self.live += 1;
        self.search_from = index + 1;
    }

    /// Starts the next search at `index`, below which no slot is vacant.
    #[cfg(feature = "alloc")]
    pub fn skip_to(&mut self, index: u32) {
        self.search_from = index;
    }

    pub fn release(&mut self, index: u32) {
        self.live -= 1;
        self.search_from = self.search_from.min(index);
    }

    pub fn validate(&self, is_taken: impl Fn(u32) -> bool) {
        let taken = (0..self.used).filter(|&index| is_taken(index)).count();
        assert_eq!(taken, self.live as usize, "the count of taken slots is wrong");
    }
}

/// A slot whose generation has reached this is never used again, so no id comes back to life.
pub(crate) const LAST_GENERATION: u32 = u32::MAX;
