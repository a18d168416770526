//! Advancing by a time of impact, and then bouncing.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::{Body, Scalar, Vec2, Wall, bounce, resolve_wall, sweep_collision};
use carom::{time_of_impact, time_of_wall_impact};
use proptest::prelude::*;

use crate::stage::{Point, stages};

in_every_scalar!(
    every_shot_bounces_once_at_its_time_of_impact,
    every_shot_bounces_off_a_wall_at_its_time_of_impact,
    a_sweep_bounces_two_balls_on_time_at_any_speed,
    a_turning_wall_hits_a_still_ball_on_time,
);

/// The guide's recipe, which must give one hit and then no other.
#[track_caller]
fn assert_bounces_once<T: Scalar>([mut a, mut b]: [Body<T>; 2], time: T) {
    a.advance(time);
    b.advance(time);
    assert!(bounce(&mut a, &mut b).expect("they touch").impulse > T::ZERO);
    assert_eq!(time_of_impact(&a, &b), None);
}

#[test]
fn a_shot_that_rounding_would_leave_short_still_bounces() {
    let pair = [
        crate::ball([384.0, 202.0], 10.0, [186.0, 269.0]),
        crate::ball([574.0, 479.0], 10.0, [0.0; 2]),
    ];
    assert_bounces_once(pair, time_of_impact(&pair[0], &pair[1]).unwrap());
}

fn point(size: f64) -> impl Strategy<Value = Point> {
    [-size..size, -size..size].prop_map(Vec2::from)
}

fn every_shot_bounces_once_at_its_time_of_impact<T: Scalar>() {
    let restitution = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0];
    // How far off centre the shot is, where 1 just grazes.
    let aim = prop_oneof![-0.99..0.99_f64, 0.9999..1.0001_f64];
    proptest!(crate::seeded::seeded(5000), |(
        (target, drift) in (point(800.0), point(100.0)),
        (radii, restitution, friction) in ([2.0..40.0, 2.0..40.0], restitution, -1.0..1.0_f64),
        (bearing, range, speed, aim) in (0.0..TAU, 1.0..600.0_f64, 50.0..5000.0_f64, aim),
    )| {
        let (heading, reach): (Point, f64) = (Vec2::from_angle(bearing), radii[0] + radii[1]);
        let start = target - heading * (range + reach) + heading.perp() * (aim * reach);
        for stage in stages::<T>().filter(|stage| stage.rate == 60) {
            let cue = stage.ball(start, radii[0], drift + heading * speed);
            let cue = cue.with_restitution(T::of(restitution)).with_friction(T::of(friction.max(0.0)));
            let pair = [cue, stage.ball(target, radii[1], drift)];
            let time = time_of_impact(&pair[0], &pair[1]);
            if aim < 0.99 {
                let exact = (range + reach * (1.0 - (1.0 - aim * aim).sqrt())) / speed;
                prop_assert!((time.unwrap().as_f64() - exact).abs() * speed < 0.01);
            }
            if let Some(time) = time {
                assert_bounces_once(pair, time);
            }
        }
    });
}

fn every_shot_bounces_off_a_wall_at_its_time_of_impact<T: Scalar>() {
    proptest!(crate::seeded::seeded(3000), |(
        (centre, drift, spin) in (point(500.0), point(100.0), prop_oneof![Just(0.0), -20.0..20.0]),
        (shape, angle, thickness) in (0..4_usize, 0.0..TAU, -9.0..9.0_f64),
        (bearing, speed, radius) in (0.0..TAU, 50.0..5000.0, 2.0..20.0),
    )| {
        for stage in stages::<T>().filter(|stage| stage.rate == 60) {
            let (origin, size) = (Vec2::ZERO, stage.length(60.0));
            let mut wall = [
                stage.segment([-60.0, 0.0], [60.0, 0.0]),
                stage.rect([-60.0, -20.0], [60.0, 20.0]).with_solid_inside(),
                Wall::ring(origin, size),
                Wall::arc(origin, size, T::ZERO, T::of(1.5 * PI)),
            ][shape].with_thickness(stage.length(thickness.max(0.0))).with_spin(T::of(spin));
            (wall.position, wall.velocity) = (stage.vector(centre), stage.vector(drift));
            wall.angle = T::of(angle);
            // Aimed at the pivot, which no ball can pass without a hit.
            let heading: Point = Vec2::from_angle(bearing);
            let mut ball = stage.ball(centre - heading * 300.0, radius, drift + heading * speed);

            let time = time_of_wall_impact(&ball, &wall);
            let may_miss = shape == 3 && spin != 0.0;
            prop_assert!(time.is_some() || may_miss);
            let Some(time) = time else { continue };
            ball.advance(time);
            wall.advance(time);
            let hit = resolve_wall(&mut ball, &wall).expect("they touch");
            prop_assert!(hit.impulse > T::ZERO);
            prop_assert!(hit.depth < stage.length(0.01 + radius / 1000.0), "{hit:?}");
            prop_assert!(time_of_wall_impact(&ball, &wall) != Some(T::ZERO));
        }
    });
}

fn a_sweep_bounces_two_balls_on_time_at_any_speed<T: Scalar>() {
    for stage in stages::<T>() {
        for speed in [300.0, 1e4, 1e6] {
            // They meet at a slant of 3 in 5, when the first has gone 192.
            let mut a = stage.ball([0.0, 0.0], 5.0, [speed, 0.0]);
            let mut b = stage.ball([200.0, 6.0], 5.0, [0.0, 0.0]);
            let hits = (0..stage.rate).filter_map(|_| sweep_collision(&mut a, &mut b, stage.dt()));
            assert_eq!(hits.count(), 1);
            let (left, error) = (speed - 192.0, speed * 1e-4);
            stage.assert_near(a.position, [192.0 + 0.36 * left, -0.48 * left], error);
            stage.assert_near(b.position, [200.0 + 0.64 * left, 6.0 + 0.48 * left], error);
        }
    }
}

fn a_turning_wall_hits_a_still_ball_on_time<T: Scalar>() {
    for stage in stages::<T>().filter(|stage| stage.rate == 60) {
        let bat =
            stage.segment([0.0, 0.0], [100.0, 0.0]).with_pivot(Vec2::ZERO).with_spin(T::of(40.0));
        let time = |y| time_of_wall_impact(&stage.ball([0.0, y], 5.0, [0.0; 2]), &bat);
        let angle = time(80.0).unwrap().as_f64() * 40.0;
        assert!((angle - (FRAC_PI_2 - (5.0_f64 / 80.0).asin())).abs() < 1e-4);
        assert_eq!(time(106.0), None);
    }
}

#[test]
fn a_sweep_parts_balls_that_start_overlapping_and_then_moves_them() {
    let mut a = crate::ball([0.0, 0.0], 1.0, [2.0, 0.0]).with_spin(3.0);
    let mut b = crate::ball([1.0, 0.0], 1.0, [0.0; 2]);
    assert_eq!(sweep_collision(&mut a, &mut b, 1.0).unwrap().depth, 1.0);
    assert_eq!((a.position.x, a.angle, b.position.x), (-0.5, 3.0, 3.5));
}

#[test]
fn a_wall_has_no_time_of_impact_for_a_ball_that_misses_parts_or_passes() {
    let floor = crate::walls::floor();
    let time = |wall, at, going| time_of_wall_impact(&crate::ball(at, 0.5, going), &wall);
    assert_eq!(time(floor, [0.0, 0.5], [1.0, -1.0]), Some(0.0));
    assert_eq!(time(floor, [0.0, 0.5], [1.0, 0.0]), None);
    assert_eq!(time(floor, [0.0, 0.4], [0.0, 1.0]), None);
    assert_eq!(time(floor, [0.0, 2.0], [99.0, -1.0]), None);
    assert_eq!(time(floor.with_one_way([0.0, 1.0]), [0.0, -2.0], [0.0, 1.0]), None);
    let post = Wall::ring([0.0, 0.0], 3.0);
    assert_eq!(time(post.with_solid_inside(), [0.0, 1.0], [0.0; 2]), Some(0.0));
    assert_eq!(time(post.with_solid_outside(), [0.0, 9.0], [0.0, 1.0]), Some(0.0));
    assert_eq!(time(post.with_spin(1e4), [0.0, 0.0], [0.0, 0.5]), Some(5.0));
}
