//! `Fixed` against exact integer arithmetic, and the pair physics in it against `f64`.

#![cfg(feature = "fixed")]

use std::f64::consts::PI;

use carom::{
    Body, Fixed, Scalar, Vec2, Wall, bounce, resolve_collision, resolve_wall, time_of_impact,
    try_resolve_collision,
};
use proptest::prelude::*;

const STEP: f64 = 1.0 / 4_294_967_296.0;
const SATURATED: Fixed = Fixed::from_bits(i64::MAX);

/// Finite values, as many in each power of two.
fn any_size() -> impl Strategy<Value = Fixed> {
    (1 - i64::MAX..i64::MAX, 0..64).prop_map(|(bits, shift)| Fixed::from_bits(bits >> shift))
}

fn wide(value: Fixed) -> i128 {
    value.to_bits().into()
}

/// Whether the bits of `result` are nearest to the fraction, or saturated where that is too large.
fn is_nearest(result: Fixed, numerator: i128, denominator: i128) -> bool {
    let (numerator, denominator) = (numerator * denominator.signum(), denominator.abs());
    let twice_error = 2 * (wide(result) * denominator - numerator).abs();
    twice_error < denominator
        || (twice_error == denominator && wide(result) % 2 == 0)
        || (wide(result) == wide(SATURATED) * numerator.signum()
            && numerator.abs() / denominator >= wide(SATURATED))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20_000))]

    #[test]
    fn arithmetic_gives_the_nearest_value_or_saturates(a in any_size(), b in any_size()) {
        prop_assert!(is_nearest(a + b, wide(a) + wide(b), 1));
        prop_assert!(is_nearest(a - b, wide(a) - wide(b), 1));
        prop_assert!(is_nearest(a * b, wide(a) * wide(b), 1 << 32));
        if b != Fixed::ZERO {
            prop_assert!(is_nearest(a / b, wide(a) << 32, wide(b)));
            prop_assert_eq!(wide(a % b), wide(a) % wide(b));
        }
    }

    #[test]
    fn no_arithmetic_undoes_an_overflow(a in any_size()) {
        for bad in [SATURATED, -SATURATED, a / Fixed::ZERO, a % Fixed::ZERO] {
            for (x, y) in [(a, bad), (bad, a), (bad, bad), (bad, -bad)] {
                prop_assert!(![x + y, x - y, x * y, x / y, x % y].iter().any(|z| z.is_finite()));
                prop_assert!(!Vec2::new(x, y).length().is_finite());
                prop_assert!(!Vec2::new(x, y).to_angle().is_finite());
                prop_assert_eq!(Vec2::new(x, y).try_normalize(), None);
            }
            prop_assert!(!Vec2::from_angle(bad).is_finite());
        }
    }

    #[test]
    fn constructors_give_the_nearest_value(x in -2.0..2.0, power in -40..30, n: i32, d in 1..i32::MAX) {
        let value = x * 2_f64.powi(power);
        prop_assert_eq!(Fixed::from_f64(value).to_bits(), (value / STEP).round_ties_even() as i64);
        prop_assert!(is_nearest(Fixed::from_ratio(n, -d), i128::from(n) << 32, (-d).into()));
        prop_assert!(is_nearest(Fixed::from_int(n), i128::from(n) << 32, 1));
    }

    #[test]
    fn a_length_is_the_nearest_value(x in any_size(), y in any_size()) {
        let (length, square) = (Vec2::new(x, y).length(), wide(x).pow(2) + wide(y).pow(2));
        let root = wide(length);
        prop_assert!(root == 0 || square > root * root - root);
        prop_assert!(!length.is_finite() || square <= root * root + root);
    }

    #[test]
    fn a_vector_of_any_size_has_its_direction_within_a_step(x in any_size(), y in any_size()) {
        let (vector, exact) = (Vec2::new(x, y), Vec2::new(x.as_f64(), y.as_f64()));
        prop_assert!((vector.to_angle().as_f64() - exact.y.atan2(exact.x)).abs() <= STEP);
        match vector.try_normalize() {
            Some(unit) => prop_assert!(distance(unit, exact / exact.length()) <= STEP),
            None => prop_assert!(vector == Vec2::ZERO || exact.length() > 1e9),
        }
    }

    #[test]
    fn sine_and_cosine_are_within_a_step(angle in any_size()) {
        // In two parts, because an f64 can't hold all of a large angle.
        let [whole, part] = [angle - angle % Fixed::ONE, angle % Fixed::ONE]
            .map(|angle| Vec2::new(angle.as_f64().cos(), angle.as_f64().sin()));
        let (found, exact) = (Vec2::from_angle(angle), whole.rotate(part));
        prop_assert!((found.x.as_f64() - exact.x).abs() <= STEP);
        prop_assert!((found.y.as_f64() - exact.y).abs() <= STEP);
        prop_assert_eq!(Vec2::from_angle(-angle), Vec2::new(found.x, -found.y));
    }

    #[test]
    fn printed_digits_name_the_value(value in any_size()) {
        let text = value.to_string();
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let digits: i128 = text.replace('.', "").parse().unwrap();
        prop_assert!(is_nearest(value, digits << 32, 10_i128.pow(places as u32)));
    }
}

#[test]
fn ties_round_to_even_on_both_sides_of_zero() {
    for (bits, half) in [(1, 0), (3, 2), (5, 2), (-1, 0), (-3, -2), (-5, -2)] {
        let value = Fixed::from_bits(bits);
        assert_eq!((value * Fixed::of(0.5)).to_bits(), half);
        assert_eq!((value / Fixed::of(2.0)).to_bits(), half);
        assert_eq!(Fixed::of(bits as f64 * STEP / 2.0).to_bits(), half);
    }
}

#[test]
fn values_out_of_range_saturate() {
    let highest = [f64::NAN, -f64::NAN, f64::INFINITY, f64::MAX, 2_147_483_648.0].map(Fixed::of);
    assert_eq!(highest, [SATURATED; 5]);
    let lowest = [Fixed::from_bits(i64::MIN), Fixed::from_int(i32::MIN), Fixed::from_ratio(-1, 0)];
    assert_eq!(lowest, [-SATURATED; 3]);
    assert_eq!([0.0, -0.0, 5e-324].map(Fixed::of), [Fixed::ZERO; 3]);
}

#[test]
fn printing_is_short_and_follows_the_format() {
    let (mass, debt) = (Fixed::of(0.17), Fixed::of(-9.996));
    assert_eq!(format!("{mass} {debt:?} {} {}", Fixed::ZERO, -SATURATED), "0.17 -9.996 0 -inf");
    assert_eq!(format!("{mass:+.3} {debt:8.2} {debt:05.0}"), "+0.170   -10.00 -0010");
    let largest = Fixed::from_bits(i64::MAX - 1);
    assert_eq!(format!("{largest:.40}"), "2147483647.9999999995343387127");
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_the_bits() {
    assert_eq!(serde_json::to_string(&Fixed::of(-1.5)).unwrap(), "-6442450944");
    assert_eq!(serde_json::from_str::<Fixed>("-6442450944").unwrap(), Fixed::of(-1.5));
    assert_eq!(serde_json::from_str::<Fixed>(&i64::MIN.to_string()).unwrap(), -SATURATED);
}

#[cfg(feature = "approx-07")]
#[test]
fn approx_compares_within_each_kind_of_tolerance() {
    let (value, steps) = (Fixed::from_int(100), Fixed::from_bits);
    approx::assert_abs_diff_eq!(value, value + steps(1));
    approx::assert_abs_diff_ne!(value, value + steps(2));
    approx::assert_ulps_eq!(value, value - steps(4));
    approx::assert_ulps_ne!(value, value - steps(5));
    approx::assert_relative_eq!(value, value + steps(100));
    approx::assert_relative_ne!(value, value + steps(101));
    approx::assert_relative_ne!(value, SATURATED);
}

/// The sizes of a game.
#[derive(Clone, Copy, Debug)]
struct Scale {
    radius: f64,
    mass: f64,
    speed: f64,
    table: f64,
}

impl Scale {
    /// What a step in a squared length and in a velocity can do to a velocity.
    fn speed_tolerance(self) -> f64 {
        16.0 * STEP * (1.0 + self.speed) * (1.0 + self.radius.powi(-2))
    }
}

const PIXELS: Scale = Scale { radius: 20.0, mass: 400.0 * PI, speed: 2000.0, table: 4000.0 };
const POOL: Scale = Scale { radius: 0.028, mass: 0.17, speed: 8.0, table: 2.5 };
const LIMITS: Scale = Scale { radius: 500.0, mass: 1e6, speed: 1e4, table: 2e4 };

fn ball(scale: Scale) -> impl Strategy<Value = Body<Fixed>> {
    let vector = |size: f64| [-size..size, -size..size].prop_map(|xy| xy.map(Fixed::of));
    let motion = (vector(scale.table / 2.0), vector(scale.speed), -1.0..1.0);
    let make = (0.5..1.0, 0.1..1.0, 0.0..1.0, 0.0..1.0);
    (motion, make).prop_map(move |((position, velocity, spin), (size, weight, bounce, grip))| {
        Body::new(position, Fixed::of(size * scale.radius))
            .with_mass(Fixed::of(weight * scale.mass))
            .with_velocity(velocity)
            .with_spin(Fixed::of(spin * scale.speed / scale.radius))
            .with_restitution(Fixed::of(bounce))
            .with_friction(Fixed::of(grip))
    })
}

fn two_balls() -> impl Strategy<Value = (Scale, Body<Fixed>, Body<Fixed>)> {
    prop_oneof![Just(PIXELS), Just(POOL), Just(LIMITS)]
        .prop_flat_map(|scale| (Just(scale), ball(scale), ball(scale)))
}

fn overlapping_balls() -> impl Strategy<Value = (Scale, Body<Fixed>, Body<Fixed>)> {
    (two_balls(), -PI..PI, 0.3..0.999).prop_map(|((scale, a, mut b), angle, share)| {
        let distance = (a.radius() + b.radius()) * Fixed::of(share);
        b.position = a.position + distance * Vec2::from_angle(Fixed::of(angle));
        (scale, a, b)
    })
}

fn floats(vector: Vec2<Fixed>) -> Vec2<f64> {
    Vec2::new(vector.x.as_f64(), vector.y.as_f64())
}

fn distance(found: Vec2<Fixed>, exact: Vec2<f64>) -> f64 {
    floats(found).distance(exact)
}

fn twin(body: &Body<Fixed>) -> Body<f64> {
    Body::new(floats(body.position), body.radius().as_f64())
        .with_mass(body.mass().as_f64())
        .with_velocity(floats(body.velocity))
        .with_spin(body.spin.as_f64())
        .with_restitution(body.restitution().as_f64())
        .with_friction(body.friction().as_f64())
}

fn agree(scale: Scale, found: &Body<Fixed>, exact: &Body<f64>) -> bool {
    distance(found.position, exact.position) <= 4.0 * STEP * (1.0 + scale.table)
        && distance(found.velocity, exact.velocity) <= scale.speed_tolerance()
        && (found.spin.as_f64() - exact.spin).abs() <= STEP + scale.speed_tolerance() / scale.radius
}

fn mirrored(mut body: Body<Fixed>) -> Body<Fixed> {
    (body.position.x, body.velocity.x, body.spin) =
        (-body.position.x, -body.velocity.x, -body.spin);
    body
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5000))]

    #[test]
    fn a_collision_agrees_with_f64((scale, mut a, mut b) in overlapping_balls()) {
        let (mut exact_a, mut exact_b) = (twin(&a), twin(&b));
        resolve_collision(&mut exact_a, &mut exact_b).unwrap();
        resolve_collision(&mut a, &mut b).unwrap();
        prop_assert!(agree(scale, &a, &exact_a), "{a:?} {exact_a:?}");
        prop_assert!(agree(scale, &b, &exact_b), "{b:?} {exact_b:?}");
    }

    #[test]
    fn a_mirrored_collision_is_mirrored_to_the_bit((_, mut a, mut b) in overlapping_balls()) {
        let (mut other_a, mut other_b) = (mirrored(a), mirrored(b));
        resolve_collision(&mut a, &mut b).unwrap();
        resolve_collision(&mut other_a, &mut other_b).unwrap();
        prop_assert_eq!((mirrored(a), mirrored(b)), (other_a, other_b));
    }

    #[test]
    fn a_time_of_impact_agrees_with_f64((scale, mut a, mut b) in two_balls(), aim in -0.9..0.9) {
        let (offset, reach) = (floats(b.position - a.position), (a.radius() + b.radius()).as_f64());
        prop_assume!(offset.length() > 2.0 * reach);
        for (aim, hits) in [(1.5, false), (aim, true)] {
            let heading = offset.to_angle() + (aim * reach / offset.length()).asin();
            a.velocity = Fixed::of(scale.speed) * Vec2::from_angle(Fixed::of(heading));
            b.velocity = -a.velocity;
            let found = time_of_impact(&a, &b);
            prop_assert_eq!(found.is_some(), hits);
            if let Some(found) = found {
                let error = (found.as_f64() - time_of_impact(&twin(&a), &twin(&b)).unwrap()).abs();
                prop_assert!(error <= STEP * (1.0 + 4.0 / (reach * scale.speed)), "{error}");
            }
        }
    }

    #[test]
    fn a_bounce_off_a_wall_agrees_with_f64((scale, mut ball, _) in two_balls(), shape in 0..3) {
        fn wall<T: Scalar>(shape: i32, size: T) -> Wall<T> {
            match shape {
                0 => Wall::rect([-size, -size], [size, size]).with_solid_outside(),
                1 => Wall::ring(Vec2::ZERO, size).with_solid_outside(),
                _ => Wall::segment([-size, -size], [size, size]).with_thickness(size),
            }
        }
        let (mut exact, size) = (twin(&ball), scale.table / 4.0);
        let expected = resolve_wall(&mut exact, &wall(shape, size));
        let found = resolve_wall(&mut ball, &wall(shape, Fixed::of(size)));
        prop_assert_eq!(found.is_some(), expected.is_some());
        prop_assert!(agree(scale, &ball, &exact), "{ball:?} {exact:?}");
    }
}

#[test]
fn rounding_neither_heats_nor_cools_elastic_impacts() {
    const IMPACTS: i32 = 200_000;
    let mut a = Body::new(Vec2::ZERO, Fixed::ONE).with_velocity(Vec2::X);
    let mut b = a.with_velocity(-Vec2::X);
    for turn in 0..IMPACTS {
        let axis = Fixed::of(1.9) * Vec2::from_angle(Fixed::from_int(turn));
        b.position = if axis.dot(a.velocity - b.velocity) > Fixed::ZERO { axis } else { -axis };
        bounce(&mut a, &mut b).unwrap();
    }
    // Fair errors add up as the root of their number; a bias would grow in proportion to it.
    let drift = floats(a.velocity).length() - 1.0;
    assert!(drift.abs() < 8.0 * STEP * f64::from(IMPACTS).sqrt(), "{} steps", drift / STEP);
}

#[test]
fn a_collision_that_overflows_is_an_error_and_changes_nothing() {
    let a = Body::new(Vec2::ZERO, Fixed::ONE).with_velocity(Fixed::of(1e9) * Vec2::X);
    let b = Body::new(Vec2::X, Fixed::ONE).with_velocity(-a.velocity);
    let (mut new_a, mut new_b) = (a, b);
    assert_eq!(resolve_collision(&mut new_a, &mut new_b), None);
    let error = try_resolve_collision(&mut new_a, &mut new_b).unwrap_err();
    assert_eq!(error.to_string(), "velocity.x is -inf, but must be finite");
    assert_eq!((new_a, new_b), (a, b));
}
