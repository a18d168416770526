//! Walls that slide, turn, kick or let balls through.

use carom::{Layers, Vec2, Wall};

use crate::support::*;

in_both_storages! {
    fn a_fast_flipper_hits_at_the_exact_angle_and_never_passes_the_ball(world) {
        let arm = Wall::segment([0.0, 0.0], [2.0, 0.0]).with_pivot([0.0, 0.0]);
        let arm = world.add_wall(arm.with_spin(30.0)).unwrap();
        let id = world.add(ball([1.5, 0.3], 0.1).with_restitution(0.5)).unwrap();
        let first = hits(&run(world, 1))[0];
        // atan(0.3 / 1.5) − asin(0.1 / |centre|), and 1.5 times the arm's speed at that point.
        assert_near(first.time * 30.0, 0.13198, 0.0026);
        assert_near(first.contact.impulse, 68.69, 1.37);
        assert!(first.contact.normal.distance(-Vec2::from_angle(0.13198).perp()) < 0.02);
        let (centre, angle) = (get(world, id).position, world.wall(arm).unwrap().angle);
        assert!(centre.to_angle() > angle || centre.length() > 2.1);
    }

    fn a_sliding_paddle_passes_on_twice_its_speed(world) {
        let paddle = Wall::segment([0.0, -1.0], [0.0, 1.0]).with_velocity([3.0, 0.0]);
        let paddle = world.add_wall(paddle).unwrap();
        let id = world.add(ball([2.0, 0.0], 0.5)).unwrap();
        assert_eq!(hits(&run(world, 60)).len(), 1);
        assert_near(get(world, id).velocity.x, 6.0, 1e-5);
        assert_near(get(world, id).position.x, 5.0, 1e-3);
        assert_near(world.wall(paddle).unwrap().position.x, 3.0, 1e-4);
    }

    fn a_lift_wakes_a_sleeper_and_carries_it(world) {
        let lift = add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        assert!(world.body(id).unwrap().is_asleep());
        world.update_wall(lift, |lift| lift.velocity.y = 1.0).unwrap();
        run(world, 120);
        assert_near(get(world, id).position.y, 2.5, 0.01);
        assert_near(get(world, id).velocity.y, 1.0, 0.01);
    }

    fn a_rough_belt_brings_a_disc_to_a_third_of_its_speed(world) {
        let belt = add_floor(world);
        world.try_update_wall(belt, |belt| belt.set_friction(0.5)).unwrap();
        world.update_wall(belt, |belt| belt.velocity.x = 3.0).unwrap();
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 120);
        assert_near(get(world, id).velocity.x, 1.0, 0.01);
        assert_near(get(world, id).spin, 4.0, 0.04);
    }

    fn a_flipper_stops_exactly_at_each_limit(world) {
        let arm = Wall::segment([0.0, 0.0], [2.0, 0.0]).with_pivot([0.0, 0.0]);
        let arm = world.add_wall(arm.with_angle_limits(-0.25, 0.6).with_spin(25.0)).unwrap();
        // Just beyond the stop, where a flipper that overshot within a step would reach it.
        world.add(ball((Vec2::from_angle(0.7) * 1.5).to_array(), 0.1)).unwrap();
        assert_eq!(run(world, 10), []);
        assert_eq!(world.wall(arm).unwrap().angle, 0.6);
        assert!(world.is_at_rest());
        world.update_wall(arm, |arm| arm.spin = -25.0).unwrap();
        assert!(!world.is_at_rest());
        run(world, 10);
        assert_eq!(world.wall(arm).unwrap().angle, -0.25);
    }

    fn a_flipper_held_at_its_stop_is_a_still_wall(world) {
        let floor = add_floor(world);
        let id = world.add(ball([3.0, 0.5], 0.5)).unwrap();
        world.try_update_wall(floor, |floor| floor.set_angle_limits(-1.0, 0.0)).unwrap();
        for _ in 0..90 {
            world.update_wall(floor, |floor| floor.spin = 20.0).unwrap();
            run(world, 1);
        }
        assert!(world.body(id).unwrap().is_asleep());
        assert_near(get(world, id).position.y, 0.5, 0.01);
    }

    fn a_bumper_adds_its_kick_to_the_rebound(world) {
        world.add_wall(Wall::ring([3.0, 0.0], 1.0).with_restitution(0.5).with_kick(5.0)).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.5).with_velocity([4.0, 0.0])).unwrap();
        assert_eq!(hits(&run(world, 60)).len(), 1);
        assert_near(get(world, id).velocity.x, -7.0, 1e-5);
    }

    fn a_ball_never_comes_to_rest_on_a_bumper(world) {
        let floor = add_floor(world);
        world.try_update_wall(floor, |floor| floor.set_kick(5.0)).unwrap();
        world.add(ball([0.0, 0.5], 0.5)).unwrap();
        // Each kick keeps it up for a second.
        assert_eq!(hits(&run(world, 210)).len(), 4);
    }

    fn a_ball_jumps_through_a_one_way_platform_and_lands_on_it(world) {
        let platform = add_floor(world);
        world.try_update_wall(platform, |platform| platform.set_one_way([0.0, 1.0])).unwrap();
        let id = world.add(ball([0.0, -2.0], 0.5).with_velocity([0.0, 10.0])).unwrap();
        assert_eq!(run(world, 60), []);
        assert_near(get(world, id).position.y, 3.0, 1e-3);
        run_to_rest(world, 200);
        assert_near(get(world, id).position.y, 0.5, 0.01);
    }

    fn a_jump_that_falls_short_of_a_one_way_platform_drops_back(world) {
        let platform = add_floor(world);
        world.try_update_wall(platform, |platform| platform.set_one_way([0.0, 1.0])).unwrap();
        // Its top gets through, and its centre turns back at −0.2.
        let id = world.add(ball([0.0, -2.0], 0.5).with_velocity([0.0, 6.0])).unwrap();
        assert_eq!(run(world, 72), []);
        assert_near(get(world, id).position.y, -2.0, 1e-3);
    }

    fn a_one_way_gate_lets_a_bullet_in_and_keeps_it_in(world) {
        world.add_wall(Wall::segment([2.0, -1.0], [2.0, 1.0]).with_one_way([1.0, 0.0])).unwrap();
        world.add_wall(Wall::segment([4.0, -1.0], [4.0, 1.0])).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.1).with_velocity([600.0, 0.0])).unwrap();
        for _ in 0..30 {
            run(world, 1);
            assert_near(get(world, id).position.x, 3.0, 0.901);
        }
    }

    fn a_wall_can_be_given_another_shape(world) {
        let floor = add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        let pit = Wall::rect([-2.0, -3.0], [2.0, 3.0]).with_restitution(0.0);
        world.update_wall(floor, |wall| *wall = pit).unwrap();
        run_to_rest(world, 200);
        assert_near(get(world, id).position.y, -2.5, 0.01);
        assert_eq!(world.wall(floor).unwrap().pieces().count(), 4);
    }

    fn a_wall_put_through_a_sleeping_ball_ends_the_rest_at_once(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        run(world, 60);
        world.add_wall(Wall::segment([0.2, -1.0], [0.2, 1.0])).unwrap();
        assert!(!world.is_at_rest());
        run_to_rest(world, 200);
        assert_near(get(world, id).position.x, -0.3, 0.01);
    }

    fn the_joints_of_a_one_way_floor_let_a_rising_ball_through(world) {
        let floor = Wall::polyline([[-9.0, 0.0], [0.0, 0.0], [9.0, 0.0]]);
        world.add_wall(floor.with_one_way([0.0, 1.0])).unwrap();
        for tile in [[21.0, 30.0], [30.0, 39.0]] {
            let tile = Wall::segment([tile[0], 0.0], [tile[1], 0.0]);
            world.add_wall(tile.with_one_way([0.0, 1.0])).unwrap();
        }
        for start in [-3.0, -2.5, -2.0, 27.0, 27.5] {
            let id = world.add(ball([start, -1.0], 0.5).with_velocity([6.0, 3.0])).unwrap();
            assert_eq!(world.preview(id, [6.0, 3.0], 1.0), Ok(None));
            assert_eq!(run(world, 60), []);
            assert_eq!(world.remove(id).unwrap().velocity, Vec2::new(6.0, 3.0));
        }
    }

    fn a_solid_outside_takes_back_a_ball_that_it_meets_again(world) {
        let room = world.add_wall(Wall::rect([0.0, 0.0], [9.0, 9.0]).with_solid_outside()).unwrap();
        world.set_layers(room, Layers::NONE).unwrap();
        let id = world.add(ball([20.0, 4.0], 0.5)).unwrap();
        run(world, 1);
        world.set_layers(room, Layers::default()).unwrap();
        run(world, 1);
        assert_near(get(world, id).position.x, 8.5, 0.01);
    }

    fn walls_are_met_wherever_edits_have_left_them(world) {
        let post = |x: f32, y: f32| Wall::segment([x, y - 0.4], [x, y + 0.4]);
        let mut rows: Vec<_> = (0..40_u8).map(|y| (world.add_wall(post(5.0, y.into())).unwrap(), 5.0)).collect();
        for turn in 0..300_u16 {
            let (row, x) = (turn * 7 % 40, 3.0 + f32::from(turn % 5));
            let (id, place) = &mut rows[usize::from(row)];
            if turn % 3 == 0 {
                world.remove_wall(*id).unwrap();
                *id = world.add_wall(post(x, row.into())).unwrap();
            } else {
                world.update_wall(*id, |wall| wall.position.x = x).unwrap();
            }
            *place = x;
            let row = turn * 11 % 40;
            let shot = world.add(ball([0.0, row.into()], 0.25).with_velocity([500.0, 0.0])).unwrap();
            let [hit] = hits(&run(world, 1))[..] else { panic!("in turn {turn}") };
            assert_eq!(hit.b, rows[usize::from(row)].0);
            assert_near(hit.contact.point.x, rows[usize::from(row)].1, 1e-4);
            world.remove(shot);
        }
    }
}
