//! Testing one disc against runs of slots.

use core::ops::Range;

use super::cells::{CellsRef, WORDS_PER_DISC};
use super::level::{GROUP, Level};
use crate::geometry::Disc;
use crate::scalar::simd::{Lanes, WIDTH};
use crate::{Scalar, Vec2};

/// The index's memory by column, all of one length, with the instructions to read it by.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a, T, L> {
    pub lanes: L,
    pub xs: &'a [T],
    pub ys: &'a [T],
    pub radii: &'a [T],
    pub ids: &'a [u32],
    pub slots: &'a [u32],
    pub starts: &'a [u32],
}

impl<'a, T: Scalar, L> Columns<'a, T, L> {
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn new(cells: CellsRef<'a, T>, lanes: L) -> Self {
        let capacity = cells.words.len() / WORDS_PER_DISC;
        let [xs, ys, radii] = split(cells.scalars, capacity);
        let [ids, slots, starts] = split(cells.words, capacity);
        Self { lanes, xs, ys, radii, ids, slots, starts }
    }

    #[inline(always)]
    pub fn disc(&self, slot: u32) -> Disc<T> {
        let at = slot as usize;
        Disc { centre: Vec2::new(self.xs[at], self.ys[at]), radius: self.radii[at] }
    }

    #[inline]
    pub fn touches(&self, disc: Disc<T>, slot: u32) -> bool {
        let other = self.disc(slot);
        let reach = disc.radius + other.radius;
        disc.centre.distance_squared(other.centre) <= reach * reach
    }
}

impl<T: Scalar, L: Lanes> Columns<'_, T, L> {
    /// [Scans](Self::scan) the part of a level that is near `disc`.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn search(&self, level: &Level<T>, disc: Disc<T>, found: &mut dyn Found) {
        let block = level.near(disc);
        for row in 0..block.map_or(1, |block| block.rows) {
            let runs = match block {
                Some(block) => level.row(self.starts, block, row),
                None => [level.slots(), 0..0],
            };
            self.scan(level, disc, runs, found);
        }
    }

    /// Tests the slots of both runs, which are in `level`, a group at a time.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn scan(
        &self,
        level: &Level<T>,
        disc: Disc<T>,
        runs: [Range<u32>; 2],
        found: &mut dyn Found,
    ) {
        // Where arithmetic is in software, two comparisons are far cheaper than the whole test.
        let reach = level.reach_from(disc);
        let window = disc.centre.x - reach..=disc.centre.x + reach;
        let [mut run, mut next] = runs;
        loop {
            let (first, count) = (run.start, GROUP.min(run.end - run.start));
            let one_by_one = || {
                let xs = (0..).zip(&self.xs[first as usize..(first + count) as usize]);
                let near = xs.filter(|(_, x)| window.contains(x));
                near.fold(0, |bits, (n, _)| bits | u32::from(self.touches(disc, first + n)) << n)
            };
            let bits = self.group(disc, first, count).unwrap_or_else(one_by_one);
            #[cfg(test)]
            super::tests::count_work(count);
            found.found(first, bits);
            run.start += count;
            if run.is_empty() {
                if next.is_empty() {
                    return;
                }
                (run, next) = (next, 0..0);
            }
        }
    }

    /// A bit for each of `count` slots, at most a group, that touches `disc`. `None` if they must
    /// be tested one by one, as at the very end of the columns.
    #[inline(always)]
    pub fn group(&self, disc: Disc<T>, first: u32, count: u32) -> Option<u32> {
        let group = first as usize..first as usize + WIDTH;
        let xs = self.xs.get(group.clone())?.try_into().ok()?;
        let ys = self.ys.get(group.clone())?.try_into().ok()?;
        let radii = self.radii.get(group)?.try_into().ok()?;
        Some(
            T::touching(self.lanes, disc.centre.to_array(), disc.radius, [xs, ys, radii])?
                & ((1 << count) - 1),
        )
    }
}

/// Takes the result of testing a group.
pub(super) trait Found {
    /// The disc touches the one in slot `first + n` for each bit `n` that is set, if any is.
    fn found(&mut self, first: u32, bits: u32);
}

#[inline(always)]
fn split<V>(values: &[V], capacity: usize) -> [&[V]; 3] {
    let (first, rest) = values.split_at(capacity);
    let (second, third) = rest.split_at(capacity);
    [first, second, &third[..capacity]]
}
