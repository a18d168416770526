//! Searching the index: all the pairs, or the neighbours of one disc.

use core::ops::Range;

use super::cells::{CellsRef, Disc, STRAY, WORDS_PER_DISC};
use super::level::{FEW, Level};
use crate::simd::{Lanes, WIDTH, with_lanes};
use crate::{Scalar, Vec2};

/// How many slots have their buckets worked out together, and how many finds are handed over
/// together. More takes stack; fewer leaves more branches to mispredict.
const BATCH: usize = if cfg!(target_os = "none") { 4 } else { 64 };

impl<T: Scalar> CellsRef<'_, T> {
    /// Visits the ids of each pair that touches, once and in either order. Only right straight
    /// after a rebuild.
    pub fn pairs(self, mut visit: impl FnMut(u32, u32)) {
        let ids = self.columns(()).ids;
        self.find_pairs(&mut |finds| {
            // One flat loop, since the number of bits in a find can't be predicted.
            let mut at = 0;
            while let Some(find) = finds.get_mut(at) {
                let other = find.first + find.bits.trailing_zeros();
                find.bits &= find.bits - 1;
                at += usize::from(find.bits == 0);
                visit(ids[find.slot as usize], ids[other as usize]);
            }
        });
    }

    /// Visits each id whose latest disc touches `disc`, once.
    pub fn query(self, disc: Disc<T>, mut visit: impl FnMut(u32)) {
        self.find_near(disc, &mut visit);
    }

    /// Where the disc of an id is, which must be present.
    #[inline]
    pub fn centre(self, id: usize) -> Vec2<T> {
        self.columns(()).disc(self.words[self.words.len() / WORDS_PER_DISC + id]).centre
    }

    fn find_pairs(self, hand_over: &mut dyn FnMut(&mut [Find])) {
        let mut finds = Finds { list: [Find::default(); BATCH], count: 0, hand_over };
        with_lanes!(lanes => self.columns(lanes).pairs(self.layout.levels(), &mut finds));
        (finds.hand_over)(&mut finds.list[..finds.count]);
    }

    fn find_near(self, disc: Disc<T>, visit: &mut dyn FnMut(u32)) {
        with_lanes!(lanes => self.columns(lanes).query(self.layout.levels(), disc, visit));
        let columns = self.columns(());
        for &slot in self.layout.strays() {
            if columns.touches(disc, slot) {
                visit(columns.ids[slot as usize] & !STRAY);
            }
        }
    }

    #[inline(always)]
    fn columns<L>(&self, lanes: L) -> Columns<'_, T, L> {
        let capacity = self.words.len() / WORDS_PER_DISC;
        Columns {
            lanes,
            xs: &self.scalars[..capacity],
            ys: &self.scalars[capacity..][..capacity],
            radii: &self.scalars[2 * capacity..][..capacity],
            ids: &self.words[..capacity],
            starts: &self.words[2 * capacity..][..capacity],
        }
    }
}

/// The disc in `slot` touches the one in slot `first + n` for each bit `n` that is set.
#[derive(Clone, Copy, Default)]
struct Find {
    slot: u32,
    first: u32,
    bits: u32,
}

struct Finds<'a> {
    list: [Find; BATCH],
    count: usize,
    hand_over: &'a mut dyn FnMut(&mut [Find]),
}

impl Finds<'_> {
    /// Keeps a find if it has any bits, without branching on that.
    #[inline(always)]
    fn push(&mut self, find: Find) {
        if self.count >= BATCH {
            (self.hand_over)(&mut self.list);
            self.count = 0;
        }
        self.list[self.count] = find;
        self.count += usize::from(find.bits != 0);
    }
}

#[derive(Clone, Copy)]
struct Columns<'a, T, L> {
    lanes: L,
    xs: &'a [T],
    ys: &'a [T],
    radii: &'a [T],
    ids: &'a [u32],
    starts: &'a [u32],
}

impl<T: Scalar, L> Columns<'_, T, L> {
    #[inline(always)]
    fn disc(&self, slot: u32) -> Disc<T> {
        let at = slot as usize;
        Disc { centre: Vec2::new(self.xs[at], self.ys[at]), radius: self.radii[at] }
    }

    #[inline(always)]
    fn touches(&self, disc: Disc<T>, slot: u32) -> bool {
        let other = self.disc(slot);
        let reach = disc.radius + other.radius;
        disc.centre.distance_squared(other.centre) <= reach * reach
    }

    #[inline(never)]
    fn touching_one_by_one(&self, disc: Disc<T>, first: u32, count: u32) -> u32 {
        (0..count).fold(0, |bits, n| bits | u32::from(self.touches(disc, first + n)) << n)
    }
}

impl<T: Scalar, L: Lanes> Columns<'_, T, L> {
    #[inline(always)]
    fn pairs(self, levels: &[Level<T>], finds: &mut Finds) {
        for (rank, level) in levels.iter().enumerate() {
            self.pairs_within(*level, finds);
            for larger in &levels[..rank] {
                let cost = |from: &Level<T>, to: &Level<T>| {
                    u64::from(from.count) * u64::from(to.search_cost(from.radius))
                };
                let upward = cost(level, larger) < cost(larger, level);
                let (from, to) = if upward { (level, larger) } else { (larger, level) };
                for slot in from.slots() {
                    self.search(
                        to,
                        self.disc(slot),
                        #[inline(always)]
                        |first, bits| finds.push(Find { slot, first, bits }),
                    );
                }
            }
        }
    }

    /// Each disc looks forward only: to the rest of its cell, the next cell, and the three cells
    /// beside those in the next row.
    #[inline(always)]
    fn pairs_within(self, level: Level<T>, finds: &mut Finds) {
        let end = level.slots().end;
        if level.count <= FEW {
            return level.slots().for_each(|slot| self.pair_slowly(slot, slot + 1..end, finds));
        }
        let (mut buckets, mut next_rows) = ([0; BATCH], [0; BATCH]);
        let mut slot = level.first;
        while slot < end {
            let batch = slot as usize..(end as usize).min(slot as usize + BATCH);
            let (xs, ys) = (&self.xs[batch.clone()], &self.ys[batch.clone()]);
            for n in 0..batch.len() {
                (buckets[n], next_rows[n]) = level.bucket_and_next_row(Vec2::new(xs[n], ys[n]));
            }
            for n in 0..batch.len() {
                let (own_end, next_end) = (buckets[n] + 2, next_rows[n] + 3);
                let next_start = self.starts[next_rows[n] as usize];
                if own_end.max(next_end) <= level.last() {
                    let disc = self.disc(slot);
                    self.pair(slot, disc, slot + 1..self.starts[own_end as usize], finds);
                    self.pair(slot, disc, next_start..self.starts[next_end as usize], finds);
                } else {
                    for (start, end) in [(slot + 1, own_end), (next_start, next_end)] {
                        for run in level.run(self.starts, start, end) {
                            self.pair_slowly(slot, run, finds);
                        }
                    }
                }
                slot += 1;
            }
        }
    }

    #[inline(always)]
    fn pair(self, slot: u32, disc: Disc<T>, run: Range<u32>, finds: &mut Finds) {
        self.scan(
            disc,
            run,
            #[inline(always)]
            |first, bits| finds.push(Find { slot, first, bits }),
        );
    }

    #[inline(always)]
    fn pair_slowly(self, slot: u32, run: Range<u32>, finds: &mut Finds) {
        self.pair(slot, self.disc(slot), run, finds);
    }

    #[inline(always)]
    fn query(self, levels: &[Level<T>], disc: Disc<T>, visit: &mut dyn FnMut(u32)) {
        for level in levels {
            self.search(
                level,
                disc,
                #[inline(always)]
                |first, mut bits| {
                    while bits != 0 {
                        let id = self.ids[(first + bits.trailing_zeros()) as usize];
                        bits &= bits - 1;
                        if id & STRAY == 0 {
                            visit(id);
                        }
                    }
                },
            );
        }
    }

    /// [Scans](Self::scan) the part of a level that is near `disc`.
    #[inline(always)]
    fn search(self, level: &Level<T>, disc: Disc<T>, mut found: impl FnMut(u32, u32)) {
        let block = level.near(disc);
        for row in 0..block.map_or(1, |block| block.rows) {
            let [mut run, mut beyond] = match block {
                Some(block) => level.row(self.starts, block, row),
                None => [level.slots(), 0..0],
            };
            loop {
                self.scan(disc, run, &mut found);
                if beyond.is_empty() {
                    break;
                }
                (run, beyond) = (beyond, 0..0);
            }
        }
    }

    /// Calls `found(first, bits)` for each group of slots in `run`, with a bit for each that
    /// touches `disc`. An empty run is one group: testing it costs less than a branch.
    #[inline(always)]
    fn scan(self, disc: Disc<T>, run: Range<u32>, mut found: impl FnMut(u32, u32)) {
        let mut first = run.start;
        loop {
            let left = run.end - first;
            found(first, self.touching(disc, first, left.min(WIDTH as u32)));
            if left <= WIDTH as u32 {
                break;
            }
            first += WIDTH as u32;
        }
    }

    #[inline(always)]
    fn touching(self, disc: Disc<T>, first: u32, count: u32) -> u32 {
        #[cfg(test)]
        super::tests::count_work(count);
        let group = first as usize..first as usize + WIDTH;
        if group.end <= self.xs.len()
            && let Ok(xs) = self.xs[group.clone()].try_into()
            && let Ok(ys) = self.ys[group.clone()].try_into()
            && let Ok(radii) = self.radii[group].try_into()
            && let Some(bits) = T::touching(self.lanes, disc.centre, disc.radius, [xs, ys, radii])
        {
            return bits & ((1 << count) - 1);
        }
        self.touching_one_by_one(disc, first, count)
    }
}
