//! The caches themselves.

use super::vacancies::Vacancies;
use crate::Scalar;
use crate::state::{Moved, Rosters, View};

#[derive(Debug)]
pub(crate) struct LookupHeap<T> {
    pub(super) rosters: Rosters,
    pub(super) moved: Moved<T>,
    pub(super) vacant_fixtures: Vacancies,
    pub(super) vacant_pieces: Vacancies,
}

/// What only edits use starts empty in a copy, so that rolling a world back neither copies it nor allocates for it.
impl<T: Clone> Clone for LookupHeap<T> {
    fn clone(&self) -> Self {
        Self { moved: self.moved.clone(), ..Self::EMPTY }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rosters.forget();
        self.moved.clone_from(&source.moved);
        self.vacant_fixtures.forget();
        self.vacant_pieces.forget();
    }
}

impl<T> LookupHeap<T> {
    pub const EMPTY: Self = Self {
        rosters: Rosters::EMPTY,
        moved: Moved::NONE,
        vacant_fixtures: Vacancies::EMPTY,
        vacant_pieces: Vacancies::EMPTY,
    };

    pub fn moved(&self) -> &Moved<T> {
        &self.moved
    }
}

impl<T: Scalar> LookupHeap<T> {
    pub(super) fn validate(&self, view: &View<'_, T>) {
        self.rosters.validate(view.pairs, view.balls, view.fixtures);
        self.moved.validate(view.balls);
        let fixtures = view.fixtures;
        self.vacant_fixtures.validate(fixtures.fixture_slots(), |slot| fixtures.has_fixture(slot));
        self.vacant_pieces.validate(fixtures.piece_slots(), |slot| fixtures.has_piece(slot));
    }
}
