//! What a world asks of the place where it keeps things.

use crate::state::{Core, Event, State, Track, View};
use crate::{Error, Scalar};

/// Where a world keeps its balls and walls: [`Heap`] or [`Arrays`](crate::Arrays).
/// Both give the same bits. The trait is sealed.
///
#[cfg_attr(feature = "alloc", doc = "[`Heap`]: crate::Heap")]
#[cfg_attr(not(feature = "alloc"), doc = "[`Heap`]: crate#features")]
#[expect(private_bounds, reason = "a private supertrait seals without leaking its methods")]
pub trait Storage<T: Scalar = f32>: Lend<T> + Send + Sync {}

/// The buffers that a game's own calls fill.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shelf {
    Balls,
    Fixtures,
    Pieces,
}

impl Shelf {
    pub fn full(self, capacity: usize) -> Error {
        let buffer = match self {
            Self::Balls => "balls",
            Self::Fixtures => "walls and sensors",
            Self::Pieces => "wall pieces",
        };
        Error::Full { buffer, capacity }
    }
}

pub(crate) trait Lend<T> {
    fn state<'a>(&'a mut self, core: &'a mut Core<T>) -> State<'a, T>;
    fn view<'a>(&'a self, core: &'a Core<T>) -> View<'a, T>;
    fn events(&self) -> &[Event<T>];
    fn tracks(&self) -> &[Track<T>];
    /// Makes room for `count` slots in all.
    fn reserve(&mut self, core: &mut Core<T>, shelf: Shelf, count: usize) -> Result<(), Error>;
}
