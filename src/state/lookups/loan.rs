//! What an edit asks of the caches. In a world that has none, it learns nothing and has to search.

#![cfg_attr(not(feature = "alloc"), expect(unused_variables))]

use core::marker::PhantomData;

#[cfg(feature = "alloc")]
use super::LookupHeap;
use crate::geometry::Disc;
use crate::state::{
    BallIx, Balls, CellsMut, FixtureIx, Fixtures, FixturesMut, PieceIx, State, teleport,
};
#[cfg(feature = "alloc")]
use crate::state::{Moved, PairIx, refresh};
use crate::{Scalar, Vec2};

/// So few balls are tried one by one as quickly, and with no allocation.
#[cfg(feature = "alloc")]
const FEW_BALLS: u32 = 16;

/// Without `alloc` it has no size, so a microcontroller pays nothing for it.
pub(crate) struct Lookups<'a, T> {
    #[cfg(feature = "alloc")]
    heap: Option<&'a mut LookupHeap<T>>,
    loan: PhantomData<&'a mut T>,
}

impl<T: Scalar> Lookups<'_, T> {
    pub fn none() -> Self {
        Self {
            #[cfg(feature = "alloc")]
            heap: None,
            loan: PhantomData,
        }
    }

    /// Tells the cells of the balls that have been moved, as a step is about to use them.
    pub fn begin_step(&mut self, state: &mut State<'_, T>) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = self.heap.as_mut().filter(|heap| heap.moved.is_in_use()) {
            state.cells.catch_up(&mut heap.moved, state.balls.read());
        }
    }

    /// A [`teleport`] between steps.
    #[inline]
    pub fn teleport(&mut self, state: &mut State<'_, T>, ball: BallIx, position: Vec2<T>) {
        let State { balls, pairs, cells, .. } = state;
        #[cfg(feature = "alloc")]
        if let Some(moved) = self.moved(balls.read()) {
            balls.path(ball).teleport(position);
            cells.defer(moved, balls.read(), ball);
            return refresh(balls, pairs.read(), ball);
        }
        teleport(balls, cells, pairs.read(), ball, position);
    }

    /// Visits every live ball that may reach into `disc`, in no fixed order.
    #[inline]
    pub fn search(
        &mut self,
        cells: &mut CellsMut<'_, T>,
        balls: Balls<'_, T>,
        disc: Disc<T>,
        visit: &mut dyn FnMut(BallIx),
    ) {
        #[cfg(feature = "alloc")]
        if let Some(moved) = self.moved(balls) {
            cells.complete(moved, balls);
            return cells.read().with(moved).search(balls, disc, visit);
        }
        cells.read().search(balls, disc, visit);
    }

    /// Has the search for the next fixture's slot start at the right one.
    pub fn note_fixture_added(&mut self, fixtures: &mut FixturesMut<'_, T>, fixture: FixtureIx) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &mut self.heap {
            let (read, vacancies) = (fixtures.read(), &mut heap.vacant_fixtures);
            vacancies.note_taken(fixture.number(), read.fixture_slots(), |n| read.has_fixture(n));
            vacancies.lowest().into_iter().for_each(|slot| fixtures.skip_to_fixture(slot));
        }
    }

    /// The same for the next piece.
    pub fn note_piece_added(&mut self, fixtures: &mut FixturesMut<'_, T>, piece: PieceIx) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &mut self.heap {
            let (read, vacancies) = (fixtures.read(), &mut heap.vacant_pieces);
            vacancies.note_taken(piece.number(), read.piece_slots(), |n| read.has_piece(n));
            vacancies.lowest().into_iter().for_each(|slot| fixtures.skip_to_piece(slot));
        }
    }

    pub fn note_fixture_removed(&mut self, fixtures: Fixtures<'_, T>, fixture: FixtureIx) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &mut self.heap {
            heap.vacant_fixtures.note_released(fixture.number(), fixtures.fixture_slots());
        }
    }

    pub fn note_piece_removed(&mut self, fixtures: Fixtures<'_, T>, piece: PieceIx) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &mut self.heap {
            heap.vacant_pieces.note_released(piece.number(), fixtures.piece_slots());
        }
    }

    pub fn validate(&self, state: &State<'_, T>) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &self.heap {
            heap.validate(&state.view());
        }
        if state.is_small() {
            state.cells.validate(state.balls.read(), |ball| self.has_deferred(ball));
        }
    }

    fn has_deferred(&self, ball: BallIx) -> bool {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &self.heap {
            return heap.moved.overrules(ball);
        }
        false
    }
}

#[cfg(feature = "alloc")]
impl<'a, T: Scalar> Lookups<'a, T> {
    pub fn new(heap: &'a mut LookupHeap<T>) -> Self {
        Self { heap: Some(heap), loan: PhantomData }
    }

    #[inline]
    fn moved(&mut self, balls: Balls<'_, T>) -> Option<&mut Moved<T>> {
        Some(&mut self.heap.as_mut().filter(|_| balls.used() > FEW_BALLS)?.moved)
    }

    /// Visits the pairs of a fixture that has some, ball by ball, unless there is no list of them yet.
    /// The visit may remove the one it is given.
    pub fn try_for_pairs_with(
        &mut self,
        state: &mut State<'_, T>,
        fixture: FixtureIx,
        visit: &mut dyn FnMut(&mut State<'_, T>, PairIx),
    ) -> bool {
        let Some(heap) = &mut self.heap else { return false };
        let (balls, fixtures) = (state.balls.read(), state.fixtures.read());
        let first = heap.rosters.first(&mut state.pairs, balls, fixtures, fixture);
        let mut next = first;
        while let Some(index) = next {
            let is_pair;
            (is_pair, next) = state.pairs.read().on_roster(index);
            if is_pair {
                visit(state, index);
            }
        }
        first.is_some()
    }

    /// Counts a ball that was looked at for want of that list.
    #[inline]
    pub fn count_waste(&mut self) {
        if let Some(heap) = &mut self.heap {
            heap.rosters.count_waste();
        }
    }
}
