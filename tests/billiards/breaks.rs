//! Impacts among three or more balls at once.

use carom::billiards::{Event, Physics, Table};
use carom::{Scalar, Vec2};

use crate::layouts::{RADIUS, SIZE, rack};
use crate::support::*;

/// A rack on open cloth, just after the cue ball has come into it from touching distance.
fn broken<T: Scalar>(physics: Physics<T>, gap: f64) -> (Table<T>, Vec<Event<T>>) {
    let places = rack(gap);
    let mut table = with_balls(Table::new(physics).unwrap(), &places);
    let start = [places[1].x - 2.0 * RADIUS, SIZE[1] / 2.0];
    table.place(0, moving(start, [8.0, 0.0], [0.0; 3])).unwrap();
    let events = std::iter::from_fn(|| table.next_event(T::of(1e-3))).collect();
    (table, events)
}

fn a_break_spreads_its_energy_through_the_rack<T: Scalar>() {
    for gap in [0.0, 1e-5, 5e-5] {
        let (table, _) = broken::<T>(Physics::default(), gap);
        let mut speeds: Vec<f64> = (0..16).map(|ball| velocity(&table, ball).length()).collect();
        speeds.sort_by(|a, b| b.total_cmp(a));
        let squares = |speeds: &[f64]| speeds.iter().map(|speed| speed * speed).sum::<f64>();
        // Taken in pairs, the impacts give two balls from 82 to 95% of the energy.
        assert!(speeds[9] > 0.4 && squares(&speeds[..2]) < 0.7 * squares(&speeds), "{speeds:?}");
    }
}

fn a_square_break_is_symmetric_and_keeps_its_momentum<T: Scalar>() {
    let mut physics = Physics::default();
    physics.sliding_friction = T::of(0.001);
    let ((table, _), places) = (broken::<T>(physics, 1e-5), rack(1e-5));
    for (ball, place) in places.iter().enumerate() {
        let mirrored = Vec2::new(place.x, SIZE[1] - place.y);
        let twin = places.iter().position(|other| other.distance(mirrored) < 1e-9).unwrap();
        let (own, twins) = (velocity(&table, ball), velocity(&table, twin));
        assert_near(own.distance([twins.x, -twins.y]), 0.0, 0.01);
    }
    let momentum: Vec2<f64> = (0..16).map(|ball| velocity(&table, ball)).sum();
    assert_near(momentum.distance([8.0, 0.0]), 0.0, 2e-4);
}

fn a_break_tells_of_the_cue_balls_hit_first_and_of_every_ball<T: Scalar>() {
    let (_, events) = broken::<T>(Physics::default(), 0.0);
    let Event::Hit { a: 0, b: 1, speed, .. } = events[0] else { panic!("{:?}", events[0]) };
    assert_near(speed.as_f64(), 8.0, 1e-3);
    for ball in 0..16 {
        let is_in = |event: &_| matches!(*event, Event::Hit { a, b, .. } if a == ball || b == ball);
        assert!(events.iter().any(is_in), "nothing hit ball {ball}");
    }
}

/// For elastic, smooth balls, symmetry and the conservation laws leave one outcome.
fn a_ball_that_meets_two_at_once_comes_straight_back_at_a_fifth_of_its_speed<T: Scalar>() {
    let mut physics = Physics::default();
    (physics.ball_restitution, physics.ball_friction_scale) = (T::ONE, T::ZERO);
    let pair = [RADIUS, -RADIUS].map(|y| Vec2::new(3_f64.sqrt() * RADIUS, y));
    let mut table = with_balls(Table::new(physics).unwrap(), &pair);
    table.place(2, moving([0.0, 0.0], [2.0, 0.0], [0.0; 3])).unwrap();
    run_to(&mut table, 1e-6);
    assert_near(velocity(&table, 2).distance([-0.4, 0.0]), 0.0, 2e-3);
    for (ball, side) in [(0, 1.0), (1, -1.0)] {
        assert_near(velocity(&table, ball).distance([1.2, side * 0.4 * 3_f64.sqrt()]), 0.0, 2e-3);
    }
}

in_both_floats!(
    a_break_spreads_its_energy_through_the_rack,
    a_square_break_is_symmetric_and_keeps_its_momentum,
    a_break_tells_of_the_cue_balls_hit_first_and_of_every_ball,
    a_ball_that_meets_two_at_once_comes_straight_back_at_a_fifth_of_its_speed,
);
