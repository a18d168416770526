//! The aim preview against what the step then does.

use carom::{Layers, Vec2, Wall, World};
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(crate::seeded::seeded(256))]

    #[test]
    fn the_preview_is_what_the_step_then_does(
        aim in 0.0..6.3_f32,
        speed in 1.0..40.0_f32,
        spin in -20.0..20.0_f32,
        table in prop_oneof![Just(0.0), 0.1..3.0_f32],
        drag in prop_oneof![Just(0.0), 0.1..1.0_f32],
        fall in prop_oneof![Just(0.0), 1.0..10.0_f32],
    ) {
        let mut world = World::new();
        world.set_table_friction(table).unwrap();
        world.set_drag(drag).unwrap();
        world.set_gravity([0.0, -fall]).unwrap();
        world.add_wall(Wall::rect([-6.0, -5.0], [6.0, 5.0]).with_restitution(0.8)).unwrap();
        world.add_wall(Wall::ring([-3.0, -3.0], 0.7).with_kick(2.0)).unwrap();
        let cue = world.add(ball([0.0, 0.0], 0.5).with_friction(0.2).with_spin(spin)).unwrap();
        for (place, mass) in [([3.0, 0.5], 1.0), ([-2.0, 2.0], 3.0), ([1.0, -3.0], 0.5)] {
            let id = world.add(ball(place, 0.5).with_mass(mass).with_restitution(0.9)).unwrap();
            world.set_gravity_scale(id, 0.0).unwrap();
        }
        let velocity = Vec2::from_angle(aim) * speed;
        let preview = world.preview(cue, velocity, 3.0).unwrap();

        world.update(cue, |cue| cue.velocity = velocity).unwrap();
        let first = (0..180_u8).find_map(|step| Some((step, *hits(&run(&mut world, 1)).first()?)));
        prop_assert_eq!(preview.is_some(), first.is_some());
        if let Some((preview, (step, hit))) = preview.zip(first) {
            prop_assert_eq!(preview.other, hit.b);
            assert_near(preview.time, f32::from(step) * DT + hit.time, 1e-3);
            assert_near(preview.contact.point.distance(hit.contact.point), 0.0, 1e-3);
            assert_near(preview.contact.impulse, hit.contact.impulse, 1e-3 * speed);
            // What is left of the step has slowed them since.
            let slowing = table + drag * (speed + 15.0) * 2.0 + fall;
            let slack = 1e-3 * speed + slowing * (DT - hit.time);
            if hits(world.events()).len() == 1 {
                assert_near(get(&world, cue).velocity.distance(preview.velocity), 0.0, slack);
                let other = hit.b.body().map_or(Vec2::ZERO, |id| get(&world, id).velocity);
                assert_near(other.distance(preview.other_velocity), 0.0, slack);
            }
        }
    }
}

in_both_storages! {
    fn a_half_ball_shot_sends_the_other_off_at_thirty_degrees(world) {
        let cue = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        let ghost = world.add(ball([2.0, 0.0], 0.5)).unwrap();
        world.set_layers(ghost, Layers::NONE).unwrap();
        let red = world.add(ball([5.0, 0.5], 0.5)).unwrap();
        let shot = world.preview(cue, [4.0, 0.0], 2.0).unwrap().unwrap();
        assert!(shot.other == red);
        assert_near(shot.other_velocity.to_angle().to_degrees(), 30.0, 0.01);
        assert_near(shot.velocity.to_angle().to_degrees(), -60.0, 0.01);
        assert_eq!(world.preview(cue, [4.0, 0.0], 1.0), Ok(None));
        world.set_table_friction(2.0).unwrap();
        assert_eq!(world.preview(cue, [4.0, 0.0], 60.0), Ok(None), "it stops after 4");
    }

    fn a_ball_held_in_a_sling_is_previewed_as_if_released(world) {
        add_floor(world);
        let id = world.add(ball([0.0, 5.5], 0.5)).unwrap();
        world.hold(id, [0.0, 5.5]).unwrap();
        let shot = world.preview(id, [3.0, 0.0], 2.0).unwrap().unwrap();
        assert_near(shot.position.x, 3.0, 1e-3);
    }

    fn a_shot_up_a_sloping_table_is_followed_back_down(world) {
        let floor = add_floor(world);
        world.set_table_friction(5.0).unwrap();
        let id = world.add(ball([0.0, 3.0], 0.5)).unwrap();
        // It stops at a height of 3.3, and falls 2.8 at 5 a second squared.
        let shot = world.preview(id, [0.0, 3.0], 5.0).unwrap().unwrap();
        assert!(shot.other == floor);
        assert_near(shot.contact.speed, 28_f32.sqrt(), 0.01);
    }

    fn a_shot_along_a_cushion_it_touches_sees_the_ball_ahead(world) {
        world.add_box([0.0, 0.0], [10.0, 5.0]).unwrap();
        let cue = world.add(ball([1.0, 0.5], 0.5)).unwrap();
        let red = world.add(ball([6.0, 0.5], 0.5)).unwrap();
        run(world, 60);
        assert!(world.preview(cue, [4.0, 0.0], 2.0).unwrap().unwrap().other == red);
    }

    fn a_ball_that_is_part_way_through_a_gate_does_not_meet_it(world) {
        world.add_wall(Wall::segment([-5.0, 0.0], [5.0, 0.0]).with_one_way(Vec2::Y)).unwrap();
        let inside = world.add(ball([0.0, -0.8], 0.5).with_velocity([0.0, 2.0])).unwrap();
        let above = world.add(ball([3.0, 2.0], 0.5)).unwrap();
        run(world, 30);
        assert_near(get(world, inside).position.y, 0.2, 1e-4);
        assert_eq!(world.preview(inside, [0.0, -3.0], 1.0), Ok(None));
        assert_eq!(world.preview(above, [0.0, -3.0], 1.0).unwrap().unwrap().velocity.y, 3.0);
    }
}
