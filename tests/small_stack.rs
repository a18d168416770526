//! Loading and copying a world that is far larger than the stack.
//!
//! This is a program of its own because the other tests' counting allocator takes more stack than that.

use std::sync::Mutex;

use carom::{ArrayWorld, World};
use serde::Deserialize;

type Large = ArrayWorld<f32, 1000, 16, 64, 3, 1000>;

/// The least that most systems give a thread, of which the thread itself takes some.
const SMALL_STACK: usize = 16 << 10;
const JSON: &str = include_str!("game/snapshots/version_2.json");
const POSTCARD: &[u8] = include_bytes!("game/snapshots/version_2.postcard");

#[test]
fn a_large_static_is_loaded_and_copied_on_a_small_stack() {
    static WORLDS: [Mutex<Large>; 2] = [const { Mutex::new(Large::new()) }; 2];
    let work = || {
        let [mut first, mut second] = WORLDS.each_ref().map(|world| world.lock().unwrap());
        first.load(&mut postcard::Deserializer::from_bytes(POSTCARD)).unwrap();
        second.clone_from(&first);
        let mut input = serde_json::Deserializer::from_str(JSON);
        Large::deserialize_in_place(&mut input, &mut first).unwrap();
    };
    std::thread::Builder::new().stack_size(SMALL_STACK).spawn(work).unwrap().join().unwrap();

    let expected = postcard::to_allocvec(&serde_json::from_str::<World>(JSON).unwrap()).unwrap();
    assert!(size_of::<Large>() > 20 * SMALL_STACK);
    for world in &WORLDS {
        assert_eq!(postcard::to_allocvec(&*world.lock().unwrap()).unwrap(), expected);
    }
}
