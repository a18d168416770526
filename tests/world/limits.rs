//! Bad input, full buffers and spent budgets.

use carom::{ArrayWorld, Error, Scalar};

use crate::rig::*;

in_both_floats!(
    a_step_of_no_time_changes_nothing,
    a_bad_step_is_an_error_and_changes_nothing,
    a_full_world_refuses_a_ball,
    a_spent_budget_is_reported_and_loses_nothing,
    a_full_pair_table_is_reported_and_keeps_every_ball_in,
    a_full_event_buffer_keeps_the_earliest_hits,
);

#[test]
fn a_world_of_thirty_two_balls_fits_in_sixteen_kibibytes() {
    assert!(size_of::<ArrayWorld<f32, 32>>() <= 16 * 1024, "{}", size_of::<ArrayWorld<f32, 32>>());
}

fn overlapping_pair<T: Scalar>() -> Rig<T> {
    let mut rig = Rig::under_gravity();
    rig.add(ball([0.0, 0.0], 0.5, [1.0, 0.0]));
    rig.add(ball([0.6, 0.0], 0.5, [0.0, 0.0]));
    rig
}

fn a_step_of_no_time_changes_nothing<T: Scalar>() {
    let mut rig = overlapping_pair::<T>();
    let before = rig.bodies();
    rig.step_by(0.0);
    assert_eq!((rig.bodies(), rig.world.events()), (before, &[][..]));
}

fn a_bad_step_is_an_error_and_changes_nothing<T: Scalar>() {
    let mut rig = overlapping_pair::<T>();
    rig.step();
    let before = (rig.bodies(), rig.world.events().to_vec());
    for dt in [-DT, f64::NAN, f64::INFINITY, 1e6] {
        assert!(matches!(rig.world.step(T::of(dt)), Err(Error::Invalid { field: "dt", .. })));
        assert_eq!((rig.bodies(), rig.world.events().to_vec()), before);
    }
}

fn a_full_world_refuses_a_ball<T: Scalar>() {
    let mut world = ArrayWorld::<T, 2>::new();
    let [first, _] = [0.0, 2.0].map(|x| world.add(ball([x, 0.0], 0.5, [0.0, 0.0])).unwrap());
    let third = ball([4.0, 0.0], 0.5, [0.0, 0.0]);
    assert_eq!(
        world.add(third).unwrap_err().to_string(),
        "no room for more balls: the capacity is 2"
    );
    world.remove(first).unwrap();
    assert_ne!(world.add(third).unwrap(), first);
    assert!(world.body(first).is_none());
}

fn a_spent_budget_is_reported_and_loses_nothing<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment([0.0, -5.0], [0.0, 5.0]));
    let light = rig.add(ball([2.0, 0.0], 0.5, [0.0, 0.0]));
    let heavy = rig.add(ball([5.0, 0.0], 0.5, [-1.0, 0.0]).with_mass(T::of(1e8)));
    rig.watch(10.0, |rig| {
        assert!(rig.hits().count() <= 1000 + 16 * 66);
        assert!(rig.position(light).x > 0.49 && rig.position(heavy).x > 1.49);
    });
    assert!(rig.report.budget_exhausted);
    assert_near(rig.velocity(heavy).x, 1.0, 1e-3);
}

fn a_full_pair_table_is_reported_and_keeps_every_ball_in<T: Scalar>() {
    let mut world = ArrayWorld::<T, 30, 1, 4, 1>::new();
    world.set_gravity(v(0.0, -G)).unwrap();
    world.add_box(v(0.0, 0.0), v(5.5, 20.0)).unwrap();
    for n in 0..30 {
        let place =
            [0.6 + 1.05 * f64::from(n % 5) + 0.01 * f64::from(n / 5), 0.6 + 1.1 * f64::from(n / 5)];
        world.add(lossy(ball(place, 0.5, [0.0, 0.0]), 0.2, 0.4)).unwrap();
    }
    let mut full = false;
    for _ in 0..300 {
        full |= world.step(T::of(DT)).unwrap().pairs_full;
        assert!(
            world
                .bodies()
                .map(|body| wide(body.position))
                .all(|at| at.x > 0.0 && at.x < 5.5 && at.y > 0.0 && at.y < 8.0)
        );
    }
    assert!(full);
}

fn a_full_event_buffer_keeps_the_earliest_hits<T: Scalar>() {
    let mut world = ArrayWorld::<T, 1, 1, 4, 3, 4>::new();
    world.add_box(v(0.0, 0.0), v(2.0, 2.0)).unwrap();
    world.add(ball([1.0, 1.0], 0.5, [10.0, 0.0])).unwrap();
    let report = world.step(T::ONE).unwrap();
    assert_eq!((report.impacts, report.dropped_hits), (10, 6));
    for (event, time) in world.events().iter().zip([0.05, 0.15, 0.25, 0.35]) {
        assert_near(event.meeting().time.as_f64(), time, 1e-5);
    }
}
