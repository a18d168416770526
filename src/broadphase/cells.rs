//! An index of discs over borrowed memory: building it and keeping it up to date.
//!
//! Each disc has a slot, and slots are sorted by level and then by bucket. The scalars are three
//! columns by slot: x, y and radius. The words are three more: the id in each slot, the slot of
//! each id, and the first slot of each bucket.

use super::level::{FEW, Level};
use super::sizes::{MOST_LEVELS, divide};
use crate::geometry::Disc;
use crate::scalar::simd::with_lanes;
use crate::{Scalar, Vec2};

pub(crate) const SCALARS_PER_DISC: usize = 3;
pub(crate) const WORDS_PER_DISC: usize = 3;

/// The slot of an id that has no disc.
const ABSENT: u32 = u32::MAX;

/// Marks the id of a stray, so that a search which meets it in its old cell passes over it.
pub(super) const STRAY: u32 = 1 << 31;

/// Every query tests every stray, so more slow it down; fewer force rebuilds sooner.
const MOST_STRAYS: usize = 20;

/// How far updates may stretch a level's reach, in its largest radii. More makes every query read
/// more cells; less makes strays of discs that have hardly moved.
const MOST_REACH: f64 = 3.0;

/// The factor by which a level's reach grows. Larger overshoots; smaller takes more tries.
const REACH_GROWTH: f64 = 1.25;

/// What the index needs beside its two slices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<T> {
    /// The length of each column. It tells when the slices have been resized.
    capacity: u32,
    /// The `count` of the last rebuild.
    ids: u32,
    level_count: u8,
    stray_count: u8,
    levels: [Level<T>; MOST_LEVELS],
    /// The slots of discs that have left the reach of their cell.
    strays: [u32; MOST_STRAYS],
}

impl<T: Scalar> Layout<T> {
    pub const EMPTY: Self = Self {
        capacity: 0,
        ids: 0,
        level_count: 0,
        stray_count: 0,
        levels: [Level::EMPTY; MOST_LEVELS],
        strays: [0; MOST_STRAYS],
    };

    #[inline(always)]
    pub(super) fn levels(&self) -> &[Level<T>] {
        &self.levels[..self.level_count.into()]
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(super) fn ids(&self) -> u32 {
        self.ids
    }

    #[inline(always)]
    pub(super) fn strays(&self) -> &[u32] {
        &self.strays[..self.stray_count.into()]
    }
}

/// The index, for writing. The slices hold [`SCALARS_PER_DISC`] and [`WORDS_PER_DISC`] for each
/// disc there is room for, which must be fewer than 2³¹.
pub(crate) struct Cells<'a, T> {
    pub layout: &'a mut Layout<T>,
    pub scalars: &'a mut [T],
    pub words: &'a mut [u32],
}

/// The index, for searching. The order of what it finds depends on the discs alone, never on the
/// capacity, the features or the processor.
#[derive(Clone, Copy)]
pub(crate) struct CellsRef<'a, T> {
    pub layout: &'a Layout<T>,
    pub scalars: &'a [T],
    pub words: &'a [u32],
}

impl<T: Scalar> Cells<'_, T> {
    /// Files the discs of ids `0..count`, which must fit. One that is `None` or invalid is left
    /// out. `disc` is called up to twice for an id, and must give the same answer.
    pub fn rebuild(&mut self, count: usize, disc: impl Fn(u32) -> Option<Disc<T>>) {
        let capacity = self.words.len() / WORDS_PER_DISC;
        let [xs, ys, radii] = columns_mut(self.scalars, capacity, count);
        let [ids, slots, starts] = columns_mut(self.words, capacity, count);
        let layout = &mut *self.layout;
        (layout.capacity, layout.ids, layout.stray_count) = (capacity as u32, count as u32, 0);

        let (mut present, mut smallest, mut largest) = (0, T::WORLD_RANGE.1, T::ZERO);
        for (id, slot) in (0..).zip(&mut *slots) {
            *slot = ABSENT;
            if let Some(Disc { centre, radius }) = disc(id).filter(Disc::is_valid) {
                (xs[present], ys[present], radii[present]) = (centre.x, centre.y, radius);
                (ids[present], *slot) = (id, present as u32);
                (smallest, largest) = (smallest.at_most(radius), largest.at_least(radius));
                present += 1;
            }
        }
        if present <= FEW as usize {
            (layout.levels[0].count, layout.levels[0].reach) = (present as u32, largest);
            layout.level_count = 1;
            return;
        }

        layout.level_count =
            divide(&radii[..present], (smallest, largest), &mut layout.levels) as u8;
        let buckets = &mut ids[..present];
        with_lanes!(_ => find_buckets(layout.levels(), xs, ys, radii, buckets));
        sort(ids, slots, &mut starts[..present]);
        for (slot, &id) in ids[..present].iter().enumerate() {
            if let Some(Disc { centre, radius }) = disc(id) {
                (xs[slot], ys[slot], radii[slot]) = (centre.x, centre.y, radius);
            }
        }
    }

    /// Replaces the disc of `id`, in constant time. After `false` the index must be rebuilt before
    /// it is searched.
    pub fn update(&mut self, id: u32, disc: Disc<T>) -> bool {
        let layout = &mut *self.layout;
        let (capacity, count) = (layout.capacity as usize, layout.ids as usize);
        if self.words.len() != capacity * WORDS_PER_DISC || id >= layout.ids || !disc.is_valid() {
            return false;
        }
        let [xs, ys, radii] = columns_mut(self.scalars, capacity, count);
        let [ids, slots, starts] = columns_mut(self.words, capacity, count);
        let slot = slots[id as usize];
        let mut levels = layout.levels[..layout.level_count.into()].iter_mut();
        let Some(level) = levels.find(|level| level.slots().contains(&slot)) else {
            return false;
        };
        let at = slot as usize;
        (xs[at], ys[at], radii[at]) = (disc.centre.x, disc.centre.y, disc.radius);
        if level.count <= FEW {
            level.reach = level.reach.at_least(disc.radius);
            return true;
        }
        if ids[at] & STRAY != 0 || stretch(level, starts, slot, disc) {
            return true;
        }
        let Some(stray) = layout.strays.get_mut(usize::from(layout.stray_count)) else {
            return false;
        };
        *stray = slot;
        layout.stray_count += 1;
        ids[at] |= STRAY;
        true
    }

    #[inline]
    #[cfg(any(test, feature = "alloc"))]
    pub fn as_ref(&self) -> CellsRef<'_, T> {
        CellsRef { layout: self.layout, scalars: self.scalars, words: self.words }
    }
}

/// The first `count` entries of each of three columns.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn columns_mut<V>(values: &mut [V], capacity: usize, count: usize) -> [&mut [V]; 3] {
    let (first, rest) = values.split_at_mut(capacity);
    let (second, third) = rest.split_at_mut(capacity);
    [&mut first[..count], &mut second[..count], &mut third[..count]]
}

/// Each level in turn claims all the discs that are small enough, so the tightest fit wins.
#[inline(always)]
fn find_buckets<T: Scalar>(levels: &[Level<T>], xs: &[T], ys: &[T], radii: &[T], out: &mut [u32]) {
    let (xs, ys, radii) = (&xs[..out.len()], &ys[..out.len()], &radii[..out.len()]);
    for &level in levels {
        for at in 0..out.len() {
            let bucket = level.bucket(Vec2::new(xs[at], ys[at]));
            out[at] = if radii[at] <= level.radius { bucket } else { out[at] };
        }
    }
}

/// A counting sort. On entry `ids` holds the bucket of each slot.
fn sort(ids: &mut [u32], slots: &mut [u32], starts: &mut [u32]) {
    starts.fill(0);
    for slot in slots.iter_mut().filter(|slot| **slot != ABSENT) {
        *slot = ids[*slot as usize];
        starts[*slot as usize] += 1;
    }
    let mut end = 0;
    for start in &mut *starts {
        end += *start;
        *start = end;
    }
    for (id, slot) in slots.iter_mut().enumerate().rev().filter(|(_, slot)| **slot != ABSENT) {
        let start = &mut starts[*slot as usize];
        *start -= 1;
        *slot = *start;
        ids[*slot as usize] = id as u32;
    }
}

/// Widens the level's reach until any search that touches `disc` reads `slot`, if that is allowed.
fn stretch<T: Scalar>(level: &mut Level<T>, starts: &[u32], slot: u32, disc: Disc<T>) -> bool {
    let mut reach = level.reach;
    // Nearly always the disc is still in its cell.
    let bucket = level.bucket(disc.centre) as usize;
    if (disc.radius <= reach) & (starts[bucket] <= slot) & (slot < starts[bucket + 1]) {
        return true;
    }
    loop {
        if reach >= disc.radius {
            let Some(block) = level.around(disc.centre, reach - disc.radius) else { break };
            let reads_slot = |row| {
                let [within, beyond] = level.row(starts, block, row);
                within.contains(&slot) | beyond.contains(&slot)
            };
            if (0..block.rows).any(reads_slot) {
                break;
            }
        }
        reach = reach * T::of(REACH_GROWTH) + T::underflow();
        if reach >= level.radius * T::of(MOST_REACH) {
            return false;
        }
    }
    level.reach = reach;
    true
}
