//! The rules for one pair: whether it rests, and what its spring starts from.

use super::formulas::{Past, Space};
use crate::state::{Flags, Pair, PairFlags, Support};
use crate::step::absorb::absorbs;
use crate::step::crowd::Claim;
use crate::step::part::Part;
use crate::step::scene::Manifold;
use crate::step::stiffness::LEVELS;
use crate::step::tuning::{CRUSHED, SAG_FROM_WEIGHT};
use crate::wall::Feature;
use crate::{Scalar, Vec2};

/// What a pair's balls bring to it.
pub struct Circumstances<T> {
    /// Those of its free balls.
    pub flags: Flags,
    pub pulls: [Vec2<T>; 2],
    /// Its `b` is immovable and moving.
    pub carried: bool,
    pub claim: Option<Claim>,
}

/// Brings a pair's calm and contact up to date, and says whether it rests in this part.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn review<T: Scalar>(
    pair: &mut Pair<T>,
    touch: &Manifold<T>,
    Circumstances { flags, pulls, carried, claim }: Circumstances<T>,
    part: &Part<T>,
) -> bool {
    let (gap, approach, loaded) = (touch.line.gap, touch.approach(), pair.is_loaded());
    let was_hit = pair.is(PairFlags::HIT) & touch.blocks;
    pair.set(PairFlags::HIT, false);
    pair.set(PairFlags::WAS_HIT, was_hit);

    let past =
        Past { was_hit, rested: pair.is_resting(), loaded, lossy: flags.has(Flags::WAS_LOSSY) };
    let space = Space::from(touch);
    pair.calm = space.calm(pair.calm, past, [pulls[0].to_array(), pulls[1].to_array()], part);
    if carried && loaded {
        // A game moves a lift by setting its velocity once a step, and those small jumps are no blows.
        pair.calm = pair.calm.at_least(touch.slow(pulls, part));
    }

    let near = touch.blocks & space.is_near();
    let awake = !flags.has(Flags::ASLEEP);
    if near | claim.is_some() {
        pair.normal = touch.line.normal;
    }
    pair.set(PairFlags::CLAIMED, claim.is_some());
    if let Some(claim) = claim {
        let touching = pair.is(PairFlags::TOUCHING);
        pair.set(PairFlags::TOUCHING, space.touches_in_a_crowd(claim.meets, touching, loaded));
        return true;
    }
    // Nearly every pair of a pile is settled here.
    let absorbs = near & absorbs(pair, touch, [approach; 2], flags, part);
    let touching = pair.is(PairFlags::TOUCHING);
    if absorbs & space.is_uneventful(touching, loaded) {
        return true;
    }

    let lies = gap <= touch.noise && approach.abs() <= touch.speed_noise() * T::of(2.0);
    let to_ease_apart = || touch.overlaps_visibly() && approach <= touch.slow(pulls, part);
    let rests = absorbs || near && awake && (touch.may_rest() && lies || to_ease_apart());
    // Sleep may stop such a pair, and waking must not then begin a contact.
    let lingers = gap <= touch.noise && approach.abs() <= pair.calm;
    let lasting = rests && (loaded || lies || lingers) || gap < -touch.noise;
    pair.set(PairFlags::TOUCHING, near && (lasting || touching));
    rests
}

/// Readies a resting pair for the solver. `carried` says that its `b` is immovable and moving, and
/// `deepest_sag` is the most that weight can compress a spring of each level.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn load_spring<T: Scalar>(
    pair: &mut Pair<T>,
    touch: &Manifold<T>,
    carried: bool,
    deepest_sag: &[T; LEVELS],
    part: &Part<T>,
) {
    let deepest_sag = deepest_sag[usize::from(pair.stiffness()) % LEVELS];
    let (separation, embedded) =
        Space::from(touch).spring(pair.separation, pair.is_loaded(), deepest_sag, part);
    pair.separation = separation;
    pair.set(PairFlags::EMBEDDED, embedded);
    pair.set(PairFlags::RESTING, true);

    pair.set_support(match touch.b.is_driven() {
        false => Support::Ball,
        true if touch.feature == Feature::Concave => Support::Shifting,
        true if touch.is_conveyed() && touch.b.velocity == Vec2::ZERO => Support::Belt,
        true if carried => Support::Shifting,
        true => Support::Ground,
    });
}

/// Whether the driver on a resting pair's `b` side has to stall.
#[inline(always)]
pub(super) fn is_crushing<T: Scalar>(pair: &Pair<T>, touch: &Manifold<T>) -> bool {
    let exceeds = |gap: T, depth: f64| -gap > touch.radius * T::of(depth);
    let pushes = touch.b.velocity.dot(touch.line.normal) < T::ZERO;
    // A belt that runs against its friction is letting the ball out.
    let draws_in = touch.line.belt * pair.force[1] < T::ZERO;
    // A ball goes into a wedge so slowly that the springs stiffen, and then show only part of the depth.
    let wedges = draws_in && exceeds(pair.separation, SAG_FROM_WEIGHT);
    (pushes && exceeds(pair.separation, CRUSHED)) || (wedges && exceeds(touch.line.gap, CRUSHED))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Body;
    use crate::state::{BallIx, PairKey, PieceIx};
    use crate::step::tuning::LEAST_CALM;

    const TICK: f64 = 0.01;

    fn pair(force: f64, calm: f64) -> Pair<f64> {
        let mut pair = Pair::new(PairKey::with_piece(BallIx::new(0), PieceIx::new(0)));
        (pair.force[0], pair.calm) = (force, calm);
        pair.set(PairFlags::RESTING, true);
        pair
    }

    /// Two balls of radius 1.
    fn touch(gap: f64, approach: f64) -> Manifold<f64> {
        let a = Body::new([0.0, 0.0], 1.0).with_velocity([approach, 0.0]);
        Manifold::of_balls(a, Body::new([2.0 + gap, 0.0], 1.0), [0, 1].map(BallIx::new))
    }

    fn rests(pair: &mut Pair<f64>, touch: Manifold<f64>, flags: Flags) -> bool {
        review(
            pair,
            &touch,
            Circumstances { flags, pulls: [Vec2::ZERO; 2], carried: false, claim: None },
            &Part::new(0.0, TICK, TICK),
        )
    }

    #[test]
    fn a_pair_absorbs_what_its_force_stops_in_a_tick_and_its_calm() {
        let at = |approach| rests(&mut pair(100.0, 0.5), touch(0.0, approach), Flags::NONE);
        assert_eq!([-9.0, 1.49, 1.51].map(at), [true, true, false]);
    }

    #[test]
    fn a_pair_with_no_load_and_no_calm_rests_only_if_it_does_not_move() {
        let at = |approach| rests(&mut pair(0.0, 0.0), touch(0.0, approach), Flags::NONE);
        assert_eq!([-1e-9, 0.0, 1e-9].map(at), [false, true, false]);
    }

    #[test]
    fn a_sleeper_a_bumper_and_a_pair_that_has_parted_never_rest() {
        let mut loaded = pair(100.0, 0.0);
        assert!(rests(&mut loaded, touch(0.0, 0.0), Flags::NONE) && loaded.is(PairFlags::TOUCHING));
        assert!(!rests(&mut loaded, touch(0.0, 0.0), Flags::ASLEEP));
        assert!(!rests(&mut loaded, Manifold { kick: 1.0, ..touch(0.0, 0.0) }, Flags::NONE));
        assert!(
            !rests(&mut loaded, touch(0.06, 0.0), Flags::NONE) && !loaded.is(PairFlags::TOUCHING)
        );
    }

    #[test]
    fn calm_fades_unless_the_pair_is_in_a_pile() {
        let after_a_second = |flags| {
            let mut pair = pair(0.0, 1.0);
            (0..100).for_each(|_| _ = rests(&mut pair, touch(0.0, 0.0), flags));
            pair.calm
        };
        assert_eq!([Flags::NONE, Flags::WAS_LOSSY].map(after_a_second), [0.0, LEAST_CALM / TICK]);
    }

    #[test]
    fn a_near_pair_in_a_pile_absorbs_what_a_ball_gains_in_a_ticks_fall() {
        let at = |(approach, flags)| {
            let pulls = [Vec2::ZERO, Vec2::Y / TICK];
            let circumstances = Circumstances { flags, pulls, carried: false, claim: None };
            let part = Part::new(0.0, TICK, TICK);
            review(&mut pair(0.0, 0.0), &touch(0.04, approach), circumstances, &part)
        };
        let cases = [(1.0, Flags::WAS_LOSSY), (1.1, Flags::WAS_LOSSY), (1.0, Flags::NONE)];
        assert_eq!(cases.map(at), [true, false, false]);
    }

    #[test]
    fn two_that_touch_and_part_within_their_calm_are_in_contact() {
        let touches = |approach| {
            let mut pair = pair(0.0, 1.0);
            rests(&mut pair, touch(0.0, approach), Flags::NONE) && pair.is(PairFlags::TOUCHING)
        };
        assert_eq!([-0.4, -0.6].map(touches), [true, false]);
    }

    #[test]
    fn a_slight_overlap_is_nudged_only_if_the_spring_has_no_room_for_it() {
        let embedded = |room: f64| {
            let (mut pair, part) = (pair(0.0, 0.0), Part::new(0.0, TICK, TICK));
            load_spring(&mut pair, &touch(-0.008, 0.0), false, &[room; LEVELS], &part);
            pair.is_embedded()
        };
        assert_eq!([1.0, 0.0].map(embedded), [false, true]);
    }

    #[test]
    fn a_slow_overlap_is_eased_apart_and_not_sprung() {
        let (mut pair, deep) = (pair(0.0, 0.0), touch(-0.5, 1.0));
        assert!(
            rests(&mut pair, deep, Flags::NONE) && !rests(&mut pair, touch(-0.5, 3.0), Flags::NONE)
        );
        load_spring(&mut pair, &deep, false, &[1.0; LEVELS], &Part::new(0.0, TICK, TICK));
        assert_eq!((pair.separation, pair.is_embedded()), (0.0, true));
    }
}
