//! Settings that make an exception of one ball or wall.

use carom::{Body, Error, Scalar, Vec2, Wall};

use crate::hooks::SETTINGS;
use crate::rig::*;
use crate::scenes::pile;

in_both_floats!(
    a_jumpy_paddle_sends_a_ball_off_at_its_limit_and_stalls,
    a_limit_holds_under_gravity_and_among_heavy_balls,
    a_slower_driver_pushes_a_limited_ball_along,
    each_ball_feels_its_own_drag_and_table,
    a_locked_ball_slides_like_a_block,
    a_locked_ball_is_gripped_by_its_centre_in_an_impact,
    a_pile_of_locked_balls_sleeps_without_turning,
    a_material_that_wins_makes_ice_and_trampolines,
    a_preview_knows_a_balls_own_rules,
    bad_rules_are_refused_and_a_new_ball_has_none,
);

/// Plays on, and calls `watch` after each step.
fn play<T: Scalar>(rig: &mut Rig<T>, seconds: f64, rate: f64, mut watch: impl FnMut(&mut Rig<T>)) {
    for _ in 0..(seconds * rate).round() as usize {
        rig.step_by(1.0 / rate);
        watch(rig);
    }
}

fn a_jumpy_paddle_sends_a_ball_off_at_its_limit_and_stalls<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        let mut rig = Rig::<T>::new();
        let paddle = segment::<T>([0.0, -unit], [0.0, unit]).with_velocity(v(1000.0 * unit, 0.0));
        let paddle = rig.wall(paddle);
        let id = rig.add(ball([2.0 * unit, 0.0], 0.2 * unit, [-8.0 * unit, 0.0]));
        rig.world.set_max_speed(id, T::of(12.0 * unit)).unwrap();
        let mut last = rig.position(id).x;
        play(&mut rig, 0.5, rate, |rig| {
            let x = rig.position(id).x;
            assert_close(rig.velocity(id), [12.0 * unit, 0.0], 1e-4 * unit);
            assert!(x - std::mem::replace(&mut last, x) < 12.01 * unit / rate);
            assert!(rig.world.wall(paddle).unwrap().position.x.as_f64() < x - 0.19 * unit);
        });
        assert!(rig.report.stalled && !rig.report.budget_exhausted);
    }
}

fn a_limit_holds_under_gravity_and_among_heavy_balls<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        let mut rig = Rig::<T>::new();
        rig.world.set_gravity(v(0.0, -G * unit)).unwrap();
        rig.wall(Wall::rect(v::<T>(0.0, 0.0), v(12.0 * unit, 12.0 * unit)));
        let ids = [1.0, 3.0, 5.0, 7.0, 9.0].map(|x| {
            let heavy = ball::<T>([x * unit, 10.0 * unit], 0.5 * unit, [x * unit, -20.0 * unit]);
            rig.add(heavy.with_mass(T::of(100.0)));
            rig.add(ball([x * unit, x * unit * 0.5 + unit], 0.5 * unit, [unit, 0.0]))
        });
        ids.into_iter().for_each(|id| rig.world.set_max_speed(id, T::of(2.0 * unit)).unwrap());
        let mut last = ids.map(|id| rig.position(id));
        play(&mut rig, 4.0, rate, |rig| {
            for (id, last) in ids.into_iter().zip(&mut last) {
                let moved = std::mem::replace(last, rig.position(id)).distance(*last);
                assert!(rig.velocity(id).length() <= 2.00001 * unit, "{:?}", rig.velocity(id));
                assert!(moved <= 2.0 * unit / rate + 0.01 * unit, "{moved} at {rate}");
            }
            assert!(rig.overlap().1 < 0.2, "{:?}", rig.overlap());
        });
        assert!(rig.report.is_clean() && rig.report.impacts > 20, "{:?}", rig.report);
    }
}

fn a_slower_driver_pushes_a_limited_ball_along<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment::<T>([0.0, -50.0], [0.0, 50.0]).with_velocity(v(4.0, 0.0)));
    let id = rig.add(ball([1.0, 0.0], 0.5, [3.0, 4.0]));
    rig.world.set_max_speed(id, T::of(5.0)).unwrap();
    rig.run(2.0);
    assert_close(rig.velocity(id), [4.0, 3.0], 1e-3);
    assert!(rig.report.is_clean() && rig.position(id).x > 8.49);
}

fn each_ball_feels_its_own_drag_and_table<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        let (mut water, mut sand, scales) =
            (Rig::<T>::new(), Rig::<T>::new(), [0.0, 0.5, 1.0, 4.0]);
        water.world.set_drag(T::of(0.5)).unwrap();
        sand.world.set_table_friction(T::of(2.0 * unit)).unwrap();
        // Each bounces on the way, which takes nothing from the distance that it covers.
        let ids = [&mut water, &mut sand].map(|rig| {
            rig.wall(segment([unit, -unit], [unit, 50.0 * unit]));
            scales.map(|k| rig.add(ball([0.0, 9.0 * k * unit], 0.5 * unit, [4.0 * unit, 0.0])))
        });
        for (n, k) in scales.into_iter().enumerate() {
            water.world.set_drag_scale(ids[0][n], T::of(k)).unwrap();
            sand.world.set_table_friction_scale(ids[1][n], T::of(k)).unwrap();
        }
        [&mut water, &mut sand].into_iter().for_each(|rig| play(rig, 5.0, rate, |_| {}));
        for (n, k) in scales.into_iter().enumerate() {
            let gone =
                if k > 0.0 { [8.0 / k * (1.0 - (-2.5 * k).exp()), 4.0 / k] } else { [20.0; 2] };
            assert_near(water.position(ids[0][n]).x / unit, 1.0 - gone[0], 0.01);
            assert_near(sand.position(ids[1][n]).x / unit, 1.0 - gone[1], 0.01);
        }
    }
}

fn a_locked_ball_slides_like_a_block<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        // Leaning gravity makes the floor a slope of 3 in 4.
        for (friction, acceleration) in [(0.25, 4.0), (0.8, 0.0)] {
            let mut rig = Rig::<T>::new();
            rig.world.set_gravity(v(6.0 * unit, -8.0 * unit)).unwrap();
            rig.wall(segment([-unit, 0.0], [50.0 * unit, 0.0]));
            let block = lossy(ball([0.0, 0.5 * unit], 0.5 * unit, [0.0; 2]), 0.0, friction);
            let id = rig.add(block.with_spin(T::ONE));
            rig.world.set_spin_locked(id, true).unwrap();
            play(&mut rig, 2.0, rate, |rig| assert_eq!(rig.spin(id), 0.0));
            assert_near(rig.velocity(id).x / unit, 2.0 * acceleration, 0.02);
            assert_eq!(rig.all_asleep(), acceleration == 0.0);
            rig.world.set_spin_locked(id, false).unwrap();
            play(&mut rig, 0.5, rate, |_| {});
            assert!(rig.spin(id) < -3.0);
        }
    }
}

fn a_locked_ball_is_gripped_by_its_centre_in_an_impact<T: Scalar>() {
    for (friction, sideways) in [(0.25, 2.0), (1.0, 0.0)] {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([-9.0, 0.0], [9.0, 0.0]));
        let id = rig.add(lossy(ball([0.0, 1.0], 0.5, [3.0, -2.0]), 1.0, friction));
        rig.world.set_spin_locked(id, true).unwrap();
        rig.world.update(id, |ball| ball.spin = T::ONE).unwrap();
        rig.run(0.5);
        assert_close(rig.velocity(id), [sideways, 2.0], 1e-5);
        assert_eq!(rig.spin(id), 0.0);
    }
}

fn a_pile_of_locked_balls_sleeps_without_turning<T: Scalar>() {
    let mut rig = Rig::<T>::of(&pile(80));
    rig.world.set_sleeping(true);
    rig.run(1.0);
    let angles: Vec<_> = rig.world.bodies().map(|ball| (ball.id(), ball.angle)).collect();
    angles.iter().for_each(|&(id, _)| rig.world.set_spin_locked(id, true).unwrap());
    rig.run(6.0);
    assert!(rig.world.bodies().map(|ball| (ball.id(), ball.angle)).eq(angles));
    assert!(rig.all_asleep() && rig.report.is_clean() && rig.overlap().1 < 0.05);
}

fn a_material_that_wins_makes_ice_and_trampolines<T: Scalar>() {
    for (wall_wins, ball_wins) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut rig = Rig::<T>::under_gravity();
        let floor = rig.wall(segment([-9.0, 0.0], [99.0, 0.0]));
        let ids = [([0.0, 0.5], [6.0, 0.0]), ([-5.0, 5.5], [0.0; 2])].map(|(place, velocity)| {
            let id = rig.add(lossy(ball(place, 0.5, velocity), 0.0, 0.5));
            rig.world.set_material_wins(id, ball_wins).unwrap();
            id
        });
        rig.world.set_material_wins(floor, wall_wins).unwrap();
        rig.world.update_wall(floor, |floor| floor.angle = T::ZERO).unwrap();
        rig.run(2.0);
        // A disc that grips goes on at two thirds of its speed.
        let (speed, height) = if wall_wins && !ball_wins { (6.0, 5.5) } else { (4.0, 0.5) };
        assert_near(rig.velocity(ids[0]).x, speed, 0.01);
        assert_near(rig.position(ids[1]).y, height, 0.01);
    }

    let mut rig = Rig::<T>::new();
    let rubber = rig.add(ball([0.0, 0.0], 0.5, [2.0, 0.0]));
    let clay = rig.add(lossy(ball([2.0, 0.0], 0.5, [0.0; 2]), 0.0, 0.0));
    rig.world.set_material_wins(rubber, true).unwrap();
    rig.run(1.0);
    assert_close(rig.velocity(clay), [2.0, 0.0], 1e-6);
}

fn a_preview_knows_a_balls_own_rules<T: Scalar>() {
    let mut rig = Rig::<T>::on_a_floor();
    rig.world.set_drag(T::of(0.1)).unwrap();
    let cue = rig.add(lossy(ball([0.0, 0.5], 0.5, [0.0; 2]), 0.0, 0.1));
    let red = rig.add(ball([5.0, 0.5], 0.5, [0.0; 2]));
    rig.world.set_max_speed(cue, T::of(6.0)).unwrap();
    rig.world.set_drag_scale(cue, T::of(3.0)).unwrap();
    rig.world.set_spin_locked(cue, true).unwrap();
    rig.world.set_material_wins(red, true).unwrap();
    rig.run(1.0);
    let shot = rig.world.preview(cue, v::<T>(50.0, 0.0), T::of(2.0)).unwrap().unwrap();
    rig.world.update(cue, |cue| cue.velocity = v(50.0, 0.0)).unwrap();
    let (time, hit) = rig.collect_hits(2.0).into_iter().find(|(_, hit)| hit.b == red).unwrap();
    assert_near(shot.time.as_f64(), time - 1.0, 0.005);
    assert_near(shot.contact.impulse.as_f64(), hit.contact.impulse.as_f64(), 0.03);
    assert_close(wide(shot.velocity), [0.0; 2], 0.01);
}

fn bad_rules_are_refused_and_a_new_ball_has_none<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    let (id, world) = (rig.add(ball([0.0; 2], 0.5, [3.0, 4.0])), &mut rig.world);
    world.set_max_speed(id, T::ONE).unwrap();
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY].map(T::of) {
        let tries = [
            world.set_max_speed(id, bad),
            world.set_drag_scale(id, bad),
            world.set_table_friction_scale(id, bad),
        ];
        assert!(tries.iter().all(|tried| matches!(tried, Err(Error::Invalid { .. }))));
    }
    let body = world.body(id).unwrap();
    assert_eq!((body.max_speed(), body.drag_scale()), (Some(T::ONE), T::ONE));
    assert_close(wide(body.velocity), [0.6, 0.8], 1e-6);
    world.set_max_speed(id, T::of(f64::INFINITY)).unwrap();
    assert_eq!(world.body(id).unwrap().max_speed(), None);

    world.set_spin_locked(id, true).unwrap();
    world.remove(id);
    assert_eq!(world.set_spin_locked(id, true), Err(Error::StaleId));
    let new = world.add(Body::new(Vec2::ZERO, T::ONE)).unwrap();
    assert!(new.index() == id.index() && !world.body(new).unwrap().is_spin_locked());
}
