//! What sleeps, what doesn't, and what wakes it.

use carom::{Body, BodyId, Scalar, Wall};

use crate::piles::bin;
use crate::rig::*;

in_both_floats!(
    a_ball_does_not_freeze_on_top_of_a_peg,
    a_drifting_ball_is_never_stopped,
    a_slowly_rolling_ball_is_never_stopped,
    a_ball_that_has_long_been_still_slides_on_after_a_tap,
    balls_that_are_tapped_are_not_at_rest_with_sleeping_off,
    a_ball_that_rolling_resistance_holds_on_a_slope_sleeps,
    columns_that_rolling_resistance_holds_up_sleep,
    a_row_is_not_stopped_at_the_turn_of_its_swing,
    a_hopper_drains_under_a_low_speed_limit,
    a_sleeping_pile_wakes_when_hit_and_sleeps_again,
    a_sleeping_pile_falls_when_its_floor_goes,
    a_sleeping_stack_falls_when_its_foot_goes,
    sleepers_wake_when_gravity_turns,
    a_sleeper_falls_when_its_peg_moves_away,
);

fn a_ball_does_not_freeze_on_top_of_a_peg<T: Scalar>() {
    for height in [0.75, 1.0, 3.0] {
        let mut rig = Rig::<T>::under_gravity();
        rig.add(Body::driven(v(0.0, 0.0), T::of(0.25)));
        let id = rig.add(lossy(ball([0.001, height], 0.5, [0.0, 0.0]), 0.3, 0.0));
        rig.run(5.0);
        assert!(rig.position(id).y < -1.0);
    }
}

fn a_drifting_ball_is_never_stopped<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    let pair = [0.0, 1.0].map(|x| rig.add(ball([x, 0.0], 0.5, [0.0, 1e-5])));
    rig.run(10.0);
    pair.into_iter().for_each(|id| assert_near(rig.position(id).y, 1e-4, 1e-8));
}

fn a_slowly_rolling_ball_is_never_stopped<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    let id = rig.add(lossy(ball([0.0, 0.5], 0.5, [1e-3, 0.0]), 0.5, 0.5).with_spin(T::of(-2e-3)));
    rig.run(10.0);
    assert_near(rig.position(id).x, 1e-2, 1e-5);
}

/// A row of `count` balls with sleeping off, and one more that slides slowly up and taps it after two seconds.
fn tapped_row<T: Scalar>(count: u8) -> (Rig<T>, Vec<BodyId>) {
    let mut rig = Rig::<T>::on_a_floor();
    rig.world.set_sleeping(false);
    rig.add(lossy(ball([-1.6, 0.5], 0.5, [0.3, 0.0]), 0.9, 0.0));
    let row = (0..count)
        .map(|x| rig.add(lossy(ball([x.into(), 0.5], 0.5, [0.0, 0.0]), 0.5, 0.0)))
        .collect();
    (rig, row)
}

fn a_ball_that_has_long_been_still_slides_on_after_a_tap<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    let [pusher, pushed] =
        [0.0, 1.0].map(|x| rig.add(lossy(ball([x, 0.5], 0.5, [0.0, 0.0]), 0.5, 0.0)));
    rig.world.set_sleeping(false);
    rig.run(2.0);
    rig.world.update(pusher, |ball| ball.velocity.x = T::of(0.4)).unwrap();
    rig.run(0.1);
    rig.world.set_sleeping(true);
    let speed = rig.velocity(pushed).x;
    rig.run(5.0);
    assert!(speed > 0.1);
    assert_near(rig.velocity(pushed).x, speed, 1e-4);
}

fn balls_that_are_tapped_are_not_at_rest_with_sleeping_off<T: Scalar>() {
    for count in [1, 3] {
        let (mut rig, row) = tapped_row::<T>(count);
        rig.run(5.0);
        let last = *row.last().unwrap();
        assert!(rig.velocity(last).x > 0.05 && !rig.world.body(last).unwrap().is_at_rest());
    }
}

fn a_ball_that_rolling_resistance_holds_on_a_slope_sleeps<T: Scalar>() {
    for (unit, slope) in [(1.0, 0.01), (1.0, 0.08), (100.0, 0.05), (0.05, 0.05)] {
        let mut rig = Rig::<T>::new();
        rig.world.set_gravity(v(0.0, -G * unit)).unwrap();
        rig.world.set_rolling_resistance(T::of(0.1)).unwrap();
        rig.wall(Wall::segment(
            v(-9.0 * unit, 9.0 * unit * slope),
            v(9.0 * unit, -9.0 * unit * slope),
        ));
        rig.add(lossy(ball([0.0, 0.6 * unit], 0.5 * unit, [0.0, 0.0]), 0.2, 0.5));
        rig.run(10.0);
        assert!(rig.all_asleep(), "on a slope of {slope} in units of {unit}");
    }
}

fn columns_that_rolling_resistance_holds_up_sleep<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.world.set_gravity(v(0.0, -62.5)).unwrap();
    rig.world.set_rolling_resistance(T::of(0.3)).unwrap();
    rig.wall(Wall::rect(v(0.0, 0.0), v(21.0, 40.0)));
    for n in 0..80 {
        let [x, y] = [n % 8, n / 8].map(|site| 2.5 * f64::from(site));
        rig.add(lossy(
            ball([1.5 + x + 0.1 * f64::from(n).sin(), 5.0 + y], 1.0, [0.0, 0.0]),
            0.1,
            0.8,
        ));
    }
    rig.run(15.0);
    assert!(rig.all_asleep());
}

fn a_row_is_not_stopped_at_the_turn_of_its_swing<T: Scalar>() {
    for (radius, dt) in [(30.0, 1.0 / 144.0), (60.0, 1.0 / 60.0), (60.0, 1.0 / 30.0)] {
        let mut rig = Rig::<T>::new();
        rig.world.set_gravity(v(0.0, -500.0)).unwrap();
        rig.world
            .add_wall(Wall::polyline([v(-400.0, 50.0), v(0.0, 0.0), v::<T>(400.0, 50.0)]))
            .unwrap();
        let row = [-200.0, -70.0, 60.0]
            .map(|x| rig.add(lossy(ball([x, 200.0], radius, [0.0, 0.0]), 0.3, 0.0)));
        (0..(70.0 / dt) as u32).for_each(|_| rig.step_by(dt));
        let middle = rig.position(row[1]).x;
        assert!(!rig.all_asleep() || middle.abs() < 0.1 * radius, "it sleeps at {middle}");
    }
}

fn a_hopper_drains_under_a_low_speed_limit<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.world.set_gravity(v(0.0, -16.0)).unwrap();
    for side in [-1.0, 1.0] {
        rig.wall(segment([10.0 * side, 6.0], [3.0 * side, 0.0]));
    }
    for n in 0..12 {
        let place = [f64::from(n % 6) * 3.1 - 8.0, f64::from(n / 6) * 2.2 + 7.0];
        let id = rig.add(lossy(ball(place, 1.0, [0.0, 0.0]), 0.2, 0.0));
        rig.world.set_max_speed(id, T::of(0.5)).unwrap();
    }
    rig.run(90.0);
    assert!(rig.bodies().iter().all(|ball| ball.position.y < 0.0));
}

fn sleeping_pile<T: Scalar>() -> (Rig<T>, Vec<BodyId>) {
    let (mut rig, balls) = bin(0.2, 0.4, 1);
    rig.world.set_sleeping(true);
    rig.run(15.0);
    assert!(rig.all_asleep() && rig.world.is_at_rest());
    (rig, balls)
}

fn a_sleeping_pile_wakes_when_hit_and_sleeps_again<T: Scalar>() {
    let (mut rig, balls) = sleeping_pile::<T>();
    rig.add(lossy(ball([5.0, 20.0], 0.5, [0.0, -20.0]), 0.2, 0.4));
    rig.run(0.25);
    assert!(
        balls.iter().all(|&id| rig.world.body(id).unwrap().is_asleep()) && !rig.world.is_at_rest()
    );
    rig.run(0.4);
    assert!(balls.iter().filter(|&&id| !rig.world.body(id).unwrap().is_asleep()).count() > 90);
    rig.run(15.0);
    assert!(rig.all_asleep());
}

fn a_sleeping_pile_falls_when_its_floor_goes<T: Scalar>() {
    let (mut rig, balls) = sleeping_pile::<T>();
    let walls = rig.world.walls().next().unwrap().id();
    rig.world.remove_wall(walls).unwrap();
    rig.run(1.0);
    balls.into_iter().for_each(|id| assert_near(rig.velocity(id).y, -G, 0.1));
}

fn a_sleeping_stack_falls_when_its_foot_goes<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    let stack = [0.5, 1.5, 2.5].map(|y| rig.add(lossy(ball([0.0, y], 0.5, [0.0, 0.0]), 0.0, 0.0)));
    rig.run(2.0);
    assert!(rig.all_asleep());
    rig.world.remove(stack[0]).unwrap();
    rig.run(2.0);
    assert_close(rig.position(stack[2]), [0.0, 1.5], 0.01);
}

fn sleepers_wake_when_gravity_turns<T: Scalar>() {
    let (mut rig, balls) = sleeping_pile::<T>();
    rig.world.set_gravity(v(0.0, G)).unwrap();
    rig.run(5.0);
    assert!(balls.into_iter().all(|id| rig.position(id).y > 25.0));
}

fn a_sleeper_falls_when_its_peg_moves_away<T: Scalar>() {
    let mut rig = Rig::<T>::under_gravity();
    let pegs = [-0.6, 0.6].map(|x| rig.add(Body::driven(v(x, 0.0), T::of(0.5))));
    let id = rig.add(lossy(ball([0.0, 1.0], 0.5, [0.0, 0.0]), 0.0, 0.0));
    rig.run(3.0);
    assert!(rig.all_asleep());
    rig.world.update(pegs[1], |peg| peg.velocity = v(1.0, 0.0)).unwrap();
    rig.run(3.0);
    assert!(rig.position(id).y < -1.0);
}
