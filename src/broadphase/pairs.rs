//! Finding every pair in the index.

use super::cells::CellsRef;
use super::columns::{Columns, Found};
use super::level::{FEW, GROUP, Level};
use crate::scalar::simd::{Lanes, has_vectors, with_lanes};
use crate::{Scalar, Vec2};

/// How many slots have their buckets worked out together, and how many finds are handed over
/// together. More takes stack; fewer leaves more branches to mispredict.
const BATCH: usize = if cfg!(target_os = "none") { 1 } else { 128 };

impl<T: Scalar> CellsRef<'_, T> {
    /// Visits the ids of each pair that touches, once and in either order. Only right straight
    /// after a rebuild.
    pub fn pairs(self, visit: impl FnMut(u32, u32)) {
        self.find_pairs(&mut Visitor { ids: self.words, visit });
    }

    fn find_pairs(self, taker: &mut dyn TakeFinds) {
        let mut finds = Finds { list: [Find::default(); BATCH], count: 0, slot: 0, taker };
        with_lanes!(lanes => Columns::new(self, lanes).pairs(self.layout.levels(), &mut finds));
        finds.flush();
    }
}

/// Keeps the caller's closure out of the search, which is then compiled once for each scalar.
trait TakeFinds {
    fn take(&mut self, finds: &mut [Find]);
}

struct Visitor<'a, F> {
    ids: &'a [u32],
    visit: F,
}

impl<F: FnMut(u32, u32)> TakeFinds for Visitor<'_, F> {
    // One flat loop, since the number of bits in a find can't be predicted.
    fn take(&mut self, finds: &mut [Find]) {
        let mut at = 0;
        while let Some(find) = finds.get_mut(at) {
            let bit = find.bits.trailing_zeros();
            let other = core::hint::select_unpredictable(bit < GROUP, find.slot + 1, find.first)
                + bit % GROUP;
            find.bits &= find.bits - 1;
            at += usize::from(find.bits == 0);
            (self.visit)(self.ids[find.slot as usize], self.ids[other as usize]);
        }
    }
}

/// What the disc in `slot` touches. The low group of bits stands for the slots straight after it,
/// and the next for those from `first`.
#[derive(Clone, Copy, Default)]
struct Find {
    slot: u32,
    first: u32,
    bits: u32,
}

struct Finds<'a> {
    list: [Find; BATCH],
    /// Always less than [`BATCH`].
    count: usize,
    /// The slot whose disc is being tested.
    slot: u32,
    taker: &'a mut dyn TakeFinds,
}

impl Finds<'_> {
    #[inline]
    fn flush(&mut self) {
        self.taker.take(&mut self.list[..self.count]);
        self.count = 0;
    }
}

impl Found for Finds<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn found(&mut self, first: u32, bits: u32) {
        self.list[self.count % BATCH] = Find { slot: self.slot, first, bits: bits << GROUP };
        self.count += usize::from(bits != 0);
        if self.count == BATCH {
            self.flush();
        }
    }
}

impl<T: Scalar, L: Lanes> Columns<'_, T, L> {
    #[inline(always)]
    fn pairs(&self, levels: &[Level<T>], finds: &mut Finds) {
        for (rank, level) in levels.iter().enumerate() {
            self.pairs_within(level, finds);
            for larger in &levels[..rank] {
                let upward = level.cost_of_searching(larger) < larger.cost_of_searching(level);
                let (from, to) = if upward { (level, larger) } else { (larger, level) };
                for slot in from.slots() {
                    finds.slot = slot;
                    self.search(to, self.disc(slot), finds);
                }
            }
        }
    }

    /// Each disc looks forward only: to the rest of its cell, the next cell, and the three cells
    /// beside those in the next row.
    #[inline(always)]
    fn pairs_within(&self, level: &Level<T>, finds: &mut Finds) {
        let (mut slot, end) = (level.first, level.slots().end);
        if level.count <= FEW {
            for slot in slot..end {
                finds.slot = slot;
                self.scan(level, self.disc(slot), [slot + 1..end, 0..0], finds);
            }
            return;
        }
        let (mut buckets, mut next_rows) = ([0; BATCH], [0; BATCH]);
        while slot < end {
            let batch = slot as usize..(end as usize).min(slot as usize + BATCH);
            let (xs, ys, count) = (&self.xs[batch.clone()], &self.ys[batch.clone()], batch.len());
            for n in 0..count {
                (buckets[n], next_rows[n]) = level.bucket_and_next_row(Vec2::new(xs[n], ys[n]));
            }
            let mut n = 0;
            while n < count {
                if has_vectors::<T>(self.lanes) {
                    let (buckets, next_rows) = (&buckets[n..count], &next_rows[n..count]);
                    n += self.short_runs(level, slot + n as u32, buckets, next_rows, finds);
                    if n == count {
                        break;
                    }
                }
                finds.slot = slot + n as u32;
                let own = (finds.slot + 1, buckets[n] + 2);
                let next = (self.starts[next_rows[n] as usize], next_rows[n] + 3);
                for &(start, bucket) in &[own, next] {
                    self.scan(
                        level,
                        self.disc(finds.slot),
                        level.run(self.starts, start, bucket),
                        finds,
                    );
                }
                n += 1;
            }
            slot += count as u32;
        }
    }

    /// The usual case, in a loop with no calls: both runs fit a group, and neither goes round the
    /// ring. Stops at the first disc that needs more, and returns how many it did.
    #[inline(always)]
    fn short_runs(
        &self,
        level: &Level<T>,
        first_slot: u32,
        buckets: &[u32],
        next_rows: &[u32],
        finds: &mut Finds,
    ) -> usize {
        if finds.count > BATCH / 2 {
            finds.flush();
        }
        let starts = &self.starts[..=level.last() as usize];
        let (mut slot, mut count) = (first_slot, finds.count);
        for (&bucket, &next_row) in buckets.iter().zip(next_rows) {
            let (bucket, next_row) = (bucket as usize, next_row as usize);
            if bucket + 2 >= starts.len() || next_row + 3 >= starts.len() || count + 1 >= BATCH {
                break;
            }
            let first = starts[next_row];
            let (own, next) = (starts[bucket + 2] - (slot + 1), starts[next_row + 3] - first);
            if own > GROUP || next > GROUP {
                break;
            }
            let disc = self.disc(slot);
            let Some(own_bits) = self.group(disc, slot + 1, own) else { break };
            let Some(next_bits) = self.group(disc, first, next) else { break };
            #[cfg(test)]
            super::tests::count_work(own + 1 + next);
            let bits = own_bits | next_bits << GROUP;
            finds.list[count] = Find { slot, first, bits };
            count += usize::from(bits != 0);
            slot += 1;
        }
        finds.count = count;
        (slot - first_slot) as usize
    }
}
