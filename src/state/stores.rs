//! All the stores of one world.

use super::{
    BallCounts, BallsMut, Batch, Buffer, CellLayout, CellsMut, EventCounts, Events, FixtureCounts,
    FixturesMut, IndexScratch, NumberScratch, Pace, PairCounts, PairFlags, PairsMut, RunSlot,
    Settings, Side, TreeCounts, TreesMut, View,
};
use crate::Scalar;

/// In a world with more balls or pieces than this, validation leaves out the searches.
const MOST_SEARCHED: u32 = 256;

/// The part of each store whose size doesn't depend on the world's capacity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Core<T> {
    pub settings: Settings<T>,
    /// The length of the last step.
    pub last_dt: T,
    pub pace: Pace<T>,
    pub balls: BallCounts,
    pub pairs: PairCounts,
    pub fixtures: FixtureCounts<T>,
    pub events: EventCounts,
    pub cells: CellLayout<T>,
    pub trees: TreeCounts,
}

impl<T: Scalar> Core<T> {
    pub const EMPTY: Self = Self {
        settings: Settings::DEFAULT,
        last_dt: T::ZERO,
        pace: Pace::AT_REST,
        balls: BallCounts::EMPTY,
        pairs: PairCounts::EMPTY,
        fixtures: FixtureCounts::EMPTY,
        events: EventCounts::EMPTY,
        cells: CellLayout::EMPTY,
        trees: TreeCounts::EMPTY,
    };
}

/// A whole world, lent out to be changed. Only the step's outermost loop and the game's edits hold one:
/// a phase gets just the stores that it needs.
pub(crate) struct State<'a, T> {
    pub settings: &'a Settings<T>,
    pub balls: BallsMut<'a, T>,
    pub pairs: PairsMut<'a, T>,
    pub fixtures: FixturesMut<'a, T>,
    pub events: Events<'a, T>,
    pub cells: CellsMut<'a, T>,
    pub trees: TreesMut<'a, T>,
    pub indices: IndexScratch<'a, T>,
    pub numbers: NumberScratch<'a, T>,
    pub batches: Buffer<'a, Batch<T>>,
    pub run: Buffer<'a, RunSlot<T>>,
}

impl<T: Scalar> State<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn view(&self) -> View<'_, T> {
        let (balls, pairs, fixtures) = (self.balls.read(), self.pairs.read(), self.fixtures.read());
        View { settings: self.settings, balls, pairs, fixtures }
    }

    /// Whether [`validate`](Self::validate) is cheap enough to follow every edit.
    pub fn is_small(&self) -> bool {
        self.balls.read().used().max(self.fixtures.read().piece_slots().used()) <= MOST_SEARCHED
    }

    /// Panics unless everything holds that has to between steps. The cells are checked with the
    /// [`Lookups`](super::Lookups), which know what they have yet to hear of.
    pub fn validate(&self) {
        let view = self.view();
        self.balls.validate();
        self.pairs.validate(view.balls);
        view.fixtures.validate();
        self.events.validate();
        self.trees.validate(view.fixtures, self.is_small());
        self.indices.validate();

        for (_, pair) in view.balls.slots().flat_map(|ball| view.pairs.side(ball, Side::A)) {
            let key = pair.key();
            assert!(view.layers_meet(key.a, key.b), "a pair's layers don't meet");
            if view.is_sensor(key.b) {
                assert!(
                    pair.is(PairFlags::ANNOUNCED) && !pair.is_resting(),
                    "{pair:?} is no visit"
                );
            } else {
                assert!(!view.balls[key.a].body().is_driven(), "nothing in {pair:?} can move");
            }
        }
    }
}
