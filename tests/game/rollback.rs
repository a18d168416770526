//! A clone as a snapshot.

use carom::{AnyWorld, Event, World};

use crate::support::*;

/// Plays some steps of a game that now and then swaps a ball for a new one, and lets it sleep.
pub fn play(world: &mut AnyWorld, steps: std::ops::Range<u16>) -> Vec<Event> {
    let mut events = Vec::new();
    for step in steps {
        if step % 40 == 10 && !(200..=640).contains(&step) {
            let id = world.bodies().nth(usize::from(step) % 50).unwrap().id();
            world.remove(id).unwrap();
            // Dropped at one place, they would build a tower that sways for a long time.
            let place = [1.0 + f32::from(step % 200) / 50.0, 14.0];
            world.add(ball(place, 0.4).with_restitution(0.1).with_friction(0.5)).unwrap();
        }
        events.extend(run(world, 1));
        if step == 640 {
            assert!(world.bodies().any(|ball| ball.is_asleep()));
        }
    }
    events
}

pub fn start(world: &mut AnyWorld) {
    add_pile(world, 64);
    world.set_rolling_resistance(0.1).unwrap();
    play(world, 0..100);
}

pub fn assert_same_future(original: &mut AnyWorld, copy: &mut AnyWorld) {
    assert!(play(original, 100..700) == play(copy, 100..700));
    assert_same(&describe(original), &describe(copy), "at the end");
}

#[test]
fn a_clone_continues_bit_for_bit() {
    let (mut heap, mut arrays) = (World::new(), Roomy::new());
    start(&mut heap);
    start(&mut arrays);
    assert_same_future(&mut heap.clone(), &mut heap);
    assert_same_future(&mut arrays.clone(), &mut arrays);
    assert_same(&describe(&heap), &describe(&arrays), "between storages");
}

#[test]
fn rolling_back_allocates_nothing_and_forgets_the_future() {
    let mut world = World::new();
    start(&mut world);
    let mut saved = world.clone();
    play(&mut world, 100..300);
    world.add_box([-1.0, -1.0], [7.0, 31.0]).unwrap();
    assert_eq!(allocation_counter::measure(|| world.clone_from(&saved)).count_total, 0);
    assert_same_future(&mut saved, &mut world);
}
