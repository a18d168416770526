//! Balls that are pressed together fast: steered, landing or stirred.

use carom::{Body, Event, Region, Scalar, StepReport, Vec2, Wall};

use crate::crowd_scenes::{Crowd, Setting, Steering};
use crate::rig::assert_near;

in_both_floats!(
    a_steered_queue_keeps_its_order,
    a_steered_ball_stops_at_a_small_one_by_a_wall,
    a_horde_does_not_merge,
    a_pile_lands_with_a_clean_report,
    a_spoon_and_a_paddle_stir_without_stalling,
    default_balls_settle_under_gravity_and_drag,
    overlapping_fruit_part_without_a_leap,
    gravel_falls_asleep,
    #[ignore = "takes minutes"]
    large_crowds_hold_in_every_setting,
    every_meeting_at_speed_is_told,
    a_crowd_is_kicked_by_a_bumper_and_seen_by_a_sensor,
    a_ball_that_leaves_a_crowd_bounces,
    a_crowd_slides_along_tiles_as_along_one_wall,
    a_ball_rides_a_lift_that_is_moved_step_by_step,
    a_ball_that_just_fits_a_corridor_goes_along_it,
);

/// Each unit at each common rate.
fn settings() -> impl Iterator<Item = Setting> {
    let at = |rate| [Setting::PIXELS, Setting::METRES].map(|units| Setting { rate, ..units });
    [30.0, 60.0, 144.0].into_iter().flat_map(at)
}

/// Each unit and each rate once.
fn some_settings() -> impl Iterator<Item = Setting> {
    settings()
        .step_by(2)
        .zip([Setting::METRES, Setting::PIXELS, Setting::METRES])
        .map(|(at, units)| Setting { rate: at.rate, ..units })
}

/// Plays on, and gives each step's worst overlap in rising order. Every report has to be clean.
#[track_caller]
fn overlaps<T: Scalar>(crowd: &mut Crowd<T>, seconds: f64) -> Vec<f64> {
    let mut step = || (crowd.step(), crowd.worst_overlap(), crowd.setting);
    let mut overlaps = Vec::new();
    while let (report, overlap, setting) = step()
        && (overlaps.len() as f64) < seconds * setting.rate
    {
        assert!(report.is_clean(), "{report:?} in step {} of {setting:?}", overlaps.len());
        overlaps.push(overlap);
    }
    overlaps.sort_by(f64::total_cmp);
    overlaps
}

#[track_caller]
fn assert_sleeps<T: Scalar>(mut crowd: Crowd<T>, seconds: f64) {
    let slept = (0..crowd.steps_in(seconds)).any(|_| crowd.step().is_clean() && crowd.is_asleep());
    assert!(slept, "{:?}", crowd.setting);
}

fn a_steered_queue_keeps_its_order<T: Scalar>() {
    for (setting, steering) in
        settings().flat_map(|s| [(s, Steering::Velocity), (s, Steering::Impulse)])
    {
        for (restitution, most) in [(0.0, 0.1), (0.5, 0.3), (0.7, 0.3), (1.0, 0.3)] {
            let mut crowd = Crowd::<T>::queue(setting, restitution, steering);
            let worst = overlaps(&mut crowd, 5.0).pop().unwrap();
            assert!(worst < most, "{worst} at {restitution} by {steering:?} in {setting:?}");
            for (&id, place) in crowd.balls.iter().zip(0..) {
                assert_near(crowd.position(id).x, 10.0 + 20.0 * f64::from(place), 5.0);
            }
        }
    }
}

fn a_steered_ball_stops_at_a_small_one_by_a_wall<T: Scalar>() {
    for setting in settings() {
        let mut crowd = Crowd::<T>::ram(setting);
        overlaps(&mut crowd, 3.0);
        assert_near(crowd.position(crowd.balls[1]).x, 60.0, 1.5);
    }
}

fn assert_horde_holds<T: Scalar>(setting: Setting, seconds: f64) {
    let overlaps = overlaps(&mut Crowd::<T>::horde(setting, 500, 0.0, Steering::Velocity), seconds);
    let (median, worst) = (overlaps[overlaps.len() / 2], overlaps[overlaps.len() - 1]);
    assert!(median < 0.1 && worst < 0.5, "{median}, at worst {worst} in {setting:?}");
}

fn a_horde_does_not_merge<T: Scalar>() {
    some_settings().for_each(|setting| assert_horde_holds::<T>(setting, 4.0));
}

fn a_pile_lands_with_a_clean_report<T: Scalar>() {
    assert!(overlaps(&mut Crowd::<T>::landing(Setting::PIXELS, 3000), 1.0).pop().unwrap() < 0.5);
}

fn assert_stirs<T: Scalar>(setting: Setting, seconds: f64) {
    for by_paddle in [false, true] {
        let mut crowd = Crowd::<T>::stirred(setting, by_paddle);
        let steps = crowd.steps_in(seconds);
        let flagged = (0..steps).filter(|_| !crowd.step().is_clean()).count();
        assert!(flagged * 100 < steps, "{flagged} of {steps} in {setting:?}");
    }
}

fn a_spoon_and_a_paddle_stir_without_stalling<T: Scalar>() {
    assert_stirs::<T>(Setting::PIXELS, 7.0);
}

fn default_balls_settle_under_gravity_and_drag<T: Scalar>() {
    for (setting, gravity) in [(Setting::METRES, 20.0), (Setting::PIXELS, 196.0)] {
        assert_sleeps(Crowd::<T>::settling(setting, 300, gravity, 1), 25.0);
    }
}

fn overlapping_fruit_part_without_a_leap<T: Scalar>() {
    for setting in settings() {
        let mut crowd = Crowd::<T>::fruit(setting);
        for _ in 0..crowd.steps_in(1.0) {
            crowd.step();
            // None goes up fast enough to rise by the smallest one's radius.
            let rise = |ball: carom::BodyRef<'_, T>| -setting.pixels(ball.velocity).y;
            assert!(crowd.world.bodies().all(|ball| rise(ball) < (2.0 * 1500.0 * 16.0_f64).sqrt()));
        }
        assert!(crowd.worst_overlap() < 0.1, "{} in {setting:?}", crowd.worst_overlap());
    }
}

fn gravel_falls_asleep<T: Scalar>() {
    some_settings()
        .zip(1..)
        .for_each(|(setting, seed)| assert_sleeps(Crowd::<T>::gravel(setting, seed), 30.0));
}

/// In about one of these in ten, a large ball on top ends up rocking between two small ones.
#[test]
fn a_rocking_ball_comes_to_rest() {
    for seed in 5..20 {
        let setting = [Setting::PIXELS, Setting::METRES][seed as usize % 2];
        assert_sleeps(Crowd::<f32>::gravel(setting, seed), 30.0);
    }
}

fn large_crowds_hold_in_every_setting<T: Scalar>() {
    for (setting, seed) in settings().zip(1..) {
        assert_horde_holds::<T>(setting, 10.0);
        assert!(overlaps(&mut Crowd::<T>::landing(setting, 3000), 3.0).pop().unwrap() < 0.5);
        assert_stirs::<T>(setting, 12.0);
        assert_sleeps(
            Crowd::<T>::settling(setting, 3000, [20.0, 196.0][seed as usize % 2], seed),
            25.0,
        );
        assert_sleeps(Crowd::<T>::gravel(setting, seed + 3), 30.0);
    }
}

fn every_meeting_at_speed_is_told<T: Scalar>() {
    for setting in settings() {
        let mut crowd = Crowd::<T>::queue(setting, 0.0, Steering::Velocity);
        let mut events = Vec::new();
        for _ in 0..crowd.steps_in(2.0) {
            crowd.step();
            events.extend_from_slice(crowd.world.events());
        }
        for pair in crowd.balls.windows(2) {
            let meets = |event: &Event<T>| {
                matches!(event, Event::Hit(_) | Event::Began(_))
                    && event.partner_of(pair[0]).is_some_and(|other| other == pair[1])
            };
            assert!(events.iter().any(meets), "{pair:?} in {setting:?}");
        }
    }
}

fn a_crowd_is_kicked_by_a_bumper_and_seen_by_a_sensor<T: Scalar>() {
    let setting = Setting::PIXELS;
    let mut crowd = Crowd::<T>::horde(setting, 60, 0.0, Steering::Velocity);
    overlaps(&mut crowd, 2.0);
    let ahead = setting.vector([170.0, 120.0]);
    let bumper =
        crowd.world.add_wall(Wall::ring(ahead, T::of(15.0)).with_kick(T::of(100.0))).unwrap();
    crowd.world.add_sensor(Region::circle(Vec2::ZERO, T::of(25.0))).unwrap();
    crowd
        .world
        .update_wall(bumper, |bumper| bumper.velocity = setting.vector([-30.0, -10.0]))
        .unwrap();
    let (mut kicks, mut entered) = (0, 0);
    for _ in 0..crowd.steps_in(3.0) {
        crowd.step();
        for event in crowd.world.events() {
            entered += u32::from(matches!(event, Event::Entered(_)));
            if let Event::Hit(hit) = event
                && hit.b == bumper
            {
                let mass = crowd.world.body(hit.a.body().unwrap()).unwrap().mass();
                assert!(hit.contact.impulse >= mass * T::of(100.0));
                kicks += 1;
            }
        }
    }
    assert!(kicks >= 10 && entered >= 3, "{kicks} kicks, {entered} visits");
}

fn a_ball_that_leaves_a_crowd_bounces<T: Scalar>() {
    for setting in settings() {
        let mut crowd = Crowd::<T>::queue(setting, 0.5, Steering::Velocity);
        overlaps(&mut crowd, 2.0);
        let wall = Wall::segment(setting.vector([260.0, -50.0]), setting.vector([260.0, 50.0]));
        crowd.world.add_wall(wall).unwrap();
        // It is no longer steered, and reaches the wall in a tenth of a second.
        let last = crowd.balls.pop().unwrap();
        crowd.world.update(last, |ball| ball.velocity = setting.vector([600.0, 0.0])).unwrap();
        overlaps(&mut crowd, 0.15);
        assert_near(setting.pixels(crowd.world.body(last).unwrap().velocity).x, -300.0, 0.5);
    }
}

fn a_crowd_slides_along_tiles_as_along_one_wall<T: Scalar>() {
    let travel = |tiles: u32, one_way: bool| {
        let mut crowd = Crowd::<T>::new(Setting::PIXELS);
        let (width, vector) =
            (1000.0 / f64::from(tiles), |x, y| Setting::PIXELS.vector::<T>([x, y]));
        for x in (0..tiles).map(|n| f64::from(n) * width) {
            let passage = if one_way { -Vec2::Y } else { Vec2::ZERO };
            crowd
                .world
                .add_wall(
                    Wall::segment(vector(x, 0.0), vector(x + width, 0.0)).with_one_way(passage),
                )
                .unwrap();
        }
        (0..6).for_each(|n| _ = crowd.add([50.0, -12.0 - 22.0 * f64::from(n)], 10.0, [0.0, 0.0]));
        for _ in 0..180 {
            for &id in &crowd.balls {
                crowd.world.update(id, |ball| ball.velocity = vector(200.0, 60.0)).unwrap();
            }
            assert!(crowd.step().is_clean());
        }
        crowd.position(crowd.balls[0])
    };
    for (tiles, one_way) in [(1, false), (40, false), (40, true)] {
        assert!(
            travel(tiles, one_way).distance([650.0, -10.0]) < 1.0,
            "{:?} on {tiles}",
            travel(tiles, one_way)
        );
    }
}

fn a_ball_rides_a_lift_that_is_moved_step_by_step<T: Scalar>() {
    for (setting, restitution) in settings().flat_map(|setting| [(setting, 1.0), (setting, 0.3)]) {
        let mut crowd = Crowd::<T>::new(setting);
        crowd.world.set_gravity(setting.vector([0.0, 1000.0])).unwrap();
        let lift = Wall::segment(setting.vector([-100.0, 0.0]), setting.vector([100.0, 0.0]));
        let lift = crowd.world.add_wall(lift).unwrap();
        crowd.add([0.0, -25.0], 25.0, [restitution, 0.0]);
        let mut events = Vec::new();
        for _ in 0..crowd.steps_in(10.0) {
            let velocity = setting.vector([0.0, -250.0 * (2.0 * crowd.time).sin()]);
            crowd.world.update_wall(lift, |lift| lift.velocity = velocity).unwrap();
            assert_eq!(crowd.step(), StepReport::default());
            events.extend_from_slice(crowd.world.events());
        }
        assert!(matches!(events[..], [Event::Began(_)]), "{} events in {setting:?}", events.len());
    }
}

fn a_ball_that_just_fits_a_corridor_goes_along_it<T: Scalar>() {
    for (setting, across) in settings().flat_map(|setting| [(setting, 0.01), (setting, 50.0)]) {
        let mut crowd = Crowd::<T>::new(setting);
        for y in [0.0, 20.0] {
            crowd
                .world
                .add_wall(Wall::segment(setting.vector([-50.0, y]), setting.vector([2000.0, y])))
                .unwrap();
        }
        let ball = Body::new(setting.vector([0.0, 10.0]), setting.length(10.0));
        let id = crowd.world.add(ball.with_velocity(setting.vector([100.0, across]))).unwrap();
        assert!((0..crowd.steps_in(10.0)).all(|_| crowd.step().is_clean()), "{setting:?}");
        assert!(crowd.position(id).distance([1000.0, 10.0]) < 0.05, "{:?}", crowd.position(id));
    }
}
