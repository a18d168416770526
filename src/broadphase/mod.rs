//! Finding the pairs that touch, without testing them all.
//!
//! A thousand balls make half a million pairs, and nearly all are far apart. `Grid` finds those
//! that touch in time proportional to the number of balls and of pairs found. [`ArrayGrid`] does
//! the same with no heap, and [`resolve_all`](crate::resolve_all) takes either.
//!
//! ```
//! use carom::{Body, broadphase::ArrayGrid};
//!
//! // A row of marbles that just touch, a boulder on the first, and one marble far away.
//! let row = (0..100).map(|i| Body::new([2.0 * i as f32, 0.0], 1.0));
//! let others = [Body::new([-101.0, 0.0], 100.0), Body::new([1e9, 0.0], 1.0)];
//! let mut grid = ArrayGrid::<f32, 128>::new();
//! grid.fill(row.chain(others))?;
//! let mut pairs = 0;
//! grid.for_each_pair(|_, _| pairs += 1);
//! assert_eq!(pairs, 99 + 1);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! # The method
//!
//! **Cells.** Rule the plane into squares a little wider than the largest ball. Two balls that
//! touch then have their centres in the same cell or in neighbouring ones. A ball need only look
//! forward, because the balls behind it will find it:
//!
//! ```text
//! . . .     o  the ball's cell
//! . o x     x  the other cells it searches
//! x x x
//! ```
//!
//! **A ring of buckets.** A table of all the cells would grow with the empty space between the
//! balls. So the rows are wound on to a ring with about one bucket for each ball. Cells that are
//! side by side stay so, and each row starts 0.618 of a turn after the one before. That is the
//! golden ratio, which spreads any number of rows evenly. A single row, tight clusters and a far
//! outlier all fill the ring alike, and no bounds are needed. Distant cells do share buckets, but
//! the exact test, `distance² ≤ (r₁ + r₂)²`, throws the strangers out.
//!
//! **Runs.** A counting sort puts the balls in the order of their buckets, with x, y and radius in
//! separate arrays. The five cells above are then two short runs of memory. With the `simd`
//! feature a run is tested eight balls at a time.
//!
//! **Levels.** One boulder would widen the cells until each held thousands of marbles. So the balls
//! are divided by size into as many as eight levels, each with cells and a ring of its own. Between
//! two levels, the balls of one search the other, whichever way round is less work.
//!
//! # Order and limits
//!
//! The order of the pairs depends only on the positions and radii, in the order given. It is the
//! same for both grids, on every target and with any features. It is not sorted, and may change
//! between releases. [`resolve_all`](crate::resolve_all) goes in order of index.
//!
//! Balls heaped on one spot all touch, so their pairs, and the time, grow with the square of their
//! number. Balls along one straight slanting line can, at unlucky counts, wind on to the same
//! buckets, and then each is tested against up to about √n others.
//!
//! The grids look at one instant: a fast ball can pass through another between two calls.

mod cells;
mod columns;
#[cfg(feature = "alloc")]
mod filed;
mod grid;
mod level;
mod pairs;
mod query;
mod sizes;
#[cfg(test)]
mod tests;

pub(crate) use cells::{Cells, CellsRef, Layout, SCALARS_PER_DISC, WORDS_PER_DISC};
#[cfg(feature = "alloc")]
pub use grid::Grid;
pub use grid::{ArrayGrid, Broadphase};
pub(crate) use grid::{Filed, Note};
