//! The caches themselves.

use super::places::Places;
use super::vacancies::Vacancies;
use crate::Scalar;
use crate::state::{Rosters, View};

#[derive(Debug)]
pub(crate) struct LookupHeap<T> {
    pub(super) rosters: Rosters,
    pub(super) places: Places<T>,
    pub(super) vacant_fixtures: Vacancies,
    pub(super) vacant_pieces: Vacancies,
}

/// A copy starts empty, so that rolling a world back neither copies these nor allocates for them.
impl<T> Clone for LookupHeap<T> {
    fn clone(&self) -> Self {
        Self::EMPTY
    }

    fn clone_from(&mut self, _: &Self) {
        self.rosters.forget();
        self.places.forget();
        self.vacant_fixtures.forget();
        self.vacant_pieces.forget();
    }
}

impl<T> LookupHeap<T> {
    pub const EMPTY: Self = Self {
        rosters: Rosters::EMPTY,
        places: Places::EMPTY,
        vacant_fixtures: Vacancies::EMPTY,
        vacant_pieces: Vacancies::EMPTY,
    };
}

impl<T: Scalar> LookupHeap<T> {
    pub(super) fn validate(&self, view: &View<'_, T>) {
        self.rosters.validate(view.pairs, view.balls, view.fixtures);
        self.places.validate(view.balls);
        let fixtures = view.fixtures;
        self.vacant_fixtures.validate(fixtures.fixture_slots(), |slot| fixtures.has_fixture(slot));
        self.vacant_pieces.validate(fixtures.piece_slots(), |slot| fixtures.has_piece(slot));
    }
}
