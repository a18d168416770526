//! What a game reads and changes while a shot runs.

use carom::billiards::{Ball, Event, Stroke, Table};
use carom::{Scalar, Vec2};
use glam::{DQuat, DVec3};

use crate::layouts::{RADIUS, rack};
use crate::scenes::Random;
use crate::support::*;

/// The angle between a ball's orientation and another.
fn turn_from<T: Scalar>(table: &Table<T>, expected: DQuat) -> f64 {
    let [x, y, z, w] = table.orientation(0).unwrap().map(T::as_f64);
    let apart = DQuat::from_xyzw(x, y, z, w) * expected.conjugate();
    2.0 * apart.xyz().length().min(1.0).asin()
}

fn a_rolling_ball_turns_a_radian_for_each_radius<T: Scalar>() {
    let mut table = open::<T>();
    table.place(0, moving([0.0, 0.0], [0.5, 0.0], [0.0, 0.5, 0.0])).unwrap();
    for time in [0.0, 0.03, 1.0, 9.0] {
        run_to(&mut table, time);
        let rolled = DQuat::from_rotation_y(position(&table, 0).x / RADIUS);
        assert_near(turn_from(&table, rolled), 0.0, 1e-4);
    }
}

fn orientation_follows_the_spin_through_slides_and_cushions<T: Scalar>() {
    for seed in 0..4 {
        let mut table = with_balls(carom::<T>(), &[Vec2::new(0.6, 0.5)]);
        table.strike(0, any_stroke(&mut Random::new(seed))).unwrap();
        let mut summed = DQuat::IDENTITY;
        while table.time() < T::of(3.0) && !table.is_at_rest() {
            let (from, spin) = (table.time(), table.ball(0).unwrap().spin.map(T::as_f64));
            let event = table.next_event(from + T::of(2e-4));
            let later = table.ball(0).unwrap().spin.map(T::as_f64);
            let mean =
                DVec3::from(spin).midpoint(if event.is_some() { spin } else { later }.into());
            summed = DQuat::from_scaled_axis(mean * (table.time() - from).as_f64()) * summed;
        }
        // Hundreds of radians are turned, and two degrees don't show.
        assert_near(turn_from(&table, summed), 0.0, 2_f64.to_radians());
    }
}

fn a_pocketed_cue_ball_can_be_put_back_while_others_roll<T: Scalar>() {
    let mut table = with_balls(pool::<T>(), &[Vec2::new(0.2, 0.2)]);
    table.strike(0, Stroke::new(T::ONE, T::of(-135_f64.to_radians()))).unwrap();
    table.place(1, moving([1.0, 0.6], [0.3, 0.0], [0.0, 0.3, 0.0])).unwrap();
    let event = table.next_event(for_ever());
    assert!(matches!(event, Some(Event::Pocketed { ball: 0, pocket: 0, .. })), "{event:?}");
    assert_eq!((table.ball(0), table.orientation(0), table.lift(0)), (None, None, None));

    let time = table.time();
    table.place(0, Ball::at(v([1.4, 0.6]))).unwrap();
    assert_eq!(table.time(), time);
    assert!(matches!(play(&mut table)[..], [Event::Hit { a: 0, b: 1, .. }]));
    table.place(2, Ball::at(v([0.5, 0.5]))).unwrap();
    assert_eq!(table.time(), T::ZERO);
}

fn a_lifted_ball_is_not_hit_and_a_new_cushion_is<T: Scalar>() {
    let mut table = with_balls(open::<T>(), &[Vec2::ZERO, Vec2::new(1.0, 0.0)]);
    table.strike(0, Stroke::new(T::ONE, T::ZERO)).unwrap();
    run_to(&mut table, 0.5);
    assert_eq!(table.lift(1), Some(Ball::at(v([1.0, 0.0]))));
    // The ball has passed the first of them already.
    table.add_cushion(v([0.1, -1.0]), v([0.1, 1.0])).unwrap();
    table.add_cushion(v([1.5, -1.0]), v([1.5, 1.0])).unwrap();
    assert!(matches!(table.next_event(for_ever()), Some(Event::Cushion { cushion: 1, .. })));
    assert_near(position(&table, 0).x, 1.5 - RADIUS, 1e-6);
}

fn a_stroke_in_the_middle_of_a_shot_restarts_the_clock_and_moves_nothing<T: Scalar>() {
    let mut table = with_balls(carom::<T>(), &rack(0.0));
    table.strike(0, Stroke::new(T::of(5.0), T::ZERO)).unwrap();
    run_to(&mut table, 0.6);
    let (_, before) = seen(&table);
    table.strike(0, Stroke::new(T::ONE, T::ONE)).unwrap();
    let (time, after) = seen(&table);
    assert_eq!((time, &after[1..]), (T::ZERO, &before[1..]));
    assert_eq!((after[0].1.position, after[0].2), (before[0].1.position, before[0].2));
}

in_both_floats!(
    a_rolling_ball_turns_a_radian_for_each_radius,
    orientation_follows_the_spin_through_slides_and_cushions,
    a_pocketed_cue_ball_can_be_put_back_while_others_roll,
    a_lifted_ball_is_not_hit_and_a_new_cushion_is,
    a_stroke_in_the_middle_of_a_shot_restarts_the_clock_and_moves_nothing,
);

#[test]
fn a_break_uses_no_heap() {
    let (places, mut events) = (rack(0.0), 0);
    let counted = allocation_counter::measure(|| {
        let mut table = with_balls(pool::<f32>(), &places).clone();
        table.strike(0, Stroke::new(6.0, 0.0)).unwrap();
        events = std::iter::from_fn(|| table.next_event(f32::INFINITY)).count();
    });
    assert!(events > 30 && counted.count_total == 0);
}
