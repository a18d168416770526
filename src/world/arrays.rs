//! A world with no heap.

use super::WorldOf;
use super::storage::{Lend, Shelf, Storage};
use crate::broadphase::cells::{SCALARS_PER_DISC, WORDS_PER_DISC};
use crate::state::{
    Ball, Branch, Buffer, Core, Details, Entry, Event, Fixture, MAX_SLOTS, Marks, Node, PieceSlot,
    Record, State, Track, View,
};
use crate::{Error, Scalar};

/// A world that needs no heap. Its methods are those of [`WorldOf`].
///
/// | Capacity | Counts | When it is full |
/// |---|---|---|
/// | `BALLS` | Balls | `add` gives an error |
/// | `WALLS` | Walls and sensors | `add_wall` and `add_sensor` give an error |
/// | `PIECES` | Segments and arcs: 4 for a box, 1 for a sensor | The same |
/// | `PAIRS` | Touching pairs and visits to sensors, *for each ball* | [`pairs_full`](crate::StepReport::pairs_full) |
/// | `EVENTS` | Events in one step | [`dropped_hits`](crate::StepReport::dropped_hits) |
///
/// `EVENTS` doesn't grow with `BALLS`, and its default keeps a world small. A pile that lands has
/// several hits a ball in one step, so raise it if the game needs every one. Each takes 64 bytes.
///
/// ```
/// use carom::{ArrayWorld, Body};
/// use std::sync::Mutex;
///
/// static WORLD: Mutex<ArrayWorld<f32, 1>> = Mutex::new(ArrayWorld::new());
///
/// let mut world = WORLD.lock().unwrap();
/// assert!(world.add(Body::new([0.0, 0.0], 0.5)).is_ok());
/// assert!(world.add(Body::new([2.0, 0.0], 0.5)).is_err());
/// ```
pub type ArrayWorld<
    T = f32,
    const BALLS: usize = 32,
    const WALLS: usize = 8,
    const PIECES: usize = 16,
    const PAIRS: usize = 3,
    const EVENTS: usize = 20,
> = WorldOf<T, Arrays<T, BALLS, WALLS, PIECES, PAIRS, EVENTS>>;

/// The storage of an [`ArrayWorld`].
#[derive(Clone, Debug)]
pub struct Arrays<
    T,
    const BALLS: usize,
    const WALLS: usize,
    const PIECES: usize,
    const PAIRS: usize,
    const EVENTS: usize,
> {
    balls: [Ball<T>; BALLS],
    details: [Details<T>; BALLS],
    tracks: [Track<T>; BALLS],
    nodes: [Node<T>; BALLS],
    marks: [Marks; BALLS],
    entries: [Entry<T>; BALLS],
    awake: [u32; BALLS],
    cell_scalars: [[T; SCALARS_PER_DISC]; BALLS],
    cell_words: [[u32; WORDS_PER_DISC]; BALLS],
    fixtures: [Fixture<T>; WALLS],
    pieces: [PieceSlot<T>; PIECES],
    branches: [Branch<T>; PIECES],
    pairs: [[Record<T>; PAIRS]; BALLS],
    events: [Event<T>; EVENTS],
}

impl<T: Scalar, const B: usize, const W: usize, const S: usize, const P: usize, const E: usize>
    ArrayWorld<T, B, W, S, P, E>
{
    /// An empty world with no gravity.
    #[must_use]
    pub const fn new() -> Self {
        const { assert!(B <= MAX_SLOTS as usize && W <= MAX_SLOTS as usize && S <= MAX_SLOTS as usize) };
        let storage = Arrays {
            balls: [Ball::BLANK; B],
            details: [Details::BLANK; B],
            tracks: [Track::BLANK; B],
            nodes: [Node::BLANK; B],
            marks: [[0; 2]; B],
            entries: [Entry::BLANK; B],
            awake: [0; B],
            cell_scalars: [[T::ZERO; SCALARS_PER_DISC]; B],
            cell_words: [[0; WORDS_PER_DISC]; B],
            fixtures: [Fixture::BLANK; W],
            pieces: [PieceSlot::BLANK; S],
            branches: [Branch::BLANK; S],
            pairs: [[Record::BLANK; P]; B],
            events: [Event::BLANK; E],
        };
        Self { core: Core::EMPTY, storage }
    }
}

impl<T: Scalar, const B: usize, const W: usize, const S: usize, const P: usize, const E: usize>
    Default for ArrayWorld<T, B, W, S, P, E>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Scalar, const B: usize, const W: usize, const S: usize, const P: usize, const E: usize>
    Storage<T> for Arrays<T, B, W, S, P, E>
{
}

impl<T: Scalar, const B: usize, const W: usize, const S: usize, const P: usize, const E: usize>
    Lend<T> for Arrays<T, B, W, S, P, E>
{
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
            cell_scalars: self.cell_scalars.as_flattened_mut(),
            cell_words: self.cell_words.as_flattened_mut(),
            fixtures: &mut self.fixtures,
            pieces: &mut self.pieces,
            branches: &mut self.branches,
            pairs: Buffer::Array(self.pairs.as_flattened_mut()),
            events: Buffer::Array(&mut self.events),
            batches: Buffer::Array(&mut []),
        }
    }

    fn view<'a>(&'a self, core: &'a Core<T>) -> View<'a, T> {
        View {
            core,
            balls: &self.balls,
            details: &self.details,
            cell_scalars: self.cell_scalars.as_flattened(),
            cell_words: self.cell_words.as_flattened(),
            fixtures: &self.fixtures,
            pieces: &self.pieces,
            branches: &self.branches,
            pairs: self.pairs.as_flattened(),
        }
    }

    fn events(&self) -> &[Event<T>] {
        &self.events
    }

    fn tracks(&self) -> &[Track<T>] {
        &self.tracks
    }

    fn reserve(&mut self, _: &mut Core<T>, shelf: Shelf, count: usize) -> Result<(), Error> {
        let capacity = match shelf {
            Shelf::Balls => B,
            Shelf::Fixtures => W,
            Shelf::Pieces => S,
        };
        if count <= capacity { Ok(()) } else { Err(shelf.full(capacity)) }
    }
}
