//! The broadphase grid of a world's balls, and whether it still fits them.

#[cfg(feature = "alloc")]
use super::{Leashes, Links, Moved};
use crate::Scalar;
use crate::broadphase::{self, Layout, SCALARS_PER_DISC, WORDS_PER_DISC};
use crate::geometry::Disc;
use crate::state::columns::columns;
use crate::state::{Ball, BallIx, Balls, Discs, Flags, NumberScratch};

/// The part of the store whose size doesn't depend on its capacity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellLayout<T> {
    layout: Layout<T>,
    /// Whether the cells hold a disc round every live ball.
    fits: bool,
}

impl<T: Scalar> CellLayout<T> {
    pub const EMPTY: Self = Self { layout: Layout::EMPTY, fits: false };

    /// Has the cells rebuilt before they are next searched.
    pub fn spoil(&mut self) {
        self.fits = false;
    }
}

columns! {
    CellArrays<BALLS> or CellHeap {
        scalars: [[T; SCALARS_PER_DISC]; BALLS] = [T::ZERO; SCALARS_PER_DISC],
        words: [[u32; WORDS_PER_DISC]; BALLS] = [0; WORDS_PER_DISC],
    }
    impl {
        pub fn read<'a>(&'a self, layout: &'a CellLayout<T>) -> Cells<'a, T> {
            Cells::new(layout, self.scalars.as_flattened(), self.words.as_flattened())
        }

        pub fn write<'a>(&'a mut self, layout: &'a mut CellLayout<T>) -> CellsMut<'a, T> {
            let (scalars, words) = (self.scalars.as_flattened_mut(), self.words.as_flattened_mut());
            CellsMut {
                layout,
                scalars,
                words,
                #[cfg(feature = "alloc")]
                leashes: None,
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cells<'a, T> {
    layout: &'a CellLayout<T>,
    scalars: &'a [T],
    words: &'a [u32],
    /// Between steps, the balls that the grid has yet to hear of.
    #[cfg(feature = "alloc")]
    moved: Option<&'a Moved<T>>,
}

impl<'a, T: Scalar> Cells<'a, T> {
    #[inline(always)]
    fn new(layout: &'a CellLayout<T>, scalars: &'a [T], words: &'a [u32]) -> Self {
        Self {
            layout,
            scalars,
            words,
            #[cfg(feature = "alloc")]
            moved: None,
        }
    }

    #[cfg(feature = "alloc")]
    #[inline]
    pub fn with(self, moved: &'a Moved<T>) -> Self {
        Self { moved: Some(moved).filter(|moved| moved.is_in_use()), ..self }
    }

    /// Whether a search is quicker than trying every ball.
    pub fn fit(&self) -> bool {
        #[cfg(feature = "alloc")]
        if let Some(moved) = self.moved {
            return moved.completes(self.layout.fits);
        }
        self.layout.fits
    }

    /// Visits every live ball that may reach into `disc`, in no fixed order.
    pub fn search(&self, balls: Balls<'_, T>, disc: Disc<T>, visit: &mut dyn FnMut(BallIx)) {
        #[cfg(feature = "alloc")]
        if let Some(moved) = self.moved.filter(|_| self.fit()) {
            return self.search_with(moved, balls, disc, visit);
        }
        let visit_if_alive = |ball: BallIx| {
            if balls[ball].is(Flags::ALIVE) {
                visit(ball);
            }
        };
        if self.fit() {
            self.query(disc, visit_if_alive)
        } else {
            balls.slots().for_each(visit_if_alive)
        }
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn search_with(
        &self,
        moved: &Moved<T>,
        balls: Balls<'_, T>,
        disc: Disc<T>,
        visit: &mut dyn FnMut(BallIx),
    ) {
        if self.layout.fits {
            self.query(disc, |ball| {
                if !moved.overrules(ball) && balls[ball].is(Flags::ALIVE) {
                    visit(ball);
                }
            });
        }
        moved.search(balls, disc, visit);
    }

    /// The disc that a ball is filed under.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn filed_under(&self, ball: BallIx) -> Option<Disc<T>> {
        self.grid().disc(ball.number())
    }

    /// A [search](Self::search) within a step, of cells that fit. It may also visit slots that have become vacant.
    #[inline(always)]
    pub fn query(&self, disc: Disc<T>, mut visit: impl FnMut(BallIx)) {
        debug_assert!(self.fit(), "the cells are searched before they are mended");
        self.grid().query(disc, |ball| visit(BallIx::new(ball)));
    }

    #[inline(always)]
    fn grid(&self) -> broadphase::CellsRef<'a, T> {
        broadphase::CellsRef {
            layout: &self.layout.layout,
            scalars: self.scalars,
            words: self.words,
        }
    }
}

pub(crate) struct CellsMut<'a, T> {
    layout: &'a mut CellLayout<T>,
    scalars: &'a mut [T],
    words: &'a mut [u32],
    #[cfg(feature = "alloc")]
    leashes: Option<&'a mut Leashes>,
}

#[cfg(feature = "alloc")]
impl<'a, T: Scalar> CellsMut<'a, T> {
    pub fn with(self, leashes: &'a mut Leashes) -> Self {
        Self { leashes: Some(leashes), ..self }
    }

    /// Makes the cells fit the discs that have been noted for a part of `dt` seconds, and gives the links among
    /// them, with hints if that many `pairs` call for it. With `None`, the cells have to be [rebuilt](Self::rebuild).
    pub fn link(
        &mut self,
        balls: Balls<'_, T>,
        discs: &mut Discs<'_, T>,
        dt: T,
        pairs: u32,
    ) -> Option<Links<'_>> {
        let Self { layout: CellLayout { layout, fits }, scalars, words, leashes } = self;
        let (mut grid, leashes) = (broadphase::Cells { layout, scalars, words }, leashes.as_mut()?);
        *fits = *fits && leashes.keep_all(&mut grid, balls, discs, dt);
        fits.then(|| leashes.links(pairs as usize))
    }

    /// All the balls that one may meet in this part, if that is known with no search.
    #[inline(always)]
    pub fn neighbours(&self, ball: BallIx) -> Option<&[BallIx]> {
        self.leashes.as_ref()?.neighbours(ball)
    }

    /// Sees that a search between steps needn't try every ball.
    #[inline]
    pub fn complete(&mut self, moved: &mut Moved<T>, balls: Balls<'_, T>) {
        if !moved.completes(self.layout.fits) {
            self.spoil();
            moved.note_all(balls);
        }
    }

    /// In place of an [`update`](Self::update) between steps.
    #[inline]
    pub fn defer(&mut self, moved: &mut Moved<T>, balls: Balls<'_, T>, ball: BallIx) {
        moved.note(balls, ball);
        self.complete(moved, balls);
    }

    /// Makes the updates that were [deferred](Self::defer).
    #[inline(never)]
    pub fn catch_up(&mut self, moved: &mut Moved<T>, balls: Balls<'_, T>) {
        let listed = moved.hand_over(|ball| {
            if self.layout.fits && balls[ball].is_alive() {
                self.update(ball, &balls[ball], T::ZERO);
            }
        });
        self.layout.fits &= listed;
    }
}

impl<T: Scalar> CellsMut<'_, T> {
    #[inline(always)]
    pub fn read(&self) -> Cells<'_, T> {
        Cells::new(self.layout, self.scalars, self.words)
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> CellsMut<'_, T> {
        CellsMut {
            layout: self.layout,
            scalars: self.scalars,
            words: self.words,
            #[cfg(feature = "alloc")]
            leashes: self.leashes.as_deref_mut(),
        }
    }

    pub fn spoil(&mut self) {
        self.layout.spoil();
    }

    /// Tells the cells of a ball's new path until `end`. They may then need [mending](Self::mend).
    #[inline]
    pub fn update(&mut self, index: BallIx, ball: &Ball<T>, end: T) {
        #[cfg(feature = "alloc")]
        if let Self {
            layout: CellLayout { layout, fits: true },
            scalars,
            words,
            leashes: Some(leashes),
        } = self
            && leashes.keep(&mut broadphase::Cells { layout, scalars, words }, index, ball, end)
        {
            return;
        }
        self.layout.fits =
            self.layout.fits && self.grid().update(index.number(), ball.swept_disc(end));
    }

    /// Makes them fit every ball's path until `end`, if they don't.
    #[inline]
    pub fn mend(&mut self, balls: Balls<'_, T>, end: T, numbers: &mut NumberScratch<'_, T>) {
        if !self.layout.fits {
            self.rebuild_from_paths(balls, end, &mut Discs::new(numbers));
        }
    }

    #[inline(never)]
    fn rebuild_from_paths(&mut self, balls: Balls<'_, T>, end: T, discs: &mut Discs<'_, T>) {
        for (index, ball) in balls.slots().zip(balls.records()) {
            discs.note(index, ball, end);
        }
        self.rebuild(balls, discs);
        #[cfg(feature = "alloc")]
        self.leashes.iter_mut().for_each(|leashes| leashes.disturb());
    }

    /// Sorts into the cells the discs that have been noted for every slot.
    pub fn rebuild(&mut self, balls: Balls<'_, T>, discs: &Discs<'_, T>) -> Rebuilt<'_, T> {
        self.grid().rebuild(balls.end() as usize, |ball| Some(discs.get(BallIx::new(ball))));
        self.layout.fits = true;
        #[cfg(feature = "alloc")]
        self.leashes.iter_mut().for_each(|leashes| leashes.untie());
        Rebuilt(self.read())
    }

    /// Checks all the balls but those whose updates have been `deferred`.
    pub fn validate(&self, balls: Balls<'_, T>, deferred: impl Fn(BallIx) -> bool) {
        let cells = self.read();
        let is_filed = |&ball: &BallIx| cells.fit() && balls[ball].is_alive() && !deferred(ball);
        for ball in balls.slots().filter(is_filed) {
            let (centre, mut found) = (balls[ball].body().position, false);
            cells.query(Disc { centre, radius: T::ZERO }, |other| found |= other == ball);
            assert!(found, "a ball is not where the cells have it");
            #[cfg(feature = "alloc")]
            self.leashes.iter().for_each(|leashes| leashes.validate(cells.grid(), ball));
        }
    }

    #[inline(always)]
    fn grid(&mut self) -> broadphase::Cells<'_, T> {
        broadphase::Cells {
            layout: &mut self.layout.layout,
            scalars: self.scalars,
            words: self.words,
        }
    }
}

/// Cells in which nothing has moved since they were sorted. Only then can they give every pair.
pub(crate) struct Rebuilt<'a, T>(Cells<'a, T>);

impl<T: Scalar> Rebuilt<'_, T> {
    /// Visits each two balls whose discs touch, once and in either order.
    #[inline]
    pub fn pairs(&self, mut visit: impl FnMut(BallIx, BallIx)) {
        self.0.grid().pairs(|i, j| visit(BallIx::new(i), BallIx::new(j)));
    }
}
