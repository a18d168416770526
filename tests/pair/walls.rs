//! A ball and a wall at rest.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use approx::assert_abs_diff_eq;
use carom::{Body, Points, Vec2, Wall, resolve_wall};

use crate::{assert_close, ball};

/// Resolves `ball`, and checks where it ends and how it moves.
#[track_caller]
pub fn assert_bounce(
    wall: &Wall<f32, impl Points<f32>>,
    mut ball: Body,
    position: [f32; 2],
    velocity: [f32; 2],
) {
    resolve_wall(&mut ball, wall).expect("the ball touches the wall");
    assert_close(ball.position, position);
    assert_close(ball.velocity, velocity);
}

#[track_caller]
pub fn assert_miss(wall: &Wall<f32, impl Points<f32>>, before: Body) {
    let mut after = before;
    assert_eq!(resolve_wall(&mut after, wall), None);
    assert_eq!(after, before);
}

pub fn floor() -> Wall {
    Wall::segment([-4.0, 0.0], [4.0, 0.0])
}

#[test]
fn a_segment_bounces_on_both_sides() {
    assert_bounce(&floor(), ball([1.0, 0.4], 0.5, [2.0, -3.0]), [1.0, 0.5], [2.0, 3.0]);
    assert_bounce(&floor(), ball([1.0, -0.4], 0.5, [2.0, 3.0]), [1.0, -0.5], [2.0, -3.0]);
    assert_miss(&floor(), ball([1.0, 0.51], 0.5, [2.0, -3.0]));
    assert_miss(&floor(), ball([4.4, 0.4], 0.5, [-2.0, -3.0]));
    assert_miss(&floor(), Body::driven([1.0, 0.4], 0.5).with_velocity([0.0, -3.0]));
}

#[test]
fn the_contact_points_from_the_ball_to_the_wall() {
    let mut ball = ball([1.0, 0.25], 0.5, [2.0, -3.0]).with_mass(2.0);
    let hit = resolve_wall(&mut ball, &floor().with_restitution(0.5)).unwrap();
    assert_eq!((hit.point, hit.normal), (Vec2::X, -Vec2::Y));
    assert_eq!((hit.depth, hit.speed, hit.impulse), (0.25, 3.0, 9.0));
}

#[test]
fn a_centre_on_the_wall_gets_a_unit_normal() {
    let (segment, ring) = (Wall::segment([0.0, 0.0], [4.0, 0.0]), Wall::ring([0.0, 0.0], 4.0));
    let (dot, arc) = (Wall::segment([4.0, 0.0], [4.0, 0.0]), Wall::arc([0.0, 0.0], 4.0, 0.0, PI));
    let cases =
        [(segment, 2.0), (segment, 4.0), (segment, 4.5), (ring, 4.0), (dot, 4.0), (arc, 4.0)];
    for (wall, x) in cases.into_iter().chain([(Wall::ring([1.0, 0.0], 0.25), 1.0)]) {
        let mut ball = ball([x, 0.0], 0.5, [0.0; 2]);
        let touch = resolve_wall(&mut ball, &wall).unwrap();
        assert_abs_diff_eq!(touch.normal.length(), 1.0);
        assert_eq!((ball.validate(), ball.velocity), (Ok(()), Vec2::ZERO));
    }
}

#[test]
fn a_centre_on_the_line_goes_back_the_way_it_came() {
    assert_bounce(&floor(), ball([1.0, 0.0], 0.5, [0.0, -3.0]), [1.0, 0.5], [0.0, 3.0]);
    assert_bounce(&floor(), ball([1.0, 0.0], 0.5, [0.0, 3.0]), [1.0, -0.5], [0.0, -3.0]);
}

#[test]
fn the_end_of_a_segment_is_a_point() {
    let post = Wall::segment([0.0, 0.0], [0.0, -5.0]);
    assert_bounce(&post, ball([-0.4, 0.3], 1.0, [2.0, 0.0]), [-0.8, 0.6], [-0.56, 1.92]);
}

#[test]
fn thickness_widens_the_sides_and_rounds_the_ends() {
    let beam = floor().with_thickness(1.0);
    assert_bounce(&beam, ball([0.0, 0.9], 0.5, [0.0, -1.0]), [0.0, 1.0], [0.0, 1.0]);
    assert_bounce(&beam, ball([4.4, 0.3], 0.5, [-4.0, -3.0]), [4.8, 0.6], [4.0, 3.0]);
    assert_miss(&beam, ball([4.8, 0.8], 0.5, [-1.0, -1.0]));
    let touch = resolve_wall(&mut ball([1.0, 0.9], 0.5, [0.0; 2]), &beam).unwrap();
    assert_close(touch.point, [1.0, 0.5]);
}

#[test]
fn inside_a_corner_both_sides_bounce_and_the_harder_hit_is_reported() {
    let (room, mut ball) =
        (Wall::rect([0.0, 0.0], [9.0, 9.0]), ball([0.3, 0.4], 0.5, [-1.0, -2.0]));
    assert_bounce(&room, ball, [0.5, 0.5], [1.0, 2.0]);
    let hit = resolve_wall(&mut ball, &room).unwrap();
    assert_eq!((hit.normal, hit.impulse), (-Vec2::Y, 4.0));
}

#[test]
fn outside_a_corner_there_is_one_bounce_and_one_kick() {
    let bumper = Wall::rect([0.0, 0.0], [9.0, 9.0]).with_kick(5.0);
    assert_bounce(&bumper, ball([-0.4, -0.3], 1.0, [4.0, 3.0]), [-0.8, -0.6], [-8.0, -6.0]);
}

#[test]
fn a_kick_adds_to_a_rebound_but_not_to_a_parting() {
    let bumper = floor().with_restitution(0.5).with_kick(3.0);
    assert_bounce(&bumper, ball([0.0, 0.5], 0.5, [1.0, -2.0]), [0.0, 0.5], [1.0, 4.0]);
    assert_bounce(&bumper, ball([0.0, 0.4], 0.5, [1.0, 2.0]), [0.0, 0.5], [1.0, 2.0]);
}

#[test]
fn a_sliding_ball_doesnt_catch_on_a_seam() {
    for slope in [0.0, 0.3, 2.0] {
        let along = Vec2::from_angle(slope);
        let track = Wall::polyline([-2.0, 1.0, 5.0].map(|distance| along * distance));
        for step in -2000..2000 {
            let centre = along * (1.0 + step as f32 * 1e-5) + along.perp() * 0.49;
            let mut ball = Body::new(centre, 0.5).with_restitution(0.0);
            ball.velocity = along * 8.0 - along.perp();
            resolve_wall(&mut ball, &track).unwrap();
            assert_close(ball.velocity, (along * 8.0).into());
        }
    }
}

#[test]
fn a_ring_is_a_bowl_inside_and_a_post_outside() {
    let ring = Wall::ring([1.0, 1.0], 6.0);
    assert_bounce(&ring, ball([4.3, 5.4], 1.0, [3.0, 4.0]), [4.0, 5.0], [-3.0, -4.0]);
    assert_bounce(&ring, ball([1.0, 7.5], 1.0, [2.0, -1.0]), [1.0, 8.0], [2.0, 1.0]);
    assert_miss(&ring, ball([1.0, 1.0], 1.0, [1.0, 0.0]));
}

#[test]
fn an_arc_is_solid_only_over_its_sweep() {
    for (start, sweep, covered) in [
        (0.0, FRAC_PI_2, [true, false, false, false]),
        (0.0, -FRAC_PI_2, [false, false, false, true]),
        (FRAC_PI_2, PI, [false, true, true, false]),
        (PI, 1.5 * PI, [true, false, true, true]),
        (1.0, TAU, [true; 4]),
    ] {
        let arc = Wall::arc([0.0, 0.0], 5.0, start, sweep);
        let touched = [[3.0, 4.0], [-3.0, 4.0], [-3.0, -4.0], [3.0, -4.0]]
            .map(|centre| resolve_wall(&mut Body::new(centre, 0.5), &arc).is_some());
        assert_eq!(touched, covered, "from {start} through {sweep}");
    }
}

#[test]
fn both_ends_of_an_arc_are_points() {
    let arc = Wall::arc([0.0, 0.0], 5.0, 0.0, FRAC_PI_2);
    assert_bounce(&arc, ball([5.0, -0.4], 0.5, [0.0, 2.0]), [5.0, -0.5], [0.0, -2.0]);
    assert_bounce(&arc, ball([-0.4, 5.0], 0.5, [2.0, 0.0]), [-0.5, 5.0], [-2.0, 0.0]);
}

#[test]
fn a_solid_outside_puts_a_ball_back_from_any_distance() {
    let room = Wall::rect([0.0, 0.0], [9.0, 9.0]).with_thickness(1.0).with_solid_outside();
    let bowl = Wall::ring([0.0, 0.0], 6.0).with_solid_outside();
    for far in [9.0, 100.0, 1e9, 1e30] {
        assert_bounce(&room, ball([far, 4.0], 0.5, [3.0, 1.0]), [8.0, 4.0], [-3.0, 1.0]);
        assert_bounce(&room, ball([-far, far], 0.5, [-3.0, 1.0]), [1.0, 8.0], [3.0, -1.0]);
        assert_bounce(&room, ball([far, 4.0], 0.5, [-3.0, 1.0]), [8.0, 4.0], [-3.0, 1.0]);
        let mut lost = ball([3.0 * far, 4.0 * far], 1.0, [3.0, 4.0]);
        assert_bounce(&bowl, lost, [3.0, 4.0], [-3.0, -4.0]);
        assert!(resolve_wall(&mut lost, &bowl).unwrap().depth.is_finite());
    }
    assert_miss(&room, ball([4.0, 4.0], 0.5, [3.0, 1.0]));
}

#[test]
fn a_fast_ball_stays_inside_a_solid_outside_and_keeps_its_speed() {
    let mut tilted = Wall::rect([100.0, 200.0], [110.0, 206.0]);
    tilted.angle = 0.7;
    for wall in [tilted, Wall::ring([105.0, 203.0], 5.0)].map(Wall::with_solid_outside) {
        let mut ball = ball([105.0, 203.0], 0.1, [300.0, 400.0]);
        for _ in 0..1000 {
            ball.advance(1.0 / 60.0);
            let escaped = ball.position.distance(wall.position) > 6.0;
            let hit = resolve_wall(&mut ball, &wall).is_some_and(|hit| hit.impulse > 0.0);
            assert!(hit || !escaped, "{ball:?}");
            assert!(ball.position.distance(wall.position) < 6.0);
        }
        assert_abs_diff_eq!(ball.velocity.length(), 500.0, epsilon = 0.1);
    }
}

#[test]
fn a_ball_too_large_for_its_room_stays_in_it() {
    for room in [Wall::rect([-1.0, -1.0], [1.0, 1.0]), Wall::ring([0.0, 0.0], 1.0)] {
        let mut ball = ball([0.3, 0.1], 3.0, [1.0, 2.0]);
        for _ in 0..10 {
            resolve_wall(&mut ball, &room.with_solid_outside()).unwrap();
            assert_close(ball.position, [0.0, 0.0]);
        }
    }
}

#[test]
fn a_one_way_wall_lets_a_ball_up_and_not_down() {
    let ledge = floor().with_one_way([0.0, 2.0]);
    for height in [-0.4, 0.0, 0.4] {
        assert_miss(&ledge, ball([0.0, height], 0.5, [0.0, 3.0]));
    }
    assert_miss(&ledge, ball([0.0, -0.4], 0.5, [0.0, -3.0]));
    let backwards = Wall::segment([4.0, 0.0], [-4.0, 0.0]).with_one_way([0.0, 2.0]);
    for (ledge, height) in [(ledge, 0.4), (ledge, 0.0), (backwards, 0.4), (backwards, 0.0)] {
        assert_bounce(&ledge, ball([0.0, height], 0.5, [0.0, -3.0]), [0.0, 0.5], [0.0, 3.0]);
    }
}

#[test]
fn a_rough_floor_makes_a_sliding_disc_roll_at_two_thirds_of_its_speed() {
    let mut disc = ball([0.0, 0.5], 0.5, [3.0, -10.0]);
    resolve_wall(&mut disc, &floor().with_friction(0.5)).unwrap();
    assert_close(disc.velocity, [2.0, 10.0]);
    assert_abs_diff_eq!(disc.spin, -4.0, epsilon = 1e-5);
}

#[test]
fn a_second_call_gives_no_new_impulse() {
    let walls = [Wall::segment([90.0, 93.0], [110.0, 107.0]), Wall::ring([100.0, 103.0], 3.0)];
    for (wall, step) in walls.into_iter().flat_map(|wall| (0..2000).map(move |i| (wall, i))) {
        let turn = |rate: f32| Vec2::from_angle(step as f32 * rate);
        let mut ball = Body::new(turn(0.37) * 0.3 + Vec2::splat(100.0), 0.5);
        ball = ball.with_velocity(turn(1.1) * 7.0).with_restitution(0.0);
        resolve_wall(&mut ball, &wall).unwrap();
        let again = resolve_wall(&mut ball, &wall);
        assert!(again.is_none_or(|touch| touch.impulse == 0.0), "{again:?} on {wall:?}");
    }
}
