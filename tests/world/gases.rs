//! Elastic scenes, where every impact has to be found and has to be exact.

use carom::Scalar;

use crate::rig::*;
use crate::scenes::{self, Random};

in_both_floats!(
    a_gas_keeps_its_energy_and_never_overlaps,
    a_gas_under_gravity_keeps_its_energy,
    a_gas_of_mixed_sizes_keeps_its_energy,
    a_gas_at_a_hundred_times_the_speed_misses_nothing,
    no_bullet_misses_a_moving_ball,
    no_bullet_passes_a_thin_wall,
    colliding_blocks_count_pi,
    hits_come_in_time_order,
);

fn keeps_energy<T: Scalar>(mut rig: Rig<T>, seconds: f64) {
    let (before, mut worst) = (rig.energy(), 0.0_f64);
    for _ in 0..60 {
        rig.run(seconds / 60.0);
        worst = worst.max(rig.overlap().1);
    }
    assert_near(rig.energy() / before, 1.0, by_scalar::<T>(1e-5, 1e-12));
    assert!(worst <= by_scalar::<T>(1e-3, 1e-9), "overlap {worst}");
    assert!(rig.report.is_clean() && rig.report.impacts > 10_000, "{:?}", rig.report);
}

fn a_gas_keeps_its_energy_and_never_overlaps<T: Scalar>() {
    keeps_energy(Rig::<T>::of(&scenes::gas(1000)), 60.0);
}

fn a_gas_under_gravity_keeps_its_energy<T: Scalar>() {
    keeps_energy(Rig::<T>::of(&scenes::gas_gravity()), 60.0);
}

fn a_gas_of_mixed_sizes_keeps_its_energy<T: Scalar>() {
    keeps_energy(Rig::<T>::of(&scenes::mixed(4000)), 3.0);
}

fn a_gas_at_a_hundred_times_the_speed_misses_nothing<T: Scalar>() {
    let mut scene = scenes::gas::<T>(300);
    scene.bodies.iter_mut().for_each(|body| body.velocity *= T::of(100.0));
    keeps_energy(Rig::of(&scene), 1.0);
}

/// A thousand shots from 5 to 50 away, each as a distance and a sideways offset of ±95%.
fn shots() -> impl Iterator<Item = (f64, f64, f64)> {
    let mut random = Random::new(1);
    (0..1000).map(move |_| {
        (
            random.between(5.0, 50.0),
            random.between(-0.95, 0.95),
            random.between(0.0, std::f64::consts::TAU),
        )
    })
}

fn no_bullet_misses_a_moving_ball<T: Scalar>() {
    for (distance, offset, heading) in shots() {
        let (sin, cos) = heading.sin_cos();
        let mut rig = Rig::<T>::new();
        rig.add(ball([-distance, offset * 0.1], 0.05, [1000.0 + 5.0 * cos, 5.0 * sin]));
        rig.add(ball([0.0, 0.0], 0.05, [5.0 * cos, 5.0 * sin]));
        rig.run(0.1);
        assert_eq!(rig.report.impacts, 1, "from {distance}, {offset} off centre");
    }
}

fn no_bullet_passes_a_thin_wall<T: Scalar>() {
    for (distance, offset, _) in shots() {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([0.0, -1.0], [0.0, 1.0]));
        let bullet = rig.add(ball([-distance, offset], 0.05, [1000.0, 0.0]));
        rig.run(0.1);
        assert!(rig.position(bullet).x < 0.0 && rig.velocity(bullet).x == -1000.0);
    }
}

/// Galperin's billiard: a mass 100^d times another's makes as many impacts as π has in d + 1 digits.
fn colliding_blocks_count_pi<T: Scalar>() {
    for (digits, count) in (0..).zip([3, 31, 314, 3141, 31415]) {
        let mut rig = Rig::<T>::new();
        rig.world.set_impact_budget(100_000).unwrap();
        rig.wall(segment([0.0, -5.0], [0.0, 5.0]));
        rig.add(ball([2.0, 0.0], 0.5, [0.0, 0.0]));
        rig.add(ball([5.0, 0.0], 0.5, [-1.0, 0.0]).with_mass(T::of(100.0_f64.powi(digits))));
        assert_eq!(rig.collect_hits(60.0).len(), count);
        assert!(rig.report.is_clean());
    }
}

fn hits_come_in_time_order<T: Scalar>() {
    let mut rig = Rig::<T>::of(&scenes::gas(200));
    rig.step_by(1.0);
    let times: Vec<f64> = rig.hits().map(|hit| hit.time.as_f64()).collect();
    assert_eq!(times.len(), rig.report.impacts as usize);
    assert!(times.len() > 100 && times.is_sorted() && times[times.len() - 1] <= 1.0);
    for hit in rig.hits() {
        assert_near(hit.contact.normal.length().as_f64(), 1.0, 1e-6);
        let mass = std::f64::consts::FRAC_PI_4 * if hit.b.wall().is_some() { 1.0 } else { 0.5 };
        assert_near(hit.contact.impulse.as_f64(), 2.0 * mass * hit.contact.speed.as_f64(), 1e-4);
    }
}

/// The expected values were computed with python-billiards 0.5.0.
#[test]
fn three_balls_agree_with_an_independent_simulation() {
    let mut rig = Rig::<f64>::new();
    rig.world.add_box([0.0, 0.0], [10.0, 6.0]).unwrap();
    let balls = [
        rig.add(ball([2.0, 3.0], 0.5, [3.0, 0.5])),
        rig.add(ball([5.0, 3.2], 0.75, [0.0, 0.0]).with_mass(2.0)),
        rig.add(ball([8.0, 2.0], 0.4, [-1.0, 1.0]).with_mass(0.5)),
    ];
    let hits = rig.collect_hits(10.0);
    assert_eq!(hits.len(), 18);
    assert_near(hits[0].0, 0.584469177, 1e-7);
    let ends = [[5.666898472, 1.041286468], [4.817850963, 2.429818529], [8.897606449, 3.843846058]];
    for (id, end) in balls.into_iter().zip(ends) {
        assert_close(rig.position(id), end, 1e-7);
    }
}
