//! What a world keeps for each ball, split by how often a step reads it.

use super::{Flags, Layers, NONE};
use crate::broadphase::cells::Disc;
use crate::{Body, Scalar, Vec2};

/// A ball and its path through the present part of a step: one cache line in `f32`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub(crate) struct Ball<T> {
    /// The ball as it is at `since`.
    pub body: Body<T>,
    /// The velocity that moves it. A straight path keeps every time of impact a quadratic.
    pub chord: Vec2<T>,
    /// How its true velocity, which impulses use, changes along the way.
    pub acceleration: Vec2<T>,
    /// Seconds into the part; zero between parts.
    pub since: T,
    pub flags: Flags,
}

impl<T: Scalar> Ball<T> {
    pub const BLANK: Self = Self {
        body: Body::BLANK,
        chord: Vec2::ZERO,
        acceleration: Vec2::ZERO,
        since: T::ZERO,
        flags: Flags::NONE,
    };

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn position_at(&self, time: T) -> Vec2<T> {
        self.body.position + self.chord * (time - self.since)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn velocity_at(&self, time: T) -> Vec2<T> {
        self.body.velocity + self.acceleration * (time - self.since)
    }

    /// The ball as others meet it at `time`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn at(&self, time: T) -> Body<T> {
        let body = Body { position: self.position_at(time), ..self.body };
        if self.flags.has(Flags::STALLED) {
            Body { velocity: Vec2::ZERO, spin: T::ZERO, ..body }
        } else {
            Body { velocity: self.velocity_at(time), ..body }
        }
    }

    /// Moves it along its path to `time`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn advance(&mut self, track: &mut Track<T>, time: T) {
        let position = self.position_at(time);
        track.clearance -= (position - self.body.position).taxicab();
        self.body.velocity = self.velocity_at(time);
        self.body.position = position;
        self.body.angle += self.body.spin * (time - self.since);
        self.since = time;
    }

    /// A disc round its path from now until `end`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bounds(&self, end: T) -> Disc<T> {
        let half = self.chord * ((end - self.since) * T::of(0.5));
        let radius = self.body.radius + half.taxicab();
        Disc {
            centre: self.body.position + half,
            radius: radius + noise(self.body.position, radius),
        }
    }
}

/// The distance that rounding alone can put between surfaces of this size at this place.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn noise<T: Scalar>(position: Vec2<T>, size: T) -> T {
    (position.taxicab() + size).rounding() * T::of(4.0)
}

/// What every step updates besides the path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track<T> {
    /// Where it was before the last step, for drawing between steps.
    pub previous: Vec2<T>,
    /// It can travel at least this far before it needs to look for fixed walls again.
    pub clearance: T,
}

impl<T: Scalar> Track<T> {
    pub const BLANK: Self = Self { previous: Vec2::ZERO, clearance: T::ZERO };
}

/// What a ball in free flight doesn't need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details<T> {
    pub tag: u64,
    pub layers: Layers,
    pub generation: u32,
    pub gravity_scale: T,
    /// The force on it; while it is held, the point it is drawn to.
    pub force: Vec2<T>,
    /// Energy for each unit of mass that it gained from straight paths and has yet to give back.
    pub debt: T,
    /// For how many seconds it has been still.
    pub stillness: T,
    /// The first of the pairs in which it is `a`, and of those in which it is `b`.
    pub first_pair: [u32; 2],
}

impl<T: Scalar> Details<T> {
    pub const BLANK: Self = Self {
        tag: 0,
        layers: Layers::NONE,
        generation: 0,
        gravity_scale: T::ZERO,
        force: Vec2::ZERO,
        debt: T::ZERO,
        stillness: T::ZERO,
        first_pair: [0; 2],
    };

    pub fn new(generation: u32) -> Self {
        let layers = Layers::default();
        Self { generation, layers, gravity_scale: T::ONE, first_pair: [NONE; 2], ..Self::BLANK }
    }
}

/// A ball as the contact solver sees it, in two halves that each load as one vector:
/// `[vx, vy, rim, rim before]` and `[vx before, vy before, shift x, shift y]`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_pointer_width = "64", repr(align(32)))]
pub(crate) struct Node<T>(pub [[T; 4]; 2]);

impl<T: Scalar> Node<T> {
    pub const BLANK: Self = Self([[T::ZERO; 4]; 2]);

    /// A ball at the start of a part.
    #[inline(always)]
    pub fn of(body: &Body<T>) -> Self {
        let (Vec2 { x, y }, rim) = (body.velocity, body.spin * body.radius);
        Self([[x, y, rim, rim], [x, y, T::ZERO, T::ZERO]])
    }

    /// Its velocity's x and y, and the speed of its rim.
    #[inline(always)]
    pub fn motion(&self) -> [T; 3] {
        [self.0[0][0], self.0[0][1], self.0[0][2]]
    }

    #[inline(always)]
    pub fn set_motion(&mut self, motion: [T; 3]) {
        [self.0[0][0], self.0[0][1], self.0[0][2]] = motion;
    }

    /// Its motion when the substep began.
    #[inline(always)]
    pub fn before(&self) -> [T; 3] {
        [self.0[1][0], self.0[1][1], self.0[0][3]]
    }

    #[inline(always)]
    pub fn set_before(&mut self, motion: [T; 3]) {
        [self.0[1][0], self.0[1][1], self.0[0][3]] = motion;
    }

    /// How far it has gone in this part.
    #[inline(always)]
    pub fn shift(&self) -> Vec2<T> {
        Vec2::new(self.0[1][2], self.0[1][3])
    }

    #[inline(always)]
    pub fn set_shift(&mut self, shift: Vec2<T>) {
        [self.0[1][2], self.0[1][3]] = shift.to_array();
    }

    #[inline(always)]
    pub fn velocity(&self) -> Vec2<T> {
        Vec2::new(self.0[0][0], self.0[0][1])
    }

    #[inline(always)]
    pub fn accelerate(&mut self, change: Vec2<T>) {
        [self.0[0][0], self.0[0][1]] = (self.velocity() + change).to_array();
    }
}

/// Two words for each ball that the solver and then the impact queue borrow. Both leave them zero.
pub(crate) type Marks = [u32; 2];

/// A ball and a time: the solver's list of members, and then the impact queue's heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T> {
    pub time: T,
    pub ball: u32,
}

impl<T: Scalar> Entry<T> {
    pub const BLANK: Self = Self { time: T::ZERO, ball: 0 };
}
