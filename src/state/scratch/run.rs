//! The sorted part of the event queue. Only a heap has room for it.

use super::memory::Entry;
use crate::Scalar;
use crate::state::{BallIx, Buffer};

/// Fewer entries are as quickly taken from a binary heap.
const FEWEST_ENTRIES: usize = 12;
/// Up to this many entries of one bucket are sorted by insertion.
const FEW_IN_A_BUCKET: u32 = 16;

/// An entry, and beside it the end of the bucket that has the same number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunSlot<T> {
    entry: Entry<T>,
    bucket_end: u32,
}

impl<T: Scalar> RunSlot<T> {
    pub const BLANK: Self =
        Self { entry: Entry { time: T::ZERO, ball: BallIx::new(0) }, bucket_end: 0 };
}

pub(super) struct Run<'a, T> {
    memory: Option<Buffer<'a, RunSlot<T>>>,
    slots: &'a [RunSlot<T>],
    /// How many have been skipped.
    first: usize,
    #[cfg(feature = "alloc")]
    foreseen: usize,
}

impl<'a, T: Scalar> Run<'a, T> {
    pub fn new(memory: Buffer<'a, RunSlot<T>>) -> Self {
        Self {
            memory: Some(memory),
            slots: &[],
            first: 0,
            #[cfg(feature = "alloc")]
            foreseen: 0,
        }
    }

    /// Takes a sorted copy of `entries`, whose times are from zero to `end`. False if it can't or needn't.
    #[inline(always)]
    pub fn fill(
        &mut self,
        entries: &[Entry<T>],
        end: T,
        precedes: impl Fn(&Entry<T>, &Entry<T>) -> bool,
    ) -> bool {
        let count = entries.len();
        let Some(mut memory) =
            self.memory.take().filter(|memory| memory.is_on_heap() && count >= FEWEST_ENTRIES)
        else {
            return false;
        };
        if !T::IS_FLOAT
            || !memory.make_room(count - 1, count + count / 4, usize::MAX, RunSlot::BLANK)
        {
            return false;
        }
        let slots = &mut memory.into_slice()[..count];
        bucket_sort(entries, slots, end, precedes);
        self.slots = slots;
        true
    }

    /// All that it was filled with, in order.
    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.slots.iter().map(|slot| &slot.entry)
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Entry<T> {
        self.slots[place].entry
    }

    #[inline(always)]
    pub fn first(&self) -> Option<&Entry<T>> {
        self.slots.get(self.first).filter(|_| cfg!(feature = "alloc")).map(|slot| &slot.entry)
    }

    /// Once the entries that it last gave have been skipped, the next `count`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn foresee(
        &mut self,
        count: usize,
    ) -> Option<impl Iterator<Item = BallIx> + Clone + use<'a, T>> {
        let coming = self.slots.get(self.first..).filter(|_| self.first >= self.foreseen)?;
        self.foreseen = self.first + count;
        Some(coming.iter().take(count).map(|slot| slot.entry.ball))
    }

    #[inline(always)]
    pub fn skip_while(&mut self, is_void: impl Fn(&Entry<T>) -> bool) {
        while self.first().is_some_and(&is_void) {
            self.first += 1;
        }
    }
}

/// With a bucket for each entry, times that are spread evenly need hardly a comparison.
#[inline(never)]
fn bucket_sort<T: Scalar>(
    entries: &[Entry<T>],
    slots: &mut [RunSlot<T>],
    end: T,
    precedes: impl Fn(&Entry<T>, &Entry<T>) -> bool,
) {
    let (last, scale) = (slots.len() - 1, T::from_count(slots.len() as u32) / end);
    let bucket = |entry: &Entry<T>| ((entry.time * scale).to_count() as usize).min(last);
    slots.iter_mut().for_each(|slot| slot.bucket_end = 0);
    entries.iter().for_each(|entry| slots[bucket(entry)].bucket_end += 1);
    let (mut start, mut fullest) = (0, 0);
    for slot in &mut *slots {
        fullest = fullest.max(slot.bucket_end);
        start += core::mem::replace(&mut slot.bucket_end, start);
    }
    for entry in entries {
        let place = &mut slots[bucket(entry)].bucket_end;
        let place = core::mem::replace(place, *place + 1);
        slots[place as usize].entry = *entry;
    }
    if fullest > FEW_IN_A_BUCKET {
        return slots.sort_unstable_by(|a, b| {
            precedes(&b.entry, &a.entry).cmp(&precedes(&a.entry, &b.entry))
        });
    }
    for next in 1..slots.len() {
        let (entry, mut place) = (slots[next].entry, next);
        while place > 0 && precedes(&entry, &slots[place - 1].entry) {
            slots[place].entry = slots[place - 1].entry;
            place -= 1;
        }
        slots[place].entry = entry;
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        /// A small `spread` puts them all in a few buckets.
        #[test]
        fn a_run_is_in_the_order_that_a_plain_sort_gives(
            ticks in prop::collection::vec(0..=64_u8, FEWEST_ENTRIES..200),
            spread in prop::sample::select(&[1.0, 0.01][..]),
        ) {
            let entry = |(ball, tick)| Entry { time: f32::from(tick) * spread, ball: BallIx::new(ball) };
            let mut entries: Vec<_> = (0..).zip(ticks).map(entry).collect();
            let (key, mut memory) = (|entry: &Entry<f32>| (entry.time.to_bits(), entry.ball), Vec::new());
            entries.reverse();
            let mut run = Run::new(Buffer::Heap(&mut memory));
            assert!(run.fill(&entries, 64.0, |a, b| key(a) < key(b)));
            entries.sort_by_key(key);
            assert!(run.entries().map(key).eq(entries.iter().map(key)));
        }
    }
}
