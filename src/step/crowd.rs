//! The rule for crowds: where impacts would use up the relative motion within a tick anyway, the solver
//! takes the balls at any speed.
//!
//! A crowd that is pressed together fast has impacts without end, which is known as inelastic collapse.
//! Each impact *heats* its balls by the share of their relative energy that it takes, its *loss*. A ball
//! that gets hot enough is *crowded* until it cools, and meanwhile its lossy contacts don't bounce.
//! Lossless impacts give no heat, so a gas or a cradle is never a crowd.

use super::part::Part;
use super::scene::{Manifold, Scene};
use super::stiffness::{SUBSTEPS, level_that_brings};
use super::tuning::{CROWD_REACH, FASTEST_ABSORBED, NEAR, SUBSTEP_APPROACH};
use crate::state::{BallIx, Balls, Flags, PairKey, Pairs, Settings};
use crate::wall::Feature;
use crate::{Scalar, Vec2};

/// A ball with this much heat is crowded, and it loses as much in a tick. With less, a lossy cradle or a
/// break would be a crowd; with more, a pile lands as impacts for longer.
const CROWDED_FROM: f64 = 3.0;
/// A crowded ball stays so for this many ticks after it was last pressed fast. Fewer lets a crowd fall
/// back to impacts between two shoves.
const CROWDED_TICKS: f64 = 10.0;
/// The heat that lasts that long.
pub const HOT: f64 = CROWDED_FROM * (CROWDED_TICKS + 1.0);
/// One crowded ball is enough to take a pair with this much loss. With less, a crowd would spread through a
/// nearly elastic gas.
const SPREADING_LOSS: f64 = 0.3;
/// A ball is being steered into what it hits if the game's change is this share of its speed, as in a turn
/// of 60°. With much less, holding balls at one speed would count.
const SHARP_TURN: f64 = 0.9;
/// A rattle between two balls is at least this share of what their pull adds in a tick. More lets a ball go on
/// rocking; with less, the taps of a settling pile keep it a crowd, which is slower.
const FAINTEST_RATTLE: f64 = 0.1;
/// A bounce is low up to this many times the slow speed. With less, elastic balls settle as impacts for longer.
const LOW_BOUNCE: f64 = 2.0;
/// Drag takes the whole of a low bounce under gravity if it acts within this many ticks. With more, a
/// little drag would deaden a shaken box.
const DRAG_TICKS: f64 = 120.0;

/// The share of two balls' relative energy that an impact at this speed takes, or might as well take.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn loss<T: Scalar>(touch: &Manifold<T>, speed: T, settings: &Settings<T>, part: &Part<T>) -> T {
    let restitution = touch.a.material.against(touch.b.material).restitution;
    let own = T::ONE - restitution * restitution;
    if settings.drag > T::ZERO {
        own.at_least(loss_to_drag(touch, speed, settings, part))
    } else {
        own
    }
}

/// Elastic balls that sink under gravity and drag rattle ever faster and lower, and never bounce away.
fn loss_to_drag<T: Scalar>(
    touch: &Manifold<T>,
    speed: T,
    settings: &Settings<T>,
    part: &Part<T>,
) -> T {
    if settings.gravity == Vec2::ZERO {
        return T::ZERO;
    }
    let low = touch.slow([settings.gravity; 2], part) * T::of(LOW_BOUNCE);
    let lowness = if speed > low { low / speed } else { T::ONE };
    lowness * (settings.drag * touch.drag_scale * part.tick * T::of(DRAG_TICKS)).at_most(T::ONE)
}

/// Whether the game has just turned either ball sharply towards the other side. It will do so again, so
/// whatever the impact gives back is lost.
pub fn is_steered_in<T: Scalar>(balls: Balls<'_, T>, key: PairKey, touch: &Manifold<T>) -> bool {
    let steered = |ball: BallIx, velocity: Vec2<T>, towards: Vec2<T>| {
        let change = balls.steering(ball);
        change.dot(towards) > T::ZERO && change.length() >= velocity.length() * T::of(SHARP_TURN)
    };
    steered(key.a, touch.a.velocity, touch.line.normal)
        || key.b.as_ball().is_some_and(|b| steered(b, touch.b.velocity, -touch.line.normal))
}

/// Whether an impact is a slow, lossy one within a pile, which makes a crowd of its balls at once.
///
/// Such an impact knocks a ball into neighbours that absorb it, and undoing that overlap adds energy. Left to
/// impacts, a ball that rocks between two others, or bounces in a wedge, would do so for ever.
pub fn is_rattle<T: Scalar>(
    scene: &Scene<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    [speed, loss]: [T; 2],
    pull: Vec2<T>,
) -> bool {
    let fall = pull.taxicab() * scene.part.tick;
    let rests = |ball: BallIx| scene.balls[ball].is(Flags::SOLVED);
    let is_pressed =
        || scene.pairs.of(key.a).any(|(_, pair)| pair.moves_both() && pair.is_loaded());
    loss >= T::of(SPREADING_LOSS)
        && rests(key.a)
        && match scene.balls.free(key.b) {
            Some(b) => rests(b) && fall * T::of(FAINTEST_RATTLE) < speed && speed < fall,
            None => {
                speed * scene.part.tick < touch.radius * T::of(FASTEST_ABSORBED) && is_pressed()
            }
        }
}

/// What a crowd asks for a pair that it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    /// The two will meet in this part, and not slowly.
    pub meets: bool,
    /// Its balls are to be [`HOT`] again. This is also how a crowd spreads.
    pub reheats: bool,
    /// The level of stiffness whose substeps are short enough for its approach.
    pub level: u32,
    /// Steering presses it, which can be many times as hard as weight.
    pub steered: bool,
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
    let flags = balls.flags_of(key);
    if !flags.has(Flags::CROWDED) || flags.has(Flags::ASLEEP) {
        return None;
    }
    let (a, free) = (&balls[key.a], balls.free(key.b));
    let chord_b = key.b.as_ball().map_or(touch.b.velocity, |b| balls[b].chord());
    let closing =
        (a.chord() - chord_b).dot(touch.line.normal).at_least(touch.approach()).at_least(T::ZERO);
    // Across a gap, the end of a piece would catch a ball that is only going past a seam.
    let reach = if touch.feature == Feature::End {
        touch.radius * T::of(NEAR)
    } else {
        touch.radius * T::of(CROWD_REACH) + closing * part.dt
    };
    if touch.line.gap >= reach || !touch.blocks || !touch.may_rest() {
        return None;
    }

    let steered = |ball: BallIx| balls.steering(ball) != Vec2::ZERO;
    let steered = [steered(key.a), free.is_none_or(steered)];
    let spreads =
        steered == [true; 2] || loss(touch, closing, settings, part) >= T::of(SPREADING_LOSS);
    let all_crowded = a.is(Flags::CROWDED) && free.is_none_or(|b| balls[b].is(Flags::CROWDED));
    if !spreads && !all_crowded {
        return None;
    }
    let slow = touch.slow([settings.gravity; 2], part);
    let arrives = touch.line.gap < closing * part.dt;
    let pressed = loaded && (steered[0] || (steered[1] && free.is_some()));
    let substeps = closing * part.tick / (touch.radius * T::of(SUBSTEP_APPROACH * SUBSTEPS as f64));
    let level = if arrives { level_that_brings(substeps, T::of(2.0)) } else { 0 };
    let meets = arrives && closing > slow;
    Some(Claim { meets, reheats: spreads && (meets || pressed), level, steered: pressed })
}

/// A ball's heat after a part, and whether it is then crowded.
pub fn cool<T: Scalar>(
    heat: T,
    was_crowded: bool,
    has_company: impl FnOnce() -> bool,
    part: &Part<T>,
) -> (T, bool) {
    let ignites = !was_crowded && heat >= T::of(CROWDED_FROM);
    let heat = if ignites { T::of(HOT) } else { heat.at_most(T::of(HOT)) }
        - part.ticks * T::of(CROWDED_FROM);
    match heat >= T::of(CROWDED_FROM) {
        true if has_company() => (heat, true),
        false if !was_crowded => (heat.at_least(T::ZERO), false),
        _ => (T::ZERO, false),
    }
}

/// Whether a ball has a pair with a free ball. One that has left its crowd bounces again at once.
pub fn has_company<T: Scalar>(balls: Balls<'_, T>, pairs: Pairs<'_, T>, ball: BallIx) -> bool {
    pairs.of(ball).any(|(_, pair)| balls.free(pair.key().partner(ball)).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Body;
    use crate::state::{BallArrays, BallCounts};

    const TICK: f64 = 0.01;

    fn part() -> Part<f64> {
        Part::new(0.0, TICK, TICK)
    }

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
            &part(),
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
        let level = |speed| claim_on(0.0, 0.0, speed, true, false).unwrap().level;
        assert_eq!([19.0, 21.0, 41.0, 1e6].map(level), [0, 1, 2, 3]);
    }

    #[test]
    fn a_hot_ball_is_crowded_for_ten_ticks_at_any_rate() {
        for parts_a_tick in [1_u8, 4] {
            let part = Part::new(0.0, TICK / f64::from(parts_a_tick), TICK);
            let next = |&(heat, crowded): &(f64, bool)| Some(cool(heat, crowded, || true, &part));
            let states = core::iter::successors(Some((3.0, false)), next).skip(1);
            assert_eq!(states.take_while(|state| state.1).count(), 10 * usize::from(parts_a_tick));
        }
    }

    #[test]
    fn a_warm_ball_is_not_crowded_and_neither_is_a_lone_one() {
        assert_eq!(cool(2.9, false, || true, &part()), (0.0, false));
        assert_eq!(cool(HOT, true, || false, &part()), (0.0, false));
    }

    #[test]
    fn drag_counts_as_loss_only_under_gravity() {
        let ball = |x| Body::new([x, 0.0], 1.0);
        let touch = Manifold::of_balls(ball(0.0), ball(2.0), [0, 1].map(BallIx::new));
        let at = |gravity, drag, speed| {
            loss(
                &touch,
                speed,
                &Settings { gravity: Vec2::Y * gravity, drag, ..Settings::DEFAULT },
                &part(),
            )
        };
        assert_eq!([at(0.0, 1.0, 1.0), at(100.0, 0.0, 1.0), at(100.0, 1.0, 1.0)], [0.0, 0.0, 1.0]);
        assert!(at(100.0, 1.0, 100.0) < 0.1 && at(100.0, 0.05, 1.0) < 0.1);
    }
}
