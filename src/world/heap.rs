//! A world that grows as it needs to.

use alloc::vec::Vec;

use super::WorldOf;
use super::storage::{Lend, Shelf, Storage};
use crate::broadphase::cells::{SCALARS_PER_DISC, WORDS_PER_DISC};
use crate::state::{
    Ball, Batch, Branch, Buffer, Core, Details, Entry, Event, Fixture, MAX_SLOTS, Marks, Node,
    PieceSlot, Record, State, Track, View, extend, view_of,
};
use crate::{Error, Scalar};

/// A world that keeps its balls on the heap. Its methods are those of [`WorldOf`]. Needs the feature
/// `alloc`.
///
/// A step allocates only when it has more touching pairs or events than there has been room for.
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

macro_rules! heap {
    ($($field:ident: $item:ty,)*) => {
        /// The storage of a [`World`].
        #[derive(Debug)]
        pub struct Heap<T = f32> {
            $($field: Vec<$item>,)*
        }

        impl<T> Heap<T> {
            const EMPTY: Self = Self { $($field: Vec::new(),)* };
        }

        impl<T: Clone> Clone for Heap<T> {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

heap! {
    balls: Ball<T>,
    details: Details<T>,
    tracks: Track<T>,
    nodes: Node<T>,
    marks: Marks,
    entries: Entry<T>,
    awake: u32,
    cell_scalars: T,
    cell_words: u32,
    fixtures: Fixture<T>,
    pieces: PieceSlot<T>,
    branches: Branch<T>,
    pairs: Record<T>,
    events: Event<T>,
    batches: Batch<T>,
}

impl<T: Scalar> World<T> {
    /// An empty world with no gravity.
    #[must_use]
    pub const fn new() -> Self {
        Self { core: Core::EMPTY, storage: Heap::EMPTY }
    }
}

impl<T: Scalar> Default for World<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Scalar> Storage<T> for Heap<T> {}

impl<T: Scalar> Lend<T> for Heap<T> {
    fn state<'a>(&'a mut self, core: &'a mut Core<T>) -> State<'a, T> {
        State {
            core,
            balls: &mut self.balls,
            details: &mut self.details,
            tracks: &mut self.tracks,
            nodes: &mut self.nodes,
            marks: &mut self.marks,
            entries: &mut self.entries,
            awake: &mut self.awake,
            cell_scalars: &mut self.cell_scalars,
            cell_words: &mut self.cell_words,
            fixtures: &mut self.fixtures,
            pieces: &mut self.pieces,
            branches: &mut self.branches,
            pairs: Buffer::Heap(&mut self.pairs),
            events: Buffer::Heap(&mut self.events),
            batches: Buffer::Heap(&mut self.batches),
        }
    }

    fn view<'a>(&'a self, core: &'a Core<T>) -> View<'a, T> {
        view_of!(*core, self)
    }

    fn events(&self) -> &[Event<T>] {
        &self.events
    }

    fn tracks(&self) -> &[Track<T>] {
        &self.tracks
    }

    fn reserve(&mut self, core: &mut Core<T>, shelf: Shelf, count: usize) -> Result<(), Error> {
        // The buffer that is measured here grows last, so a failure part way leaves enough of the rest.
        let capacity = match shelf {
            Shelf::Balls => self.balls.len(),
            Shelf::Fixtures => self.fixtures.len(),
            Shelf::Pieces => self.pieces.len(),
        };
        if count <= capacity {
            return Ok(());
        }
        // Doubling would leave up to half of a large world's memory unused.
        let room = (count + count / 16 + 8).min(MAX_SLOTS as usize);
        let grown = count <= room
            && match shelf {
                Shelf::Balls => {
                    core.cells_fit = false;
                    self.grow_balls(room)
                }
                Shelf::Fixtures => extend(&mut self.fixtures, room, Fixture::BLANK),
                Shelf::Pieces => {
                    // An edited piece takes a second branch until the trees are planted again.
                    extend(&mut self.branches, room + room / 4, Branch::BLANK)
                        && extend(&mut self.pieces, room, PieceSlot::BLANK)
                }
            };
        if grown { Ok(()) } else { Err(shelf.full(capacity)) }
    }
}

impl<T: Scalar> Heap<T> {
    fn grow_balls(&mut self, room: usize) -> bool {
        let ready = (room * 8).min(READY_ROOM);
        // There is one more node than balls, for the ground.
        extend(&mut self.pairs, ready, Record::BLANK)
            && extend(&mut self.events, ready.max(room / 8), Event::BLANK)
            && extend(&mut self.details, room, Details::BLANK)
            && extend(&mut self.tracks, room, Track::BLANK)
            && extend(&mut self.nodes, room + 1, Node::BLANK)
            && extend(&mut self.marks, room, [0; 2])
            && extend(&mut self.entries, room, Entry::BLANK)
            && extend(&mut self.awake, room, 0)
            && extend(&mut self.cell_scalars, room * SCALARS_PER_DISC, T::ZERO)
            && extend(&mut self.cell_words, room * WORDS_PER_DISC, 0)
            && extend(&mut self.balls, room, Ball::BLANK)
    }
}
