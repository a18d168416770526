//! The small uses of the scratch numbers.

use super::NumberScratch;
use super::memory::Numbers;
use crate::geometry::Disc;
use crate::scalar::simd::WIDTH;
use crate::state::{Ball, BallIx};
use crate::{Scalar, Vec2};

/// How far each ball is to be moved out of its overlaps.
pub(crate) struct Shifts<'a, T>(&'a mut [Numbers<T>]);

impl<'a, T: Scalar> Shifts<'a, T> {
    pub fn new(scratch: &'a mut NumberScratch<'_, T>) -> Self {
        Self(scratch.numbers)
    }

    #[inline(always)]
    pub fn get(&self, ball: BallIx) -> Vec2<T> {
        let [x, y, ..] = self.0[ball.slot()][0];
        Vec2::new(x, y)
    }

    #[inline(always)]
    pub fn set(&mut self, ball: BallIx, shift: Vec2<T>) {
        let [x, y, ..] = &mut self.0[ball.slot()][0];
        [*x, *y] = shift.to_array();
    }
}

/// What the impacts of a group do to each of its balls: a change of velocity, and of the rim's speed.
pub(crate) struct Sums<'a, T>(&'a mut [Numbers<T>]);

impl<'a, T: Scalar> Sums<'a, T> {
    pub fn new(scratch: &'a mut NumberScratch<'_, T>) -> Self {
        Self(scratch.numbers)
    }

    pub fn clear(&mut self, ball: BallIx) {
        self.0[ball.slot()] = [[T::ZERO; 4]; 2];
    }

    pub fn get(&self, ball: BallIx) -> [T; 3] {
        let [x, y, rim, _] = self.0[ball.slot()][0];
        [x, y, rim]
    }

    pub fn set(&mut self, ball: BallIx, sum: [T; 3]) {
        let [x, y, rim, _] = &mut self.0[ball.slot()][0];
        [*x, *y, *rim] = sum;
    }

    /// Notes a ball's sum as it is, for [`noted`](Self::noted).
    pub fn note(&mut self, ball: BallIx) {
        let [present, noted] = &mut self.0[ball.slot()];
        *noted = *present;
    }

    pub fn noted(&self, ball: BallIx) -> [T; 3] {
        let [x, y, rim, _] = self.0[ball.slot()][1];
        [x, y, rim]
    }

    /// How many of the group's impacts a ball is in.
    pub fn impacts(&self, ball: BallIx) -> T {
        self.0[ball.slot()][0][3]
    }

    pub fn count_impact(&mut self, ball: BallIx) {
        self.0[ball.slot()][0][3] += T::ONE;
    }
}

/// The disc round each ball's path. The cells ask for each twice, in two orders, and would otherwise
/// read four times as much memory.
pub(crate) struct Discs<'a, T>(&'a mut [[T; 4]]);

impl<'a, T: Scalar> Discs<'a, T> {
    pub fn new(scratch: &'a mut NumberScratch<'_, T>) -> Self {
        Self(scratch.numbers.as_flattened_mut())
    }

    /// These, and room for another disc for each ball.
    #[cfg(feature = "alloc")]
    pub fn split(&mut self) -> [Discs<'_, T>; 2] {
        let (noted, spare) = self.0.split_at_mut(self.0.len() / 2);
        [Discs(noted), Discs(spare)]
    }

    #[inline(always)]
    pub fn note(&mut self, index: BallIx, ball: &Ball<T>, end: T) {
        self.set(index, ball, ball.swept_disc(end));
    }

    /// A vacant slot gets a disc that isn't valid, which the cells leave out.
    #[inline(always)]
    pub fn set(&mut self, index: BallIx, ball: &Ball<T>, Disc { centre, radius }: Disc<T>) {
        let radius = if ball.is_alive() { radius } else { -T::ONE };
        self.0[index.slot()] = [centre.x, centre.y, radius, ball.body().radius];
    }

    #[inline(always)]
    pub fn get(&self, ball: BallIx) -> Disc<T> {
        let [x, y, radius, _] = *self.numbers(ball);
        Disc { centre: Vec2::new(x, y), radius }
    }

    /// The [`numbers`](Self::numbers) of each whole row of slots from `first` on, to be set.
    #[inline(always)]
    pub fn rows(&mut self, first: u32) -> &mut [[[T; 4]; WIDTH]] {
        self.0[first as usize..].as_chunks_mut().0
    }

    /// The x, y and radius of the disc, and the radius of the ball.
    #[inline(always)]
    pub fn numbers(&self, ball: BallIx) -> &[T; 4] {
        &self.0[ball.slot()]
    }
}
