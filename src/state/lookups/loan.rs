//! What an edit asks of the caches. In a world that has none, it learns nothing and has to search.

#![cfg_attr(not(feature = "alloc"), expect(unused_variables))]

use core::marker::PhantomData;

#[cfg(feature = "alloc")]
use super::LookupHeap;
use crate::Scalar;
use crate::geometry::Disc;
#[cfg(feature = "alloc")]
use crate::geometry::{Aabb, noise};
#[cfg(feature = "alloc")]
use crate::state::PairIx;
use crate::state::{BallIx, Balls, Cells, FixtureIx, Fixtures, FixturesMut, PieceIx, State};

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

    /// Forgets where the balls are, as they are about to move.
    pub fn begin_step(&mut self) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = &mut self.heap {
            heap.places.forget();
        }
    }

    /// Visits each ball whose centre may be in `disc`, but perhaps none that is fresh already.
    pub fn balls_to_refresh(
        &mut self,
        cells: Cells<'_, T>,
        balls: Balls<'_, T>,
        fixtures: Fixtures<'_, T>,
        disc: Disc<T>,
        visit: &mut dyn FnMut(BallIx),
    ) {
        #[cfg(feature = "alloc")]
        if let Some(heap) = self.heap.as_mut().filter(|_| !cells.fit()) {
            // A centre that rounding may have put outside a wall counts as buried.
            let reach = disc.radius + noise(disc.centre, disc.radius) * T::of(4.0);
            let region = Aabb::around(disc.centre, reach);
            return heap.places.search(balls, fixtures.fixture_slots().used(), &region, visit);
        }
        cells.search(balls, disc, visit);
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
    }
}

#[cfg(feature = "alloc")]
impl<'a, T: Scalar> Lookups<'a, T> {
    pub fn new(heap: &'a mut LookupHeap<T>) -> Self {
        Self { heap: Some(heap), loan: PhantomData }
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
