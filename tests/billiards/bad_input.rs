//! Bad input gets an error that names it, and changes nothing.

use carom::billiards::{Ball, Physics, Stroke, Table};
use carom::{Error, Fixed, Vec2};

use crate::layouts::{RADIUS, SIZE};
use crate::support::*;

const NAN: f64 = f64::NAN;

/// Makes the call in the middle of a shot.
#[track_caller]
fn assert_refused(message: &str, call: impl FnOnce(&mut Table<f64>) -> Result<(), Error>) {
    let mut table = with_balls(pool(), &[Vec2::new(0.5, 0.5), Vec2::new(2.0, 1.0)]);
    table.strike(0, Stroke::new(2.0, 0.3)).unwrap();
    run_to(&mut table, 0.1);
    let mut untouched = table.clone();
    let error = call(&mut table).unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
    assert_eq!(serde_json::to_string(&table).unwrap(), serde_json::to_string(&untouched).unwrap());
    assert_eq!(play(&mut table), play(&mut untouched));
}

#[test]
fn a_ball_needs_room_on_the_cloth() {
    let at = |place: [f64; 2]| move |table: &mut Table<f64>| table.place(0, Ball::at(place));
    assert_refused("ball 0 would overlap ball 1", at([2.0 + 2.0 * RADIUS - 1e-7, 1.0]));
    assert_refused("ball 0 would overlap cushion 4", at([0.5, RADIUS - 1e-7]));
    for place in [[0.5, -0.04], [9.0, 0.5], [0.0, 0.0], [1.27, -0.2], [-0.1, -0.1], [0.08, -0.04]] {
        assert_refused("ball 0 would be off the table", at(place));
    }
}

#[test]
fn a_ball_needs_a_number_and_values_in_range() {
    let ball = Ball::at([1.0, 1.0]);
    for number in [22, usize::MAX] {
        assert_refused("no room for more balls: the capacity is 22", |it| it.place(number, ball));
        assert_eq!(pool::<f64>().ball(number), None);
    }
    for (message, ball) in [
        ("position.y is NaN", Ball::at([1.0, NAN])),
        ("velocity.x is inf", ball.with_velocity([f64::INFINITY, 0.0])),
        ("velocity.y is -101, but must be from -100 to 100", ball.with_velocity([0.0, -101.0])),
        ("spin[2] is NaN", ball.with_spin([0.0, 0.0, NAN])),
        ("spin[0] is 4000", ball.with_spin([4000.0, 0.0, 0.0])),
    ] {
        assert_refused(message, |table| table.place(2, ball));
    }
}

#[test]
fn a_stroke_needs_a_ball_and_values_in_range() {
    let stroke = Stroke::new(1.0, 0.0);
    assert_refused("ball 2 is not on the table", |table| table.strike(2, stroke));
    assert_refused("ball 99 is not on the table", |table| table.strike(99, stroke));
    for (message, stroke) in [
        ("a miscue: the tip is 0.51 radii", stroke.with_tip([0.0, -0.51])),
        ("a miscue", stroke.with_tip([0.4, 0.4])),
        ("a miscue", stroke.with_tip([1e300, 0.0])),
        ("tip.x is NaN", stroke.with_tip([NAN, 0.0])),
        ("speed is 0", Stroke::new(0.0, 0.0)),
        ("speed is 51", Stroke::new(51.0, 0.0)),
        ("aim is NaN", Stroke::new(1.0, NAN)),
        ("elevation is -0.1", stroke.with_elevation(-0.1)),
        ("elevation is 20", stroke.with_elevation(20.0)),
    ] {
        assert_refused(message, |table| table.strike(1, stroke));
    }
}

#[test]
fn a_tip_that_is_clamped_to_the_limit_is_no_miscue() {
    let mut table = with_balls(open::<f32>(), &[Vec2::ZERO]);
    for degrees in 0..360 {
        let tip = (Vec2::from_angle((degrees as f32).to_radians()) * 0.7).clamp_length_max(0.5);
        assert_eq!(table.strike(0, Stroke::new(1.0, 0.0).with_tip(tip)), Ok(()));
    }
}

#[test]
fn furniture_needs_a_shape_and_room() {
    assert_refused("end.x is NaN", |table| table.add_cushion([0.0, 0.0], [NAN, 0.0]));
    assert_refused("the cushion's length is 0", |table| table.add_cushion([1.0, 1.0], [1.0, 1.0]));
    assert_refused("radius is -1", |table| table.add_jaw([1.0, 1.0], -1.0));
    assert_refused("radius is 0", |table| table.add_pocket([1.0, 1.0], 0.0));
    assert_refused("ball 1 would overlap cushion 30", |table| table.add_jaw([2.0, 1.03], 0.01));
    assert_refused("no room for more pockets", |table| table.add_pocket([1.0, 1.0], 0.1));

    let mut small = Table::<f32, 1, 0, 1>::new(Physics::default()).unwrap();
    small.place(0, Ball::at([0.0, 0.0])).unwrap();
    let full = small.add_jaw([1.0, 1.0], 0.1).unwrap_err();
    assert!(matches!(full, Error::Full { buffer: "cushions", capacity: 0, .. }));
    assert!(matches!(small.add_pocket([0.0, 0.0], 0.1), Err(Error::OffTable { ball: 0, .. })));
}

#[test]
fn every_constant_is_checked() {
    macro_rules! check {
        ($($field:ident)*) => {$(
            for value in [NAN, -1.0, 1e5] {
                let mut physics = Physics::default();
                physics.$field = value;
                assert_refused(stringify!($field), |table| table.set_physics(physics));
                assert!(Table::<f64>::new(physics).is_err());
            }
        )*};
    }
    check!(radius gravity sliding_friction rolling_friction spin_deceleration ball_restitution);
    check!(ball_friction_scale cushion_restitution cushion_friction nose_height cue_mass);
    check!(cue_end_mass);

    let mut physics = Physics::default();
    physics.radius = 0.3;
    assert_refused("ball 1 would overlap cushion", |table| table.set_physics(physics));
}

#[test]
fn a_table_needs_a_size_and_a_float() {
    let error = Table::pool([2.54, 0.1]).unwrap_err();
    assert_eq!(error.to_string(), "size.y is 0.1, but must be from 0.4 to 100");
    assert!(matches!(Table::carom([NAN, 1.0]), Err(Error::Invalid { field: "size.x", .. })));
    assert_eq!(Table::<Fixed>::pool(v(SIZE)).unwrap_err(), Error::NeedsFloat);
}

#[test]
fn a_time_that_is_past_or_nan_does_nothing() {
    let mut table = with_balls(carom::<f64>(), &[Vec2::new(0.5, 0.5)]);
    table.strike(0, Stroke::new(2.0, 0.3)).unwrap();
    run_to(&mut table, 0.1);
    let before = seen(&table);
    for until in [NAN, 0.05, f64::NEG_INFINITY] {
        assert_eq!((table.next_event(until), seen(&table)), (None, before.clone()));
    }
}
