//! Reading the discs back from the index, for a user that keeps it from one time to the next.

use super::cells::{CellsRef, STRAY};
use super::columns::Columns;
use crate::Scalar;
use crate::geometry::Disc;
use crate::scalar::simd::{WIDTH, each_lane};

impl<T: Scalar> CellsRef<'_, T> {
    /// How many discs there are. They are in the first slots.
    pub fn filed(self) -> usize {
        self.layout.levels().last().map_or(0, |level| level.slots().end as usize)
    }

    /// The latest disc of an id, if it has one.
    #[inline(always)]
    pub fn disc(self, id: u32) -> Option<Disc<T>> {
        let columns = Columns::new(self, ());
        let slot = *columns.slots.get(id as usize).filter(|_| id < self.layout.ids())?;
        ((slot as usize) < columns.xs.len()).then(|| columns.disc(slot))
    }

    pub fn id_in(self, slot: usize) -> u32 {
        Columns::new(self, ()).ids[slot] & !STRAY
    }

    /// Visits each group of slots, with its ids and its x, y and radius. Past the last slot, all are zero.
    #[inline(always)]
    pub fn for_each_group(self, mut visit: impl FnMut([u32; WIDTH], [[T; WIDTH]; 3])) {
        let (Columns { xs, ys, radii, ids, .. }, count) = (Columns::new(self, ()), self.filed());
        let (ids, [xs, ys, radii]) =
            (ids[..count].as_chunks(), [xs, ys, radii].map(|column| column[..count].as_chunks()));
        let last = (
            padded(ids.1, 0),
            [padded(xs.1, T::ZERO), padded(ys.1, T::ZERO), padded(radii.1, T::ZERO)],
        );
        for group in 0..count.div_ceil(WIDTH) {
            let (ids, discs) =
                match (ids.0.get(group), xs.0.get(group), ys.0.get(group), radii.0.get(group)) {
                    (Some(ids), Some(xs), Some(ys), Some(radii)) => (ids, [xs, ys, radii]),
                    _ => (&last.0, last.1.each_ref()),
                };
            visit(each_lane(ids, |id| id & !STRAY), [*discs[0], *discs[1], *discs[2]]);
        }
    }
}

fn padded<X: Copy>(items: &[X], filler: X) -> [X; WIDTH] {
    core::array::from_fn(|place| items.get(place).copied().unwrap_or(filler))
}
