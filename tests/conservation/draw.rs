//! Random pairs that are about to collide.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use carom::{Body, Contact, Scalar, Vec2, bounce};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

use crate::measure::narrow;

/// A scalar, and the powers of ten over which it is tested.
pub trait Tested: Scalar {
    const MASSES: Range<f64>;
    const SIZES: Range<f64>;
    const SPEEDS: Range<f64>;
    /// The error of a rounding that doesn't shrink with the result: zero for floating point.
    const RESOLUTION: f64 = 0.0;
}

impl Tested for f32 {
    const MASSES: Range<f64> = -9.0..9.0;
    const SIZES: Range<f64> = -4.0..4.0;
    const SPEEDS: Range<f64> = -6.0..6.0;
}

impl Tested for f64 {
    const MASSES: Range<f64> = -30.0..30.0;
    const SIZES: Range<f64> = -12.0..12.0;
    const SPEEDS: Range<f64> = -15.0..15.0;
}

#[cfg(feature = "fixed")]
impl Tested for carom::Fixed {
    const MASSES: Range<f64> = -3.0..2.0;
    const SIZES: Range<f64> = -1.0..0.0;
    const SPEEDS: Range<f64> = -2.0..0.5;
    const RESOLUTION: f64 = 1.0 / (1_u64 << 32) as f64;
}

/// Runs `property`, which panics to fail, on the same values every time.
pub fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(4000, |cases| cases.parse().unwrap());
    let config = Config { failure_persistence: None, ..crate::seeded::seeded(cases) };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn powers_of_ten(exponents: Range<f64>) -> impl Strategy<Value = f64> {
    exponents.prop_map(|exponent| 10_f64.powf(exponent))
}

/// From 0 to 1, and often one of the two.
pub fn fraction() -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 1 => Just(1.0), 3 => 0.0..1.0]
}

/// A vector in any direction, whose length is ten to one of the `exponents`.
pub fn vector(exponents: Range<f64>) -> impl Strategy<Value = Vec2<f64>> {
    (0.0..TAU, powers_of_ten(exponents)).prop_map(|(angle, size)| Vec2::from_angle(angle) * size)
}

/// Two elastic, smooth, spinning balls that overlap and approach.
pub fn elastic_pair<T: Tested>() -> impl Strategy<Value = [Body<T>; 2]> {
    let mass = || powers_of_ten(T::MASSES);
    // Masses drawn apart are hardly ever alike, and then one of the two shares is lost in rounding.
    let alike = (mass(), 0.1..10.0).prop_map(|(mass, ratio)| [mass, mass * ratio]);
    let masses = prop_oneof![[mass(), mass()], alike];
    let radii = (powers_of_ten(T::SIZES), powers_of_ten(-2.0..2.0))
        .prop_map(|(radius, ratio)| [radius, radius * ratio]);
    let place = (vector(-2.0..2.0), 0.0..TAU, prop_oneof![0.05..0.999, 0.99..0.999]);
    let motion = (powers_of_ten(T::SPEEDS), -0.49 * PI..0.49 * PI, fraction(), vector(-6.0..2.0));
    (masses, radii, place, motion, [-2.0..2.0, -2.0..2.0]).prop_map(
        |(masses, radii, (origin, bearing, closeness), (speed, aim, share, drift), rims)| {
            let reach = radii[0] + radii[1];
            let centres = [origin, origin + Vec2::from_angle(bearing) * closeness];
            let approach = Vec2::from_angle(bearing + aim);
            let velocities = [drift + approach * share, drift - approach * (1.0 - share)];
            [0, 1].map(|i| {
                Body::new(narrow(centres[i] * reach), T::of(radii[i]))
                    .with_mass(T::of(masses[i]))
                    .with_velocity(narrow(velocities[i] * speed))
                    .with_spin(T::of(rims[i] * speed / radii[i]))
            })
        },
    )
}

/// An [`elastic_pair`] with any restitutions.
pub fn smooth_pair<T: Tested>() -> impl Strategy<Value = [Body<T>; 2]> {
    (elastic_pair::<T>(), [fraction(), fraction()])
        .prop_map(|(pair, e)| [0, 1].map(|i| pair[i].with_restitution(T::of(e[i]))))
}

/// An [`elastic_pair`] with any restitutions and frictions.
pub fn any_pair<T: Tested>() -> impl Strategy<Value = [Body<T>; 2]> {
    let friction = || prop_oneof![Just(0.0), powers_of_ten(-3.0..1.0)];
    (smooth_pair::<T>(), [friction(), friction()])
        .prop_map(|(pair, grip)| [0, 1].map(|i| pair[i].with_friction(T::of(grip[i]))))
}

/// The pair after `resolve`. It must be a real hit, or a property could hold by doing nothing.
#[track_caller]
pub fn hit_by<T: Scalar>(
    resolve: impl Fn(&mut Body<T>, &mut Body<T>) -> Option<Contact<T>>,
    [mut a, mut b]: [Body<T>; 2],
) -> ([Body<T>; 2], Contact<T>) {
    let contact = resolve(&mut a, &mut b).expect("the balls touch");
    assert!(contact.impulse > T::ZERO, "the balls hit: {contact:?}");
    ([a, b], contact)
}

/// The pair after a real hit by [`bounce`].
#[track_caller]
pub fn bounced<T: Scalar>(pair: [Body<T>; 2]) -> [Body<T>; 2] {
    hit_by(bounce, pair).0
}
