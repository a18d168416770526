//! Sending a driven ball or a wall to a target.

use carom::{AnyWorld, Body, Error, Fixed, Id, Region, Scalar, Vec2, Wall, World};

use crate::support::*;

/// A mallet or a paddle at the origin, whose face is `half` to the right of that.
fn add_driver<T: Scalar>(world: &mut AnyWorld<T>, is_wall: bool, half: T) -> Id {
    let (zero, length) = (T::ZERO, half * T::of(4.0));
    if is_wall {
        let paddle = Wall::segment([zero, -length], [zero, length]).with_thickness(half + half);
        world.add_wall(paddle).unwrap().into()
    } else {
        world.add(Body::driven([zero, zero], half)).unwrap().into()
    }
}

/// Its position and velocity.
fn motion<T: Scalar>(world: &AnyWorld<T>, id: Id) -> [Vec2<T>; 2] {
    match id {
        Id::Body(id) => world.body(id).map(|ball| [ball.position, ball.velocity]),
        Id::Wall(id) => world.wall(id).map(|wall| [wall.position, wall.velocity]),
        _ => None,
    }
    .unwrap()
}

fn strikes_and_stops<T: Scalar>(unit: f64) {
    let length = |x: f64| T::of(x * unit);
    for is_wall in [false, true] {
        for dt in [1.0 / 240.0, 1.0 / 60.0, 1.0 / 50.0, 1.0 / 20.0, 0.7, 20.0] {
            let mut world = World::<T>::new();
            let driver = add_driver(&mut world, is_wall, length(0.1));
            let puck = world.add(Body::new([length(0.35), T::ZERO], length(0.1))).unwrap();
            // Its stop cuts the step unevenly.
            let flipper = Wall::segment([T::ZERO, length(9.0)], [length(1.0), length(9.0)]);
            let flipper = flipper.with_angle_limits(T::ZERO, T::ONE).with_spin(T::of(1.01 / dt));
            world.add_wall(flipper).unwrap();

            let target = Vec2::new(length(0.3), T::ZERO);
            world.move_to(driver, target).unwrap();
            world.step(T::ZERO).unwrap();
            assert_eq!(motion(&world, driver), [Vec2::ZERO; 2]);
            for _ in 0..2 {
                world.step(T::of(dt)).unwrap();
                assert_eq!(motion(&world, driver), [target, Vec2::ZERO], "{is_wall} {dt}");
                // An elastic ball leaves an infinite mass at twice its speed.
                let share = world.body(puck).unwrap().velocity.x.as_f64() / (0.6 * unit / dt);
                assert!((share - 1.0).abs() < 1e-3, "{share} with {is_wall} {dt}");
            }
        }
    }
}

#[test]
fn it_arrives_in_one_step_of_any_length_passes_its_speed_on_and_stops() {
    // At more pixels to the metre, the puck would be too fast for `Fixed`.
    for unit in [1.0, 64.0] {
        strikes_and_stops::<f32>(unit);
        strikes_and_stops::<f64>(unit);
        strikes_and_stops::<Fixed>(unit);
    }
}

#[test]
fn a_move_too_fast_for_the_scalar_takes_the_steps_that_it_needs() {
    for is_wall in [false, true] {
        let mut world = World::new();
        let driver = add_driver(&mut world, is_wall, Fixed::of(5.0));
        let target = Vec2::new(Fixed::of(250.0), Fixed::of(0.0));
        world.move_to(driver, target).unwrap();
        for expected in [100.0, 200.0, 250.0, 250.0] {
            assert!(!world.step(Fixed::of(0.01)).unwrap().out_of_range);
            assert!((motion(&world, driver)[0].x.as_f64() - expected).abs() < 0.01);
            assert!(expected == 250.0 || !world.is_at_rest());
        }
        assert_eq!(motion(&world, driver), [target, Vec2::ZERO]);
    }
}

#[test]
fn a_wall_that_comes_from_afar_is_found_at_its_target() {
    let mut world = World::<f32>::new();
    let post = world.add_wall(Wall::ring([1e9, 0.0], 1.0)).unwrap();
    world.move_to(post, [0.0, 0.0]).unwrap();
    run(&mut world, 90);
    assert_eq!(world.walls_in(Region::circle([1.0, 0.0], 0.1)).count(), 1);
}

#[test]
fn a_snapshot_keeps_the_target() {
    for is_wall in [false, true] {
        let mut world = World::<f32>::new();
        let driver = add_driver(&mut world, is_wall, 0.5);
        world.move_to(driver, [3.0, 4.0]).unwrap();
        let bytes = postcard::to_allocvec(&world).unwrap();
        let mut loaded: carom::ArrayWorld = postcard::from_bytes(&bytes).unwrap();
        run(&mut loaded, 1);
        assert_eq!(motion(&loaded, driver)[0], Vec2::new(3.0, 4.0));

        let text = serde_json::to_string(&world).unwrap().replace(r#""x":3.0"#, r#""x":3e20"#);
        assert!(serde_json::from_str::<World>(&text).unwrap_err().to_string().contains("target.x"));
    }
}

in_both_storages! {
    fn a_lift_that_is_sent_up_each_frame_carries_its_load_and_lets_it_sleep(world) {
        let lift = add_floor(world);
        let load = world.add(ball([0.0, 0.5], 0.5).with_restitution(0.0)).unwrap();
        run(world, 60);
        for frame in 1..=200_u8 {
            world.move_to(lift, [0.0, f32::from(frame.min(100)) * 0.01]).unwrap();
            run(world, 1);
            if frame == 100 {
                assert_near(get(world, load).position.y, 1.5, 0.01);
                assert_near(get(world, load).velocity.y, 0.6, 0.01);
            }
        }
        assert!(world.body(load).unwrap().is_asleep() && world.is_at_rest());
    }

    fn a_mallet_that_is_sent_from_under_a_sleeper_drops_it(world) {
        world.set_gravity([0.0, -10.0]).unwrap();
        let mallet = world.add(Body::driven([0.0, 0.0], 0.5)).unwrap();
        let load = world.add(ball([0.0, 1.0], 0.5).with_restitution(0.0)).unwrap();
        for _ in 0..90 {
            world.move_to(mallet, [0.0, 0.0]).unwrap();
            run(world, 1);
        }
        assert!(world.bodies().all(|ball| ball.is_asleep()));
        world.move_to(mallet, [0.0, -9.0]).unwrap();
        assert!(world.body(mallet).is_some_and(|ball| !ball.is_held() && !ball.is_at_rest()));
        world.release(mallet).unwrap();
        run(world, 30);
        assert_near(get(world, load).position.y, 1.0 - 1.25, 0.01);
    }

    fn a_driver_that_would_crush_a_ball_stops_short_and_stays(world) {
        world.add_wall(Wall::segment([4.0, -9.0], [4.0, 9.0])).unwrap();
        for is_wall in [false, true] {
            let driver = add_driver(world, is_wall, 0.5);
            let trapped = world.add(ball([3.5, 0.0], 0.5).with_restitution(0.0)).unwrap();
            world.move_to(driver, [6.0, 0.0]).unwrap();
            assert!(world.step(DT).unwrap().stalled);
            let [place, velocity] = motion(world, driver);
            assert!(place.x > 2.4 && place.x < 3.0 && velocity == Vec2::ZERO, "{place:?}");
            world.remove(trapped).unwrap();
            run(world, 2);
            assert_eq!(motion(world, driver)[0], place);
            world.move_to(driver, [-20.0, 0.0]).unwrap();
            run(world, 1);
        }
    }

    fn the_last_word_on_its_motion_counts_and_other_edits_leave_the_target(world) {
        let mallet = world.add(Body::driven([0.0, 0.0], 0.5).with_velocity([7.0, 0.0])).unwrap();
        let paddle = Wall::segment([-1.0, 0.0], [1.0, 0.0]).with_velocity([7.0, 0.0]);
        let paddle = world.add_wall(paddle).unwrap();
        let ids = [Id::from(mallet), paddle.into()];
        let send = |world: &mut AnyWorld, x| ids.map(|id| world.move_to(id, [x, 0.0]).unwrap());
        let assert_goes_to = |world: &mut AnyWorld, x| {
            world.step(0.5).unwrap();
            ids.into_iter().for_each(|id| assert_near(motion(world, id)[0].x, x, 1e-4));
        };
        send(world, 5.0);
        send(world, 0.0);
        assert_goes_to(world, 0.0);

        send(world, 2.0);
        world.update(mallet, |ball| ball.spin = 1.0).unwrap();
        world.update_wall(paddle, |wall| wall.spin = 1.0).unwrap();
        assert_goes_to(world, 2.0);

        send(world, 9.0);
        world.update(mallet, |ball| ball.position.x = 3.0).unwrap();
        world.update_wall(paddle, |wall| wall.position.x = 3.0).unwrap();
        assert_goes_to(world, 3.0);

        send(world, 9.0);
        world.update(mallet, |ball| ball.velocity.x = -2.0).unwrap();
        world.update_wall(paddle, |wall| wall.velocity.x = -2.0).unwrap();
        assert_goes_to(world, 2.0);
    }

    fn only_a_driver_can_be_sent_and_only_within_range(world) {
        let free = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        let sensor = world.add_sensor(Region::circle([0.0, 0.0], 1.0)).unwrap();
        let wall = add_driver(world, true, 0.5);
        assert_eq!(world.move_to(free, [1.0, 0.0]), Err(Error::NotDriven));
        assert_eq!(world.move_to(sensor, [1.0, 0.0]), Err(Error::NotDriven));
        assert!(matches!(world.move_to(wall, [f32::NAN, 0.0]), Err(Error::Invalid { .. })));
        world.remove_sensor(sensor).unwrap();
        assert_eq!(world.move_to(sensor, [1.0, 0.0]), Err(Error::StaleId));
    }
}
