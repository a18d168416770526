//! The two grids that users hold: one that grows and one of fixed size.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::convert::identity;

use super::cells::{Cells, CellsRef, Layout, SCALARS_PER_DISC, WORDS_PER_DISC};
use crate::geometry::Disc;
use crate::{Body, Error, Scalar, Vec2};

/// A `Grid` or an [`ArrayGrid`], for [`resolve_all`](crate::resolve_all). The trait is sealed.
#[expect(private_bounds, reason = "a private supertrait seals without leaking its methods")]
pub trait Broadphase<T: Scalar = f32>: Refill<T> {
    /// What filling it gives: `()` if it grows, and a `Result` if it can run out of room.
    type Outcome;
}

pub(crate) trait Refill<T: Scalar> {
    /// Files the discs as `widen` makes them, and gives an index of those if they fit.
    fn refill(
        &mut self,
        discs: impl ExactSizeIterator<Item = Disc<T>>,
        widen: impl Fn(Disc<T>) -> Disc<T>,
    ) -> (Option<Filed<'_, T>>, Self::Outcome)
    where
        Self: Broadphase<T>;
}

/// A grid that has just been filled.
pub(crate) struct Filed<'a, T> {
    pub cells: CellsRef<'a, T>,
    /// One for each disc, as the last caller left them.
    pub notes: &'a mut [Note],
}

/// What [`resolve_all`](crate::resolve_all) keeps about a ball during a call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// The lowest index above its own that it may touch and has yet to meet.
    pub next: u32,
    /// How many other balls are near enough for a small move to make them touch.
    pub neighbours: u32,
}

impl Note {
    const BLANK: Self = Self { next: 0, neighbours: 0 };
}

impl<T: Scalar> Disc<T> {
    #[inline]
    pub(crate) fn of(body: &Body<T>) -> Self {
        Self { centre: body.position, radius: body.radius }
    }
}

impl<T: Scalar> CellsRef<'_, T> {
    /// [`pairs`](Self::pairs), with the lower index first.
    pub(crate) fn ordered_pairs(self, mut visit: impl FnMut(usize, usize)) {
        self.pairs(|a, b| visit(a.min(b) as usize, a.max(b) as usize));
    }
}

/// Finds the pairs that touch among any number of bodies.
///
/// Keep it between frames: it allocates only for more bodies or pairs than it has seen before. It
/// remembers nothing else, so bodies may move, come and go as they like.
///
/// ```
/// use carom::{Body, broadphase::Grid, resolve_collision};
///
/// let mut balls = [0.0, 5.0, 1.5].map(|x| Body::new([x, 0.0], 1.0));
/// let mut grid = Grid::new();
/// for &(i, j) in grid.pairs(&balls) {
///     assert_eq!((i, j), (0, 2));
///     let [a, b] = balls.get_disjoint_mut([i, j]).unwrap();
///     resolve_collision(a, b);
/// }
/// assert_eq!(balls[2].position.x, 1.75);
/// ```
#[cfg(feature = "alloc")]
#[derive(Clone, Debug)]
pub struct Grid<T = f32> {
    discs: Vec<Disc<T>>,
    layout: Layout<T>,
    scalars: Vec<T>,
    words: Vec<u32>,
    notes: Vec<Note>,
    pairs: Vec<(usize, usize)>,
}

#[cfg(feature = "alloc")]
impl<T: Scalar> Grid<T> {
    /// A grid that has allocated nothing yet.
    #[must_use]
    pub const fn new() -> Self {
        let layout = Layout::EMPTY;
        Self {
            discs: Vec::new(),
            layout,
            scalars: Vec::new(),
            words: Vec::new(),
            notes: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// The indices `(i, j)` of each pair of bodies that touch or overlap, once, with `i < j`.
    ///
    /// The pairs don't borrow the bodies. A body whose position is not finite is in no pair; two
    /// driven bodies are a pair like any other. There must be fewer than 2³¹ bodies.
    pub fn pairs(
        &mut self,
        bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>,
    ) -> &[(usize, usize)] {
        let mut pairs = core::mem::take(&mut self.pairs);
        pairs.clear();
        let filed = self.file(bodies.into_iter().map(|body| Disc::of(body.borrow())));
        filed.cells.ordered_pairs(|i, j| pairs.push((i, j)));
        self.pairs = pairs;
        &self.pairs
    }

    fn file(&mut self, discs: impl Iterator<Item = Disc<T>>) -> Filed<'_, T> {
        let Self { layout, scalars, words, notes, .. } = self;
        self.discs.clear();
        self.discs.extend(discs);
        let discs = self.discs.as_slice();
        scalars.resize(discs.len() * SCALARS_PER_DISC, T::ZERO);
        words.resize(discs.len() * WORDS_PER_DISC, 0);
        notes.resize(discs.len(), Note::BLANK);
        let cells = file(Cells { layout, scalars, words }, discs, identity);
        Filed { cells, notes }
    }
}

#[cfg(feature = "alloc")]
impl<T: Scalar> Default for Grid<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "alloc")]
impl<T: Scalar> Broadphase<T> for Grid<T> {
    type Outcome = ();
}

#[cfg(feature = "alloc")]
impl<T: Scalar> Refill<T> for Grid<T> {
    fn refill(
        &mut self,
        discs: impl ExactSizeIterator<Item = Disc<T>>,
        widen: impl Fn(Disc<T>) -> Disc<T>,
    ) -> (Option<Filed<'_, T>>, <Self as Broadphase<T>>::Outcome) {
        (Some(self.file(discs.map(widen))), ())
    }
}

/// Finds the pairs that touch among up to `BALLS` balls, with no heap.
///
/// It gives the same pairs in the same order as a `Grid`. It stores none of them, so there is no
/// limit on how many. It takes 44 bytes a body in `f32`, and about 300 more.
///
/// ```
/// use carom::{Body, broadphase::ArrayGrid};
///
/// let mut balls = [0.0, 5.0, 1.5].map(|x| Body::new([x, 0.0], 1.0));
/// let mut grid = ArrayGrid::<f32, 16>::new();
/// grid.fill(&balls)?;
/// grid.for_each_pair(|i, j| (balls[i].spin, balls[j].spin) = (1.0, -1.0));
/// assert_eq!(balls.map(|ball| ball.spin), [1.0, 0.0, -1.0]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ArrayGrid<T = f32, const BALLS: usize = 32> {
    discs: [Disc<T>; BALLS],
    layout: Layout<T>,
    scalars: [[T; SCALARS_PER_DISC]; BALLS],
    words: [[u32; WORDS_PER_DISC]; BALLS],
    notes: [Note; BALLS],
    /// How many of `discs` are filed larger than they are: all after `resolve_all`, or else none.
    widened: usize,
}

impl<T: Scalar, const BALLS: usize> ArrayGrid<T, BALLS> {
    const FULL: Error = Error::Full { buffer: "balls", capacity: BALLS };

    /// A grid with no bodies in it.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            discs: [Disc { centre: Vec2::ZERO, radius: T::ZERO }; BALLS],
            layout: Layout::EMPTY,
            scalars: [[T::ZERO; SCALARS_PER_DISC]; BALLS],
            words: [[0; WORDS_PER_DISC]; BALLS],
            notes: [Note::BLANK; BALLS],
            widened: 0,
        }
    }

    /// Notes where the bodies are now, in place of those it had.
    ///
    /// # Errors
    /// [`Error::Full`] if there are more than `BALLS`. The grid keeps the pairs it had.
    pub fn fill(
        &mut self,
        bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>,
    ) -> Result<(), Error> {
        // Too many bodies show only once `discs` is overwritten, and the old pairs must outlast that.
        if self.widened > 0 {
            self.file_exactly(self.widened);
        }
        let mut count = 0;
        for body in bodies {
            *self.discs.get_mut(count).ok_or(Self::FULL)? = Disc::of(body.borrow());
            count += 1;
        }
        self.file_exactly(count);
        Ok(())
    }

    /// Calls `visit(i, j)` once for each pair that touched or overlapped at the last
    /// [`fill`](Self::fill), with `i < j`. A body whose position was not finite is in no pair.
    ///
    /// [`resolve_all`](crate::resolve_all) fills it too, before it moves any ball. The pairs are
    /// then those that `fill` would have found, perhaps in another order.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        let (scalars, words) = (self.scalars.as_flattened(), self.words.as_flattened());
        CellsRef { layout: &self.layout, scalars, words }.ordered_pairs(|i, j| {
            if self.widened == 0 || self.discs[i].touches(self.discs[j]) {
                visit(i, j);
            }
        });
    }

    fn file_exactly(&mut self, count: usize) {
        self.widened = 0;
        self.file(count, identity);
    }

    fn file(&mut self, count: usize, widen: impl Fn(Disc<T>) -> Disc<T>) -> Filed<'_, T> {
        let (scalars, words) = (self.scalars.as_flattened_mut(), self.words.as_flattened_mut());
        let cells = Cells { layout: &mut self.layout, scalars, words };
        Filed { cells: file(cells, &self.discs[..count], widen), notes: &mut self.notes[..count] }
    }
}

impl<T: Scalar, const BALLS: usize> Default for ArrayGrid<T, BALLS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Scalar, const BALLS: usize> Broadphase<T> for ArrayGrid<T, BALLS> {
    type Outcome = Result<(), Error>;
}

impl<T: Scalar, const BALLS: usize> Refill<T> for ArrayGrid<T, BALLS> {
    fn refill(
        &mut self,
        discs: impl ExactSizeIterator<Item = Disc<T>>,
        widen: impl Fn(Disc<T>) -> Disc<T>,
    ) -> (Option<Filed<'_, T>>, <Self as Broadphase<T>>::Outcome) {
        let count = discs.len();
        let Some(places) = self.discs.get_mut(..count) else { return (None, Err(Self::FULL)) };
        places.iter_mut().zip(discs).for_each(|(place, disc)| *place = disc);
        self.widened = count;
        (Some(self.file(count, widen)), Ok(()))
    }
}

fn file<'a, T: Scalar>(
    mut cells: Cells<'a, T>,
    discs: &[Disc<T>],
    widen: impl Fn(Disc<T>) -> Disc<T>,
) -> CellsRef<'a, T> {
    cells.rebuild(discs.len(), |id| Some(widen(discs[id as usize])));
    CellsRef { layout: cells.layout, scalars: cells.scalars, words: cells.words }
}
