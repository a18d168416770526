//! Handing out the slots of an array.

/// Always gives the lowest vacant slot, so that which one comes next follows from what is in the
/// array, and a snapshot needs no free list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slots {
    /// How many slots have ever been taken.
    pub used: u32,
    pub live: u32,
    /// No slot below this one is vacant.
    search_from: u32,
}

impl Slots {
    pub const EMPTY: Self = Self::new(0, 0);

    pub const fn new(used: u32, live: u32) -> Self {
        Self { used, live, search_from: 0 }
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

    pub fn release(&mut self, index: u32) {
        self.live -= 1;
        self.search_from = self.search_from.min(index);
    }
}

/// A slot whose generation has reached this is never used again, so no id comes back to life.
pub(crate) const LAST_GENERATION: u32 = u32::MAX;
