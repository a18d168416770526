//! The phase that gives every awake ball its path through the part, as if it were alone.

use super::part::Part;
use crate::scalar::simd::{WIDTH, pays_in_rows};
use crate::state::{Ball, BallsMut, Flags, Flight, Path, PathRow, Pull, Settings};
use crate::{Scalar, Vec2};

/// The hardest that a held ball accelerates, in radii a tick squared. Less lags behind the pointer.
const HOLD_ACCELERATION: f64 = 4.0;
/// The same while it pushes on something. More would squirt trapped balls out like pips.
const HOLD_PRESSURE: f64 = 0.25;
/// The share of the way to the pointer that a held ball aims to cover in a tick. More overshoots.
const HOLD_EAGERNESS: f64 = 0.3;

const NEEDS_CARE: Flags = Flags::union(&[Flags::HELD, Flags::FORCED, Flags::CROWDED]);

/// Says whether any of them is crowded.
#[inline(never)]
pub(super) fn launch<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    settings: &Settings<T>,
    part: &Part<T>,
) -> bool {
    let (settings, dt, first_part) = (*settings, part.dt, part.is_first);
    let (flight, resists) = (Flight::new(&settings, dt), settings.resists());
    let (mut awake, mut any_crowded) = (balls.walk_awake(), false);
    let any_rules = balls.read().any_rules();
    let in_rows = pays_in_rows::<T>() && !resists && !any_rules;
    while awake.remaining() > 0 {
        if in_rows {
            balls.take_rows(
                &mut awake,
                #[inline(always)]
                |row| launch_row(row, settings.gravity, dt, first_part),
            );
        }
        let mut some = awake.take(if in_rows { WIDTH } else { usize::MAX });
        balls.find_path(&mut some, |mut path| {
            if first_part {
                path.begin_step();
            }
            if path.body().is_driven() {
                if part.aims() {
                    path.aim(part.left);
                }
                path.drive();
            } else if let Some(rules) = any_rules.then(|| path.own_rules()).flatten() {
                any_crowded |= path.is(Flags::CROWDED);
                launch_by_own_rules(path, &rules.felt(&settings), part);
            } else if !resists && !path.is(NEEDS_CARE) {
                path.accelerate(settings.gravity, dt);
            } else {
                any_crowded |= path.is(Flags::CROWDED);
                launch_with_care(&mut path, &flight, &settings, part);
            }
            false
        });
    }
    any_crowded
}

/// Launches a row of balls if gravity is all that acts on them.
#[inline(always)]
fn launch_row<T: Scalar>(
    mut row: PathRow<'_, T>,
    gravity: Vec2<T>,
    dt: T,
    first_part: bool,
) -> bool {
    let mut plain = !row.flags().has(NEEDS_CARE);
    row.for_each(|path| plain &= path.body().mass > T::ZERO);
    if plain && first_part {
        row.for_each(|mut path| path.note_start());
    }
    if plain {
        row.for_each(|mut path| path.accelerate(gravity, dt));
    }
    plain
}

/// `settings` are as the ball feels them.
#[inline(never)]
fn launch_by_own_rules<T: Scalar>(mut path: Path<'_, T>, settings: &Settings<T>, part: &Part<T>) {
    launch_with_care(&mut path, &Flight::new(settings, part.dt), settings, part);
    path.keep_to_rules(part.dt);
}

#[inline]
fn launch_with_care<T: Scalar>(
    path: &mut Path<'_, T>,
    flight: &Flight<T>,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    if let Pull::HeldAt(target) = path.own_pull() {
        path.accelerate(towards(path, target, part), part.dt);
        return path.stop_spinning();
    }
    // A crowd that was shoved once in each step would boil. As a force, the same steering presses steadily.
    let crowded = path.is(Flags::CROWDED);
    if crowded && part.is_first {
        path.defer_steering();
    }
    path.fly(flight, settings);
    if crowded {
        path.steer(part.dt, part.steering_time());
    }
}

/// The acceleration that brings a held ball to rest at `target`. Being a force, and not a change of
/// position, it can't take the ball through anything.
fn towards<T: Scalar>(ball: &Ball<T>, target: Vec2<T>, part: &Part<T>) -> Vec2<T> {
    let (body, per_tick) = (ball.body(), part.per_tick);
    let unit = body.radius * per_tick * per_tick;
    let most = unit * T::of(HOLD_ACCELERATION);
    let offset = target - body.position;
    let can_stop_from = most.sqrt() * offset.length().sqrt();
    let wanted = (offset * (per_tick * T::of(HOLD_EAGERNESS))).clamp_length_max(can_stop_from);
    let acceleration = (wanted - body.velocity) * per_tick.at_most(T::ONE / part.dt);
    let braking =
        acceleration.dot(body.velocity) < T::ZERO && wanted.length() < body.velocity.length();
    let pressing = ball.is(Flags::WAS_LOSSY) && !braking;
    acceleration.clamp_length_max(if pressing { unit * T::of(HOLD_PRESSURE) } else { most })
}
