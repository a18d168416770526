//! Faults that rough use has shown, each in the smallest scene that shows it.

use std::f64::consts::PI;

use carom::{Body, Scalar, Vec2, Wall};

use crate::rig::*;
use crate::scenes::Random;

in_both_floats!(
    a_ball_on_a_tangent_stays_in_its_ring,
    a_ball_that_slides_into_a_curve_is_turned_by_it,
    an_elastic_pile_with_drag_comes_to_rest,
    an_overfull_box_does_not_fire_balls_off,
    a_crowd_added_at_one_point_is_apart_after_one_step,
    a_crowd_stays_on_its_side_of_a_wall,
    a_crowd_that_ignores_itself_is_left_alone,
    balls_that_land_on_a_slow_lift_do_not_stall_it,
    a_ball_comes_to_rest_in_a_shallow_dip,
    a_ball_comes_to_rest_in_a_bowl_far_from_the_origin,
    balls_do_not_sink_into_a_fast_drum,
    a_ball_that_lands_beside_a_seam_has_one_straight_hit,
);

fn a_ball_on_a_tangent_stays_in_its_ring<T: Scalar>() {
    for n in 0..2000 {
        let mut rig = Rig::<T>::new();
        rig.wall(Wall::ring(v(0.0, 0.0), T::of(5.0)));
        let outward = Vec2::from_angle(f64::from(n));
        let id = rig.add(ball((outward * 4.99).into(), 0.01, (outward.perp() * 60.0).into()));
        rig.step();
        assert!(rig.position(id).length() < 5.0, "from {outward:?}");
    }
}

#[test]
fn a_ball_as_small_as_rounding_does_not_work_through_a_turning_wall() {
    let mut rig = Rig::<f32>::new();
    rig.wall(Wall::rect([950.0, 950.0], [1050.0, 1050.0]).with_spin(20.0).with_restitution(0.0));
    let id = rig.add(ball([1000.0, 950.02], 0.02, [1000.0, 0.0]));
    rig.watch(1.0, |rig| {
        let angle = f64::from(rig.world.walls().next().unwrap().angle);
        let own = Vec2::from_angle(-angle).rotate(rig.position(id) - Vec2::splat(1000.0));
        assert!(own.x.abs().max(own.y.abs()) < 50.0, "{own:?}");
    });
}

fn a_ball_that_slides_into_a_curve_is_turned_by_it<T: Scalar>() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let (size, radius) = (random.between(1.0, 3.0), random.between(0.01, 0.5));
        let mut rig = Rig::<T>::new();
        rig.wall(segment([-9.0, -size], [1.0, -size]));
        rig.wall(Wall::arc(v(1.0, 0.0), T::of(size), T::of(-PI / 2.0), T::of(PI)));
        let id = rig.add(lossy(ball([-3.0, radius - size + 0.1], radius, [50.0, -9.0]), 0.0, 0.0));
        rig.watch(0.3, |rig| assert!(rig.position(id).x < 1.0 + size, "{size}, {radius}"));
    }
}

fn an_elastic_pile_with_drag_comes_to_rest<T: Scalar>() {
    for count in [40, 80, 100] {
        let mut rig = Rig::<T>::new();
        rig.world.set_gravity(v(0.0, -55.0)).unwrap();
        rig.world.set_drag(T::of(0.8)).unwrap();
        rig.wall(Wall::rect(v(0.0, 0.0), v(18.0, 16.0)));
        for n in 0..count {
            let random = (f64::from(n) * 0.618_034).fract();
            let place = v(f64::from(n % 12) * 1.5 + 0.75, f64::from(n / 12) * 1.5 + 0.75);
            let radius = T::of(0.33 + 0.39 * random * random);
            rig.add(Body::new(place, radius).with_velocity(v(random - 0.5, 0.0)));
        }
        rig.run(40.0);
        assert!(rig.all_asleep(), "{count} balls still move at {}", rig.rms_speed());
    }
}

fn an_overfull_box_does_not_fire_balls_off<T: Scalar>() {
    for seed in 0..10 {
        let (mut rig, mut random) = (Rig::<T>::new(), Random::new(seed));
        rig.wall(Wall::rect(v(0.0, 0.0), v(4.0, 4.0)));
        for _ in 0..18 {
            let place = [random.between(0.5, 3.5), random.between(0.5, 3.5)];
            rig.add(ball(place, 0.5, [random.between(-0.01, 0.01), 0.0]));
        }
        rig.watch(5.0, |rig| assert!(rig.rms_speed() < 0.75, "{seed}: {}", rig.rms_speed()));
    }
}

#[test]
fn a_far_wedge_stalls_before_it_passes_a_ball() {
    let mut rig = Rig::<f32>::new();
    rig.wall(segment([-9.0, 20_000.0], [9.0, 20_000.0]));
    let blade = rig.wall(segment([-9.0, 19_995.0], [9.0, 20_001.0]).with_velocity([-29.0, 13.0]));
    let id = rig.add(lossy(ball([0.0, 19_999.5], 0.5, [0.0, 0.0]), 0.0, 1.0));
    rig.watch(0.2, |rig| {
        let offset = rig.position(id) - wide(rig.world.wall(blade).unwrap().position);
        assert!(Vec2::new(3.0, 1.0).perp_dot(offset) > 0.0, "{offset:?}");
    });
    assert!(rig.report.stalled);
}

fn crowd<T: Scalar>(rig: &mut Rig<T>, place: [f64; 2]) -> Vec<carom::BodyId> {
    (0..1000).map(|_| rig.add(ball(place, 0.5, [0.0, 0.0]))).collect()
}

fn a_crowd_added_at_one_point_is_apart_after_one_step<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    crowd(&mut rig, [3.0, 4.0]);
    rig.step();
    assert!(rig.overlap().1 < 0.1 && rig.rms_speed() < 0.01, "{:?}", rig.overlap());
    assert!(rig.bodies().iter().all(|body| body.position.distance([3.0, 4.0]) < 20.0));
}

fn a_crowd_stays_on_its_side_of_a_wall<T: Scalar>() {
    for side in [1.5, 12.0, 60.0] {
        let mut rig = Rig::<T>::under_gravity();
        rig.wall(Wall::rect(v(0.0, 0.0), v(side, side)));
        let ids = crowd(&mut rig, [0.5, 0.6]);
        rig.step();
        for place in ids.into_iter().map(|id| rig.position(id)) {
            assert!(place.x.min(place.y) > 0.0 && place.x.max(place.y) < side, "{place:?}");
        }
    }
}

fn a_crowd_that_ignores_itself_is_left_alone<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    for id in crowd(&mut rig, [3.0, 4.0]) {
        rig.world.set_layers(id, carom::Layers::NONE).unwrap();
    }
    rig.step();
    assert!(rig.bodies().iter().all(|body| body.position == Vec2::new(3.0, 4.0)));
}

fn balls_that_land_on_a_slow_lift_do_not_stall_it<T: Scalar>() {
    for (count, restitution) in [(3, 0.2), (4, 0.5), (5, 0.8)] {
        let mut rig = Rig::<T>::under_gravity();
        rig.wall(segment([-5.0, 0.0], [5.0, 0.0]).with_velocity(v(0.0, 0.2)));
        for n in 0..count {
            rig.add(lossy(
                ball([0.0, 3.0 + 1.01 * f64::from(n)], 0.5, [0.0, 0.0]),
                restitution,
                0.0,
            ));
        }
        rig.run(5.0);
        assert!(rig.report.is_clean(), "{count} balls: {:?}", rig.report);
    }
}

fn a_ball_comes_to_rest_in_a_shallow_dip<T: Scalar>() {
    for (radius, slope) in [(0.5, 0.002), (0.1, 0.01), (0.03, 0.02), (0.01, 0.03)] {
        let mut rig = Rig::<T>::under_gravity();
        rig.world.set_drag(T::of(0.5)).unwrap();
        rig.world
            .add_wall(Wall::polyline([v(-1.0, slope), v(0.0, 0.0), v::<T>(1.0, slope)]))
            .unwrap();
        let id = rig.add(lossy(ball([-0.2, 2.0 * radius], radius, [0.0, 0.0]), 0.0, 0.5));
        rig.run(60.0);
        assert!(rig.all_asleep(), "radius {radius}, slope {slope}");
        assert_near(rig.position(id).x, 0.0, 0.02 * radius);
    }
}

fn a_ball_comes_to_rest_in_a_bowl_far_from_the_origin<T: Scalar>() {
    for start in 1..8 {
        let mut rig = Rig::<T>::new();
        rig.world.set_gravity(v(0.0, 980.0)).unwrap();
        rig.world.set_drag(T::ONE).unwrap();
        rig.wall(Wall::ring(v(640.0, 360.0), T::of(200.0)));
        rig.add(lossy(ball([640.0 + 10.0 * f64::from(start), 360.0], 12.0, [0.0, 0.0]), 0.5, 0.4));
        rig.run(60.0);
        assert!(rig.all_asleep(), "from {start}");
    }
}

fn balls_do_not_sink_into_a_fast_drum<T: Scalar>() {
    for spin in [4.0, 5.0, 10.0] {
        let mut rig = Rig::<T>::under_gravity();
        rig.wall(Wall::ring(v(0.0, 0.0), T::of(5.5)).with_spin(T::of(spin)));
        for n in 0..25 {
            let place = [n % 5, n / 5].map(|site| 1.1 * f64::from(site) - 2.17);
            rig.add(lossy(ball(place, 0.5, [0.0, 0.0]), 0.1, 0.6));
        }
        rig.watch(10.0, |rig| {
            let furthest =
                rig.bodies().iter().map(|body| body.position.length()).fold(0.0, f64::max);
            assert!(furthest < 5.0 + 0.15 * 0.5, "{furthest} at a spin of {spin}");
        });
    }
}

fn a_ball_that_lands_beside_a_seam_has_one_straight_hit<T: Scalar>() {
    for offset in [0.1, 0.15, 0.2, 0.25] {
        let mut rig = Rig::<T>::new();
        rig.wall(Wall::rect(v(540.0, 100.0), v(600.0, 120.0)));
        rig.wall(Wall::rect(v(600.0, 100.0), v(660.0, 120.0)));
        let id = rig.add(ball([600.0 + offset, 190.0], 12.0, [0.0, -300.0]));
        assert_eq!(rig.collect_hits(0.5).len(), 1);
        assert_close(rig.velocity(id), [0.0, 300.0], 1e-3);
    }
}
