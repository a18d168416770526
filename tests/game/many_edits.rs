//! Editing many walls and sensors between two steps. A heap world then finds things through caches that
//! an array world lacks, so each is a check on the other.

use carom::{AnyWorld, Body, BodyId, Event, Id, Layers, Region, Vec2, Wall, World};

use crate::scenes::Random;
use crate::support::*;

/// A lattice of 96 balls, 4 apart.
fn add_balls(world: &mut AnyWorld) -> Vec<BodyId> {
    let place = |n: u8| [4.0 * f32::from(n % 12), 4.0 * f32::from(n / 12)];
    (0..96).map(|n| world.add(ball(place(n), 0.5)).unwrap()).collect()
}

fn block(centre: Vec2, half: f32) -> Wall {
    Wall::rect(centre - Vec2::splat(half), centre + Vec2::splat(half)).with_solid_inside()
}

in_both_storages! {
    fn sensors_that_follow_their_balls_tell_of_nothing_and_wake_none(world) {
        let balls = &add_balls(world)[40..];
        let around = |world: &AnyWorld, id, radius| Region::circle(get(world, id).position, radius);
        let sensors: Vec<_> =
            balls.iter().map(|&id| world.add_sensor(around(world, id, 1.0)).unwrap()).collect();
        assert_eq!(run(world, 40).len(), balls.len());
        for radius in [1.1, 1.2] {
            for (&id, &sensor) in balls.iter().zip(&sensors) {
                world.set_sensor(sensor, around(world, id, radius)).unwrap();
            }
            assert!(world.bodies().all(|ball| ball.is_asleep()));
            assert_eq!(run(world, 1), []);
        }
    }

    fn a_removed_sensor_is_left_by_just_the_balls_that_are_still_there(world) {
        let balls = add_balls(world);
        let all = |margin: f32| Region::rect([-margin, -margin], [50.0, 50.0]);
        let sensor = world.add_sensor(all(1.0)).unwrap();
        run(world, 1);
        for margin in [2.0, 3.0, 4.0] {
            world.set_sensor(sensor, all(margin)).unwrap();
        }
        // One ball's end is told before the sensor goes, and another's is still owed.
        world.remove(balls[0]).unwrap();
        assert_eq!(run(world, 1).len(), 1);
        world.remove(balls[50]).unwrap();
        world.remove_sensor(sensor).unwrap();
        let events = run(world, 1);
        assert!(events.iter().all(|event| matches!(event, Event::Exited(_))));
        let left = events.iter().map(|event| event.meeting().a.body().unwrap().index());
        assert!(left.eq((1..96).rev().filter(|&n| n != 50).chain([50])));
    }

    fn solids_wake_what_they_bury_between_teleports(world) {
        let balls = add_balls(world);
        run(world, 40);
        for (n, &id) in balls[..48].iter().enumerate() {
            world.update(id, |ball| ball.position.y -= 100.0).unwrap();
            let sleeper = balls[48 + n];
            assert!(world.body(sleeper).unwrap().is_asleep());
            world.add_wall(block(get(world, sleeper).position + Vec2::X * 0.2, 1.0)).unwrap();
            assert!(!world.body(sleeper).unwrap().is_asleep());
        }
        run(world, 1);
        for (n, &id) in (0..48_u8).zip(&balls[48..]) {
            assert_near(get(world, id).position.x, 4.0 * f32::from(n % 12) - 1.3, 1e-4);
        }
    }

    fn of_equal_ways_out_of_a_solid_the_first_piece_wins_among_any_number(world) {
        let centres = (0..40_u8).map(|n| Vec2::new(f32::from(n % 8), f32::from(n / 8)) * 8.0);
        let walls: Vec<_> = centres.map(|centre| world.add_wall(block(centre, 2.0))).collect();
        for wall in walls.into_iter().map(Result::unwrap) {
            let wall = world.wall(wall).unwrap();
            let Some(carom::Piece::Segment { start, end }) = wall.pieces().next() else { panic!() };
            let (centre, side) = (wall.position, start.lerp(end, 0.5));
            let id = world.add(ball(centre.into(), 0.5)).unwrap();
            run(world, 1);
            assert!(get(world, id).position.distance(centre.lerp(side, 1.25)) < 1e-4);
        }
    }

    fn rooms_confine_balls_whichever_slots_they_come_and_go_in(world) {
        let room = |side: f32| Wall::rect([-side, -side], [side, side]).with_solid_outside();
        let ids = [10.0, 40.0, 20.0, 30.0].map(|side| world.add_wall(room(side)).unwrap());
        let assert_side = |world: &mut AnyWorld, side: f32| {
            let id = world.add(ball([90.0, 0.0], 0.5)).unwrap();
            run(world, 1);
            assert_near(world.remove(id).unwrap().position.x, side - 0.5, 1e-4);
        };
        assert_side(world, 10.0);
        world.remove_wall(ids[0]).unwrap();
        assert_side(world, 20.0);
        world.add_sensor(Region::circle([0.0, 0.0], 1.0)).unwrap();
        world.try_update_wall(ids[2], |wall| wall.set_solid_outside(false)).unwrap();
        assert_side(world, 30.0);
        world.remove_wall(ids[3]).unwrap();
        assert_side(world, 40.0);
        world.try_update_wall(ids[2], |wall| wall.set_solid_outside(true)).unwrap();
        assert_side(world, 20.0);
    }
}

/// Makes some hundred edits of every kind, to about 100 balls and as many fixtures, and then steps.
fn churn(world: &mut AnyWorld, seed: u64) -> String {
    let mut random = Random::new(seed);
    let mut below = |count: usize| (random.unit() * count as f64) as usize;
    for _ in 0..below(200) {
        let place = Vec2::new(below(160) as f32, below(160) as f32) * 0.25;
        let (size, balls) = (0.5 + below(4) as f32 * 0.5, world.body_count());
        let walls = world.walls().map(|wall| Id::from(wall.id()));
        let fixtures: Vec<_> = walls.chain(world.sensors().map(|(id, _)| id.into())).collect();
        let ball = world.bodies().nth(below(balls)).map(|ball| ball.id());
        match (below(10), ball, fixtures.get(below(fixtures.len())).copied()) {
            (0, ..) if balls < 100 => _ = world.add(Body::new(place, 0.5)).unwrap(),
            (0, Some(ball), _) => _ = world.remove(ball),
            (1, Some(ball), _) => world.update(ball, |ball| ball.position = place).unwrap(),
            (2 | 3, ..) if fixtures.len() < 100 => match below(3) {
                0 => _ = world.add_wall(block(place, size)).unwrap(),
                1 => _ = world.add_wall(Wall::segment(place, place + Vec2::X * 3.0)).unwrap(),
                _ => _ = world.add_sensor(Region::circle(place, size * 2.0)).unwrap(),
            },
            (4, _, Some(Id::Wall(id))) => _ = world.remove_wall(id),
            (4, _, Some(Id::Sensor(id))) => _ = world.remove_sensor(id),
            (5, _, Some(id)) => {
                let layers = if below(4) == 0 { Layers::NONE } else { Layers::default() };
                world.set_layers(id, layers).unwrap();
            }
            (_, _, Some(Id::Wall(id))) => world.update_wall(id, |w| w.position = place).unwrap(),
            (_, _, Some(Id::Sensor(id))) => {
                world.set_sensor(id, Region::circle(place, size * 2.0)).unwrap();
            }
            _ => {}
        }
    }
    let edited = describe(world);
    let events = run(world, if below(4) == 0 { 35 } else { 1 });
    format!("{edited}{events:?}\n{}", describe(world))
}

#[test]
fn a_heap_world_an_array_world_and_a_rolled_back_one_agree_under_many_edits() {
    let mut arrays = Box::new(carom::ArrayWorld::<f32, 100, 100, 400, 12, 4096>::new());
    let (mut heap, mut rolled_back) = (World::new(), World::new());
    add_balls(&mut heap);
    add_balls(&mut *arrays);
    for seed in 0..40 {
        rolled_back.clone_from(&heap);
        let expected = churn(&mut *arrays, seed);
        assert_same(&expected, &churn(&mut heap, seed), seed);
        assert_same(&expected, &churn(&mut rolled_back, seed), seed);
        churn(&mut rolled_back, !seed);
    }
}
