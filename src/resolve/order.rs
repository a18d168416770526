//! Visiting the touching pairs of a slice in the order of a loop over all pairs, while the visits
//! move the balls.
//!
//! A grid alone gives the pairs that touched beforehand. In a heap, parting one of those presses a
//! ball into the next, and if that waits for a frame the heap shakes. So each ball keeps a note of
//! its next partner, and a ball that has moved searches the grid to bring the notes up to date. In a
//! gas most need no search: they moved only a little, and had nothing near but their partner.

use core::hint::select_unpredictable;

use crate::broadphase::CellsRef;
use crate::broadphase::{Broadphase, Filed, Note};
use crate::geometry::Disc;
use crate::{Scalar, Vec2};

/// How much larger than it is a ball is filed, and so how far it can move without a search, in its
/// radii. With more, fewer balls have nothing else near; with less, more move too far.
const SLACK: f64 = 1.0 / 16.0;

/// The grid knows where balls began, so a search is widened by how far they have moved, up to this
/// many of the searcher's radii. With more, one boulder's leap would make every pebble search far.
const MOST_MARGIN: f64 = 4.0;

/// A ball whose searches have met this many others, and more than there are, is in a heap on one
/// spot. It tests the rest of the slice instead, or the time would grow with the cube of the heap.
const CROWD: usize = 1024;

const NOBODY: u32 = u32::MAX;
const SEVERAL: u32 = 2;

/// Calls `visit((i, a), (j, b), shared_a_spot)` in order of `i` and then `j`, for the pairs that touch
/// when their turn comes. The flag says that the two had the same centre at the start.
pub(crate) fn for_each_touching<T: Scalar, B, G: Broadphase<T>>(
    balls: &mut [B],
    grid: &mut G,
    disc: impl Fn(&mut B) -> Disc<T>,
    mut visit: impl FnMut((usize, &mut B), (usize, &mut B), bool),
) -> G::Outcome {
    let (filed, outcome) = grid.refill(balls.iter_mut().map(&disc), with_slack);
    let Some(Filed { cells, notes }) = filed else { return outcome };
    notes.fill(Note { next: NOBODY, neighbours: 0 });
    cells.ordered_pairs(|i, j| {
        let touch = disc(&mut balls[i]).touches(disc(&mut balls[j]));
        notes[i].next = notes[i].next.min(select_unpredictable(touch, j as u32, NOBODY));
        notes[i].neighbours += 1;
        notes[j].neighbours += 1;
    });

    let mut turns = Turns { balls, disc, cells, notes, farthest_move: T::ZERO, met: 0 };
    let mut first = 0;
    while let Some(skipped) = turns.notes[first..].iter().position(|note| note.next != NOBODY) {
        first += skipped;
        turns.take(first, &mut visit);
    }
    outcome
}

struct Turns<'a, T, B, D> {
    balls: &'a mut [B],
    disc: D,
    cells: CellsRef<'a, T>,
    notes: &'a mut [Note],
    farthest_move: T,
    /// How many balls the searches of this turn have met.
    met: usize,
}

impl<T: Scalar, B, D: Fn(&mut B) -> Disc<T>> Turns<'_, T, B, D> {
    /// Visits the pairs of ball `i` with those after it, and leaves it with no next partner.
    fn take(&mut self, i: usize, visit: &mut impl FnMut((usize, &mut B), (usize, &mut B), bool)) {
        let start = self.cells.centre(i);
        self.met = 0;
        loop {
            let j = core::mem::replace(&mut self.notes[i].next, NOBODY) as usize;
            let scanning = self.met > CROWD.max(self.balls.len());
            let Ok([a, b]) = self.balls.get_disjoint_mut([i, j]) else { return };
            let other = (self.disc)(b);
            // A scan also comes to balls that were not fit to be in the grid.
            if (self.disc)(a).touches(other) && (!scanning || is_sound(with_slack(other))) {
                let other_start = self.cells.centre(j);
                visit((i, a), (j, b), start == other_start);
                if !scanning {
                    self.look_round(j, other_start, i + 1);
                }
            }
            if scanning {
                self.notes[i].next = j as u32 + 1;
            } else {
                self.look_round(i, start, j + 1);
            }
        }
    }

    /// Notes the pairs that `ball`, which began at `start`, now makes with those from `first` on.
    #[inline]
    fn look_round(&mut self, ball: usize, start: Vec2<T>, first: usize) {
        let own = (self.disc)(&mut self.balls[ball]);
        let moved = (own.centre - start).taxicab();
        let strayed = moved > own.radius * T::of(SLACK);
        // The visit may have left anything in the ball.
        if !(strayed | (self.notes[ball].neighbours >= SEVERAL)) || !is_sound(own) {
            return;
        }
        if strayed {
            self.farthest_move = self.farthest_move.at_least(moved);
            self.notes[ball].neighbours = SEVERAL;
        }
        let margin = self.farthest_move.at_most(own.radius * T::of(MOST_MARGIN));
        self.cells.query(Disc { radius: own.radius + margin, ..own }, |other| {
            let other = other as usize;
            self.met += 1;
            if other < first || other == ball {
                return;
            }
            if strayed {
                self.notes[other].neighbours = SEVERAL;
            }
            if own.touches((self.disc)(&mut self.balls[other])) {
                let note = &mut self.notes[ball.min(other)];
                note.next = note.next.min(ball.max(other) as u32);
            }
        });
    }
}

#[inline]
fn with_slack<T: Scalar>(disc: Disc<T>) -> Disc<T> {
    Disc { radius: disc.radius * T::of(1.0 + SLACK), ..disc }
}

fn is_sound<T: Scalar>(disc: Disc<T>) -> bool {
    disc.centre.is_finite() & disc.radius.is_finite() & (disc.radius >= T::ZERO)
}
