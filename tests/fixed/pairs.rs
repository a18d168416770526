//! The pair physics in `Fixed` against `f64`.

use std::f64::consts::PI;

use carom::{
    Body, Fixed, Scalar, Vec2, Wall, bounce, resolve_collision, resolve_wall, time_of_impact,
    try_resolve_collision,
};
use proptest::prelude::*;

use crate::{STEP, distance, floats};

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
    #![proptest_config(crate::seeded::seeded(5000))]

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
