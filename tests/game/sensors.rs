//! Pockets and goals.

use carom::{Body, Event, Layers, Region, Vec2, Wall, World};
use proptest::prelude::*;

use crate::support::*;

/// Each crossing as whether it is an entry, and its time.
fn crossings(events: &[Event]) -> Vec<(bool, f32)> {
    let crossing = |event: &Event| match event {
        Event::Entered(meeting) => Some((true, meeting.time)),
        Event::Exited(meeting) => Some((false, meeting.time)),
        _ => None,
    };
    events.iter().filter_map(crossing).collect()
}

/// Checks that a ball at `speed` entered and left by turns, after going these distances.
#[track_caller]
fn assert_crossed_after(events: &[Event], speed: f32, distances: &[f32]) {
    let crossings = crossings(events);
    assert_eq!(crossings.len(), distances.len(), "{crossings:?}");
    for (count, ((entered, time), &distance)) in crossings.into_iter().zip(distances).enumerate() {
        assert_eq!(entered, count % 2 == 0);
        assert_near(time * speed, distance, 1e-3);
    }
}

#[test]
fn a_region_gives_its_edge_for_drawing() {
    let circle = Region::circle([1.0, 2.0], 3.0);
    assert!(circle.pieces().eq(Wall::ring([1.0, 2.0], 3.0).pieces()));
    let (a, b) = ([1.0, 2.0], [3.0, 5.0]);
    assert!(Region::rect(a, b).pieces().eq(Wall::rect(a, b).pieces()));
    assert!(Region::line(a, b).pieces().eq(Wall::segment(a, b).pieces()));
}

proptest! {
    #![proptest_config(crate::seeded::seeded(256))]

    #[test]
    fn a_ball_crosses_a_sensor_just_when_it_touches_it(
        shape in 0..3_usize, from in [-5.0..5.0_f32, -5.0..5.0_f32], aim in 0.0..6.3_f32,
    ) {
        let (a, b) = ([-2.0, -1.0], [1.0, 0.5]);
        let region = [Region::circle(a, 1.5), Region::rect(a, b), Region::line(a, b)][shape];
        let (mut world, velocity) = (World::new(), Vec2::from_angle(aim) * 600.0);
        world.add_sensor(region).unwrap();
        world.add(ball(from, 0.5).with_velocity(velocity)).unwrap();
        let crossings = crossings(&run(&mut world, 1));
        for time in (0..200_u8).map(|sample| DT * f32::from(sample) / 200.0) {
            let gap = region.distance(Vec2::from(from) + velocity * time) - 0.5;
            let inside = crossings.iter().rfind(|(_, at)| *at <= time).is_some_and(|last| last.0);
            prop_assert!(gap.abs() < 1e-3 || inside == (gap < 0.0));
        }
    }
}

in_both_storages! {
    fn no_speed_skips_a_sensor_of_any_shape(world) {
        let regions = [
            (Region::rect([4.0, -1.0], [4.2, 1.0]), [3.9, 4.3]),
            (Region::circle([4.0, 0.0], 0.2), [3.7, 4.3]),
            (Region::line([4.0, -1.0], [4.0, 1.0]), [3.9, 4.1]),
        ];
        for (region, distances) in regions {
            let sensor = world.add_sensor(region).unwrap();
            let id = world.add(ball([0.0, 0.0], 0.1).with_velocity([600.0, 0.0])).unwrap();
            let events = run(world, 1);
            assert_crossed_after(&events, 600.0, &distances);
            assert!(events.iter().all(|e| e.meeting().a == id && e.meeting().b == sensor));
            assert_eq!(world.remove(id).unwrap().velocity.to_array(), [600.0, 0.0]);
            assert_eq!(world.remove_sensor(sensor), Some(region));
        }
    }

    fn a_vast_rectangle_has_exact_corners(world) {
        world.add_sensor(Region::rect([4.0, -1e9], [5.0, 0.0])).unwrap();
        for y in [3.0, 0.6, 0.3] {
            world.add(ball([0.0, y], 0.5).with_velocity([600.0, 0.0])).unwrap();
            let distances: &[f32] = if y < 0.5 { &[3.6, 5.4] } else { &[] };
            assert_crossed_after(&run(world, 1), 600.0, distances);
            world.retain(|_| false);
        }
    }

    fn a_sensor_sees_the_way_out_and_the_way_back(world) {
        world.add_wall(Wall::segment([5.1, -1.0], [5.1, 1.0])).unwrap();
        world.add_sensor(Region::rect([4.0, -1.0], [4.2, 1.0])).unwrap();
        world.add(ball([0.0, 0.0], 0.1).with_velocity([600.0, 0.0])).unwrap();
        let events = run(world, 1);
        assert_crossed_after(&events, 600.0, &[3.9, 4.3, 5.7, 6.1]);
        assert!(matches!(events[2], Event::Hit(_)));
    }

    fn a_sensor_off_the_bounced_path_sees_nothing(world) {
        world.add_wall(Wall::segment([-9.0, 0.0], [20.0, 0.0])).unwrap();
        // One is where the ball was heading, and one between where it starts and ends.
        world.add_sensor(Region::circle([7.0, -2.0], 0.5)).unwrap();
        world.add_sensor(Region::circle([5.0, 5.1], 0.5)).unwrap();
        let id = world.add(ball([0.0, 5.1], 0.1).with_velocity([600.0, -600.0])).unwrap();
        assert_eq!(crossings(&run(world, 1)), []);
        assert_near(get(world, id).position.y, 5.1, 1e-3);
    }

    fn a_ball_that_sleeps_in_a_sensor_enters_once(world) {
        add_floor(world);
        world.add_sensor(Region::rect([-1.0, 0.0], [1.0, 1.0])).unwrap();
        let id = world.add(ball([0.0, 3.0], 0.5)).unwrap();
        assert!(matches!(crossings(&run(world, 200))[..], [(true, _)]));
        assert!(world.body(id).unwrap().is_asleep());
    }

    fn a_sensor_that_is_put_on_a_sleeper_and_moved_off_tells_of_both(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        run(world, 60);
        let sensor = world.add_sensor(Region::circle([0.0, 0.0], 2.0)).unwrap();
        assert_eq!(crossings(&run(world, 60)), [(true, 0.0)]);
        for _ in 0..60 {
            world.set_sensor(sensor, Region::rect([0.0, 0.0], [1.0, 1.0])).unwrap();
            assert_eq!(run(world, 1), []);
        }
        assert!(world.body(id).unwrap().is_asleep());
        world.set_sensor(sensor, Region::circle([9.0, 0.0], 2.0)).unwrap();
        assert_eq!(crossings(&run(world, 60)), [(false, 0.0)]);
    }

    fn teleporting_enters_and_exits_and_skips_what_lies_between(world) {
        world.add_sensor(Region::circle([5.0, 0.0], 1.0)).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        for (x, expected) in [(10.0, None), (5.0, Some(true)), (0.0, Some(false))] {
            world.update(id, |ball| ball.position.x = x).unwrap();
            assert_eq!(crossings(&run(world, 2)), expected.map(|e| (e, 0.0)).as_slice());
        }
    }

    fn a_sensor_sees_driven_balls_and_only_its_layers(world) {
        let goal = world.add_sensor(Region::line([1.0, -9.0], [1.0, 9.0])).unwrap();
        world.set_layers(goal, Layers::new(1, 1)).unwrap();
        let mallet = world.add(Body::driven([0.0, 0.0], 0.5).with_velocity([2.0, 0.0])).unwrap();
        let ghost = world.add(ball([0.0, 3.0], 0.5).with_velocity([2.0, 0.0])).unwrap();
        world.set_layers(ghost, Layers::new(2, 1)).unwrap();
        let events = run(world, 60);
        assert!(matches!(events[..], [Event::Entered(e), Event::Exited(_)] if e.a == mallet));
    }

    fn a_sensor_that_moves_over_a_ball_lets_it_sleep_until_it_leaves(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        let sensor = world.add_sensor(Region::circle([0.0, 0.0], 2.0)).unwrap();
        for frame in 0..60_u8 {
            world.set_sensor(sensor, Region::circle([f32::from(frame) * 0.01, 0.0], 2.0)).unwrap();
            assert_eq!(run(world, 1).len(), usize::from(frame == 0));
        }
        assert!(world.body(id).unwrap().is_asleep());
        world.set_sensor(sensor, Region::circle([0.0, 0.0], 2.0)).unwrap();
        world.set_sensor(sensor, Region::circle([9.0, 0.0], 2.0)).unwrap();
        assert!(matches!(run(world, 1)[..], [Event::Exited(_)]));
    }
}
