//! Loading and copying a world in place. `tests/small_stack.rs` checks how little stack that takes.

use std::sync::Mutex;

use carom::{AnyWorld, ArrayWorld, Region, World};
use serde::Deserialize;

use crate::support::*;

type Large = ArrayWorld<f32, 1000, 8, 16, 3, 1000>;

fn bytes(world: &AnyWorld) -> Vec<u8> {
    postcard::to_allocvec(world).unwrap()
}

fn pile(world: &mut AnyWorld, count: u16) {
    let ids = add_pile(world, count);
    world.add_sensor(Region::circle([3.0, 1.0], 1.0)).unwrap();
    run(world, 40);
    world.remove(ids[2]).unwrap();
}

fn saved_pile(count: u16) -> World {
    let mut world = World::new();
    pile(&mut world, count);
    world
}

#[test]
fn a_world_that_is_loaded_or_copied_over_keeps_nothing_of_its_own() {
    static WORLDS: [Mutex<Large>; 2] = [const { Mutex::new(Large::new()) }; 2];
    let mut original = saved_pile(40);
    let (binary, text) = (bytes(&original), serde_json::to_string(&original).unwrap());
    // What they held must leave no trace.
    WORLDS.iter().for_each(|world| pile(&mut *world.lock().unwrap(), 90));

    {
        let [mut first, mut second] = WORLDS.each_ref().map(|world| world.lock().unwrap());
        first.load(&mut postcard::Deserializer::from_bytes(&binary)).unwrap();
        second.clone_from(&first);
        let mut input = serde_json::Deserializer::from_str(&text);
        Large::deserialize_in_place(&mut input, &mut first).unwrap();
    }

    let carry_on = |world: &mut AnyWorld| {
        let ids = [1.0, 3.0, 5.0].map(|x| world.add(ball([x, 20.0], 0.5)).unwrap());
        format!("{ids:?} {:?} {}", run(world, 60), describe(world))
    };
    let expected = carry_on(&mut original);
    for world in &WORLDS {
        assert_same(&expected, &carry_on(&mut *world.lock().unwrap()), "after loading");
    }
}

#[test]
fn a_truncated_load_leaves_a_heap_world_as_it_was_and_an_array_world_empty() {
    let (saved, mut heap) = (bytes(&saved_pile(8)), saved_pile(5));
    let before = bytes(&heap);
    for length in 0..saved.len() {
        let input = || postcard::Deserializer::from_bytes(&saved[..length]);
        let mut arrays: ArrayWorld = postcard::from_bytes(&before).unwrap();
        assert!(heap.load(&mut input()).is_err() && arrays.load(&mut input()).is_err());
        assert!(bytes(&heap) == before, "{length}");
        // The first two bytes are the version and the scalar.
        assert!(bytes(&arrays) == if length < 2 { before.clone() } else { bytes(&World::new()) });
    }
}

#[test]
fn a_refused_load_says_why_and_leaves_a_world_that_works() {
    let mut world = ArrayWorld::<f32, 8>::new();
    pile(&mut world, 5);
    let mut refusal = |text: &str| {
        let error = world.load(&mut serde_json::Deserializer::from_str(text)).unwrap_err();
        (error.to_string(), world.body_count())
    };
    for (text, fault, left) in [
        (r#"{"version_9":{}}"#.into(), "version 9", 4),
        (serde_json::to_string(&World::<f64>::new()).unwrap(), "in F64", 4),
        (serde_json::to_string(&saved_pile(9)).unwrap(), "the capacity is 8", 0),
    ] {
        let (error, count) = refusal(&text);
        assert!(error.contains(fault) && count == left, "{error}, and {count} balls");
    }
    pile(&mut world, 5);
    assert_same(&describe(&world), &describe(&saved_pile(5)), "filled again");
}
