//! `Fixed` against exact integer arithmetic.

use carom::{Fixed, Scalar, Vec2};
use proptest::prelude::*;

use crate::{STEP, distance};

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
    #![proptest_config(crate::seeded::seeded(20_000))]

    #[test]
    fn what_is_printed_reads_back(value in any_size()) {
        prop_assert_eq!(value.to_string().parse(), Ok(value));
    }

    #[test]
    fn text_is_read_as_the_nearest_value(digits in any::<i64>(), places in 10..25_u32) {
        let value = format!("{digits}e-{places}").parse().unwrap();
        prop_assert!(is_nearest(value, i128::from(digits) << 32, 10_i128.pow(places)));
    }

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

#[test]
fn serde_stores_the_bits() {
    assert_eq!(serde_json::to_string(&Fixed::of(-1.5)).unwrap(), "-6442450944");
    assert_eq!(serde_json::from_str::<Fixed>("-6442450944").unwrap(), Fixed::of(-1.5));
    assert_eq!(serde_json::from_str::<Fixed>(&i64::MIN.to_string()).unwrap(), -SATURATED);
}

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

#[test]
fn a_tie_in_text_goes_to_even_and_any_later_digit_breaks_it() {
    let bits = |text: &str| text.parse::<Fixed>().unwrap().to_bits();
    let [half, three_halves] = [0.5, 1.5].map(|steps| format!("{:.60}", steps * 2_f64.powi(-32)));
    assert_eq!([bits(&half), bits(&three_halves), bits(&(half + "1"))], [0, 2, 1]);
    assert_eq!(["+.5", "5.E-1", "000000000000.5"].map(bits), [1 << 31; 3]);
    assert_eq!(["0e99999999999", "1e-99999999999", "-inf"].map(bits), [0, 0, -i64::MAX]);
}

#[test]
fn bad_text_is_refused_with_its_reason() {
    use carom::ParseFixedError::{Malformed, OutOfRange};

    for text in ["", ".", "-", "--1", "1e", "e1", "1.2.3", " 1", "NaN", "1e99999999999x", "½"] {
        assert_eq!(text.parse::<Fixed>(), Err(Malformed), "{text}");
    }
    for text in ["2147483648", "-2147483648", "1e10", "1e99999999999", "2147483647.9999999999"] {
        assert_eq!(text.parse::<Fixed>(), Err(OutOfRange), "{text}");
    }
}

#[test]
fn it_has_the_everyday_methods_of_a_float() {
    let values = [-9, 4, 30].map(Fixed::from);
    assert_eq!((values[0].abs(), values.iter().sum::<Fixed>().sqrt()), (9.into(), 5.into()));
    assert!(!values[0].sqrt().is_finite() && !Vec2::<Fixed>::ZERO.normalize().is_finite());
    assert_eq!([SATURATED, -Fixed::ONE].into_iter().sum::<Fixed>(), SATURATED);
}
