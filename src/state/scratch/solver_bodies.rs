//! The balls as the contact solver sees them.

use super::NumberScratch;
use super::memory::Numbers;
use crate::scalar::simd::{Records, WIDTH};
use crate::state::BallIx;
use crate::{Body, Scalar, Vec2};

/// A *motion* is the x and y of a velocity, and the speed of the rim.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolverBody<T> {
    pub motion: [T; 3],
    /// Its motion when the substep began.
    pub before: [T; 3],
    /// How far it has gone in this part.
    pub shift: Vec2<T>,
}

impl<T: Scalar> SolverBody<T> {
    pub const STILL: Self = Self { motion: [T::ZERO; 3], before: [T::ZERO; 3], shift: Vec2::ZERO };

    /// A ball at the start of a part.
    #[inline(always)]
    pub fn of(body: &Body<T>) -> Self {
        let motion = [body.velocity.x, body.velocity.y, body.spin * body.radius];
        Self { motion, before: motion, shift: Vec2::ZERO }
    }

    #[inline(always)]
    pub fn velocity(&self) -> Vec2<T> {
        Vec2::new(self.motion[0], self.motion[1])
    }

    #[inline(always)]
    pub fn accelerate(&mut self, change: Vec2<T>) {
        [self.motion[0], self.motion[1]] = (self.velocity() + change).to_array();
    }

    #[inline(always)]
    fn unpack([[x, y, rim, rim_before], [x_before, y_before, dx, dy]]: Numbers<T>) -> Self {
        Self {
            motion: [x, y, rim],
            before: [x_before, y_before, rim_before],
            shift: Vec2::new(dx, dy),
        }
    }

    #[inline(always)]
    fn pack(self) -> Numbers<T> {
        let Self { motion: [x, y, rim], before: [x_before, y_before, rim_before], shift } = self;
        [[x, y, rim, rim_before], [x_before, y_before, shift.x, shift.y]]
    }
}

/// Four of a solver body's numbers, which load as one vector.
#[derive(Clone, Copy)]
pub(crate) enum Half {
    /// The first three are its motion.
    Motion,
    /// The last two are its shift.
    Shift,
}

pub(crate) struct SolverBodies<'a, T> {
    numbers: &'a mut [Numbers<T>],
    spare: bool,
}

impl<'a, T: Scalar> SolverBodies<'a, T> {
    pub fn new(scratch: &'a mut NumberScratch<'_, T>) -> Self {
        Self { numbers: scratch.numbers, spare: scratch.spare }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> SolverBodies<'_, T> {
        SolverBodies { numbers: self.numbers, spare: self.spare }
    }

    /// A body that is no ball's, and stands still. Only a heap has room for one.
    pub fn ground(&mut self) -> Option<BallIx> {
        let ground = self.spare.then(|| BallIx::new(self.numbers.len() as u32 - 1))?;
        self.set(ground, SolverBody::STILL);
        Some(ground)
    }

    #[inline(always)]
    pub fn get(&self, ball: BallIx) -> SolverBody<T> {
        SolverBody::unpack(self.numbers[ball.slot()])
    }

    #[inline(always)]
    pub fn set(&mut self, ball: BallIx, body: SolverBody<T>) {
        self.numbers[ball.slot()] = body.pack();
    }

    #[inline(always)]
    pub fn set_motion(&mut self, ball: BallIx, motion: [T; 3]) {
        let [x, y, rim, _] = &mut self.numbers[ball.slot()][Half::Motion as usize];
        [*x, *y, *rim] = motion;
    }

    #[inline(always)]
    pub fn change(&mut self, ball: BallIx, change: impl Fn(&mut SolverBody<T>)) {
        change_packed(&mut self.numbers[ball.slot()], change);
    }

    /// Changes the bodies of the first `count` slots, whether they have been set or not.
    #[inline(always)]
    pub fn change_all(&mut self, count: usize, change: impl Fn(&mut SolverBody<T>)) {
        self.numbers[..count].iter_mut().for_each(|numbers| change_packed(numbers, &change));
    }

    #[inline(always)]
    pub fn half(&self, ball: BallIx, half: Half) -> &[T; 4] {
        &self.numbers[ball.slot()][half as usize]
    }

    #[inline(always)]
    pub fn motions_of(&mut self, balls: &[BallIx; WIDTH]) -> impl Records<T> {
        Motions(self.numbers, balls)
    }
}

/// The [`Half::Motion`] of the body in each lane.
struct Motions<'a, 'b, T>(&'a mut [Numbers<T>], &'b [BallIx; WIDTH]);

impl<T> Records<T> for Motions<'_, '_, T> {
    #[inline(always)]
    fn of_lane(&mut self, lane: usize) -> &mut [T; 4] {
        &mut self.0[self.1[lane].slot()][Half::Motion as usize]
    }
}

#[inline(always)]
fn change_packed<T: Scalar>(numbers: &mut Numbers<T>, change: impl Fn(&mut SolverBody<T>)) {
    let mut body = SolverBody::unpack(*numbers);
    change(&mut body);
    *numbers = body.pack();
}
