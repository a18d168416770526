//! Snapshots that are cut short, damaged, or meant for another world.

use carom::{ArrayWorld, World};
use serde_json::{Value, json};

use super::version_1::{JSON, POSTCARD};

fn refusal<W: serde::de::DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
    serde_json::from_str::<W>(text).unwrap_err().to_string()
}

fn fields() -> Value {
    serde_json::from_str::<Value>(JSON).unwrap()["version_1"].take()
}

fn tagged(fields: Value) -> Value {
    json!({ "version_1": fields })
}

#[track_caller]
fn assert_says(error: String, words: &str) {
    assert!(error.contains(words), "{error:?} doesn't say {words:?}");
}

#[test]
fn a_snapshot_cut_anywhere_is_refused() {
    assert!(
        (0..POSTCARD.len()).all(|end| postcard::from_bytes::<World>(&POSTCARD[..end]).is_err())
    );
    let text = JSON.trim_end();
    assert!(
        (0..text.len()).step_by(7).all(|end| serde_json::from_str::<World>(&text[..end]).is_err())
    );
}

#[test]
fn a_newer_version_is_named_before_anything_else_is_read() {
    assert_says(refusal::<World>(r#"{"version_3":{"novelty":[]}}"#), "version 3");
    assert!(postcard::from_bytes::<World>(&[&[2], &POSTCARD[1..]].concat()).is_err());
}

#[test]
fn another_scalar_is_refused() {
    assert_says(refusal::<World<f64>>(JSON), "in F32, but this one is in F64");
}

#[test]
fn an_array_world_says_what_it_has_no_room_for() {
    assert_says(refusal::<ArrayWorld<f32, 6>>(JSON), "more balls: the capacity is 6");
    assert_says(refusal::<ArrayWorld<f32, 8, 7>>(JSON), "more walls and sensors");
    assert_says(refusal::<ArrayWorld<f32, 8, 8, 11>>(JSON), "more wall pieces");
    assert_says(refusal::<ArrayWorld<f32, 8, 8, 12, 0>>(JSON), "more pairs");
    assert_says(refusal::<ArrayWorld<f32, 8, 8, 12, 3, 1>>(JSON), "more events");
}

#[test]
fn each_inconsistency_is_named() {
    let good = fields();
    let faults = [
        ("/settings/tick", json!(0.0), "tick is 0"),
        ("/balls/0/generation", json!(u32::MAX), "retired"),
        ("/balls/0/content", json!("Vacant"), "isn't there"),
        ("/balls/2/content/Taken/body/radius", json!(-1.0), "balls[2]: radius is -1"),
        ("/balls/0/content/Taken/body/velocity/x", json!(1.0), "sleeping ball is moving"),
        ("/balls/0/content/Taken/layers/mask", json!(0), "layers don't meet"),
        ("/balls/0/content/Taken/stalled", json!(true), "free ball is stalled"),
        ("/balls/5/content/Taken/pull", json!({ "HeldAt": [0, 0] }), "driven ball is held"),
        ("/fixtures/0/content", json!("Vacant"), "belongs to no fixture"),
        ("/pieces/0", json!("Vacant"), "not its outline"),
        ("/pieces/0/Taken/fixture", json!(u32::MAX), "belongs to no fixture"),
        ("/pieces/8/Taken/piece/Segment/start/x", json!(9.0), "not its outline"),
        ("/pairs/0/other", json!({ "Ball": 0 }), "wrong ball first"),
        ("/pairs/0/other", json!({ "Ball": 1 << 24 }), "isn't there"),
        ("/pairs/1", good["pairs"][0].clone(), "repeated"),
        ("/pairs/1/normal/x", json!(2.0), "normal's length"),
        ("/pairs/1/normal_force", json!(-1.0), "normal_force is -1"),
        ("/pairs/2/resting", json!(true), "not a visit"),
        ("/owed_ends/0/a", good["owed_ends"][0]["b"].clone(), "not a ball"),
        ("/owed_ends/0/a/id/Body/index", json!(1 << 24), "out of range"),
        ("/events/0/kind", json!("Began"), "doesn't fit"),
    ];
    for (path, value, words) in faults {
        let mut bad = good.clone();
        *bad.pointer_mut(path).expect(path) = value;
        assert_says(refusal::<World>(&tagged(bad).to_string()), words);
    }
    for name in good.as_object().unwrap().keys() {
        let mut bad = good.clone();
        bad.as_object_mut().unwrap().remove(name);
        assert_says(refusal::<World>(&tagged(bad).to_string()), &format!("missing field `{name}`"));
    }
    assert_says(refusal::<World>(r#"{"version_1":{"pairs":[],"pairs":[]}}"#), "duplicate field");
}

#[test]
fn version_1_has_none_of_the_later_shapes() {
    let path = "/fixtures/0/content/Taken/kind/Wall/wall";
    let rect = fields().pointer(path).unwrap()["shape"]["Rect"].clone();
    let belt = json!({ "Conveyor": { "surface_speed": 1.0, "shape": { "Rect": rect } } });
    for shape in [json!({ "SolidRect": rect }), belt] {
        let mut later = fields();
        let wall = later.pointer_mut(path).unwrap();
        (wall["shape"], wall["solid_outside"]) = (shape, json!(false));
        assert_says(refusal::<World>(&tagged(later).to_string()), "version 1 had no such wall");
    }
}

#[test]
fn a_snapshot_with_any_one_bit_flipped_is_refused_or_steps_soundly() {
    let mut loaded = 0;
    for bit in 0..POSTCARD.len() * 8 {
        let mut damaged = POSTCARD.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let Ok(mut world) = postcard::from_bytes::<World>(&damaged) else { continue };
        world.set_impact_budget(100).unwrap();
        world.set_sleeping(false);
        assert!((0..3).all(|_| world.step(world.tick()).is_ok()));
        assert!(world.bodies().all(|ball| ball.validate().is_ok()), "bit {bit}");
        let again: World = postcard::from_bytes(&super::bytes(&world)).unwrap();
        assert_eq!(again.body_count(), world.body_count());
        loaded += 1;
    }
    assert!(loaded > POSTCARD.len(), "most numbers are still valid with a bit flipped");
}

#[test]
fn a_force_that_overflows_is_forgotten() {
    let mut snapshot = fields();
    snapshot["pairs"][3]["friction_force"] = json!(-6e32);
    snapshot["fixtures"][0]["content"]["Taken"]["kind"]["Wall"]["wall"]["velocity"]["y"] =
        json!(1e-6);
    let mut world: World = serde_json::from_value(tagged(snapshot)).unwrap();
    assert!(world.step(world.tick()).unwrap().out_of_range);
    postcard::from_bytes::<World>(&super::bytes(&world)).unwrap();
}

#[test]
fn memory_follows_the_input_and_not_the_lengths_that_it_claims() {
    // An empty world ends with the lengths of its six lists and 9 bytes of pace, and two zeros are a vacant slot.
    let empty = super::bytes(&World::<f32>::new());
    let claim = postcard::to_allocvec(&10_000_000_u32).unwrap();
    let input = [&empty[..empty.len() - 6 - 9], &claim, &[0; 2000]].concat();
    let used =
        allocation_counter::measure(|| assert!(postcard::from_bytes::<World>(&input).is_err()));
    assert!((100_000..256 * input.len() as u64).contains(&used.bytes_max), "{used:?}");
}
