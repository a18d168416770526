//! Saving and loading with serde.

mod in_place;
mod refusals;
mod version_1;
mod version_2;

use carom::{AnyWorld, ArrayWorld, Body, Scalar, Wall, World};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::any_calls::{CASES, Player, calls, ran_out};
use crate::calls::Call;
use crate::rollback::{assert_same_future, start};
use crate::support::*;

fn bytes<T: Scalar + Serialize>(world: &AnyWorld<T>) -> Vec<u8> {
    postcard::to_allocvec(world).unwrap()
}

fn load_roomy<T: Scalar + DeserializeOwned>(bytes: &[u8]) -> Box<Roomy<T>> {
    let mut world = Box::new(Roomy::new());
    world.load(&mut postcard::Deserializer::from_bytes(bytes)).unwrap();
    world
}

/// Plays beside a twin that is saved and loaded before some of the calls, in turns through each
/// format and storage.
fn loading_changes_nothing<T>(calls: &[Call], reload_before: u64)
where
    T: Scalar + Serialize + DeserializeOwned,
{
    let mut world = World::<T>::new();
    let mut twin: Box<AnyWorld<T>> = Box::new(World::new());
    let (mut first, mut second) = (Player::default(), Player::default());
    for (count, &call) in calls.iter().enumerate() {
        if reload_before >> count & 1 == 1 {
            twin = if count % 2 == 0 && world.events().len() <= 4096 {
                load_roomy(&bytes(&*twin))
            } else {
                let text = serde_json::to_string(&twin).unwrap();
                Box::new(serde_json::from_str::<World<T>>(&text).unwrap())
            };
            assert_same(&describe(&world), &describe(&*twin), "just loaded");
        }
        let (expected, actual) = (first.play(&mut world, call), second.play(&mut *twin, call));
        if ran_out(&actual) {
            return;
        }
        assert_same(&expected, &actual, call);
        assert!(bytes(&world) == bytes(&*twin), "what a game can't see differs after {call:?}");
    }
    second.finish(&mut *twin);
}

proptest! {
    #![proptest_config(crate::seeded::seeded(CASES))]

    #[test]
    fn a_world_loaded_at_any_point_continues_bit_for_bit(calls in calls(), points: u64) {
        loading_changes_nothing::<f32>(&calls, points);
    }

    #[test]
    fn a_fixed_point_world_does_too(calls in calls(), points: u64) {
        loading_changes_nothing::<carom::Fixed>(&calls, points);
    }
}

#[test]
fn a_loaded_pile_has_the_same_future_in_either_storage() {
    let mut world = World::new();
    start(&mut world);
    let mut arrays: Roomy = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    let mut heap: World = postcard::from_bytes(&bytes(&arrays)).unwrap();
    assert_same_future(&mut world.clone(), &mut arrays);
    assert_same_future(&mut world, &mut heap);
}

#[test]
fn a_sleeping_stack_that_is_tapped_after_a_load_has_the_same_future() {
    let mut world = World::<f32>::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    world.add_box([-5.0, 0.0], [5.0, 9.0]).unwrap();
    let at = |y| ball([0.0, y], 0.5).with_restitution(0.2);
    [0.5, 1.5].into_iter().for_each(|y| _ = world.add(at(y)).unwrap());
    run(&mut world, 120);
    assert!(world.bodies().all(|ball| ball.is_asleep()));
    world.add(at(2.58)).unwrap();
    for step in 0..30 {
        let mut loaded: World = postcard::from_bytes(&bytes(&world)).unwrap();
        assert_eq!(run(&mut world, 1), run(&mut loaded, 1));
        assert!(bytes(&world) == bytes(&loaded), "they differ after step {step}");
    }
}

#[test]
fn a_loaded_pile_on_a_belt_has_the_same_future() {
    let mut world = World::new();
    add_pile(&mut world, 20);
    let belt = Wall::polyline([[0.0, 0.05], [3.0, 0.05], [6.0, 0.05]]).with_surface_speed(-2.0);
    world.add_wall(belt).unwrap();
    run(&mut world, 90);
    let mut loaded = load_roomy(&bytes(&world));
    assert_eq!(run(&mut world, 90), run(&mut *loaded, 90));
    assert_same(&describe(&world), &describe(&*loaded), "on a belt");
}

#[test]
fn an_array_world_is_saved_and_loaded_with_no_heap() {
    let (world, mut buffer) = (version_1::scene(), [0; 4096]);
    let world: ArrayWorld = postcard::from_bytes(&bytes(&world)).unwrap();
    let mut loaded = ArrayWorld::<f32>::new();
    let used = allocation_counter::measure(|| {
        loaded = postcard::from_bytes(postcard::to_slice(&world, &mut buffer).unwrap()).unwrap();
    });
    assert_eq!((used.count_total, describe(&loaded)), (0, describe(&world)));
}

#[test]
fn an_f64_world_keeps_every_digit() {
    let (mut world, body) = (World::new(), Body::new([0.1 + 0.2, 1e29], 1e-29_f64.cbrt()));
    let id = world.add(body).unwrap();
    let text = serde_json::to_string(&world).unwrap();
    assert_eq!(*serde_json::from_str::<World<f64>>(&text).unwrap().body(id).unwrap(), body);
    assert!(postcard::from_bytes::<World<f32>>(&bytes(&world)).is_err());
}

#[test]
fn fields_may_come_in_any_order() {
    let mut world = version_1::scene();
    // More pairs than a world with no balls yet would have room for.
    world.add_sensor(carom::Region::rect([0.0, 0.0], [20.0, 10.0])).unwrap();
    for n in 0..1100_u16 {
        world.add(ball([1.0 + f32::from(n) * 0.015, 9.5], 0.005)).unwrap();
    }
    run(&mut world, 1);
    let serde_json::Value::Object(fields) = serde_json::json!(world)["version_2"].take() else {
        panic!()
    };
    let mut fields: Vec<_> =
        fields.iter().map(|(name, value)| format!("{name:?}:{value}")).collect();
    for _ in 0..2 {
        let text = format!(r#"{{"version_2":{{{}}}}}"#, fields.join(","));
        let loaded: World = serde_json::from_str(&text).unwrap();
        assert_eq!(bytes(&loaded), bytes(&world));
        fields.reverse();
    }
}
