//! One ball: its flight, its bounces and its roll.

use carom::{BodyId, Scalar};

use crate::rig::*;

in_both_floats!(
    a_bounce_reaches_the_restitution_squared_of_the_drop,
    an_elastic_ball_reaches_the_same_height_for_ever,
    an_elastic_ball_keeps_its_period,
    a_tiny_elastic_bounce_does_not_grow,
    free_flight_does_not_depend_on_the_frame_rate,
    a_sliding_disc_rolls_at_two_thirds_of_its_speed,
    a_disc_rolls_down_a_slope_at_two_thirds_of_gravity,
);

/// How high the bottom of a ball in flight will get.
fn apex<T: Scalar>(rig: &Rig<T>, id: BodyId) -> f64 {
    rig.position(id).y - 0.5 + rig.velocity(id).y.powi(2) / (2.0 * G)
}

fn dropped<T: Scalar>(height: f64, restitution: f64) -> (Rig<T>, BodyId) {
    let mut rig = Rig::on_a_floor();
    let id = rig.add(lossy(ball([0.0, height + 0.5], 0.5, [0.0, 0.0]), restitution, 0.0));
    (rig, id)
}

fn a_bounce_reaches_the_restitution_squared_of_the_drop<T: Scalar>() {
    let high = [0.3, 0.5, 0.8, 0.95].map(|restitution| (10.0, restitution));
    let varied = (0..=20)
        .flat_map(|n| [0.4, 0.7, 0.9].map(|restitution| (3.8 + 0.02 * f64::from(n), restitution)));
    for (height, restitution) in high.into_iter().chain(varied) {
        let (mut rig, id) = dropped::<T>(height, restitution);
        while rig.report.impacts == 0 {
            rig.step();
        }
        rig.run(0.2);
        assert_near(apex(&rig, id) / (height * restitution * restitution), 1.0, 1e-3);
    }
}

fn an_elastic_ball_reaches_the_same_height_for_ever<T: Scalar>() {
    let (mut rig, id) = dropped::<T>(10.0, 1.0);
    rig.run(1000.0);
    assert_near(apex(&rig, id) / 10.0, 1.0, by_scalar::<T>(1e-3, 1e-9));
}

fn an_elastic_ball_keeps_its_period<T: Scalar>() {
    let (mut rig, id) = dropped::<T>(5.3, 1.0);
    let hits = rig.collect_hits(207.5);
    assert_eq!(hits.len(), 101);
    assert_near((hits[100].0 - hits[0].0) / 100.0, 2.05913, 2e-4);
    assert_near(apex(&rig, id) / 5.3, 1.0, 1e-3);
}

fn a_tiny_elastic_bounce_does_not_grow<T: Scalar>() {
    for height in [1e-4, 1e-3, 1e-2] {
        let (mut rig, id) = dropped::<T>(height, 1.0);
        rig.watch(30.0, |rig| {
            assert!(apex(rig, id) < height * 1.01 + by_scalar::<T>(1e-5, 0.0), "{}", apex(rig, id))
        });
    }
}

fn free_flight_does_not_depend_on_the_frame_rate<T: Scalar>() {
    for drag in [0.0_f64, 0.7, 30.0] {
        // The solution of dv/dt = g − k·v after two seconds.
        let gain = if drag == 0.0 { 2.0 } else { (1.0 - (-2.0 * drag).exp()) / drag };
        let fall = if drag == 0.0 { 2.0 } else { (2.0 - gain) / drag };
        for steps in [1, 20, 120, 500] {
            let mut rig = Rig::<T>::under_gravity();
            rig.world.set_drag(T::of(drag)).unwrap();
            let id = rig.add(ball([0.0, 0.0], 0.5, [3.0, 8.0]));
            (0..steps).for_each(|_| rig.step_by(2.0 / f64::from(steps)));
            assert_close(
                rig.position(id),
                [3.0 * gain, 8.0 * gain - G * fall],
                by_scalar::<T>(2e-4, 1e-11),
            );
        }
    }
}

fn a_sliding_disc_rolls_at_two_thirds_of_its_speed<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    let id = rig.add(lossy(ball([0.0, 0.5], 0.5, [6.0, 0.0]), 0.5, 0.2));
    // It slides for v / (3·μ·g) = 1 s.
    rig.run(0.5);
    assert_near(rig.velocity(id).x, 5.0, 0.01);
    rig.run(0.55);
    assert_near(rig.velocity(id).x, 4.0, 1e-3);
    rig.run(5.0);
    assert_near(rig.velocity(id).x, 4.0, 1e-3);
    assert_near(rig.spin(id), -8.0, 2e-3);
    assert_eq!(rig.report.impacts, 0);
}

fn a_disc_rolls_down_a_slope_at_two_thirds_of_gravity<T: Scalar>() {
    let (sin, cos) = 0.3_f64.sin_cos();
    let mut rig = Rig::<T>::under_gravity();
    rig.wall(segment([-cos, sin], [50.0 * cos, -50.0 * sin]));
    let id = rig.add(lossy(ball([0.5 * sin, 0.5 * cos], 0.5, [0.0, 0.0]), 0.5, 0.5));
    rig.run(3.0);
    assert_near(rig.velocity(id).length() / (3.0 * G * sin), 2.0 / 3.0, 1e-3);
}
