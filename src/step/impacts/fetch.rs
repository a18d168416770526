//! Bringing into the processor's cache what the next impacts will read.
//!
//! Impacts come in order of time, and so from all over a large world's memory. Each would wait for its own
//! reads in turn. Reads that nothing depends on are all under way at once.

use core::hint::black_box;

use crate::Scalar;
use crate::state::{BallIx, Balls, CellsMut, Clearances};

/// A world with fewer slots than this stays in the cache.
pub(super) const FEWEST_SLOTS: u32 = 4096;
/// How many balls are fetched for together. More would push each other out again.
pub(super) const COUNT: usize = 128;

#[inline(never)]
pub(super) fn fetch<T: Scalar>(
    coming: impl Iterator<Item = BallIx> + Clone,
    balls: Balls<'_, T>,
    clearances: &Clearances<'_, T>,
    cells: &CellsMut<'_, T>,
) {
    for ball in coming.clone() {
        black_box((balls[ball].flags(), clearances.of(ball)));
    }
    let grid = cells.read();
    for ball in coming.clone() {
        black_box(grid.filed_under(ball));
    }
    for ball in coming.clone() {
        black_box(cells.neighbours(ball).and_then(<[_]>::first).copied());
    }
    for neighbours in coming.filter_map(|ball| cells.neighbours(ball)) {
        // A fixed number, since the length of a loop would be guessed wrong.
        for &other in [0, 1, 2, 3]
            .iter()
            .filter_map(|&place| neighbours.get(place.min(neighbours.len().wrapping_sub(1))))
        {
            black_box(balls[other].flags());
        }
    }
}
