//! Finding the neighbours of one disc in the index.

use super::cells::{CellsRef, STRAY};
use super::columns::{Columns, Found};
use super::level::{GROUP, Level};
use crate::geometry::Disc;
use crate::scalar::simd::{Lanes, has_vectors, with_lanes};
use crate::{Scalar, Vec2};

/// How many groups fit in one word of bits.
const ROWS: usize = (u32::BITS / GROUP) as usize;

impl<T: Scalar> CellsRef<'_, T> {
    /// Visits each id whose latest disc touches `disc`, once.
    pub fn query(self, disc: Disc<T>, mut visit: impl FnMut(u32)) {
        self.find_near(disc, &mut visit);
    }

    /// Where the disc of an id is, which must be present.
    #[inline]
    pub fn centre(self, id: usize) -> Vec2<T> {
        let columns = Columns::new(self, ());
        columns.disc(columns.slots[id]).centre
    }

    fn find_near(self, disc: Disc<T>, visit: &mut dyn FnMut(u32)) {
        with_lanes!(lanes => {
            let columns = Columns::new(self, lanes);
            let mut visitor = Visitor { ids: columns.ids, visit };
            for level in self.layout.levels() {
                if !has_vectors::<T>(lanes) || columns.short_rows(level, disc, &mut visitor).is_none() {
                    columns.search(level, disc, &mut visitor);
                }
            }
            for &slot in self.layout.strays() {
                if columns.touches(disc, slot) {
                    visit(columns.ids[slot as usize] & !STRAY);
                }
            }
        });
    }
}

struct Visitor<'a> {
    ids: &'a [u32],
    visit: &'a mut dyn FnMut(u32),
}

impl Visitor<'_> {
    #[inline(always)]
    fn slot(&mut self, slot: u32) {
        let id = self.ids[slot as usize];
        if id & STRAY == 0 {
            (self.visit)(id);
        }
    }
}

impl Found for Visitor<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn found(&mut self, first: u32, mut bits: u32) {
        while bits != 0 {
            self.slot(first + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
}

impl<T: Scalar, L: Lanes> Columns<'_, T, L> {
    /// The usual case, with no branch that depends on the rows: there are few, each fits a group,
    /// and none goes round the ring. Otherwise it visits nothing and gives `None`.
    #[inline(always)]
    fn short_rows(&self, level: &Level<T>, disc: Disc<T>, visitor: &mut Visitor) -> Option<()> {
        let block = level.near(disc).filter(|block| block.rows as usize <= ROWS)?;
        let starts = &self.starts[..=level.last() as usize];
        let (mut firsts, mut bits) = ([0; ROWS], 0);
        for (row, first) in (0..).zip(&mut firsts) {
            // Reading the last row again is cheaper than guessing how many there are.
            let buckets = level.row_buckets(block, row.min(block.rows - 1));
            *first = *starts.get(buckets.start as usize)?;
            let count = starts.get(buckets.end as usize)? - *first;
            if count > GROUP {
                return None;
            }
            #[cfg(test)]
            super::tests::count_work(count);
            bits |= self.group(disc, *first, count)? << (row * GROUP);
        }
        bits &= u32::MAX >> (u32::BITS - block.rows * GROUP);
        while bits != 0 {
            let bit = bits.trailing_zeros();
            visitor.slot(firsts[(bit / GROUP) as usize] + bit % GROUP);
            bits &= bits - 1;
        }
        Some(())
    }
}
