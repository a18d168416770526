//! Everything a world holds, as plain records in slices.
//!
//! A storage lends its buffers as a [`State`] or a [`View`], so neither the step nor the queries
//! know whether they live on the heap. The cells, the trees and each ball's clearance are caches:
//! no result depends on them, and a snapshot leaves them out.

mod aabb;
mod awake;
mod ball;
mod batch;
mod buffer;
mod edits;
mod event;
mod fixture;
mod flags;
mod ids;
mod layers;
mod loads;
mod log;
mod nearby;
mod pair;
mod settings;
mod slots;
mod solids;
mod table;
mod tree;
mod trees;

pub(crate) use aabb::Aabb;
pub(crate) use ball::{Ball, Details, Entry, Marks, Node, Track, noise};
pub(crate) use batch::Batch;
pub(crate) use buffer::Buffer;
#[cfg(feature = "alloc")]
pub(crate) use buffer::extend;
pub use event::{Event, Hit, Meeting, StepReport};
pub(crate) use fixture::{Fixture, PieceSlot, Role, pieces_from, whole_turns};
pub(crate) use flags::Flags;
pub use ids::{BodyId, Id, Party, SensorId, WallId};
pub(crate) use ids::{MAX_SLOTS, Other};
pub use layers::Layers;
pub(crate) use nearby::note_disc;
pub(crate) use pair::{Backing, Pair, PairFlags, Record};
pub(crate) use settings::Settings;
pub(crate) use slots::{LAST_GENERATION, Slots};
pub(crate) use tree::{Branch, search};

use crate::broadphase::cells::Layout;
use crate::{Scalar, Vec2};

/// The end of a list.
pub(crate) const NONE: u32 = u32::MAX;

/// The part of a world whose size doesn't depend on its capacity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Core<T> {
    pub settings: Settings<T>,
    pub ball_slots: Slots,
    /// No ball from this slot on is alive or listed, so loops cost nothing for a crowd that has gone.
    pub ball_end: u32,
    pub fixture_slots: Slots,
    pub piece_slots: Slots,
    pub table: table::Table,
    pub trees: trees::Trees,
    pub layout: Layout<T>,
    /// Whether the cells hold a disc round every live ball.
    pub cells_fit: bool,
    pub awake_count: u32,
    pub awake_is_tidy: bool,
    pub any_fresh_ball: bool,
    pub any_fresh_fixture: bool,
    /// Whether any wall has ever had a solid outside.
    pub any_solid_outside: bool,
    /// No solid inside has ever been wider than this, at any angle.
    pub widest_solid: T,
    /// Whether there has ever been a sensor.
    pub any_sensor: bool,
    pub event_count: u32,
    pub events_read: u32,
    pub report: StepReport,
    /// The length of the last step.
    pub last_dt: T,
}

impl<T: Scalar> Core<T> {
    pub const EMPTY: Self = Self {
        settings: Settings::DEFAULT,
        ball_slots: Slots::EMPTY,
        ball_end: 0,
        fixture_slots: Slots::EMPTY,
        piece_slots: Slots::EMPTY,
        table: table::Table::EMPTY,
        trees: trees::Trees::EMPTY,
        layout: Layout::EMPTY,
        cells_fit: false,
        awake_count: 0,
        awake_is_tidy: false,
        any_fresh_ball: false,
        any_fresh_fixture: false,
        any_solid_outside: false,
        widest_solid: T::ZERO,
        any_sensor: false,
        event_count: 0,
        events_read: 0,
        report: StepReport::BLANK,
        last_dt: T::ZERO,
    };
}

/// A world, lent out to be changed.
pub(crate) struct State<'a, T> {
    pub core: &'a mut Core<T>,
    pub balls: &'a mut [Ball<T>],
    pub details: &'a mut [Details<T>],
    pub tracks: &'a mut [Track<T>],
    pub nodes: &'a mut [Node<T>],
    pub marks: &'a mut [Marks],
    pub entries: &'a mut [Entry<T>],
    pub awake: &'a mut [u32],
    pub cell_scalars: &'a mut [T],
    pub cell_words: &'a mut [u32],
    pub fixtures: &'a mut [Fixture<T>],
    pub pieces: &'a mut [PieceSlot<T>],
    pub branches: &'a mut [Branch<T>],
    pub pairs: Buffer<'a, Record<T>>,
    pub events: Buffer<'a, Event<T>>,
    pub batches: Buffer<'a, Batch<T>>,
}

/// A world, lent out to be read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, T> {
    pub core: &'a Core<T>,
    pub balls: &'a [Ball<T>],
    pub details: &'a [Details<T>],
    pub cell_scalars: &'a [T],
    pub cell_words: &'a [u32],
    pub fixtures: &'a [Fixture<T>],
    pub pieces: &'a [PieceSlot<T>],
    pub branches: &'a [Branch<T>],
    pub pairs: &'a [Record<T>],
}

/// The [`View`] of a state or a storage, borrowing only the fields that it needs.
macro_rules! view_of {
    ($core:expr, $buffers:expr) => {
        $crate::state::View {
            core: &$core,
            balls: &$buffers.balls,
            details: &$buffers.details,
            cell_scalars: &$buffers.cell_scalars,
            cell_words: &$buffers.cell_words,
            fixtures: &$buffers.fixtures,
            pieces: &$buffers.pieces,
            branches: &$buffers.branches,
            pairs: &$buffers.pairs,
        }
    };
}
pub(crate) use view_of;

impl<T: Scalar> State<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn view(&self) -> View<'_, T> {
        view_of!(self.core, self)
    }
}

impl<'a, T: Scalar> View<'a, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn fixture_of(&self, piece: u32) -> &'a Fixture<T> {
        &self.fixtures[self.pieces[piece as usize].fixture as usize]
    }

    /// A fixture's pieces, and their indices.
    pub fn pieces_of(
        &self,
        fixture: u32,
    ) -> impl Iterator<Item = (u32, &'a PieceSlot<T>)> + use<'a, T> {
        pieces_from(self.pieces, self.fixtures[fixture as usize].first_piece)
    }

    #[inline]
    pub fn party(&self, other: Other) -> Party {
        let index = other.index();
        if other
            .as_ball()
            .is_some_and(|ball| self.balls[ball as usize].flags.has(Flags::UNLABELLED))
        {
            Party::new(BodyId { index, generation: 0 }, 0)
        } else if other.as_ball().is_some() {
            let details = &self.details[index as usize];
            Party::new(BodyId { index, generation: details.generation }, details.tag)
        } else {
            self.fixture_of(index).party(self.pieces[index as usize].fixture)
        }
    }

    /// Whether their layers let a ball meet something.
    #[inline]
    pub fn layers_meet(&self, ball: u32, other: Other) -> bool {
        let layers = |ball: u32| match self.balls[ball as usize].flags.has(Flags::UNLABELLED) {
            true => Layers::default(),
            false => self.details[ball as usize].layers,
        };
        layers(ball).meets(match other.as_ball() {
            Some(other) => layers(other),
            None => self.fixture_of(other.index()).layers,
        })
    }

    /// The acceleration that gravity and its own force give a free ball.
    #[inline]
    pub fn pull(&self, index: u32) -> Vec2<T> {
        let (ball, gravity) = (&self.balls[index as usize], self.core.settings.gravity);
        if ball.flags.has(Flags::HELD) || ball.body.is_driven() {
            Vec2::ZERO
        } else if ball.flags.has(Flags::FORCED) {
            let details = &self.details[index as usize];
            let limit = Vec2::splat(T::WORLD_RANGE.1);
            (gravity * details.gravity_scale + details.force / ball.body.mass)
                .min(limit)
                .max(-limit)
        } else {
            gravity
        }
    }
}
