//! What a world asks of the place where it keeps things.

use crate::state::{BallIx, Core, Lookups, Nearby, State, View};
use crate::{Error, Event, Scalar, Vec2};

/// Where a world keeps its balls and walls: [`Heap`] or [`Arrays`](crate::Arrays).
/// Both give the same bits. The trait is sealed.
///
#[cfg_attr(feature = "alloc", doc = "[`Heap`]: crate::Heap")]
#[cfg_attr(not(feature = "alloc"), doc = "[`Heap`]: crate#features")]
#[expect(private_bounds, reason = "a private supertrait seals without leaking its methods")]
pub trait Storage<T: Scalar = f32>: Lend<T> + Send + Sync {}

/// The buffers that a game's own calls fill.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Capacity {
    Balls,
    /// The balls' own rules.
    Rules,
    Fixtures,
    Pieces,
}

impl Capacity {
    pub fn full(self, capacity: usize) -> Error {
        let buffer = match self {
            Self::Balls | Self::Rules => "balls",
            Self::Fixtures => "walls and sensors",
            Self::Pieces => "wall pieces",
        };
        Error::Full { buffer, capacity }
    }
}

pub(crate) trait Lend<T> {
    fn state<'a>(&'a mut self, core: &'a mut Core<T>) -> State<'a, T>;
    fn state_and_lookups<'a>(&'a mut self, core: &'a mut Core<T>)
    -> (State<'a, T>, Lookups<'a, T>);
    fn view<'a>(&'a self, core: &'a Core<T>) -> View<'a, T>;
    fn nearby<'a>(&'a self, core: &'a Core<T>) -> Nearby<'a, T>;
    fn events(&self) -> &[Event<T>];
    fn previous_position(&self, ball: BallIx) -> &Vec2<T>;
    /// The heap grows what this measures last, so a failure part way leaves enough of the rest.
    fn capacity(&self, of: Capacity) -> usize;
    /// Makes room for `count` slots in all.
    fn reserve(&mut self, core: &mut Core<T>, of: Capacity, count: usize) -> Result<(), Error>;
    /// Makes it as it is in a new world, in place.
    #[cfg(feature = "serde")]
    fn clear(&mut self);
}

/// The methods of [`Lend`] that are alike for both storages. The arguments make the buffers that
/// can grow in a step, and the lookups.
macro_rules! lend_stores {
    (
        $this:ident; pairs: $pairs:expr, $pairs_mut:expr; events: $events:expr; $(leashes: $leashes:expr;)?
        batches: $batches:expr; run: $run:expr; lookups: $lookups:expr $(; moved: $moved:expr)?
    ) => {
        fn state<'a>(&'a mut $this, core: &'a mut Core<T>) -> State<'a, T> {
            $this.state_and_lookups(core).0
        }

        #[inline(always)]
        fn state_and_lookups<'a>(
            &'a mut $this,
            core: &'a mut Core<T>,
        ) -> (State<'a, T>, Lookups<'a, T>) {
            let (indices, numbers) = $this.scratch.lend();
            let state = State {
                settings: &core.settings,
                balls: $this.balls.write(&mut core.balls),
                pairs: $this.pair_lists.write(&mut core.pairs, $pairs_mut),
                fixtures: $this.fixtures.write(&mut core.fixtures),
                events: Events::new(&mut core.events, $events),
                cells: $this.cells.write(&mut core.cells)$(.with($leashes))?,
                trees: $this.trees.write(&mut core.trees),
                indices,
                numbers,
                batches: $batches,
                run: $run,
            };
            (state, $lookups)
        }

        fn view<'a>(&'a $this, core: &'a Core<T>) -> View<'a, T> {
            View {
                settings: &core.settings,
                balls: $this.balls.read(&core.balls),
                pairs: $this.pair_lists.read(&core.pairs, $pairs),
                fixtures: $this.fixtures.read(&core.fixtures),
            }
        }

        fn nearby<'a>(&'a $this, core: &'a Core<T>) -> Nearby<'a, T> {
            let cells = $this.cells.read(&core.cells)$(.with($moved))?;
            Nearby { cells, trees: $this.trees.read(&core.trees) }
        }

        fn capacity(&$this, of: Capacity) -> usize {
            match of {
                Capacity::Balls => $this.balls.capacity(),
                Capacity::Rules => $this.balls.capacity_for_rules(),
                Capacity::Fixtures => $this.fixtures.capacity()[0],
                Capacity::Pieces => $this.fixtures.capacity()[1],
            }
        }

        fn events(&$this) -> &[Event<T>] {
            &$this.events
        }

        fn previous_position(&$this, ball: BallIx) -> &Vec2<T> {
            $this.balls.previous_position(ball)
        }
    };
}
pub(super) use lend_stores;
