//! One pair: a persistent contact, or a ball's visit to a sensor.

use core::ops::{Deref, DerefMut};

use super::header::Header;
use super::{PairFlags, Support};
use crate::scalar::simd::Lane;
use crate::state::{BallIx, PairIx, PairKey};
use crate::{Scalar, Vec2};

/// Forces and impulses here are divided by the pair's reduced mass, so they are accelerations and
/// speeds, and no mass can take them out of range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<T> {
    header: Header,
    /// The next pair of `a`, and of `b` if that is a ball.
    pub(super) next: [Option<PairIx>; 2],

    // These last from step to step, and are what a snapshot keeps.
    /// From `a` to `b`, as of the last time it was looked at.
    pub normal: Vec2<T>,
    /// The distance between the surfaces as its spring sees it: negative while that is compressed.
    pub separation: T,
    /// Along the normal and the tangent. The solver [borrows](Self::impulses) the second.
    pub force: [T; 2],
    /// The force that resists rolling.
    pub rolling: T,
    /// An approach that it absorbs on top of what its force would, earned by lossy impacts.
    pub calm: T,

    /// What its latest substep or impact in this part applied along the normal.
    impulse: T,
}

impl<T> Deref for Pair<T> {
    type Target = Header;

    #[inline(always)]
    fn deref(&self) -> &Header {
        &self.header
    }
}

impl<T> DerefMut for Pair<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Header {
        &mut self.header
    }
}

impl<T: Scalar> Pair<T> {
    pub fn new(key: PairKey) -> Self {
        Self {
            header: Header::new(key),
            next: [None; 2],
            normal: Vec2::ZERO,
            separation: T::ZERO,
            force: [T::ZERO; 2],
            rolling: T::ZERO,
            calm: T::ZERO,
            impulse: T::ZERO,
        }
    }

    /// What the latest substep applied, along the normal and the tangent. From the solver's first pass until
    /// it keeps the new forces, the second is in the place of its force.
    #[inline(always)]
    pub fn impulses(&self) -> [T; 2] {
        [self.impulse, self.force[1]]
    }

    #[inline(always)]
    pub fn set_impulses(&mut self, impulses: [T; 2]) {
        [self.impulse, self.force[1]] = impulses;
    }

    #[inline(always)]
    pub fn is_resting(&self) -> bool {
        self.is(PairFlags::RESTING)
    }

    /// Whether the game knows whether the two are in contact.
    #[inline(always)]
    pub fn is_told(&self) -> bool {
        self.is(PairFlags::TOUCHING) == self.is(PairFlags::ANNOUNCED)
    }

    pub fn is_embedded(&self) -> bool {
        self.is_resting() && self.is(PairFlags::EMBEDDED)
    }

    /// Whether the two press on each other.
    #[inline(always)]
    pub fn is_loaded(&self) -> bool {
        self.force[0] > T::ZERO
    }

    /// The fastest approach that it absorbs. Anything faster is an exact impact.
    #[inline(always)]
    pub fn limit(&self, tick: T) -> T {
        limit_of(self.force[0], self.calm, tick)
    }

    /// What its last impact in this part applied along the normal.
    pub fn last_hit(&self) -> Option<T> {
        self.is(PairFlags::HIT).then_some(self.impulse)
    }

    #[inline]
    pub fn note_hit(&mut self, impulse: T) {
        self.set(PairFlags::HIT, true);
        self.impulse = impulse;
    }

    /// Whether the solver moves `b` as well as `a`.
    #[inline(always)]
    pub fn moves_both(&self) -> bool {
        self.support() == Support::Ball
    }

    /// `b`, if the solver moves it.
    #[inline(always)]
    pub fn moved_b(&self) -> Option<BallIx> {
        self.key().b.as_ball().filter(|_| self.moves_both())
    }

    pub fn leave_solver(&mut self) {
        self.set(PairFlags::RESTING, false);
        self.set_stiffness(0);
        self.set_colour(None);
        self.separation = T::ZERO;
        self.force = [T::ZERO; 2];
        self.rolling = T::ZERO;
    }

    /// Carries on the contact of `old`, whose ball has rolled on to this pair's piece.
    pub fn take_over(&mut self, old: &Self) {
        if old.force[0] >= self.force[0] {
            let Self { header, next, calm, .. } = *self;
            *self = Self { header, next, calm: calm.at_least(old.calm), ..*old };
            self.set(PairFlags::RESTING, old.is_resting());
            self.set_stiffness(old.stiffness());
            self.set_colour(old.colour());
            self.set_support(old.support());
        }
        for flag in [PairFlags::HIT, PairFlags::TOUCHING].into_iter().filter(|&flag| old.is(flag)) {
            self.set(flag, true);
        }
    }

    /// Multiplies the load that it remembers, and the compression that goes with it.
    pub fn scale_load(&mut self, factor: T) {
        self.force = self.force.map(|force| force * factor);
        self.rolling *= factor;
        self.separation = self.separation.at_least(self.separation * factor);
    }
}

/// The [limit](Pair::limit) of a pair or of a row of them.
#[inline(always)]
pub(crate) fn limit_of<L: Lane>(force: L, calm: L, tick: L::Number) -> L {
    force.scaled(tick) + calm
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_steady_only_if_it_rests_has_had_no_impact_and_is_told() {
        use PairFlags as Is;
        let flags = [Is::RESTING, Is::HIT, Is::TOUCHING, Is::ANNOUNCED, Is::CLAIMED];
        for chosen in 0..1 << flags.len() {
            let mut pair =
                Pair::<f32>::new(PairKey::in_order(BallIx::new(0), BallIx::new(1).into()));
            pair.set_support(Support::Ball);
            (0..).zip(flags).for_each(|(bit, flag)| pair.set(flag, chosen >> bit & 1 == 1));
            let steady = pair.is_resting() && !pair.is(Is::HIT) && pair.is_told();
            let asked = [(Support::Ball, 0), (Support::Ball, 1), (Support::Ground, 0)];
            assert_eq!(
                asked.map(|(on, level)| pair.is_steady_on(on, level)),
                [steady, false, false]
            );
        }
    }
}
