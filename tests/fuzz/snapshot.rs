//! Any bytes are refused, or give a world that steps, can be edited, and can be loaded again.
//!
//! `docs/snapshots.md` says how to run it.

#![no_main]

use carom::{AnyWorld, ArrayWorld, World};

fn bytes(world: &AnyWorld) -> Vec<u8> {
    postcard::to_allocvec(world).unwrap()
}

fn play(world: &mut AnyWorld) {
    // A valid snapshot may ask for a budget that takes seconds to spend.
    world.set_impact_budget(world.impact_budget().min(500)).unwrap();
    for step in 0..4 {
        for ball in world.bodies() {
            assert!(ball.validate().is_ok() && world.body_at(ball.position).is_some());
            world.contacts(ball.id()).for_each(drop);
        }
        if step == 2 {
            world.set_sleeping(!world.sleeping());
            world.retain(|ball| ball.tag() % 4 != 1);
            let wall = world.walls().find(|wall| wall.tag() % 2 == 1).map(|wall| wall.id());
            wall.and_then(|id| world.remove_wall(id));
        }
        world.step(world.tick()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(mut world) = postcard::from_bytes::<ArrayWorld<f32, 8, 8, 16, 1, 3>>(input) {
        play(&mut world);
    }
    if let Ok(mut world) = postcard::from_bytes::<World>(input) {
        play(&mut world);
        let saved = bytes(&world);
        let mut loaded: World = postcard::from_bytes(&saved).expect("what was saved loads");
        assert_eq!(world.step(world.tick()), loaded.step(loaded.tick()));
        assert!(bytes(&world) == bytes(&loaded), "the loaded world went another way");
    }
});
