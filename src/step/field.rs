//! The phase that asks the game's hooks for the acceleration at each ball's place.

use super::part::Part;
use crate::state::{BallsMut, Flags, Pairs, Rules, clamp_both, wake};
use crate::{Hooks, Scalar, Vec2};

/// A sleeper wakes when the field has changed by this share of its pull. With none, it would wake for the little
/// that it crept as it fell asleep.
const WAKING_CHANGE: f64 = 0.01;

/// Sets the balls' fields, to zero if there are no hooks, and wakes sleepers whose field has changed. False if a
/// field was out of range.
#[inline(never)]
pub(super) fn take_field<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    pairs: Pairs<'_, T>,
    mut hooks: Option<&mut (dyn Hooks<T> + '_)>,
    gravity: Vec2<T>,
    part: &Part<T>,
) -> bool {
    let mut in_range = true;
    for ball in balls.read().slots() {
        let (record, rules) = (&balls[ball], balls.read().rules(ball));
        let (body, asleep) = (record.body(), record.is(Flags::ASLEEP));
        let feels = record.is_alive() && !body.is_driven() && !record.is(Flags::HELD);
        // At the middle of the path, this is the leapfrog method, whose orbits neither grow nor shrink.
        let middle = body.position + body.velocity * (part.dt * T::of(0.5));
        let given = match hooks.as_mut().filter(|_| feels) {
            Some(hooks) => hooks.field(balls.read().party(ball), middle),
            None => Vec2::ZERO,
        };
        let mut field = if given == clamp_both(given) { given } else { Vec2::ZERO };
        in_range &= field == given;
        if asleep && field != rules.field {
            let least = balls.read().pull(ball, gravity).taxicab() * T::of(WAKING_CHANGE);
            if (field - rules.field).taxicab() > least {
                wake(balls, pairs, ball);
            } else {
                field = rules.field;
            }
        }
        if field != Vec2::ZERO || rules.field != Vec2::ZERO {
            balls.set_rules(ball, Rules { field, ..rules });
        }
    }
    in_range
}
