//! Impacts that come at once: cradles and racks.

use carom::{Body, BodyId, Scalar};

use crate::rig::*;
use crate::scenes::Random;

in_both_floats!(
    newtons_cradle_passes_on_as_many_balls_as_strike,
    a_cradle_works_on_a_floor_and_after_sleep,
    a_dead_cradle_ends_with_all_at_one_speed,
    a_ball_that_meets_two_twins_comes_straight_back,
    a_break_is_symmetric_in_any_order_of_adding,
    a_ball_leaves_a_corner_the_way_it_came,
);

/// Five touching balls of radius 0.5 along y = 0.5, after the strikers.
fn cradle<T: Scalar>(rig: &mut Rig<T>, strikers: usize, velocity: f64) -> Vec<BodyId> {
    let side = velocity.signum();
    let place = |n: usize| side * (n as f64 - if n < strikers { 0.51 } else { 0.0 });
    (0..strikers + 5)
        .map(|n| {
            rig.add(ball([place(n), 0.5], 0.5, [if n < strikers { velocity } else { 0.0 }, 0.0]))
        })
        .collect()
}

fn newtons_cradle_passes_on_as_many_balls_as_strike<T: Scalar>() {
    for strikers in [1, 2] {
        for velocity in [5.0, -5.0, 0.1, -0.1] {
            let mut rig = Rig::<T>::new();
            let balls = cradle(&mut rig, strikers, velocity);
            rig.run(1.0 / f64::abs(velocity));
            for (n, &id) in balls.iter().enumerate() {
                let want = if n >= 5 { velocity } else { 0.0 };
                assert_close(
                    rig.velocity(id),
                    [want, 0.0],
                    by_scalar::<T>(1e-5, 1e-12) * velocity.abs(),
                );
            }
        }
    }
}

fn a_cradle_works_on_a_floor_and_after_sleep<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    let balls = cradle(&mut rig, 1, 0.1);
    rig.run(3.0);
    assert!(balls[1..].iter().all(|&id| rig.world.body(id).unwrap().is_asleep()));
    rig.run(7.0);
    for (n, &id) in balls.iter().enumerate() {
        assert_close(rig.velocity(id), [if n == 5 { 0.1 } else { 0.0 }, 0.0], 1e-4);
    }
}

fn a_dead_cradle_ends_with_all_at_one_speed<T: Scalar>() {
    for restitution in [0.0, 0.05] {
        let mut rig = Rig::<T>::new();
        let striker = rig.add(lossy(ball([-2.0, 0.0], 0.5, [5.0, 0.0]), restitution, 0.0));
        let row = (0..4)
            .map(|n| rig.add(lossy(ball([f64::from(n), 0.0], 0.5, [0.0, 0.0]), restitution, 0.0)));
        let balls: Vec<BodyId> = row.chain([striker]).collect();
        rig.run(3.0);
        assert_close(rig.momentum(), [5.0, 0.0], 1e-4);
        assert!(rig.report.is_clean() && rig.report.impacts < 200, "{:?}", rig.report);
        for id in balls.into_iter().filter(|_| restitution == 0.0) {
            assert_close(rig.velocity(id), [1.0, 0.0], 1e-3);
        }
    }
}

/// Bernoulli's problem. One pair at a time gives a lopsided answer.
fn a_ball_that_meets_two_twins_comes_straight_back<T: Scalar>() {
    for first in 0..3 {
        let mut balls = [
            (ball([-5.0, 0.0], 1.0, [10.0, 0.0]), [-2.0, 0.0]),
            (ball([0.0, 1.0], 1.0, [0.0, 0.0]), [6.0, 3.464102]),
            (ball([0.0, -1.0], 1.0, [0.0, 0.0]), [6.0, -3.464102]),
        ];
        balls.rotate_left(first);
        let mut rig = Rig::<T>::new();
        let balls = balls.map(|(body, want)| (rig.add(body), want));
        assert_eq!(rig.collect_hits(1.0).len(), 2);
        for (id, want) in balls {
            assert_close(rig.velocity(id), want, 1e-5);
        }
    }
}

fn a_break_is_symmetric_in_any_order_of_adding<T: Scalar>() {
    let rack = (0..5).flat_map(|row| {
        (0..=row).map(move |n| [f64::from(row) * 3.0_f64.sqrt(), f64::from(2 * n - row)])
    });
    let places: Vec<[f64; 2]> = core::iter::once([-6.03, 0.0]).chain(rack).collect();
    let mut random = Random::new(1);
    let mut outcomes = Vec::new();
    for _ in 0..20 {
        let mut order: Vec<(f64, usize)> = (0..16).map(|n| (random.unit(), n)).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut rig = Rig::<T>::new();
        let body =
            |n: usize| -> Body<T> { ball(places[n], 1.0, [if n == 0 { 10.0 } else { 0.0 }, 0.0]) };
        let mut ids: Vec<_> = order.iter().map(|&(_, n)| (n, rig.add(body(n)))).collect();
        ids.sort();
        rig.run(0.45);
        let speeds: Vec<_> = ids.iter().map(|&(_, id)| rig.velocity(id)).collect();

        assert_close(rig.momentum(), [10.0, 0.0], 1e-3);
        assert_near(rig.energy() / 50.0, 1.0, 1e-4);
        for (n, place) in places.iter().enumerate() {
            let mirror = places.iter().position(|other| *other == [place[0], -place[1]]).unwrap();
            assert_close(speeds[n], [speeds[mirror].x, -speeds[mirror].y], 1e-4);
            assert!(
                speeds[n].length() <= speeds[15].length() + 1e-4,
                "the rear corners are the fastest"
            );
        }
        assert!(speeds[0].x < 0.0, "the cue ball comes back");
        outcomes.push(speeds);
    }
    for outcome in &outcomes {
        outcome
            .iter()
            .zip(&outcomes[0])
            .for_each(|(&got, want)| assert_close(got, want.to_array(), 1e-4));
    }
}

fn a_ball_leaves_a_corner_the_way_it_came<T: Scalar>() {
    for opening in [0.3, 1.0, 2.0] {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([0.0, 0.0], [-20.0, 20.0 * opening]));
        rig.wall(segment([0.0, 0.0], [-20.0, -20.0 * opening]));
        let id = rig.add(ball([-8.0, 0.0], 0.5, [7.0, 0.0]));
        rig.run(2.0);
        assert_close(rig.velocity(id), [-7.0, 0.0], 1e-4);
    }
}
