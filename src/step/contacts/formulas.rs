//! The formulas that every resting pair needs in every part. Each serves for one pair and for a row of them.

use crate::Scalar;
use crate::scalar::simd::Lane;
use crate::step::part::Part;
use crate::step::scene::Manifold;
use crate::step::tuning::{FAINTEST_CALM, LEAST_CALM, NEAR, NUDGE_FROM, NUDGE_FROM_IF_FULL};

/// How many radii of other overlap a loaded spring takes on in a tick. More would turn overlap into
/// speed; with none, a pile would creep together.
const SPRING_UPTAKE: f64 = 0.002;
/// The share of its calm that a pair loses in a tick with no load and no impact. Less lets a pair swallow
/// a bounce long after its last lossy one.
const CALM_FADE: f64 = 0.5;

/// The space between two things, as their [`Manifold`] has it.
#[derive(Clone, Copy)]
pub(super) struct Space<L> {
    pub gap: L,
    pub radius: L,
    pub noise: L,
}

/// What a pair went through in the last part.
#[derive(Clone, Copy)]
pub(super) struct Past<M> {
    pub was_hit: M,
    pub rested: M,
    pub loaded: M,
    /// One of its balls was losing energy.
    pub lossy: M,
}

impl<T: Scalar> From<&Manifold<T>> for Space<T> {
    #[inline(always)]
    fn from(touch: &Manifold<T>) -> Self {
        Self { gap: touch.line.gap, radius: touch.radius, noise: touch.noise }
    }
}

impl<T: Scalar, L: Lane<Number = T>> Space<L> {
    /// Whether the two are near enough to rest.
    #[inline(always)]
    pub fn is_near(&self) -> L::Mask {
        self.radius.times(NEAR).floor_at(self.noise + self.noise).is_above(self.gap)
    }

    /// Whether a pair that rests surely neither begins nor ends a contact.
    #[inline(always)]
    pub fn is_uneventful(&self, touching: L::Mask, loaded: L::Mask) -> L::Mask {
        touching | (!loaded & self.gap.is_above(self.noise))
    }

    /// Whether a pair that a crowd has taken is in contact. It will have no impact, so the game hears of a
    /// meeting as a contact that begins.
    #[inline(always)]
    pub fn touches_in_a_crowd(
        &self,
        meets: L::Mask,
        touching: L::Mask,
        loaded: L::Mask,
    ) -> L::Mask {
        meets | (self.is_near() & (touching | loaded | self.gap.is_at_most(self.noise)))
    }

    /// What a pair's calm comes to in this part, given the x and y of each side's acceleration.
    #[inline(always)]
    pub fn calm(&self, calm: L, past: Past<L::Mask>, pulls: [[L; 2]; 2], part: &Part<T>) -> L {
        let unit = self.radius.scaled(part.per_tick);
        let faded = calm.scaled(T::ONE - part.ticks * T::of(CALM_FADE));
        let faded = faded.only(past.rested & faded.is_above(unit.times(FAINTEST_CALM)));
        let settling = past.lossy & (past.was_hit | past.rested);
        // An impact slower than a tick's fall would add more energy than it took, by the overlap that it makes.
        let [[ax, ay], [bx, by]] = pulls;
        let fall = (ax.size() + ay.size()).floor_at(bx.size() + by.size()).scaled(part.tick);
        let least = (unit.times(LEAST_CALM) + fall).only(settling);
        calm.or_else(past.was_hit | past.loaded, faded).floor_at(least)
    }

    /// The separation that a pair's spring starts from, given its last, and whether the pair is then embedded.
    /// `deepest_sag` is the most that weight can compress the spring.
    #[inline(always)]
    pub fn spring(
        &self,
        separation: L,
        loaded: L::Mask,
        deepest_sag: T,
        part: &Part<T>,
    ) -> (L, L::Mask) {
        let zero = separation.alike(0.0);
        let own = separation.cap_at(zero);
        // Past any sag that weight explains, a jam would wind its springs up and shoot balls out.
        let room = (own + own.spread(deepest_sag)).floor_at(zero);
        let uptake = self.radius.scaled(part.ticks * T::of(SPRING_UPTAKE));
        // A spring sees only the compression that it made, so overlapping spawns don't fly apart.
        let separation = self.gap.floor_at(own - uptake.cap_at(room).only(loaded));
        let tolerated =
            uptake.if_above(room, zero.alike(NUDGE_FROM_IF_FULL), zero.alike(NUDGE_FROM));
        (
            separation,
            (separation - self.gap).is_above((self.radius * tolerated).floor_at(self.noise)),
        )
    }
}
