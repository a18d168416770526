//! A collision doesn't depend on who is named first, or on who watches.

use std::f64::consts::TAU;

use carom::{Body, Vec2, resolve_collision};

use crate::draw::{Tested, any_pair, bounced, check, hit_by, vector};
use crate::measure::*;

in_every_scalar!(
    swapping_the_arguments_changes_nothing,
    mirroring_the_pair_mirrors_the_result,
    rotating_the_pair_rotates_the_result,
    a_common_velocity_changes_nothing,
);

/// Friction passes an error in the approach on to the sliding, times its coefficient.
#[track_caller]
fn assert_same_motion<T: Tested>(found: [Body<T>; 2], expected: [Body<T>; 2], tolerance: f64) {
    let tolerance = tolerance * (1.0 + (found[0].friction() + found[1].friction()).as_f64());
    for (found, expected) in found.map(Disc::of).into_iter().zip(expected.map(Disc::of)) {
        assert_close(found.velocity, expected.velocity, tolerance);
        assert_near(found.rim, expected.rim, tolerance);
    }
}

fn swapping_the_arguments_changes_nothing<T: Tested>() {
    check(any_pair::<T>(), |[a, b]| {
        let (forward, contact) = hit_by(resolve_collision, [a, b]);
        let ([new_b, new_a], swapped) = hit_by(resolve_collision, [b, a]);
        assert_eq!([new_a, new_b], forward);
        assert_eq!((swapped.normal, swapped.impulse), (-contact.normal, contact.impulse));
    });
}

fn mirroring_the_pair_mirrors_the_result<T: Tested>() {
    check(any_pair::<T>(), |pair| {
        let mirror = |mut body: Body<T>| {
            (body.position.y, body.velocity.y) = (-body.position.y, -body.velocity.y);
            body.with_spin(-body.spin)
        };
        let resolved = |pair| hit_by(resolve_collision, pair).0;
        assert_eq!(resolved(pair.map(mirror)), resolved(pair).map(mirror));
    });
}

fn rotating_the_pair_rotates_the_result<T: Tested>() {
    check((any_pair::<T>(), 0.0..TAU), |(mut pair, angle)| {
        // About the first centre, so that rounding the turned positions hardly tilts the normal.
        pair[1].position -= pair[0].position;
        pair[0].position = Vec2::ZERO;
        let turn = |vector| narrow(Vec2::from_angle(angle).rotate(wide(vector)));
        let rotate = |mut body: Body<T>| {
            (body.position, body.velocity) = (turn(body.position), turn(body.velocity));
            body
        };
        let tilt = tolerance::<T>(0.0, 1.0 / wide(pair[1].position).length());
        let tolerance = speed_tolerance(&pair) + tilt * sum(&pair, |disc| disc.pace());
        assert_same_motion(bounced(pair.map(rotate)), bounced(pair).map(rotate), tolerance);
    });
}

fn a_common_velocity_changes_nothing<T: Tested>() {
    check((any_pair::<T>(), vector(-2.0..2.0)), |(pair, boost)| {
        let boost = narrow(boost * wide(pair[0].velocity - pair[1].velocity).length());
        let carry = |body: Body<T>| body.with_velocity(body.velocity + boost);
        let tolerance = speed_tolerance(&[pair, pair.map(carry)].concat());
        assert_same_motion(bounced(pair.map(carry)), bounced(pair).map(carry), tolerance);
    });
}
