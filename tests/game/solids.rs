//! Walls with a solid inside.

use carom::{AnyWorld, Error, Layers, Vec2, Wall, World};

use crate::support::*;

fn brick(x: f32, y: f32) -> Wall {
    Wall::rect([x, y], [x + 60.0, y + 20.0]).with_solid_inside()
}

/// An L, with its notch at (1, 1).
const ROCK: [[f32; 2]; 7] =
    [[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [1.0, 1.0], [1.0, 4.0], [0.0, 4.0], [0.0, 0.0]];

fn comes_out_at(world: &mut AnyWorld, from: [f32; 2], radius: f32) -> Vec2 {
    let id = world.add(ball(from, radius)).unwrap();
    run(world, 60);
    let out = world.remove(id).unwrap();
    assert!(out.velocity.length() < 1e-3, "it was launched at {:?}", out.velocity);
    out.position
}

in_both_storages! {
    fn a_ball_that_is_added_inside_comes_out_by_the_nearest_side(world) {
        world.add_wall(brick(100.0, 100.0)).unwrap();
        world.add_wall(Wall::ring([-50.0, 0.0], 10.0).with_solid_inside()).unwrap();
        world.add_wall(Wall::polyline(ROCK).with_solid_inside()).unwrap();
        for (from, radius, out) in [
            ([130.0, 116.0], 6.0, [130.0, 126.0]),
            ([102.0, 110.0], 6.0, [94.0, 110.0]),
            ([130.0, 100.0], 6.0, [130.0, 94.0]),
            ([130.0, 120.0], 6.0, [130.0, 126.0]),
            ([130.0, 109.0], 50.0, [130.0, 50.0]),
            ([-50.0, 3.0], 1.0, [-50.0, 11.0]),
            ([3.0, 0.8], 0.25, [3.0, 1.25]),
            ([2.0, 2.0], 0.25, [2.0, 2.0]),
        ] {
            let found = comes_out_at(world, from, radius);
            assert!(found.distance(out) < 1e-3, "from {from:?} to {found:?}");
        }
    }

    fn a_ball_in_a_block_of_bricks_comes_out_of_them_all(world) {
        world.add_wall(Wall::rect([0.0, 0.0], [400.0, 400.0]).with_solid_outside()).unwrap();
        for (column, row) in (0..3_u8).flat_map(|column| (0..5_u8).map(move |row| (column, row))) {
            world.add_wall(brick(f32::from(column) * 62.0, f32::from(row) * 22.0)).unwrap();
        }
        // The top of the block is nearer, but is against the edge of the room.
        assert!(comes_out_at(world, [90.0, 30.0], 6.0).distance([90.0, 114.0]) < 1e-3);
    }

    fn a_brick_that_is_teleported_onto_a_sleeping_ball_puts_it_out(world) {
        let wall = world.add_wall(brick(300.0, 100.0)).unwrap();
        let id = world.add(ball([130.0, 107.0], 6.0)).unwrap();
        run(world, 60);
        assert!(world.body(id).unwrap().is_asleep());
        world.update_wall(wall, |wall| wall.position.x -= 200.0).unwrap();
        run(world, 1);
        assert!(get(world, id).position.distance([130.0, 94.0]) < 1e-3);
    }

    fn a_solid_holds_only_what_its_layers_meet(world) {
        let wall = world.add_wall(brick(100.0, 100.0)).unwrap();
        world.set_layers(wall, Layers::NONE).unwrap();
        let id = world.add(ball([130.0, 109.0], 6.0)).unwrap();
        run(world, 2);
        assert_eq!(get(world, id).position.y, 109.0);
        world.set_layers(wall, Layers::ALL).unwrap();
        run(world, 1);
        assert_near(get(world, id).position.y, 94.0, 1e-3);
    }

    fn a_cast_from_inside_meets_the_solid_at_once(world) {
        let wall = world.add_wall(brick(100.0, 100.0)).unwrap();
        for _ in 0..2 {
            let hit = world.cast_ray([130.0, 105.0], [131.0, 105.0], |_| true).unwrap().unwrap();
            assert!(hit.other == wall && hit.fraction == 0.0 && hit.normal == Vec2::Y);
            assert_eq!(world.cast_ray([130.0, 105.0], [0.0, 0.0], |other| other != wall), Ok(None));
            assert_eq!(world.cast_ray([130.0, 99.0], [130.0, 0.0], |_| true), Ok(None));
            run(world, 1);
        }
    }

    fn a_preview_starts_where_a_buried_ball_comes_out(world) {
        world.add_wall(brick(100.0, 100.0)).unwrap();
        let target = world.add(ball([200.0, 94.0], 6.0)).unwrap();
        let id = world.add(ball([130.0, 105.0], 6.0)).unwrap();
        let shot = world.preview(id, [100.0, -1.0], 1.0).unwrap().unwrap();
        assert!(shot.other == target);
        assert_near(shot.time, 0.58, 0.001);
    }

    fn only_a_closed_polyline_can_be_made_solid(world) {
        let open = world.add_wall(Wall::polyline(&ROCK[1..])).unwrap();
        let closed = world.add_wall(Wall::polyline(ROCK)).unwrap();
        assert_eq!(world.try_update_wall(open, |wall| wall.set_solid_inside(true)), Err(Error::NoInside));
        world.try_update_wall(closed, |wall| wall.set_solid_inside(true)).unwrap();
        assert!(comes_out_at(world, [3.0, 0.2], 0.25).distance([3.0, -0.25]) < 1e-3);
    }
}

#[test]
fn a_loaded_world_keeps_its_solids() {
    let mut world = World::<f32>::new();
    world.add_wall(Wall::polyline(ROCK).with_solid_inside()).unwrap();
    world.add_wall(brick(100.0, 100.0)).unwrap();
    let mut loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    assert!(loaded.walls().all(|wall| wall.is_solid_inside()));
    assert!(comes_out_at(&mut loaded, [130.0, 116.0], 6.0).distance([130.0, 126.0]) < 1e-3);
}
