//! Picking a ball up with the pointer.

use carom::Wall;

use crate::support::*;

in_both_storages! {
    fn a_held_ball_hangs_at_the_pointer_and_falls_when_released(world) {
        add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        world.hold(id, [3.0, 6.0]).unwrap();
        run(world, 60);
        assert!(get(world, id).position.distance([3.0, 6.0]) < 1e-3);
        world.release(id).unwrap();
        run(world, 60);
        assert!(get(world, id).position.distance([3.0, 1.0]) < 0.01);
    }

    fn a_moving_pointer_throws_at_its_own_speed(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        for step in 0..30_u8 {
            world.hold(id, [12.0 * DT * f32::from(step), 0.0]).unwrap();
            run(world, 1);
        }
        world.release(id).unwrap();
        run(world, 30);
        assert_near(get(world, id).velocity.x, 12.0, 0.12);
    }

    fn a_held_ball_cannot_be_pulled_through_a_wall(world) {
        world.add_wall(Wall::segment([5.0, -50.0], [5.0, 50.0])).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        world.hold(id, [1e4, 0.0]).unwrap();
        for _ in 0..120 {
            run(world, 1);
            assert!(get(world, id).position.x < 4.55);
        }
        assert_near(get(world, id).position.x, 4.5, 0.05);
        assert!(get(world, id).velocity.length() < 0.1);
    }

    fn a_held_ball_shoves_a_row_along_the_floor(world) {
        add_floor(world);
        let ids = [0.0, 2.0, 3.0, 4.0].map(|x| world.add(ball([x, 0.5], 0.5)).unwrap());
        run(world, 90);
        world.hold(ids[0], [10.0, 0.5]).unwrap();
        run(world, 90);
        assert!(get(world, ids[0]).position.distance([10.0, 0.5]) < 0.01);
        assert!(ids[1..].iter().all(|&id| get(world, id).position.x > 10.9));
    }

    fn a_held_ball_that_is_forced_into_a_pile_pushes_none_out_of_its_box(world) {
        let ids = add_pile(world, 30);
        run(world, 120);
        for target in [[5.5, 0.5], [0.5, 0.5], [3.0, -20.0]] {
            world.hold(ids[27], target).unwrap();
            for _ in 0..120 {
                run(world, 1);
                let inside = |x: f32, y: f32| x > 0.25 && x < 5.75 && y > 0.25;
                assert!(world.bodies().all(|ball| inside(ball.position.x, ball.position.y)));
            }
        }
    }
}
