//! Resting contact.

use carom::{BodyId, Scalar, Vec2};

use crate::rig::*;
use crate::scenes::{self, Random};

in_both_floats!(
    a_pile_is_firm_and_silent,
    #[ignore = "takes half a minute"]
    a_deep_pile_is_firm_still_and_falls_asleep,
    a_pile_of_bouncy_balls_does_not_shiver,
    drag_alone_stills_a_pile_of_elastic_balls,
    a_pile_stays_still_under_uneven_steps,
    a_slippery_pile_seventy_deep_settles,
    a_light_ball_carries_one_a_thousand_times_as_heavy,
    balls_at_one_point_part_without_gaining_speed,
);

fn a_pile_is_firm_and_silent<T: Scalar>() {
    let mut rig = Rig::<T>::of(&scenes::pile(1000));
    rig.run(20.0);
    let (mean, worst) = rig.overlap();
    assert!(mean <= 0.004 && worst <= 0.03, "overlap {mean}, at worst {worst}");
    assert!(rig.report.is_clean(), "{:?}", rig.report);
    rig.world.set_sleeping(true);
    rig.run(10.0);
    assert!(rig.all_asleep());
    rig.world.set_sleeping(false);
    rig.watch(1.0, |rig| assert_eq!(rig.world.events(), []));
}

fn a_deep_pile_is_firm_still_and_falls_asleep<T: Scalar>() {
    let mut rig = Rig::<T>::of(&scenes::pile(10_000));
    rig.run(20.0);
    let ((mean, worst), speed) = (rig.overlap(), rig.rms_speed());
    assert!(
        mean <= 0.015 && worst <= 0.12 && speed <= 1e-3,
        "overlap {mean}, at worst {worst}; speed {speed}"
    );

    let mut rig = Rig::<T>::of(&scenes::pile(10_000));
    rig.world.set_sleeping(true);
    rig.run(30.0);
    assert!(rig.all_asleep());
}

/// A hundred balls dropped into a bin 10.5 wide, with sleeping off.
pub fn bin<T: Scalar>(restitution: f64, friction: f64, seed: u64) -> (Rig<T>, Vec<BodyId>) {
    let (mut rig, mut random) = (Rig::under_gravity(), Random::new(seed));
    rig.world.set_sleeping(false);
    rig.world.add_box(v(0.0, 0.0), v(10.5, 40.0)).unwrap();
    let place = |n: u32, jitter: f64| {
        [0.7 + 1.12 * f64::from(n % 9) + jitter, 0.7 + 1.2 * f64::from(n / 9)]
    };
    let balls = (0..100).map(|n| {
        rig.add(lossy(ball(place(n, 0.1 * random.unit()), 0.5, [0.0, 0.0]), restitution, friction))
    });
    let balls = balls.collect();
    (rig, balls)
}

/// The furthest that a ball with two contacts or more moves while `run` runs.
fn shiver<T: Scalar>(rig: &mut Rig<T>, balls: &[BodyId], mut step: impl FnMut(&mut Rig<T>)) -> f64 {
    let wedged = balls.iter().filter(|&&id| rig.world.contacts(id).count() >= 2);
    let starts: Vec<(BodyId, Vec2<f64>)> = wedged.map(|&id| (id, rig.position(id))).collect();
    assert!(starts.len() > 90);
    let mut furthest = 0.0_f64;
    for _ in 0..60 {
        step(rig);
        furthest = starts
            .iter()
            .map(|&(id, start)| rig.position(id).distance(start))
            .fold(furthest, f64::max);
    }
    furthest
}

fn a_pile_of_bouncy_balls_does_not_shiver<T: Scalar>() {
    for (drag, seed) in [(0.0, 1), (0.0, 2), (0.0, 3), (0.5, 1), (0.5, 2)] {
        let (mut rig, balls) = bin::<T>(0.8, 0.3, seed);
        rig.world.set_drag(T::of(drag)).unwrap();
        rig.run(30.0);
        let moved = shiver(&mut rig, &balls, Rig::step);
        assert!(moved <= 0.005, "moved {moved} with drag {drag}, seed {seed}");
    }
}

fn drag_alone_stills_a_pile_of_elastic_balls<T: Scalar>() {
    let (mut rig, _) = bin::<T>(1.0, 0.0, 1);
    rig.world.set_drag(T::of(0.5)).unwrap();
    rig.world.set_sleeping(true);
    rig.run(40.0);
    assert!(rig.all_asleep(), "rms speed {}", rig.rms_speed());
}

fn a_pile_stays_still_under_uneven_steps<T: Scalar>() {
    for steps in [[1e-5, DT], [DT / 3.0, 2.0 * DT], [0.004, 0.021]] {
        let (mut rig, balls) = bin::<T>(0.2, 0.4, 1);
        let mut uneven = |rig: &mut Rig<T>| steps.into_iter().for_each(|dt| rig.step_by(dt));
        while rig.time < 30.0 {
            uneven(&mut rig);
        }
        let (moved, overlap) = (shiver(&mut rig, &balls, &mut uneven), rig.overlap().1);
        assert!(
            moved <= 0.005 && overlap <= 0.03,
            "moved {moved}, overlap {overlap} with steps {steps:?}"
        );
    }
}

fn a_slippery_pile_seventy_deep_settles<T: Scalar>() {
    for gravity in [10.0, 50.0] {
        let (mut rig, mut random) = (Rig::<T>::new(), Random::new(1));
        rig.world.set_gravity(v(0.0, -gravity)).unwrap();
        rig.world.add_box(v(0.0, 0.0), v(7.8, 140.0)).unwrap();
        for n in 0..500 {
            let place = [(f64::from(n % 6) + 0.5) * 1.3, (f64::from(n / 6) + 0.5) * 1.25];
            let body = ball(place, random.between(0.35, 0.6), [random.between(-0.5, 0.5), 0.0]);
            rig.add(lossy(body.with_density(T::ONE), 0.2, 0.0));
        }
        rig.run(30.0);
        assert!(
            rig.all_asleep() && rig.overlap().1 < 0.2,
            "speed {}, overlap {:?}",
            rig.rms_speed(),
            rig.overlap()
        );
    }
}

fn a_light_ball_carries_one_a_thousand_times_as_heavy<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    rig.world.set_sleeping(false);
    rig.add(lossy(ball([0.0, 0.5], 0.5, [0.0, 0.0]), 0.0, 0.4));
    let heavy =
        rig.add(lossy(ball([0.0, 1.5], 0.5, [0.0, 0.0]), 0.0, 0.4).with_mass(T::of(1000.0)));
    rig.watch(10.0, |rig| assert!(rig.position(heavy).y <= 1.5));
    assert!(rig.overlap().1 <= 0.05, "overlap {}", rig.overlap().1);
    assert_close(rig.position(heavy), [0.0, 1.5], 0.05);
}

fn balls_at_one_point_part_without_gaining_speed<T: Scalar>() {
    for count in [2, 10, 40] {
        let mut rig = Rig::<T>::new();
        (0..count).for_each(|_| _ = rig.add(ball([3.0, 4.0], 0.5, [0.0, 0.0])));
        rig.watch(2.0, |rig| assert_eq!(rig.rms_speed(), 0.0));
        let places: Vec<Vec2<f64>> = rig.bodies().iter().map(|body| body.position).collect();
        assert_close(
            places.iter().copied().sum::<Vec2<f64>>() / f64::from(count),
            [3.0, 4.0],
            1e-4,
        );
        assert!(rig.overlap().1 * 0.5 < 0.01, "{count} balls overlap by {}", rig.overlap().1);
        let furthest = places.iter().map(|place| place.distance([3.0, 4.0])).fold(0.0, f64::max);
        assert!(furthest < f64::from(count).sqrt(), "they form a heap, not a row");
    }
}
