//! Putting the answers of a search in order, with no heap to sort them in.

use core::ops::Range;

/// How many answers one search keeps.
const BATCH: usize = 32;

/// A question about a world's balls or walls, by their slots.
pub(super) trait Question {
    /// A slot above every answer.
    fn end(&self) -> u32;
    /// Whether a search is quicker than trying every slot.
    fn is_indexed(&self) -> bool;
    fn holds(&self, slot: u32) -> bool;
    /// Visits each slot from `from` on that [holds](Self::holds), in any order, and perhaps more than once.
    fn search(&self, from: u32, visit: impl FnMut(u32));
}

/// The caches answer in an order that depends on their history, and a game must not see that. This takes the lowest
/// few slots from each search.
pub(super) struct InOrder<Q> {
    question: Q,
    batch: [u32; BATCH],
    unread: Range<usize>,
    /// The lowest slot that has not been looked at.
    from: u32,
    /// There are so many answers that trying every slot is quicker than searching again and again.
    scanning: bool,
}

impl<Q: Question> InOrder<Q> {
    pub fn new(question: Q) -> Self {
        Self { question, batch: [0; BATCH], unread: 0..0, from: 0, scanning: false }
    }

    fn search(&mut self) {
        let (mut batch, mut found) = ([u32::MAX; BATCH], 0_usize);
        self.question.search(self.from, |slot| {
            let place = batch.partition_point(|&earlier| earlier < slot);
            if batch.get(place) != Some(&slot) {
                found += 1;
                if place < BATCH {
                    batch.copy_within(place..BATCH - 1, place + 1);
                    batch[place] = slot;
                }
            }
        });
        let end = self.question.end();
        (self.batch, self.unread) = (batch, 0..found.min(BATCH));
        self.from = if found > BATCH { batch[BATCH - 1] + 1 } else { end };
        self.scanning =
            !self.question.is_indexed() || (found / BATCH).saturating_mul(found) > end as usize;
    }
}

impl<Q: Question> Iterator for InOrder<Q> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let end = self.question.end();
        if self.unread.is_empty() && self.from < end && !self.scanning {
            self.search();
        }
        if let Some(place) = self.unread.next() {
            return Some(self.batch[place]);
        }
        let found = (self.from..end).find(|&slot| self.question.holds(slot));
        self.from = found.map_or(end, |slot| slot + 1);
        found
    }
}
