//! Thin walls, ends, seams and curves.

use std::f64::consts::{PI, TAU};

use carom::{Event, Scalar, Wall};

use crate::rig::*;

in_both_floats!(
    a_ball_placed_on_a_segment_or_its_end_has_a_unit_normal,
    a_fast_ball_cannot_cross_a_thin_wall,
    a_ball_glances_off_the_end_of_a_segment,
    a_thick_wall_is_hit_at_its_surface,
    a_sliding_ball_does_not_snag_on_seams,
    a_rolling_ball_keeps_its_speed_and_its_contact_along_a_polyline,
    a_ball_slides_round_a_ring_without_slowing,
    a_ball_swings_in_a_bowl_without_losing_height,
    a_small_ball_swings_in_a_tight_ring_without_losing_height,
    a_ball_runs_from_a_floor_into_a_loop,
    a_ball_leaves_an_arc_only_by_its_opening,
);

fn a_ball_placed_on_a_segment_or_its_end_has_a_unit_normal<T: Scalar>() {
    for x in [4.0, 2.0, 4.5] {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([0.0, 0.0], [4.0, 0.0]));
        let id = rig.add(ball([x, 0.0], 0.5, [0.0, 0.0]));
        rig.step();
        let touch = rig.world.contacts(id).next().unwrap();
        assert_near(touch.normal.length().as_f64(), 1.0, 1e-6);
        rig.run(1.0);
        assert_near(rig.position(id).distance([x.min(4.0), 0.0]), 0.5, 0.01);
    }
}

fn a_fast_ball_cannot_cross_a_thin_wall<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment([3.0, -1.0], [3.0, 1.0]));
    let id = rig.add(ball([0.0, 0.0], 0.05, [500.0, 0.0]));
    rig.step();
    assert_close(rig.position(id), [-2.43333, 0.0], 1e-4);
    assert_close(rig.velocity(id), [-500.0, 0.0], 0.0);
}

fn a_ball_glances_off_the_end_of_a_segment<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment([0.0, 0.0], [0.0, -5.0]));
    let id = rig.add(ball([-5.0, 0.6], 1.0, [2.0, 0.0]));
    let hits = rig.collect_hits(3.0);
    assert_eq!(hits.len(), 1);
    assert_near(hits[0].0, 2.1, 1e-4);
    assert_close(rig.velocity(id), [-0.56, 1.92], 1e-4);
}

fn a_thick_wall_is_hit_at_its_surface<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment([5.0, -3.0], [5.0, 3.0]).with_thickness(T::of(2.0)));
    rig.add(ball([0.0, 0.0], 0.5, [2.0, 0.0]));
    let (time, hit) = rig.collect_hits(2.0)[0];
    assert_near(time, 1.75, 1e-4);
    assert_close(wide(hit.contact.point), [4.0, 0.0], 1e-5);
}

fn a_sliding_ball_does_not_snag_on_seams<T: Scalar>() {
    for (length, speed, restitution) in
        [(1.0, 8.0, 0.5), (1.0, -8.0, 1.0), (0.05, 8.0, 0.5), (1.0, 0.3, 0.0)]
    {
        let mut rig = Rig::<T>::under_gravity();
        let count = (40.0 / length) as i32;
        for n in 0..count {
            rig.wall(segment([f64::from(n) * length, 0.0], [f64::from(n + 1) * length, 0.0]));
        }
        let start = if speed > 0.0 { 0.5 } else { 39.0 };
        let id = rig.add(lossy(ball([start, 0.5], 0.5, [speed, 0.0]), restitution, 0.0));
        rig.watch(4.0, |rig| assert_close(rig.velocity(id), [speed, 0.0], 1e-3));
        assert_eq!(rig.report.impacts, 0);
    }
}

fn a_rolling_ball_keeps_its_speed_and_its_contact_along_a_polyline<T: Scalar>() {
    let (sin, cos) = 0.2_f64.sin_cos();
    let mut rig = Rig::<T>::under_gravity();
    let points: Vec<_> =
        (0..80).map(|n| v::<T>(f64::from(n) * 0.7 * cos, f64::from(n) * -0.7 * sin)).collect();
    rig.world.add_wall(Wall::polyline(points)).unwrap();
    let id = rig.add(lossy(ball([cos + 0.5 * sin, 0.5 * cos - sin], 0.5, [0.0, 0.0]), 0.3, 0.6));
    let mut events = Vec::new();
    rig.watch(6.0, |rig| events.extend_from_slice(rig.world.events()));
    assert_near(rig.velocity(id).length() / (6.0 * G * sin), 2.0 / 3.0, 1e-3);
    assert!(matches!(events[..], [Event::Began(_)]), "{events:?}");
}

fn a_ball_slides_round_a_ring_without_slowing<T: Scalar>() {
    for restitution in [0.0, 1.0] {
        for speed in [1.0, 5.0, 20.0, 300.0] {
            let mut rig = Rig::<T>::new();
            rig.wall(Wall::ring(v(0.0, 0.0), T::of(5.0)));
            let id = rig.add(lossy(ball([4.5, 0.0], 0.5, [0.0, speed]), restitution, 0.0));
            rig.watch(10.0, |rig| assert_near(rig.position(id).length(), 4.5, 0.02));
            assert_near(rig.velocity(id).length() / speed, 1.0, 0.01);
            assert!(rig.report.is_clean());
        }
    }
}

fn a_ball_swings_in_a_bowl_without_losing_height<T: Scalar>() {
    for angle in [0.3_f64, 0.7, 1.2] {
        let mut rig = Rig::<T>::under_gravity();
        rig.wall(Wall::ring(v(0.0, 4.5), T::of(5.0)));
        rig.add(lossy(
            ball([4.5 * angle.sin(), 4.5 - 4.5 * angle.cos()], 0.5, [0.0, 0.0]),
            0.0,
            0.0,
        ));
        let before = rig.energy();
        rig.run(10.0);
        assert_near(rig.energy() / before, 1.0, 0.005);
    }
}

fn a_small_ball_swings_in_a_tight_ring_without_losing_height<T: Scalar>() {
    for (radius, ring) in [(0.1, 0.3), (0.05, 0.5), (0.01, 0.05)] {
        for angle in [0.7_f64, 1.4] {
            let (mut rig, room) = (Rig::<T>::under_gravity(), ring - radius);
            rig.wall(Wall::ring(v(0.0, room), T::of(ring)));
            let start = [room * angle.sin(), room - room * angle.cos()];
            rig.add(lossy(ball(start, radius, [0.0, 0.0]), 0.0, 0.0));
            let before = rig.energy();
            rig.run(10.0);
            assert_near(rig.energy() / before, 1.0, 0.01);
        }
    }
}

fn a_ball_runs_from_a_floor_into_a_loop<T: Scalar>() {
    let mut rig = Rig::<T>::under_gravity();
    rig.wall(segment([-20.0, 0.0], [0.0, 0.0]));
    rig.wall(Wall::arc(v(0.0, 3.0), T::of(3.0), T::of(-PI / 2.0), T::of(PI)));
    let id = rig.add(lossy(ball([-5.0, 0.5], 0.5, [15.0, 0.0]), 0.2, 0.0));
    let before = rig.energy();
    rig.run(1.1);
    assert!(rig.velocity(id).x < -10.0 && rig.position(id).y > 4.5, "it went over the top");
    assert_near(rig.energy() / before, 1.0, 0.02);
}

fn a_ball_leaves_an_arc_only_by_its_opening<T: Scalar>() {
    for n in 0..50 {
        let mut rig = Rig::<T>::new();
        rig.wall(Wall::arc(v(0.0, 0.0), T::of(3.0), T::of(0.3), T::of(TAU - 0.6)));
        let heading = f64::from(n) * 0.37;
        let id = rig.add(ball([-1.0, 0.7], 0.2, [12.0 * heading.cos(), 12.0 * heading.sin()]));
        while rig.position(id).length() < 3.0 && rig.time < 20.0 {
            rig.step();
        }
        assert!(rig.position(id).length() < 3.0 || rig.position(id).to_angle().abs() < 0.3);
        assert_near(rig.velocity(id).length(), 12.0, 1e-3);
    }
}
