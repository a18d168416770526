//! Which pairs of a crowded ball go to the solver.

use super::heat::{SPREADING_LOSS, loss};
use crate::scalar::simd::{Lane, Mask};
use crate::state::{BallIx, Balls, Flags, PairKey, Settings};
use crate::step::part::Part;
use crate::step::scene::{Manifold, slow_speed};
use crate::step::stiffness::{LEVELS, SUBSTEPS, TooSoft};
use crate::step::tuning::{CROWD_REACH, NEAR, SUBSTEP_APPROACH};
use crate::wall::Feature;
use crate::{Scalar, Vec2};

/// What a crowd asks for a pair that it takes, or for each of a row of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim<M = bool> {
    /// The two will meet in this part, and not slowly.
    pub meets: M,
    /// Its balls are to be [`HOT`](super::HOT) again. This is also how a crowd spreads.
    pub reheats: M,
    /// The levels of stiffness whose substeps are too long for its approach.
    pub too_soft: TooSoft<M>,
    /// Steering presses it, which can be many times as hard as weight.
    pub steered: M,
}

impl<M: Mask> Claim<M> {
    pub const NONE: Self = Self {
        meets: M::NONE,
        reheats: M::NONE,
        too_soft: [M::NONE; LEVELS - 1],
        steered: M::NONE,
    };
}

/// How the two sides of a pair are coming together.
pub struct Encounter<L: Lane> {
    pub gap: L,
    pub radius: L,
    /// By their chords or their velocities, whichever is faster, and never below zero.
    pub closing: L,
    /// That of an impact at that speed.
    pub loss: L,
    pub loaded: L::Mask,
    /// For each side. An immovable counts as crowded if its ball is.
    pub crowded: [L::Mask; 2],
    /// For each side. An immovable always counts as steered.
    pub steered: [L::Mask; 2],
    pub both_free: L::Mask,
}

impl<T: Scalar, L: Lane<Number = T>> Encounter<L> {
    /// Whether a crowd takes the pair, and what it then asks.
    #[inline(always)]
    pub fn claim(&self, gravity: Vec2<T>, part: &Part<T>) -> (L::Mask, Claim<L::Mask>) {
        let Self { gap, radius, closing, loss, loaded, crowded, steered, both_free } = *self;
        let way = closing.scaled(part.dt);
        let (in_reach, arrives) =
            ((radius.times(CROWD_REACH) + way).is_above(gap), way.is_above(gap));
        let spreads = (steered[0] & steered[1]) | loss.alike(SPREADING_LOSS).is_at_most(loss);
        let taken = in_reach & ((spreads & (crowded[0] | crowded[1])) | (crowded[0] & crowded[1]));

        let meets = taken & arrives & closing.is_above(slow_speed(radius, gravity.taxicab(), part));
        let pressed = taken & loaded & (steered[0] | (steered[1] & both_free));
        let (in_a_tick, allowed) = (closing.scaled(part.tick), SUBSTEP_APPROACH * SUBSTEPS as f64);
        let too_fast =
            |halvings: f64| taken & arrives & in_a_tick.is_above(radius.times(allowed * halvings));
        let too_soft = [too_fast(1.0), too_fast(2.0), too_fast(4.0)];
        (taken, Claim { meets, reheats: spreads & (meets | pressed), too_soft, steered: pressed })
    }
}

/// Whether the solver takes a pair whatever its speed. At least one of its balls has to be crowded.
pub fn claim<T: Scalar>(
    balls: Balls<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    loaded: bool,
    settings: &Settings<T>,
    part: &Part<T>,
) -> Option<Claim> {
    let (flags, gap, radius) = (balls.flags_of(key), touch.line.gap, touch.radius);
    if !flags.has(Flags::CROWDED) || flags.has(Flags::ASLEEP) || !touch.blocks || !touch.may_rest()
    {
        return None;
    }
    // Across a gap, the end of a piece would catch a ball that is only going past a seam.
    if touch.feature == Feature::End && gap >= radius * T::of(NEAR) {
        return None;
    }
    let chord_b = key.b.as_ball().map_or(touch.b.velocity, |b| balls[b].chord());
    let closing = (balls[key.a].chord() - chord_b).dot(touch.line.normal);
    let (closing, free) = (closing.at_least(touch.approach()).at_least(T::ZERO), balls.free(key.b));
    let crowded = |ball: BallIx| balls[ball].is(Flags::CROWDED);
    let steered = |ball: BallIx| balls.steering(ball) != Vec2::ZERO;
    let encounter = Encounter {
        gap,
        radius,
        closing,
        loss: loss(touch, closing, settings, part),
        loaded,
        crowded: [crowded(key.a), free.is_none_or(crowded)],
        steered: [steered(key.a), free.is_none_or(steered)],
        both_free: free.is_some(),
    };
    let (taken, claim) = encounter.claim(settings.gravity, part);
    taken.then_some(claim)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Body;
    use crate::state::{BallArrays, BallCounts};
    use crate::step::crowd::HOT;
    use crate::step::stiffness::level_above;

    /// The claim on two balls of radius 1, of which the first is crowded and comes at this speed.
    fn claim_on(
        restitution: f64,
        gap: f64,
        speed: f64,
        both_crowded: bool,
        steered: bool,
    ) -> Option<Claim> {
        let (mut arrays, mut counts) = (BallArrays::<f64, 2, 2>::EMPTY, BallCounts::EMPTY);
        let (mut balls, slots) = (arrays.write(&mut counts), [0, 1].map(BallIx::new));
        let a =
            Body::new([0.0, 0.0], 1.0).with_velocity([speed, 0.0]).with_restitution(restitution);
        let b = Body::new([2.0 + gap, 0.0], 1.0);
        for (slot, body, crowded) in [(slots[0], a, true), (slots[1], b, both_crowded)] {
            balls.insert(slot, body);
            balls.set_heat(slot, HOT, crowded);
            balls.path(slot).set_steering(Vec2::X * f64::from(steered));
        }
        let key = balls.read().key(slots[0], slots[1].into());
        claim(
            balls.read(),
            key,
            &Manifold::of_balls(a, b, slots),
            false,
            &Settings::DEFAULT,
            &Part::new(0.0, 0.01, 0.01),
        )
    }

    #[test]
    fn a_crowd_spreads_by_lossy_or_steered_pairs_and_not_by_elastic_ones() {
        let reheats =
            |e, both_crowded, steered| Some(claim_on(e, 0.1, 50.0, both_crowded, steered)?.reheats);
        assert_eq!(reheats(0.5, false, false), Some(true));
        assert_eq!(reheats(1.0, false, true), Some(true));
        assert_eq!(reheats(0.9, false, false), None);
        assert_eq!(reheats(0.9, true, false), Some(false));
    }

    #[test]
    fn a_claim_reaches_a_little_past_the_path_and_meets_only_within_it() {
        let meets = |gap| Some(claim_on(0.0, gap, 50.0, true, false)?.meets);
        assert_eq!([0.49, 0.74, 0.76].map(meets), [Some(true), Some(false), None]);
    }

    #[test]
    fn a_faster_approach_asks_for_shorter_substeps() {
        let level = |speed| level_above(claim_on(0.0, 0.0, speed, true, false).unwrap().too_soft);
        assert_eq!([19.0, 21.0, 41.0, 1e6].map(level), [0, 1, 2, 3]);
    }
}
