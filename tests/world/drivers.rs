//! Driven balls and walls, and what they squeeze.

use carom::{Body, Scalar, Wall};

use crate::piles::bin;
use crate::rig::*;

in_both_floats!(
    a_mallet_hits_a_puck_once_and_keeps_its_speed,
    a_squeezed_ball_stays_on_its_side_and_is_not_shot_out,
    a_piston_stalls_on_a_box_of_balls,
    a_wedge_does_not_shoot_a_ball_out,
    a_lift_carries_a_pile_without_stalling,
    a_turning_drum_keeps_its_balls,
);

fn a_mallet_hits_a_puck_once_and_keeps_its_speed<T: Scalar>() {
    for start in [-2.0, -9.0] {
        let mut rig = Rig::<T>::new();
        let puck = rig.add(lossy(ball([0.0, 0.0], 0.5, [0.0, 0.0]), 0.8, 0.0));
        let mallet = rig.add(Body::driven(v(start, 0.0), T::ONE).with_velocity(v(3.0, 0.0)));
        rig.run(1.0);
        assert_eq!(rig.world.body(puck).unwrap().is_asleep(), start == -9.0);
        rig.run(3.0);
        assert_close(rig.velocity(puck), [5.4, 0.0], 1e-5);
        assert_close(rig.velocity(mallet), [3.0, 0.0], 0.0);
        assert_eq!(rig.report.impacts, 1);
    }
}

fn a_squeezed_ball_stays_on_its_side_and_is_not_shot_out<T: Scalar>() {
    for restitution in [0.0, 0.8, 1.0] {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([0.0, -5.0], [0.0, 5.0]));
        let id = rig.add(lossy(ball([0.5, 0.0], 0.5, [0.0, 0.0]), restitution, 0.0));
        let driver = rig.add(Body::driven(v(3.0, 0.0), T::ONE).with_velocity(v(-2.0, 0.0)));
        let check = |rig: &Rig<T>| {
            assert!(rig.position(id).x > 0.0 && rig.position(id).x < rig.position(driver).x);
            assert!(rig.velocity(id).length() <= 20.0, "speed {}", rig.velocity(id).length());
        };
        rig.watch(0.9, check);
        rig.world.update(driver, |driver| driver.velocity = -driver.velocity).unwrap();
        rig.watch(0.9, check);
        assert!(rig.report.stalled, "{:?}", rig.report);
    }
}

fn a_piston_stalls_on_a_box_of_balls<T: Scalar>() {
    for (restitution, speed) in [(0.2, 2.0), (0.2, 40.0), (1.0, 5.0)] {
        let (mut rig, balls) = bin::<T>(restitution, 0.0, 1);
        let piston = rig.wall(segment([-1.0, 16.0], [11.5, 16.0]).with_velocity(v(0.0, -speed)));
        rig.watch(6.0, |rig| {
            let top = rig.world.wall(piston).unwrap().position.y.as_f64();
            for place in balls.iter().map(|&id| rig.position(id)) {
                assert!(place.x > 0.0 && place.x < 10.5 && place.y > 0.0 && place.y < top);
            }
        });
        assert!(rig.report.stalled);
    }
}

fn a_wedge_does_not_shoot_a_ball_out<T: Scalar>() {
    for (restitution, offset) in
        [(0.0, 0.001), (0.8, 0.001), (1.0, 0.001), (0.8, 0.05), (0.0, 0.05)]
    {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([0.0, -500.0], [0.0, 500.0]));
        let id = rig.add(lossy(ball([0.5, offset], 0.5, [0.0, 0.0]), restitution, 0.0));
        rig.add(Body::driven(v(3.0, 0.0), T::ONE).with_velocity(v(-2.0, 0.0)));
        rig.watch(1.5, |rig| {
            assert!(rig.velocity(id).length() <= 40.0, "speed {}", rig.velocity(id).length())
        });
    }
}

fn a_lift_carries_a_pile_without_stalling<T: Scalar>() {
    // A jolt of 20 crosses the pile in over a hundred impacts a ball, so it needs a larger budget.
    for (speed, budget) in [(1.0, 1000), (5.0, 1000), (20.0, 20_000)] {
        let (mut rig, balls) = bin::<T>(0.2, 0.0, 1);
        rig.world.set_impact_budget(budget).unwrap();
        rig.run(10.0);
        let lift = rig.world.walls().next().unwrap().id();
        rig.world.update_wall(lift, |wall| wall.velocity = v(0.0, speed)).unwrap();
        rig.report = Default::default();
        rig.run(6.0);
        assert!(!rig.report.stalled, "at {speed}: {:?}", rig.report);
        for &id in &balls {
            assert_near(rig.velocity(id).y, speed, 0.2);
        }
    }
}

fn a_turning_drum_keeps_its_balls<T: Scalar>() {
    for spin in [1.0, 30.0] {
        for drum in [Wall::rect(v(-5.0, -5.0), v(5.0, 5.0)), Wall::ring(v(0.0, 0.0), T::of(7.0))] {
            let mut rig = Rig::<T>::under_gravity();
            let drum = rig.wall(drum.with_spin(T::of(spin)));
            for n in 0..49 {
                rig.add(lossy(
                    ball([f64::from(n % 7 - 3) * 1.1, f64::from(n / 7 - 3) * 1.1], 0.5, [0.0, 0.0]),
                    0.3,
                    0.4,
                ));
            }
            rig.watch(3.0, |rig| {
                assert!(rig.bodies().iter().all(|body| body.position.length() < 7.0))
            });
            assert!(rig.world.wall(drum).unwrap().angle != T::ZERO && rig.rms_speed() > 0.5);
        }
    }
}
