//! The files of version 2, which adds crowds and solid insides.

use carom::{BodyId, Fixed, Wall, World};
use serde::Serialize;
use serde_json::{Value, json};

use super::version_1::{self, assert_holds_the_small_scene, small_scene};
use crate::support::*;

const JSON: &str = include_str!("version_2.json");
const POSTCARD: &[u8] = include_bytes!("version_2.postcard");
const QUEUE_TAG: u64 = 7;
const GHOST_TAG: u64 = 8;

fn steer_the_queue(world: &mut World) {
    let queue = world.bodies().filter(|ball| ball.tag() == QUEUE_TAG).map(|ball| ball.id());
    for id in queue.collect::<Vec<BodyId>>() {
        world.update(id, |ball| ball.velocity.x = 3.0).unwrap();
    }
}

/// Lets a ball through one wall, and blows on it.
struct Ghost;

impl carom::Hooks for Ghost {
    fn on_hit(&mut self, hit: &carom::Hit) -> carom::Response {
        if hit.a.tag == GHOST_TAG { carom::Response::Pass } else { carom::Response::Bounce }
    }

    fn field(&mut self, ball: carom::Party, _: carom::Vec2) -> carom::Vec2 {
        [if ball.tag == GHOST_TAG { 1.0 } else { 0.0 }, 0.0].into()
    }
}

/// Far from the rest: a ball with every rule set that is half way through a belt, a ball that is being dragged, and
/// two errands.
fn add_a_games_say(world: &mut World) {
    let belt = Wall::segment([99.0, 0.0], [101.0, 0.0]).with_surface_speed(1.5);
    let belt = world.add_wall(belt).unwrap();
    let ghost = world.add(ball([100.0, 0.55], 0.5).with_velocity([0.0, -3.0])).unwrap();
    let dragged = world.add(ball([110.0, 0.0], 0.5)).unwrap();
    let mallet = world.add(carom::Body::driven([120.0, 0.0], 0.5)).unwrap();
    // On a layer of their own, so that the room doesn't fetch them in.
    for id in [belt.into(), ghost.into(), dragged.into(), carom::Id::from(mallet)] {
        world.set_layers(id, carom::Layers::new(1 << 9, 1 << 9)).unwrap();
    }
    world.set_tag(ghost, GHOST_TAG).unwrap();
    world.set_max_speed(ghost, 4.0).unwrap();
    world.set_drag_scale(ghost, 2.0).unwrap();
    world.set_table_friction_scale(ghost, 0.5).unwrap();
    world.set_spin_locked(ghost, true).unwrap();
    world.set_material_wins(ghost, true).unwrap();
    world.set_material_wins(belt, true).unwrap();
    for x in [110.1, 110.2, 110.3, 110.4] {
        world.hold(dragged, [x, 0.0]).unwrap();
        world.step_with(1.0 / 60.0, &mut Ghost).unwrap();
        steer_the_queue(world);
    }
    world.move_to(mallet, [120.5, 0.0]).unwrap();
    world.move_to(belt, [0.01, 0.0]).unwrap();
}

/// The scene of version 1, a queue that is steered at a solid block, and all else that version 2 can hold.
fn scene() -> World {
    let mut world = version_1::scene();
    world.add_wall(Wall::rect([11.0, 0.0], [11.4, 1.0]).with_solid_inside()).unwrap();
    for x in [7.0, 8.1, 9.2, 10.3] {
        let id = world.add(ball([x, 0.5], 0.5).with_restitution(0.0)).unwrap();
        world.set_tag(id, QUEUE_TAG).unwrap();
    }
    for _ in 0..30 {
        run(&mut world, 1);
        steer_the_queue(&mut world);
    }
    add_a_games_say(&mut world);
    world
}

#[test]
#[ignore = "writes files, for when a version is added"]
fn write_the_files_of_the_present_version() {
    write(&scene(), "");
    write(&small_scene::<f64>(), "_f64");
    write(&small_scene::<Fixed>(), "_fixed");
}

fn write(world: &impl Serialize, suffix: &str) {
    let stem = format!("{}/snapshot{suffix}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(format!("{stem}.json"), serde_json::to_string(&world).unwrap() + "\n").unwrap();
    std::fs::write(format!("{stem}.postcard"), postcard::to_allocvec(&world).unwrap()).unwrap();
    println!("wrote {stem}.json and {stem}.postcard");
}

#[test]
fn the_files_of_the_other_scalars_load() {
    assert_holds_the_small_scene::<f64>(
        include_str!("version_2_f64.json"),
        include_bytes!("version_2_f64.postcard"),
    );
    assert_holds_the_small_scene::<Fixed>(
        include_str!("version_2_fixed.json"),
        include_bytes!("version_2_fixed.postcard"),
    );
}

#[test]
fn both_files_hold_a_crowd_that_stays_one() {
    let mut world: World = serde_json::from_str(JSON).unwrap();
    assert_eq!(describe(&postcard::from_bytes::<Roomy>(POSTCARD).unwrap()), describe(&world));
    assert!(world.walls().any(|wall| wall.is_solid_inside()));
    // Without its heat or its steering, the queue would meet the block by impacts.
    for _ in 0..10 {
        assert!(hits(&run(&mut world, 1)).iter().all(|hit| hit.a.tag != QUEUE_TAG));
        steer_the_queue(&mut world);
    }
}

#[test]
fn the_file_holds_a_games_say() {
    let mut world: World = serde_json::from_str(JSON).unwrap();
    let near = |x: f32| world.bodies().find(|ball| (ball.position.x - x).abs() < 2.0).unwrap().id();
    let [ghost, dragged, mallet] = [100.0, 110.0, 120.0].map(near);
    let ball = world.body(ghost).unwrap();
    assert_eq!(
        (ball.max_speed(), ball.drag_scale(), ball.table_friction_scale()),
        (Some(4.0), 2.0, 0.5)
    );
    assert!(ball.is_spin_locked() && ball.material_wins());
    let belt = world.walls().find(|wall| wall.material_wins()).unwrap().id();
    assert_eq!(world.wall(belt).unwrap().surface_speed(), 1.5);

    world.release(dragged).unwrap();
    assert!((world.body(dragged).unwrap().velocity.x - 6.0).abs() < 1.0);
    run(&mut world, 30);
    assert!(world.body(ghost).unwrap().position.y < -0.5, "it has not passed");
    assert_eq!(world.body(mallet).unwrap().position.x, 120.5);
    assert_eq!(world.wall(belt).unwrap().position.x, 0.01);
}

#[test]
fn a_steered_crowd_continues_bit_for_bit() {
    let mut world = scene();
    let mut loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    for step in 0..30 {
        for world in [&mut world, &mut loaded] {
            run(world, 1);
            steer_the_queue(world);
        }
        assert_same(&describe(&world), &describe(&loaded), step);
    }
}

#[test]
fn a_crowd_that_cannot_be_is_refused() {
    // The first ball is asleep.
    for (field, value, fault) in [
        ("heat", json!(-1.0), "heat is -1"),
        ("heat", json!(1.0), "sleeping or driven"),
        ("crowded", json!(true), "is cold"),
        ("steering", json!({ "x": 1.0, "y": 0.0 }), "sleeping or driven"),
    ] {
        let mut file: Value = serde_json::from_str(JSON).unwrap();
        file["version_2"]["balls"][0]["content"]["Taken"][field] = value;
        let error = serde_json::from_value::<World>(file).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
