//! Pushing, resizing and moving balls between steps.

use carom::{Body, Error, Region, Vec2};

use crate::support::*;

in_both_storages! {
    fn a_ball_that_grows_on_the_floor_rises_with_no_leap(world) {
        add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        world.try_update(id, |ball| ball.set_radius(1.5)).unwrap();
        assert_eq!(world.body_at([1.4, 0.5]).map(|ball| ball.id()), Some(id));
        assert_eq!(world.bodies_in(Region::circle([2.0, 0.5], 0.6)).count(), 1);
        let ray = world.cast_ray([5.0, 0.5], [0.0, 0.5], |_| true).unwrap();
        assert_near(ray.unwrap().point.x, 1.5, 1e-3);
        for _ in 0..60 {
            run(world, 1);
            assert!(get(world, id).position.y < 1.51);
        }
        assert_near(get(world, id).position.y, 1.5, 0.01);
    }

    fn merging_two_balls_in_a_pile_launches_none(world) {
        let ids = add_pile(world, 30);
        run_to_rest(world, 1800);
        let other = world.contacts(ids[7]).find_map(|touch| touch.other.body()).unwrap();
        let [a, b] = [ids[7], other].map(|id| world.remove(id).unwrap());
        let mut merged = Body::new(a.position.lerp(b.position, 0.5), 0.8).with_mass(2.56);
        merged = merged.with_restitution(a.restitution()).with_friction(a.friction());
        world.add(merged).unwrap();
        let before: Vec<_> = world.bodies().map(|ball| ball.position.y).collect();
        for _ in 0..300 {
            run(world, 1);
            assert!(world.bodies().zip(&before).all(|(ball, y)| ball.position.y < y + 1.0));
        }
        assert!(world.is_at_rest());
    }

    fn a_new_mass_counts_in_the_next_impact(world) {
        let id = world.add(ball([0.0, 0.0], 0.5).with_velocity([4.0, 0.0])).unwrap();
        let other = world.add(ball([3.0, 0.0], 0.5)).unwrap();
        // Twice the radius is four times the mass.
        world.try_update(other, |ball| ball.resize(1.0)).unwrap();
        run(world, 60);
        assert_near(get(world, id).velocity.x, -2.4, 1e-5);
        assert_near(get(world, other).velocity.x, 1.6, 1e-5);
    }

    fn an_impulse_wakes_a_ball_and_spins_it_if_off_centre(world) {
        let id = world.add(ball([1.0, 1.0], 0.5).with_mass(2.0)).unwrap();
        run(world, 60);
        world.apply_impulse(id, [0.0, 4.0]).unwrap();
        world.apply_impulse_at(id, [3.0, 0.0], [1.0, 1.5]).unwrap();
        run(world, 60);
        assert!(get(world, id).position.distance([2.5, 3.0]) < 1e-4);
        // A moment of −1.5 on an inertia of 0.25.
        assert_near(get(world, id).spin, -6.0, 1e-5);
    }

    fn a_force_lasts_until_it_is_set_again(world) {
        let id = world.add(ball([0.0, 0.0], 0.5).with_mass(2.0)).unwrap();
        run(world, 60);
        world.set_force(id, [6.0, 0.0]).unwrap();
        run(world, 60);
        assert_near(get(world, id).position.x, 1.5, 1e-4);
        world.set_force(id, Vec2::ZERO).unwrap();
        run(world, 60);
        assert_near(get(world, id).position.x, 4.5, 1e-3);
    }

    fn setting_the_same_force_in_every_frame_lets_a_ball_sleep(world) {
        add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        for _ in 0..90 {
            world.set_force(id, [0.0, -3.0]).unwrap();
            run(world, 1);
        }
        assert!(world.body(id).unwrap().is_asleep());
    }

    fn gravity_is_scaled_for_each_ball(world) {
        world.set_gravity([0.0, -10.0]).unwrap();
        let scales = [-1.0, 0.0, 1.0, 2.0];
        for scale in scales {
            let id = world.add(ball([scale * 2.0, 0.0], 0.5)).unwrap();
            world.set_gravity_scale(id, scale).unwrap();
        }
        run(world, 60);
        for (ball, scale) in world.bodies().zip(scales) {
            assert_near(ball.position.y, -5.0 * scale, 1e-3);
        }
    }

    fn teleporting_a_support_drops_what_slept_on_it(world) {
        add_floor(world);
        let lower = world.add(Body::driven([0.0, 2.0], 0.5).with_restitution(0.0)).unwrap();
        let upper = world.add(ball([0.0, 3.0], 0.5)).unwrap();
        run(world, 90);
        assert!(world.body(upper).unwrap().is_asleep());
        world.update(lower, |ball| ball.position.x = 5.0).unwrap();
        assert_eq!(world.body(lower).unwrap().interpolated(0.5).position.x, 5.0);
        run_to_rest(world, 200);
        assert_near(get(world, upper).position.y, 0.5, 0.01);
    }

    fn a_driven_ball_refuses_to_be_pushed(world) {
        let peg = world.add(Body::driven([0.0, 0.0], 0.5)).unwrap();
        assert_eq!(world.apply_impulse(peg, Vec2::X), Err(Error::Driven));
        assert_eq!(world.set_force(peg, Vec2::X), Err(Error::Driven));
        assert_eq!(world.hold(peg, Vec2::X), Err(Error::Driven));
    }

    fn light_balls_stay_down_when_a_heavy_one_is_taken_off_them(world) {
        add_floor(world);
        for way in 0..5 {
            let ids = [0.5, 1.5, 2.5, 3.5].map(|y| {
                let mass = if y > 3.0 { 1000.0 } else { 1.0 };
                world.add(ball([0.0, y], 0.5).with_mass(mass).with_restitution(0.0)).unwrap()
            });
            run(world, 300);
            match way {
                0 => world.remove(ids[3]).map(drop).ok_or(Error::StaleId),
                1 => world.update(ids[3], |ball| ball.position.x = 9.0),
                2 => world.try_update(ids[3], |ball| ball.set_mass(1.0)),
                3 => world.set_layers(ids[3], carom::Layers::NONE),
_ => world.try_update(ids[0], |ball| ball.set_mass(1000.0)),
            }
            .unwrap();
            for _ in 0..60 {
                run(world, 1);
                assert!(get(world, ids[2]).position.y < 2.51, "way {way}");
            }
            world.retain(|_| false);
        }
    }

    fn a_ball_that_has_turned_for_hours_still_shows_a_slow_spin(world) {
        let mut top = ball([0.0, 0.0], 0.5).with_spin(0.4);
        top.angle = 150_000.0;
        let id = world.add(top).unwrap();
        run(world, 1);
        let before = get(world, id).angle;
        run(world, 60);
        assert_near(get(world, id).angle - before, 0.4, 1e-4);
    }
}
