//! Which balls are crowded: the heat that an impact gives, and how it fades.

use crate::scalar::simd::Lane;
use crate::state::{BallIx, Balls, PairKey, Pairs, Settings};
use crate::step::part::Part;
use crate::step::scene::{Manifold, slow_speed};
use crate::step::tuning::FASTEST_ABSORBED;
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
pub(super) const SPREADING_LOSS: f64 = 0.3;
/// A ball is being steered into what it hits if the game's change is this share of its speed, as in a turn
/// of 60°. With much less, holding balls at one speed would count.
const SHARP_TURN: f64 = 0.9;
/// A bounce is low up to this many times the slow speed. With less, elastic balls settle as impacts for longer.
const LOW_BOUNCE: f64 = 2.0;
/// Drag takes the whole of a low bounce under gravity if it acts within this many ticks. With more, a
/// little drag would deaden a shaken box.
const DRAG_TICKS: f64 = 120.0;

/// The share of two balls' relative energy that an impact at this speed takes, or might as well take.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn loss<T: Scalar>(touch: &Manifold<T>, speed: T, settings: &Settings<T>, part: &Part<T>) -> T {
    let restitution = touch.a.material.against(touch.b.material).restitution;
    loss_of([restitution, touch.radius, speed], settings.drag * touch.drag_scale, settings, part)
}

/// The same in numbers, for one pair or a row of them. `drag` is as they feel it.
#[inline(always)]
pub fn loss_of<T: Scalar, L: Lane<Number = T>>(
    [restitution, radius, speed]: [L; 3],
    drag: T,
    settings: &Settings<T>,
    part: &Part<T>,
) -> L {
    let own = speed.alike(1.0) - restitution * restitution;
    if drag == T::ZERO || settings.gravity == Vec2::ZERO {
        return own;
    }
    // Elastic balls that sink under gravity and drag rattle ever faster and lower, and never bounce away.
    let low = slow_speed(radius, settings.gravity.taxicab(), part).times(LOW_BOUNCE);
    let lowness = speed.if_above(low, low / speed.floor_at(low), speed.alike(1.0));
    own.floor_at(lowness.scaled((drag * part.tick * T::of(DRAG_TICKS)).at_most(T::ONE)))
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

/// Whether an impact is a slow, lossy one of a ball that another presses on. That makes a crowd at once.
///
/// Such an impact knocks a ball into neighbours that absorb it, and lifting it out again adds energy. Left to
/// impacts, a ball that rocks between two others, or bounces in a wedge, would do so for ever.
pub fn is_rattle<T: Scalar>(
    balls: Balls<'_, T>,
    pairs: Pairs<'_, T>,
    key: PairKey,
    radii_a_tick: T,
    loss: T,
) -> bool {
    let is_pressed = |ball| {
        pairs.of(ball).any(|(_, pair)| pair.is_loaded() && balls.free(pair.key().b).is_some())
    };
    loss >= T::of(SPREADING_LOSS)
        && radii_a_tick < T::of(FASTEST_ABSORBED)
        && key.balls().any(is_pressed)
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
    use crate::state::{
        BallArrays, BallCounts, Buffer, PairCounts, PairListArrays, PairSlot, PieceIx,
    };

    const TICK: f64 = 0.01;

    fn part() -> Part<f64> {
        Part::new(0.0, TICK, TICK)
    }

    /// Whether ball 0 rattles on a wall while it rests, with this force, on ball 1, which is free or driven.
    fn rattles(free: bool, force: f64, speed: f64, loss: f64) -> bool {
        let (mut arrays, mut counts) = (BallArrays::<f64, 2, 2>::EMPTY, BallCounts::EMPTY);
        let (mut balls, [a, b]) = (arrays.write(&mut counts), [0, 1].map(BallIx::new));
        balls.insert(a, Body::new([0.0, 0.0], 1.0));
        balls.insert(b, if free { Body::new } else { Body::driven }([0.0, 0.0], 1.0));
        let (mut lists, mut counts) = (PairListArrays::<f64, 2, 1>::EMPTY, PairCounts::EMPTY);
        let mut table = [PairSlot::BLANK];
        let mut pairs = lists.write(&mut counts, Buffer::Array(&mut table));
        let pair = pairs.add(balls.read().key(a, b.into()), &mut balls).unwrap();
        pairs[pair].force[0] = force;
        is_rattle(balls.read(), pairs.read(), PairKey::with_piece(a, PieceIx::new(0)), speed, loss)
    }

    #[test]
    fn a_rattle_is_slow_and_lossy() {
        let cases = [(0.09, 0.5), (0.11, 0.5), (0.09, 0.2)];
        let pressed = |(speed, loss)| rattles(true, 1.0, speed, loss);
        assert_eq!(cases.map(pressed), [true, false, false]);
    }

    #[test]
    fn a_ball_that_no_other_presses_on_never_rattles() {
        assert!(!rattles(true, 0.0, 0.09, 0.5) && !rattles(false, 1.0, 0.09, 0.5));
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
