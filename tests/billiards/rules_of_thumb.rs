//! What every player is taught, and what follows from a textbook.

use carom::billiards::{Ball, Event, Physics, Stroke, Table};
use carom::{Scalar, Vec2};

use crate::layouts::RADIUS;
use crate::support::*;

/// Ball 0 as it meets ball 1 at a cut of so many degrees, at 1 m/s and with this share of a roll.
fn cut<T: Scalar>(physics: Physics<T>, degrees: f64, roll: f64) -> Table<T> {
    let mut table = Table::new(physics).unwrap();
    table.place(1, Ball::at(v(Vec2::from_angle(degrees.to_radians()) * 2.0 * RADIUS))).unwrap();
    table.place(0, moving([0.0, 0.0], [1.0, 0.0], [0.0, roll, 0.0])).unwrap();
    assert!(matches!(table.next_event(for_ever()), Some(Event::Hit { a: 0, b: 1, .. })));
    table
}

fn ideal<T: Scalar>() -> Physics<T> {
    let mut physics = Physics::default();
    (physics.ball_restitution, physics.ball_friction_scale) = (T::ONE, T::ZERO);
    physics
}

fn heading<T: Scalar>(table: &Table<T>, ball: usize) -> f64 {
    velocity(table, ball).to_angle().to_degrees()
}

fn a_stunned_ball_rolls_on_at_five_sevenths_of_its_speed<T: Scalar>() {
    for speed in [0.3, 1.0, 6.0] {
        let mut table = open::<T>();
        table.place(0, moving([0.0, 0.0], [speed, 0.0], [0.0; 3])).unwrap();
        run_to(&mut table, 2.0 * speed / (7.0 * 0.2 * 9.81));
        assert_near(velocity(&table, 0).x / speed, 5.0 / 7.0, 1e-6);
        assert_near(table.ball(0).unwrap().spin[1].as_f64() * RADIUS / speed, 5.0 / 7.0, 1e-6);
    }
}

fn after_a_stun_shot_the_balls_part_at_ninety_degrees<T: Scalar>() {
    for degrees in [15.0, 30.0, 45.0, 60.0, 75.0] {
        let parting = |physics| {
            let mut table = cut::<T>(physics, degrees, 0.0);
            run_to(&mut table, 0.5);
            heading(&table, 1) - heading(&table, 0)
        };
        assert_near(parting(ideal()), 90.0, 1e-3);
        // Real balls lose a little speed and throw a little, and both narrow the angle.
        assert!((80.0..90.0).contains(&parting(Physics::default())));
    }
}

fn a_rolling_ball_turns_about_thirty_degrees_from_a_quarter_to_three_quarters_full<T: Scalar>() {
    for fullness in [0.25, 0.5, 0.75] {
        let angle = f64::asin(1.0 - fullness);
        let turn = |physics| {
            let mut table = cut::<T>(physics, angle.to_degrees(), 1.0);
            run_to(&mut table, 0.5);
            -heading(&table, 0)
        };
        // It keeps 5/7 of its velocity along the tangent, and its spin adds 2/7 of the old velocity.
        let (sin, cos) = angle.sin_cos();
        assert_near(turn(ideal()), (sin * cos).atan2(sin * sin + 0.4).to_degrees(), 1e-3);
        assert_near(turn(Physics::default()), 30.0, 5.0);
    }
}

fn a_tip_two_fifths_above_the_centre_rolls_the_ball_at_once<T: Scalar>() {
    let mut table = with_balls(open::<T>(), &[Vec2::ZERO]);
    table.strike(0, Stroke::new(T::ONE, T::ZERO).with_tip(v([0.0, 0.4]))).unwrap();
    let speed = velocity(&table, 0).x;
    play(&mut table);
    assert_near(position(&table, 0).x, speed * speed / (2.0 * 0.01 * 9.81), 1e-4);
}

fn a_dead_straight_shot_follows_or_draws_along_its_line<T: Scalar>() {
    for (height, way) in [(0.45, 1.0), (-0.45, -1.0)] {
        let mut table = with_balls(open::<T>(), &[Vec2::ZERO, Vec2::new(0.3, 0.0)]);
        table.strike(0, Stroke::new(T::of(2.0), T::ZERO).with_tip(v([0.0, height]))).unwrap();
        assert_eq!(play(&mut table).len(), 1);
        let end = position(&table, 0);
        assert!((end.x - 0.3) * way > 0.5 && end.y == 0.0, "it stopped at {end:?}");
    }
}

fn side_spin_fades_in_place_and_the_table_rests_when_it_is_gone<T: Scalar>() {
    let mut table = open::<T>();
    table.place(0, Ball::at(v([1.0, 2.0])).with_spin([0.0, 0.0, -21.8].map(T::of))).unwrap();
    run_to(&mut table, 1.0);
    assert_near(table.ball(0).unwrap().spin[2].as_f64(), -10.9, 1e-5);
    assert!(!table.is_at_rest() && play(&mut table).is_empty() && table.is_at_rest());
    assert_near(table.time().as_f64(), 2.0, 1e-6);
    assert_eq!(table.ball(0), Some(Ball::at(v([1.0, 2.0]))));
}

in_both_floats!(
    a_stunned_ball_rolls_on_at_five_sevenths_of_its_speed,
    after_a_stun_shot_the_balls_part_at_ninety_degrees,
    a_rolling_ball_turns_about_thirty_degrees_from_a_quarter_to_three_quarters_full,
    a_tip_two_fifths_above_the_centre_rolls_the_ball_at_once,
    a_dead_straight_shot_follows_or_draws_along_its_line,
    side_spin_fades_in_place_and_the_table_rests_when_it_is_gone,
);
