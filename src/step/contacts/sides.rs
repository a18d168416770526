//! The balls on one side of a batch's pairs, with a row for each of their numbers.

use super::floors::Floors;
use super::formulas::Space;
use crate::scalar::simd::{Lane, Lanes, Mask, WIDTH, Wide, each_lane, lanes_of};
use crate::state::{Ball, BallIx, Balls, Flags, Settings};
use crate::step::crowd::{Encounter, loss_of};
use crate::step::part::Part;
use crate::{Scalar, Vec2};

pub(super) struct Sides<'a, T: Scalar, L: Lanes> {
    lanes: L,
    indices: &'a [BallIx; WIDTH],
    records: [&'a Ball<T>; WIDTH],
    /// The lanes in which a floor has taken the ball's place.
    floors: u8,
    pub position: [Wide<T, L>; 2],
    pub velocity: [Wide<T, L>; 2],
    pub pull: [Wide<T, L>; 2],
    pub radius: Wide<T, L>,
    pub mass: Wide<T, L>,
    pub restitution: Wide<T, L>,
    pub friction: Wide<T, L>,
    pub flags: [Flags; WIDTH],
}

impl<'a, T: Scalar, L: Lanes> Sides<'a, T, L> {
    #[inline(always)]
    pub fn of(lanes: L, balls: Balls<'a, T>, indices: &'a [BallIx; WIDTH]) -> Self {
        let balls = &each_lane(indices, |&ball| balls.record(ball));
        let [radius, mass] =
            Wide::gather_two(lanes, balls, |ball| [ball.body().radius, ball.body().mass]);
        let [restitution, friction] = Wide::gather_two(lanes, balls, |ball| {
            [ball.body().restitution(), ball.body().friction()]
        });
        Self {
            lanes,
            indices,
            records: *balls,
            floors: Mask::NONE,
            position: Wide::gather_two(lanes, balls, |ball| ball.body().position.to_array()),
            velocity: Wide::gather_two(lanes, balls, |ball| ball.body().velocity.to_array()),
            pull: Wide::gather_two(lanes, balls, |ball| ball.acceleration().to_array()),
            radius,
            mass,
            restitution,
            friction,
            flags: each_lane(balls, |ball| ball.flags()),
        }
    }

    /// Gives the floors' lanes the numbers of something that never moves, and the floors' materials.
    #[inline(always)]
    pub fn stand_in_for(&mut self, floors: &Floors<T>) {
        let (lanes, taken) = (self.lanes, floors.taken);
        let stopped = |[x, y]: [Wide<T, L>; 2]| [x.only(!taken), y.only(!taken)];
        (self.floors, self.mass) = (taken, self.mass.only(!taken));
        (self.velocity, self.pull) = (stopped(self.velocity), stopped(self.pull));
        self.restitution = Wide::new(lanes, floors.restitution).or_else(taken, self.restitution);
        self.friction = Wide::new(lanes, floors.friction).or_else(taken, self.friction);
    }

    /// What a crowd needs to know of pairs whose balls have no rules of their own.
    #[inline(always)]
    pub fn encounter(
        [a, b]: [&Self; 2],
        balls: Balls<'_, T>,
        normal: [Wide<T, L>; 2],
        approach: Wide<T, L>,
        (Space { gap, radius, .. }, loaded): (Space<Wide<T, L>>, u8),
        settings: &Settings<T>,
        part: &Part<T>,
    ) -> Encounter<Wide<T, L>> {
        let ([ax, ay], [bx, by]) = (a.chords(), b.chords());
        let closing = (ax - bx.only(!b.floors)) * normal[0] + (ay - by.only(!b.floors)) * normal[1];
        let closing = closing.floor_at(approach).floor_at(gap.alike(0.0));
        let restitution = a.restitution.cap_at(b.restitution);
        Encounter {
            gap,
            radius,
            closing,
            loss: loss_of([restitution, radius, closing], settings.drag, settings, part),
            loaded,
            crowded: [a.with(Flags::CROWDED), b.with(Flags::CROWDED)],
            steered: [a.steered(balls), b.steered(balls) | b.floors],
            both_free: !b.floors,
        }
    }

    #[inline(always)]
    fn chords(&self) -> [Wide<T, L>; 2] {
        Wide::gather_two(self.lanes, &self.records, |ball| ball.chord().to_array())
    }

    #[inline(always)]
    fn with(&self, flags: Flags) -> u8 {
        Flags::lanes_with(self.lanes, &self.flags, flags)
    }

    #[inline(always)]
    fn steered(&self, balls: Balls<'_, T>) -> u8 {
        let steered = |&lane: &usize| balls.steering(self.indices[lane]) != Vec2::ZERO;
        lanes_of(self.with(Flags::FORCED)).filter(steered).fold(0, |bits, lane| bits | 1 << lane)
    }
}
