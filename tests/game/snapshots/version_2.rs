//! The files of version 2, which adds crowds and solid insides.

use carom::{BodyId, Fixed, Wall, World};
use serde::Serialize;
use serde_json::{Value, json};

use super::version_1::{self, assert_holds_the_small_scene, small_scene};
use crate::support::*;

const JSON: &str = include_str!("version_2.json");
const POSTCARD: &[u8] = include_bytes!("version_2.postcard");
const QUEUE_TAG: u64 = 7;

fn steer_the_queue(world: &mut World) {
    let queue = world.bodies().filter(|ball| ball.tag() == QUEUE_TAG).map(|ball| ball.id());
    for id in queue.collect::<Vec<BodyId>>() {
        world.update(id, |ball| ball.velocity.x = 3.0).unwrap();
    }
}

/// The scene of version 1, and a queue that is steered at a solid block.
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
