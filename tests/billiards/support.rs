//! Setting tables up and measuring them, in `f64` whatever they compute in.

use std::f64::consts::TAU;

use carom::billiards::{Ball, Event, Physics, Stroke, Table};
use carom::{Scalar, Vec2};

use crate::layouts::{RADIUS, SIZE};
use crate::scenes::Random;

pub fn v<T: Scalar>(vector: impl Into<[f64; 2]>) -> Vec2<T> {
    vector.into().map(T::of).into()
}

pub fn wide<T: Scalar>(vector: Vec2<T>) -> Vec2<f64> {
    vector.to_array().map(T::as_f64).into()
}

pub fn for_ever<T: Scalar>() -> T {
    T::of(f64::INFINITY)
}

pub fn open<T: Scalar>() -> Table<T> {
    Table::new(Physics::default()).unwrap()
}

pub fn pool<T: Scalar>() -> Table<T> {
    Table::pool(v(SIZE)).unwrap()
}

pub fn carom<T: Scalar>() -> Table<T> {
    Table::carom(v(SIZE)).unwrap()
}

pub fn with_balls<T: Scalar>(mut table: Table<T>, places: &[Vec2<f64>]) -> Table<T> {
    for (number, &place) in places.iter().enumerate() {
        table.place(number, Ball::at(v(place))).unwrap();
    }
    table
}

/// A ball whose spin is given as the speed of its surface.
pub fn moving<T: Scalar>(place: [f64; 2], velocity: [f64; 2], surface: [f64; 3]) -> Ball<T> {
    let spin = surface.map(|speed| T::of(speed / RADIUS));
    Ball::at(v(place)).with_velocity(v(velocity)).with_spin(spin)
}

/// A stroke in any direction, with any tip short of a miscue. One in four is raised.
pub fn any_stroke<T: Scalar>(random: &mut Random) -> Stroke<T> {
    let tip = Vec2::from_angle(random.between(0.0, TAU)) * random.between(0.0, 0.5);
    let elevation = random.between(-4.5, 1.5).max(0.0);
    let stroke = Stroke::new(T::of(random.between(0.2, 7.0)), T::of(random.between(0.0, TAU)));
    stroke.with_tip(v(tip)).with_elevation(T::of(elevation))
}

/// The events from now to rest.
pub fn play<T: Scalar>(table: &mut Table<T>) -> Vec<Event<T>> {
    std::iter::from_fn(|| table.next_event(for_ever())).collect()
}

pub fn run_to<T: Scalar>(table: &mut Table<T>, time: f64) {
    while table.next_event(T::of(time)).is_some() {}
}

pub fn position<T: Scalar>(table: &Table<T>, ball: usize) -> Vec2<f64> {
    wide(table.ball(ball).unwrap().position)
}

pub fn velocity<T: Scalar>(table: &Table<T>, ball: usize) -> Vec2<f64> {
    wide(table.ball(ball).unwrap().velocity)
}

/// Of travel and of spin, in J/kg.
pub fn energy<T: Scalar>(table: &Table<T>) -> f64 {
    let radius = table.physics().radius.as_f64();
    let of_ball = |(_, ball): (usize, Ball<T>)| {
        let spin: f64 = ball.spin.iter().map(|spin| (spin.as_f64() * radius).powi(2)).sum();
        0.5 * wide(ball.velocity).length_squared() + 0.2 * spin
    };
    table.balls().map(of_ball).sum()
}

/// A ball's number, its motion and its orientation.
type SeenBall<T> = (usize, Ball<T>, [T; 4]);

/// All that a game can see of the balls and the clock.
pub fn seen<T: Scalar>(table: &Table<T>) -> (T, Vec<SeenBall<T>>) {
    let balls = table.balls().map(|(n, ball)| (n, ball, table.orientation(n).unwrap()));
    (table.time(), balls.collect())
}

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}
