//! Random sequences of calls, with stale ids and bad values among them.

use carom::{AnyWorld, ArrayWorld, Scalar, World};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::calls::{Call, Ids, call, throw};
use crate::support::*;

/// Few enough to take a second or so. `PROPTEST_CASES` asks for more.
pub const CASES: u32 = 48;

/// Mostly sound games, and some that are mostly at the edges.
pub fn calls() -> impl Strategy<Value = Vec<Call>> {
    let throwing = (vec(call(200), 0..30), throw(), vec(call(200), 0..15));
    let throwing = throwing.prop_map(|(before, throw, after)| [before, throw, after].concat());
    prop_oneof![2 => vec(call(200), 0..60), 2 => vec(call(12), 0..60), 1 => throwing]
}

/// Makes calls on a world, and checks what must hold after each.
#[derive(Clone, Default)]
pub struct Player {
    ids: Ids,
    ledger: Ledger,
}

impl Player {
    /// Gives the call's answers and the world that it left, in words.
    pub fn play<T: Scalar>(&mut self, world: &mut AnyWorld<T>, call: Call) -> String {
        let (before, mut answers) = (describe(world), String::new());
        let times = if let Call::Step { times, .. } = call { times } else { 1 };
        for _ in 0..times {
            let answer = call.make(world, &mut self.ids);
            if answer.is_err() {
                assert_same(&before, &describe(world), ("refused, but changed", call));
            } else if let Call::Step { dt, .. } = call {
                self.check_events(world, dt);
            }
            assert!(world.bodies().all(|ball| ball.validate().is_ok()), "{call:?}");
            assert!(world.walls().all(|wall| wall.validate().is_ok()), "{call:?}");
            assert_eq!(world.bodies().count(), world.body_count());
            answers += &format!("{answer:?}\n");
        }
        answers + &describe(world)
    }

    fn check_events<T: Scalar>(&mut self, world: &AnyWorld<T>, dt: f64) {
        self.ledger.record(world.events());
        let times = world.events().iter().map(|event| event.meeting().time.as_f64());
        assert!([0.0].into_iter().chain(times.clone()).is_sorted(), "{:?}", world.events());
        assert!(times.into_iter().all(|time| time <= dt * 1.001 + 1e-9), "{:?}", world.events());
    }

    /// Empties the world, which must end all that began.
    pub fn finish<T: Scalar>(mut self, world: &mut AnyWorld<T>) {
        world.retain(|_| false);
        for _ in 0..self.ledger.open.len() {
            world.step(world.tick()).unwrap();
            self.ledger.record(world.events());
        }
        assert!(self.ledger.open.is_empty(), "{:?}", self.ledger.open);
    }
}

/// Whether a step that gave these answers ran out of room, after which storages may differ.
pub fn ran_out(answers: &str) -> bool {
    let mut drops = answers.split("dropped_hits: ").skip(1);
    drops.any(|count| !count.starts_with('0'))
        || ["pairs_full: true", "events_delayed: true"].iter().any(|full| answers.contains(full))
}

fn storages_agree<T: Scalar>(calls: &[Call]) {
    let (mut heap, mut arrays) = (World::<T>::new(), Box::new(Roomy::<T>::new()));
    let (mut first, mut second) = (Player::default(), Player::default());
    for &call in calls {
        let (expected, actual) = (first.play(&mut heap, call), second.play(&mut *arrays, call));
        if ran_out(&actual) {
            break;
        }
        assert_same(&expected, &actual, call);
    }
    first.finish(&mut heap);
    second.finish(&mut *arrays);
}

proptest! {
    #![proptest_config(crate::seeded::seeded(CASES))]

    #[test]
    fn any_calls_leave_both_storages_sound_and_equal(calls in calls()) {
        storages_agree::<f32>(&calls);
    }

    #[test]
    fn any_calls_leave_a_fixed_point_world_sound(calls in calls()) {
        storages_agree::<carom::Fixed>(&calls);
    }

    #[test]
    fn any_calls_leave_a_world_with_too_little_room_sound(calls in calls()) {
        let (mut world, mut player) = (ArrayWorld::<f32, 6, 3, 6, 1, 2>::new(), Player::default());
        for call in calls {
            player.play(&mut world, call);
        }
        player.finish(&mut world);
    }
}
