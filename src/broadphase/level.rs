//! The grid for discs of one size: which bucket a place falls in.

use core::ops::Range;

use crate::geometry::Disc;
use crate::scalar::simd::WIDTH;
use crate::{Scalar, Vec2};

/// How many slots are tested together.
pub(super) const GROUP: u32 = WIDTH as u32;

/// How far round the ring each row starts from the one before: the golden ratio of a full turn,
/// which spreads any number of consecutive rows evenly.
const ROW_TURN: u32 = 0x9e37_79b9;

/// A level of up to this many discs is searched whole. Below 20 a disc's neighbouring rows would
/// share buckets and give a pair twice; far above it, small scenes test too many pairs.
pub(super) const FEW: u32 = 24;

/// A cell's side, in its level's largest radii. Below 2 + 1/16, rounding could leave a whole cell
/// between two discs that touch; above, cells only get more crowded.
const CELL_RADII: f64 = 2.125;

/// Widens a search past the rounding of the test for touching.
const REACH_MARGIN: f64 = 1.0 + 1.0 / 256.0;

/// A search that reaches over more cells than this takes the whole level. Much above it,
/// [`ROW_TURN`] has too few bits to keep the rows apart.
const MOST_CELLS: f64 = 4096.0;

/// Discs of like size, in consecutive slots, sorted into a ring of buckets.
///
/// Each bucket has an entry in the table of starts, at an index among the level's own slots. The
/// last of those indices holds the end of the last bucket.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level<T> {
    pub first: u32,
    pub count: u32,
    /// How far round the ring each cell is from the one on its left: at most one bucket.
    column_turn: u32,
    cells_per_length: T,
    /// The largest radius at the last rebuild.
    pub radius: T,
    /// No disc reaches farther than this along an axis from some point of the cell it is filed in.
    pub reach: T,
}

/// A block of cells.
#[derive(Clone, Copy)]
pub(super) struct Block {
    corner: u32,
    columns: u32,
    pub rows: u32,
}

impl<T: Scalar> Level<T> {
    pub const EMPTY: Self = Self {
        first: 0,
        count: 0,
        column_turn: 0,
        cells_per_length: T::ZERO,
        radius: T::ZERO,
        reach: T::ZERO,
    };

    pub fn new(first: u32, count: u32, radius: T) -> Self {
        let cells_per_length = T::ONE / ((radius + T::underflow()) * T::of(CELL_RADII));
        let column_turn = u32::MAX / (count - 1).max(1);
        Self { first, count, column_turn, cells_per_length, radius, reach: radius }
    }

    #[inline(always)]
    pub fn slots(&self) -> Range<u32> {
        self.first..self.first + self.count
    }

    /// The index in the table just past the last bucket.
    #[inline(always)]
    pub fn last(&self) -> u32 {
        self.first + self.count - 1
    }

    /// The bucket of a place.
    #[inline(always)]
    pub fn bucket(&self, place: Vec2<T>) -> u32 {
        self.bucket_at(self.turn(self.cell(place)))
    }

    /// The bucket of a place, and that of the cell one row on and one column back.
    #[inline(always)]
    pub fn bucket_and_next_row(&self, place: Vec2<T>) -> (u32, u32) {
        let turn = self.turn(self.cell(place));
        let next_row = turn.wrapping_add(ROW_TURN).wrapping_sub(self.column_turn);
        (self.bucket_at(turn), self.bucket_at(next_row))
    }

    /// The cells in which every disc that touches `disc` is filed. `None` asks for the whole level.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn near(&self, disc: Disc<T>) -> Option<Block> {
        self.around(disc.centre, self.reach_from(disc))
    }

    /// How far along an axis a search for what touches `disc` has to look.
    #[inline]
    pub fn reach_from(&self, disc: Disc<T>) -> T {
        (disc.radius + self.reach) * T::of(REACH_MARGIN) + T::underflow()
    }

    /// The cells within `reach` of `centre` along each axis, unless their rows might share a bucket.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn around(&self, centre: Vec2<T>, reach: T) -> Option<Block> {
        if self.count <= FEW {
            return None;
        }
        let reach_is_short = reach * self.cells_per_length < T::of(MOST_CELLS);
        let low = self.cell(centre - Vec2::splat(reach));
        let high = self.cell(centre + Vec2::splat(reach));
        let (across, down) = (high.x.wrapping_sub(low.x), high.y.wrapping_sub(low.y));
        // Rows at most `down` apart start over a third of the ring, divided by `down`, apart.
        let fits = reach_is_short && (across + 2) * (3 * down).max(1) < self.count;
        fits.then(|| Block { corner: self.turn(low), columns: across + 1, rows: down + 1 })
    }

    /// The slots of one row of a block, as for [`run`](Self::run).
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn row(&self, starts: &[u32], block: Block, row: u32) -> [Range<u32>; 2] {
        let buckets = self.row_buckets(block, row);
        self.run(starts, starts[buckets.start as usize], buckets.end)
    }

    /// The buckets of one row of a block, which may go past the end of the ring.
    #[inline(always)]
    pub fn row_buckets(&self, block: Block, row: u32) -> Range<u32> {
        let bucket = self.bucket_at(block.corner.wrapping_add(row.wrapping_mul(ROW_TURN)));
        bucket..bucket + block.columns
    }

    /// The slots from `slot` up to the start of `bucket`. The second range is empty unless that
    /// goes past the end of the ring.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn run(&self, starts: &[u32], slot: u32, bucket: u32) -> [Range<u32>; 2] {
        let within = bucket.min(self.last());
        let beyond = self.first + (bucket - within);
        [slot..starts[within as usize], self.first..starts[beyond as usize]]
    }

    /// Roughly how many groups of slots are read if each of these discs searches `other`.
    pub fn cost_of_searching(&self, other: &Self) -> u64 {
        let reach = (self.radius + other.radius) * other.cells_per_length;
        let rows = reach.to_count().min(MOST_CELLS as u32) * 2 + 2;
        u64::from(self.count) * u64::from((rows * (1 + rows / GROUP)).min(1 + other.count / GROUP))
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn cell(&self, place: Vec2<T>) -> Vec2<u32> {
        let scaled = place * self.cells_per_length;
        Vec2::new(scaled.x.interval(), scaled.y.interval())
    }

    /// Where a cell is on the ring, of which a full turn is 2³².
    #[inline(always)]
    fn turn(&self, cell: Vec2<u32>) -> u32 {
        cell.y.wrapping_mul(ROW_TURN).wrapping_add(cell.x.wrapping_mul(self.column_turn))
    }

    #[inline(always)]
    fn bucket_at(&self, turn: u32) -> u32 {
        self.first + ((u64::from(turn) * u64::from(self.count - 1)) >> 32) as u32
    }
}
