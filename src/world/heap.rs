//! A world that grows as it needs to.

use alloc::vec::Vec;

use super::storage::{Capacity, Lend, lend_stores};
use super::{Storage, WorldOf};
use crate::ids::MAX_SLOTS;
use crate::state::{
    BallHeap, BallIx, Batch, Buffer, CellHeap, Core, Events, FixtureHeap, Leashes, LookupHeap,
    Lookups, Nearby, PairListHeap, PairSlot, RunSlot, ScratchHeap, State, TreeHeap, View,
    clone_by_field, extend, saturating_usize,
};
use crate::{Error, Event, Scalar, Vec2};

/// A world that keeps its balls on the heap. Its methods are those of [`WorldOf`]. Needs the feature
/// `alloc`.
///
/// A step allocates only when it has more near pairs, impacts or events than there has been room for.
///
/// ```
/// use carom::{Body, World};
///
/// let mut world = World::<f32>::new();
/// world.set_gravity([0.0, -10.0])?;
/// world.add_box([0.0, 0.0], [10.0, 10.0])?;
/// let ball = world.add(Body::new([5.0, 5.0], 0.5).with_restitution(0.3))?;
/// world.step(5.0)?;
/// assert!(world.is_at_rest());
/// assert!((world.body(ball).unwrap().position.y - 0.5).abs() < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
pub type World<T = f32> = WorldOf<T, Heap<T>>;

/// A small world gets all the pairs and events it is likely to need at once, up to this many.
const READY_ROOM: usize = 384;

/// The storage of a [`World`].
#[derive(Debug)]
pub struct Heap<T = f32> {
    balls: BallHeap<T>,
    pair_lists: PairListHeap<T>,
    pairs: Vec<PairSlot<T>>,
    fixtures: FixtureHeap<T>,
    cells: CellHeap<T>,
    leashes: Leashes,
    trees: TreeHeap<T>,
    lookups: LookupHeap<T>,
    scratch: ScratchHeap<T>,
    events: Vec<Event<T>>,
    batches: Vec<Batch<T>>,
    run: Vec<RunSlot<T>>,
}

impl<T: Clone> Clone for Heap<T> {
    clone_by_field!(balls pair_lists pairs fixtures cells leashes trees lookups scratch events batches run);
}

impl<T: Scalar> World<T> {
    /// An empty world with no gravity.
    #[must_use]
    pub const fn new() -> Self {
        let storage = Heap {
            balls: BallHeap::EMPTY,
            pair_lists: PairListHeap::EMPTY,
            pairs: Vec::new(),
            fixtures: FixtureHeap::EMPTY,
            cells: CellHeap::EMPTY,
            leashes: Leashes::NONE,
            trees: TreeHeap::EMPTY,
            lookups: LookupHeap::EMPTY,
            scratch: ScratchHeap::EMPTY,
            events: Vec::new(),
            batches: Vec::new(),
            run: Vec::new(),
        };
        Self { core: Core::EMPTY, storage }
    }
}

impl<T: Scalar> Default for World<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Scalar> Storage<T> for Heap<T> {}

impl<T: Scalar> Lend<T> for Heap<T> {
    lend_stores! {
        self;
        pairs: &self.pairs, Buffer::Heap(&mut self.pairs);
        events: Buffer::Heap(&mut self.events);
        leashes: &mut self.leashes;
        batches: Buffer::Heap(&mut self.batches);
        run: Buffer::Heap(&mut self.run);
        lookups: Lookups::new(&mut self.lookups);
        moved: self.lookups.moved()
    }

    fn reserve(&mut self, core: &mut Core<T>, of: Capacity, count: usize) -> Result<(), Error> {
        let capacity = self.capacity(of);
        if count <= capacity {
            return Ok(());
        }
        // Doubling would leave up to half of a large world's memory unused.
        let room = (count + count / 16 + 8).min(saturating_usize(MAX_SLOTS));
        let grown = count <= room
            && match of {
                Capacity::Balls => {
                    core.cells.spoil();
                    self.grow_balls(room)
                }
                Capacity::Rules => self.balls.grow(0, room),
                Capacity::Fixtures => self.fixtures.grow(room, 0),
                Capacity::Pieces => {
                    // An edited piece takes a second branch until the trees are rebuilt.
                    self.trees.grow(room + room / 4, room)
                        && self.pair_lists.grow(0, room)
                        && self.fixtures.grow(0, room)
                }
            };
        if grown { Ok(()) } else { Err(of.full(capacity)) }
    }

    #[cfg(feature = "serde")]
    fn clear(&mut self) {
        *self = World::new().storage;
    }
}

impl<T: Scalar> Heap<T> {
    fn grow_balls(&mut self, room: usize) -> bool {
        let ready = (room * 8).min(READY_ROOM);
        // There is one more solver body than balls, for the ground.
        extend(&mut self.pairs, ready, PairSlot::BLANK)
            && extend(&mut self.events, ready.max(room / 8), Event::BLANK)
            && extend(&mut self.run, ready.min(room).max(room / 5), RunSlot::BLANK)
            && self.pair_lists.grow(room, 0)
            && self.scratch.grow(room, room + 1)
            && self.cells.grow(room)
            && self.balls.grow(room, 0)
    }
}
