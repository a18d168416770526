//! Cushions, jaws and pockets.

use carom::billiards::{Ball, Event, Stroke, Table};
use carom::{Scalar, Vec2};

use crate::layouts::{RADIUS, SIZE};
use crate::support::*;

fn shoot<T: Scalar>(table: &Table<T>, from: Vec2<f64>, at: Vec2<f64>) -> Vec<Event<T>> {
    let mut table = with_balls(table.clone(), &[from]);
    table.strike(0, Stroke::new(T::ONE, T::of((at - from).to_angle()))).unwrap();
    play(&mut table)
}

fn every_pocket_takes_a_ball_whichever_way_the_table_lies<T: Scalar>() {
    let lengthwise = [[0.0, 0.0], [0.5, 0.0], [1.0, 0.0], [1.0, 1.0], [0.5, 1.0], [0.0, 1.0]];
    let upright = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0], [0.0, 0.5]];
    for (size, pockets) in [(SIZE, lengthwise), ([0.99, 1.98], upright)] {
        let table = Table::<T>::pool(v(size)).unwrap();
        assert_eq!(table.size(), Some(v(size)));
        assert_eq!((table.pockets().len(), table.cushions().len()), (6, 30));
        for (number, [x, y]) in pockets.into_iter().enumerate() {
            let at = Vec2::new(x * size[0], y * size[1]);
            let events = shoot(&table, at + Vec2::new(0.5 - x, 0.5 - y) * 0.6, at);
            assert!(matches!(events[..], [Event::Pocketed { pocket, .. }] if pocket == number));
        }
    }
}

fn a_ball_runs_along_a_cushion_past_the_side_pocket_into_the_corner<T: Scalar>() {
    let events = shoot(&pool::<T>(), Vec2::new(0.9, RADIUS), Vec2::new(2.0, RADIUS));
    // It may glance off the far facing.
    assert!(events.len() <= 2, "{events:?}");
    assert!(matches!(events.last(), Some(Event::Pocketed { pocket: 2, .. })), "{events:?}");
}

fn a_ball_that_hangs_in_a_mouth_can_be_put_back_there<T: Scalar>() {
    let mut table = pool::<T>();
    table.place(0, Ball::at(v([1.27 + 0.025, -0.002]))).unwrap();
    table.place(1, Ball::at(v([0.025, 0.025]))).unwrap();
    assert!(play(&mut table).is_empty() && table.balls().count() == 2);
}

fn a_carom_table_numbers_its_cushions_anticlockwise<T: Scalar>() {
    let middle = Vec2::from(SIZE) * 0.5;
    for (number, way) in [-Vec2::Y, Vec2::X, Vec2::Y, -Vec2::X].into_iter().enumerate() {
        let events = shoot(&carom::<T>(), middle, middle + way);
        assert!(matches!(events[0], Event::Cushion { cushion, .. } if cushion == number));
    }
}

fn a_jaw_and_the_end_of_a_cushion_bounce_as_the_cushion_of_their_tangent<T: Scalar>() {
    let normal = Vec2::from_angle(0.6);
    let touch = Vec2::new(0.5, 0.0) + normal * RADIUS;
    let bounce = |furnish: &dyn Fn(&mut Table<T>) -> Result<(), carom::Error>| {
        let mut table = open::<T>();
        furnish(&mut table).unwrap();
        table.place(0, moving([0.0, 0.0], [1.0, 0.0], [0.0, 1.0, 0.4])).unwrap();
        assert!(matches!(table.next_event(for_ever()), Some(Event::Cushion { .. })));
        velocity(&table, 0)
    };
    let (start, end) = (touch - normal.perp(), touch + normal.perp());
    let flat = bounce(&|table| table.add_cushion(v(start), v(end)));
    for other in [
        bounce(&|table| table.add_cushion(v(end), v(start))),
        bounce(&|table| table.add_jaw(v(touch + normal * 0.02), T::of(0.02))),
        bounce(&|table| table.add_cushion(v(touch), v(touch + normal))),
        bounce(&|table| table.add_cushion(v(touch + normal), v(touch))),
    ] {
        assert_near(other.distance(flat), 0.0, 1e-4);
    }
}

in_both_floats!(
    every_pocket_takes_a_ball_whichever_way_the_table_lies,
    a_ball_runs_along_a_cushion_past_the_side_pocket_into_the_corner,
    a_ball_that_hangs_in_a_mouth_can_be_put_back_there,
    a_carom_table_numbers_its_cushions_anticlockwise,
    a_jaw_and_the_end_of_a_cushion_bounce_as_the_cushion_of_their_tangent,
);
