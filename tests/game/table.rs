//! Slowing down, and coming to rest.

use carom::{AnyWorld, BodyId, Vec2, Wall};

use crate::support::*;

/// A ball that rolls at 2 and slows at 0.5.
fn add_roller(world: &mut AnyWorld) -> BodyId {
    add_floor(world);
    world.set_rolling_resistance(0.05).unwrap();
    let rolling = ball([0.0, 0.5], 0.5).with_velocity([2.0, 0.0]).with_spin(-4.0);
    world.add(rolling.with_friction(0.5)).unwrap()
}

in_both_storages! {
    fn table_friction_stops_balls_exactly_after_straight_paths(world) {
        world.set_table_friction(0.5).unwrap();
        let heading = Vec2::from_angle(30_f32.to_radians());
        for (speed, distance) in [(1.0, 1.0), (2.0, 4.0)] {
            let id = world.add(ball([0.0, 0.0], 0.1).with_velocity(heading * speed)).unwrap();
            run(world, 120 * speed as u32 - 2);
            assert!(!world.is_at_rest());
            run(world, 3);
            assert!(world.is_at_rest());
            let stopped = world.remove(id).unwrap();
            assert!(stopped.position.distance(heading * distance) < 1e-3 * distance);
            assert_eq!(stopped.velocity, Vec2::ZERO);
        }
    }

    fn table_friction_stops_spin_exactly(world) {
        world.set_table_friction(0.5).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.5).with_spin(2.0)).unwrap();
        run(world, 60);
        assert_near(get(world, id).spin, 1.0, 1e-4);
        assert!(!world.is_at_rest());
        run(world, 61);
        assert_eq!(get(world, id).spin, 0.0);
    }

    fn rolling_resistance_stops_a_ball_for_good(world) {
        let id = add_roller(world);
        run(world, 237);
        assert!(get(world, id).velocity.x > 1e-3);
        run(world, 6);
        let stopped = get(world, id);
        assert_near(stopped.position.x, 4.0, 0.04);
        run(world, 600);
        assert!(world.is_at_rest());
        assert_near(get(world, id).position.x, stopped.position.x, 1e-4);
    }

    fn rolling_resistance_stops_a_ball_without_a_shiver(world) {
        let id = add_roller(world);
        run(world, 243);
        assert_near(get(world, id).velocity.x, 0.0, 1e-4);
    }

    fn a_ball_at_the_top_of_its_flight_is_not_at_rest(world) {
        world.set_gravity([0.0, -60.0]).unwrap();
        world.add(ball([0.0, 0.0], 0.5).with_velocity([0.0, 1.0])).unwrap();
        run(world, 1);
        assert!(!world.is_at_rest());
    }

    fn a_pile_comes_to_rest_with_sleeping_off(world) {
        world.set_sleeping(false);
        add_pile(world, 12);
        world.set_rolling_resistance(0.05).unwrap();
        run_to_rest(world, 1200);
        assert!(world.bodies().all(|ball| !ball.is_asleep() && ball.velocity.length() < 0.01));
    }

    fn a_setting_wakes_sleepers_only_if_it_changes(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        run(world, 60);
        world.set_tick(world.tick()).unwrap();
        world.set_impact_budget(world.impact_budget()).unwrap();
        world.set_gravity(world.gravity()).unwrap();
        assert!(world.body(id).unwrap().is_asleep());
        world.set_gravity([0.0, -1.0]).unwrap();
        assert!(!world.body(id).unwrap().is_asleep());
    }

    fn a_moving_wall_is_not_at_rest(world) {
        assert!(world.is_at_rest());
        world.add_wall(Wall::segment([0.0, 0.0], [1.0, 0.0]).with_spin(0.1)).unwrap();
        assert!(!world.is_at_rest());
    }

    fn a_ball_that_rolling_resistance_holds_on_top_of_a_pile_comes_to_rest(world) {
        world.set_rolling_resistance(0.1).unwrap();
        let top = *add_pile(world, 60).last().unwrap();
        run_to_rest(world, 900);
        for n in 0..12_u8 {
            let highest = world.bodies().fold(get(world, top).position, |best, ball| {
                if ball.position.y > best.y { ball.position } else { best }
            });
            let place = [highest.x + f32::from(n) * 0.003, highest.y + 0.9];
            let id = world.add(ball(place, 0.4).with_restitution(0.0).with_friction(0.5)).unwrap();
            run_to_rest(world, 1800);
            assert!(get(world, id).position.y > highest.y + 0.85, "it rolled off");
            world.remove(id);
        }
    }
}
