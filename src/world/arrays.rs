//! A world with no heap.

use super::storage::{Capacity, Lend, lend_stores};
use super::{Storage, WorldOf};
use crate::ids::MAX_SLOTS;
use crate::state::{
    BallArrays, BallIx, Buffer, CellArrays, Core, Events, FixtureArrays, Lookups, Nearby,
    PairListArrays, PairSlot, ScratchArrays, State, TreeArrays, View, clone_by_field,
};
use crate::{Error, Event, Scalar, Vec2};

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
#[derive(Debug)]
pub struct Arrays<
    T,
    const BALLS: usize,
    const WALLS: usize,
    const PIECES: usize,
    const PAIRS: usize,
    const EVENTS: usize,
> {
    balls: BallArrays<T, BALLS, BALLS>,
    pair_lists: PairListArrays<T, BALLS, PIECES>,
    pairs: [[PairSlot<T>; PAIRS]; BALLS],
    fixtures: FixtureArrays<T, WALLS, PIECES>,
    cells: CellArrays<T, BALLS>,
    trees: TreeArrays<T, PIECES, 0>,
    scratch: ScratchArrays<T, BALLS, BALLS>,
    events: [Event<T>; EVENTS],
}

impl<T: Scalar, const B: usize, const W: usize, const S: usize, const P: usize, const E: usize>
    ArrayWorld<T, B, W, S, P, E>
{
    /// An empty world with no gravity.
    #[must_use]
    pub const fn new() -> Self {
        const { assert!(fits(B) && fits(W) && fits(S)) };
        let storage = Arrays {
            balls: BallArrays::EMPTY,
            pair_lists: PairListArrays::EMPTY,
            pairs: [[PairSlot::BLANK; P]; B],
            fixtures: FixtureArrays::EMPTY,
            cells: CellArrays::EMPTY,
            trees: TreeArrays::EMPTY,
            scratch: ScratchArrays::EMPTY,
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
    lend_stores! {
        self;
        pairs: self.pairs.as_flattened(), Buffer::Array(self.pairs.as_flattened_mut());
        events: Buffer::Array(&mut self.events);
        batches: Buffer::Array(&mut []);
        run: Buffer::Array(&mut []);
        lookups: Lookups::none()
    }

    fn reserve(&mut self, _: &mut Core<T>, of: Capacity, count: usize) -> Result<(), Error> {
        let capacity = self.capacity(of);
        if count <= capacity { Ok(()) } else { Err(of.full(capacity)) }
    }

    #[cfg(feature = "serde")]
    fn clear(&mut self) {
        let Self { balls, pair_lists, pairs, fixtures, cells, trees, scratch, events } = self;
        balls.clear();
        pair_lists.clear();
        pairs.as_flattened_mut().fill(PairSlot::BLANK);
        fixtures.clear();
        cells.clear();
        trees.clear();
        scratch.clear();
        events.fill(Event::BLANK);
    }
}

impl<
    T: Clone,
    const BALLS: usize,
    const WALLS: usize,
    const PIECES: usize,
    const PAIRS: usize,
    const EVENTS: usize,
> Clone for Arrays<T, BALLS, WALLS, PIECES, PAIRS, EVENTS>
{
    // Named in full, as it is in the listing of the released API.
    clone_by_field!(balls pair_lists pairs fixtures cells trees scratch events => Arrays<T, BALLS, WALLS, PIECES, PAIRS, EVENTS>);
}

/// Compares in 64 bits, because a `usize` may have only 16.
const fn fits(capacity: usize) -> bool {
    capacity as u64 <= MAX_SLOTS as u64
}
