//! The paths of balls in consecutive slots, for passes that take several at once.

use super::path::{Track, swept};
use super::{Ball, Details, Flags, Path};
use crate::Scalar;
use crate::scalar::simd::{Lane, Lanes, WIDTH, Wide, each_lane};

/// Some balls, and each of their numbers as a row.
#[derive(Clone, Copy)]
pub(crate) struct BallRow<'a, T, L> {
    pub(super) lanes: L,
    pub(super) balls: &'a [Ball<T>; WIDTH],
    pub(super) tracks: &'a [Track<T>; WIDTH],
}

impl<T: Scalar, L: Lanes> BallRow<'_, T, L> {
    /// A bit for each ball that has any of these flags.
    #[inline(always)]
    pub fn with(&self, flags: Flags) -> u8 {
        Flags::lanes_with(self.lanes, &each_lane(self.balls, Ball::flags), flags)
    }

    /// Two numbers of each ball. It is quickest if they are kept side by side.
    #[inline(always)]
    pub fn two(&self, read: impl Fn(&Ball<T>) -> [T; 2]) -> [Wide<T, L>; 2] {
        Wide::gather_two(self.lanes, self.balls, read)
    }

    #[inline(always)]
    pub fn positions(&self) -> [Wide<T, L>; 2] {
        self.two(|ball| ball.body().position.to_array())
    }

    #[inline(always)]
    pub fn velocities(&self) -> [Wide<T, L>; 2] {
        self.two(|ball| ball.body().velocity.to_array())
    }

    #[inline(always)]
    pub fn chords(&self) -> [Wide<T, L>; 2] {
        self.two(|ball| ball.chord().to_array())
    }

    #[inline(always)]
    pub fn radii(&self) -> Wide<T, L> {
        Wide::new(self.lanes, each_lane(self.balls, |ball| ball.body().radius))
    }

    #[inline(always)]
    pub fn clearances(&self) -> Wide<T, L> {
        Wide::new(self.lanes, each_lane(self.tracks, |track| track.clearance))
    }

    /// The x, y and radius of each [swept disc](Ball::swept_disc), at the start of a part.
    #[inline(always)]
    pub fn swept_discs(&self, dt: T) -> [Wide<T, L>; 3] {
        let radii = self.radii();
        swept(self.positions(), self.chords(), radii, radii.spread(dt))
    }
}

/// The paths of balls in consecutive slots. They know nothing of the balls' own rules.
pub(crate) struct PathRow<'a, T> {
    pub(super) balls: &'a mut [Ball<T>; WIDTH],
    pub(super) tracks: &'a mut [Track<T>; WIDTH],
    pub(super) details: &'a mut [Details<T>; WIDTH],
}

impl<T: Scalar> PathRow<'_, T> {
    #[inline(always)]
    pub fn read<L: Lanes>(&self, lanes: L) -> BallRow<'_, T, L> {
        BallRow { lanes, balls: self.balls, tracks: self.tracks }
    }

    /// The flags that any of them has.
    #[inline(always)]
    pub fn flags(&self) -> Flags {
        self.balls.iter().fold(Flags::NONE, |flags, ball| flags | ball.flags)
    }

    #[inline(always)]
    pub fn for_each(&mut self, mut change: impl FnMut(Path<'_, T>)) {
        for lane in 0..WIDTH {
            let Details { debt, own, .. } = &mut self.details[lane];
            change(Path {
                ball: &mut self.balls[lane],
                track: &mut self.tracks[lane],
                debt,
                own,
                rules: None,
            });
        }
    }
}
