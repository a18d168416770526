//! A ball and a wall that moves or turns.

use std::f32::consts::{FRAC_PI_2, PI};

use approx::assert_abs_diff_eq;
use carom::{Wall, resolve_wall};

use crate::walls::{assert_bounce, assert_miss, floor};
use crate::{assert_close, ball};

#[test]
fn a_paddle_adds_twice_its_speed_and_doesnt_pull() {
    let paddle = floor().with_velocity([5.0, 2.0]);
    assert_bounce(&paddle, ball([0.0, 0.5], 0.5, [0.0, -1.0]), [0.0, 0.5], [0.0, 5.0]);
    assert_bounce(&paddle, ball([0.0, -0.5], 0.5, [0.0, 1.0]), [0.0, -0.5], [0.0, 1.0]);
}

#[test]
fn a_flipper_hits_at_the_speed_of_the_point_touched() {
    let arm = Wall::segment([0.0, 0.0], [2.0, 0.0]).with_pivot([0.0, 0.0]).with_spin(3.0);
    assert_bounce(&arm, ball([1.5, 0.1], 0.1, [0.0; 2]), [1.5, 0.1], [0.0, 9.0]);
}

#[test]
fn a_belt_or_a_drum_drags_a_ball_along() {
    let drum = Wall::ring([0.0, 3.0], 3.0).with_spin(1.0);
    for wall in [floor().with_velocity([3.0, 0.0]), drum] {
        let mut disc = ball([0.0, 0.5], 0.5, [0.0, -10.0]);
        resolve_wall(&mut disc, &wall.with_friction(1.0)).unwrap();
        assert_close(disc.velocity, [1.0, 10.0]);
        assert_abs_diff_eq!(disc.spin, 4.0, epsilon = 1e-5);
    }
}

#[test]
fn a_wall_is_met_where_it_has_moved_to() {
    let mut wall = floor().with_velocity([10.0, 0.0]).with_spin(FRAC_PI_2);
    wall.advance(1.0);
    let wall = wall.with_velocity([0.0; 2]).with_spin(0.0);
    assert_miss(&wall, ball([0.0, 0.0], 0.5, [0.0; 2]));
    assert_bounce(&wall, ball([9.6, 3.0], 0.5, [1.0, 0.0]), [9.5, 3.0], [-1.0, 0.0]);
    let repivoted = wall.with_pivot([7.0, 7.0]);
    assert_bounce(&repivoted, ball([9.6, 3.0], 0.5, [1.0, 0.0]), [9.5, 3.0], [-1.0, 0.0]);
}

#[test]
fn an_arcs_opening_and_a_one_way_direction_turn_with_the_wall() {
    let mut walls = [Wall::arc([0.0, 0.0], 5.0, 0.0, PI), floor().with_one_way([0.0, 1.0])];
    walls.iter_mut().for_each(|wall| wall.angle = PI);
    let [arc, ledge] = walls;
    assert_miss(&arc, ball([0.0, 4.6], 0.5, [0.0, 1.0]));
    assert_bounce(&arc, ball([0.0, -4.6], 0.5, [0.0, -1.0]), [0.0, -4.5], [0.0, 1.0]);
    assert_miss(&ledge, ball([0.0, 0.4], 0.5, [0.0, -1.0]));
    assert_bounce(&ledge, ball([0.0, -0.4], 0.5, [0.0, 1.0]), [0.0, -0.5], [0.0, -1.0]);
}
