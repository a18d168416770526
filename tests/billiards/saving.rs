//! A saved table goes on as the original does, and a damaged one is refused.

use carom::Scalar;
use carom::billiards::{Event, Table};
use serde_json::{Value, json};

use crate::layouts::rack;
use crate::scenes::Random;
use crate::support::*;

/// Six balls on a pool table, saved after the first hit of a break. Never write these files again.
const JSON: &str = include_str!("version_1.json");
const POSTCARD: &[u8] = include_bytes!("version_1.postcard");

fn a_break<T: Scalar>(seed: u64) -> Table<T> {
    let mut table = with_balls(pool(), &rack(0.0));
    let mut stroke = any_stroke(&mut Random::new(seed));
    (stroke.aim, stroke.elevation) = (T::ZERO, T::ZERO);
    table.strike(0, stroke).unwrap();
    table
}

macro_rules! goes_on_the_same {
    ($test:ident, $float:ty) => {
        #[test]
        fn $test() {
            for seed in 0..4 {
                let (mut kept, mut reloaded) = (a_break::<$float>(seed), a_break::<$float>(seed));
                let mut buffer = [0; 8192];
                while !kept.is_at_rest() {
                    let saved = postcard::to_slice(&reloaded, &mut buffer).unwrap();
                    reloaded = postcard::from_bytes(saved).unwrap();
                    let until = kept.time() + 0.3;
                    assert_eq!(reloaded.next_event(until), kept.next_event(until));
                }
                let text = serde_json::to_string(&reloaded).unwrap();
                assert_eq!(
                    seen(&serde_json::from_str::<Table<$float>>(&text).unwrap()),
                    seen(&kept)
                );
            }
        }
    };
}
goes_on_the_same!(reloaded_at_every_event_an_f32_break_is_the_same, f32);
goes_on_the_same!(reloaded_at_every_event_an_f64_break_is_the_same, f64);

#[test]
fn the_samples_of_version_1_load_whole() {
    let from_json: Table = serde_json::from_str(JSON).unwrap();
    let mut table: Table = postcard::from_bytes(POSTCARD).unwrap();
    assert_eq!(serde_json::to_string(&table).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&from_json).unwrap(), POSTCARD);

    assert_eq!((table.size(), table.physics()), (pool().size(), pool().physics()));
    assert_eq!((table.cushions().len(), table.pockets().len()), (30, 6));
    assert!(table.balls().map(|(number, _)| number).eq(0..6));
    assert!(matches!(table.next_event(table.time()), Some(Event::Hit { a: 1, b: 2, .. })));
    assert!(play(&mut table).len() > 5 && table.is_at_rest());
}

#[test]
fn a_table_of_other_capacities_loads_if_it_has_room() {
    assert_eq!(serde_json::from_str::<Table<f32, 6, 30>>(JSON).unwrap().balls().count(), 6);
    let error = serde_json::from_str::<Table<f32, 5>>(JSON).unwrap_err().to_string();
    assert!(error.starts_with("no room for more balls: the capacity is 5"), "{error}");
}

#[test]
fn another_version_or_scalar_is_refused() {
    let newer = serde_json::from_str::<Table>(&JSON.replace("version_1", "version_2"));
    assert!(newer.unwrap_err().to_string().contains("`version_2`, expected `version_1`"));
    let wider = serde_json::from_str::<Table<f64>>(JSON);
    assert!(wider.unwrap_err().to_string().contains("saved in F32"));
}

#[test]
fn a_bad_value_is_refused_by_name() {
    let sample: Value = serde_json::from_str(JSON).unwrap();
    let place_of_ball_0 = sample["version_1"]["balls"][0]["position"].clone();
    for (path, value, message) in [
        ("physics/radius", json!(0), "radius is 0"),
        ("size/x", json!(-1), "size.x is -1"),
        ("cushions/0/Jaw/radius", json!(-1), "cushions[0]: radius is -1"),
        ("pockets/1/centre/x", json!(1e9), "pockets[1]: centre.x is 1e9"),
        ("time", json!(-1), "time is -1"),
        ("time", json!(50), "time is 50, but must be no later than the next event"),
        ("balls/1/number", json!(0), "balls[1]: number is 0"),
        ("balls/1/number", json!(22), "balls[1]: no room for more balls"),
        ("balls/2/since", json!(9), "balls[2]: since is 9"),
        ("balls/2/velocity/y", json!(1e30), "balls[2]: velocity.y is 1e30"),
        ("balls/2/surface_spin/2", json!(1e30), "balls[2]: surface_spin is 1e30"),
        ("balls/2/orientation/3", json!(2), "balls[2]: the orientation's length"),
        ("balls/3/position", place_of_ball_0, "ball 0 would overlap ball 3"),
        ("balls/3/position/x", json!(7), "ball 3 would be off the table"),
        ("untold_hits/0/b", json!(0), "untold_hits[0]: b is 0"),
        ("untold_hits/0/speed", json!(-1), "untold_hits[0]: speed is -1"),
    ] {
        let mut damaged = sample.clone();
        *damaged["version_1"].pointer_mut(&format!("/{path}")).unwrap() = value;
        let error = serde_json::from_value::<Table>(damaged).unwrap_err().to_string();
        assert!(error.starts_with(message), "{path}: {error}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_damaged_one_is_refused_or_plays() {
    let mut loaded = 0;
    for index in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<Table>(&POSTCARD[..index]).is_err());
        let mut damaged = POSTCARD.to_vec();
        damaged[index] ^= 1 << (index % 7);
        if let Ok(mut table) = postcard::from_bytes::<Table>(&damaged) {
            loaded += 1;
            assert!(play(&mut table).len() <= 20_001 && table.is_at_rest());
            assert!(table.balls().all(|(_, ball)| ball.position.is_finite()));
        }
    }
    assert!(0 < loaded && loaded < POSTCARD.len());
}
