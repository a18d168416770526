//! Scenes and measurements that several tests share.

use std::collections::BTreeSet;
use std::fmt::Write;

use carom::{AnyWorld, ArrayWorld, Body, BodyId, Event, Hit, Id, Scalar, Wall, WallId};

pub const DT: f32 = 1.0 / 60.0;

/// An array world with more room than any test needs.
pub type Roomy<T = f32> = ArrayWorld<T, 96, 64, 256, 12, 4096>;

/// Makes a test of each function, which runs it in both storages and checks that they end alike.
macro_rules! in_both_storages {
    ($($(#[$meta:meta])* fn $name:ident($world:ident) $body:block)*) => {$(
        #[test]
        $(#[$meta])*
        fn $name() {
            fn scenario($world: &mut carom::AnyWorld) $body
            let (mut heap, mut arrays) = (carom::World::new(), $crate::support::Roomy::new());
            scenario(&mut heap);
            scenario(&mut arrays);
            assert_eq!($crate::support::describe(&heap), $crate::support::describe(&arrays));
        }
    )*};
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// A ball of unit mass.
pub fn ball(position: [f32; 2], radius: f32) -> Body {
    Body::new(position, radius).with_mass(1.0)
}

pub fn get(world: &AnyWorld, id: BodyId) -> Body {
    *world.body(id).unwrap()
}

/// Turns on a gravity of 10, and adds a floor along y = 0 that doesn't bounce.
pub fn add_floor(world: &mut AnyWorld) -> WallId {
    world.set_gravity([0.0, -10.0]).unwrap();
    world.add_wall(Wall::segment([-50.0, 0.0], [50.0, 0.0]).with_restitution(0.0)).unwrap()
}

/// Drops balls of radius 0.5 into a box 6 wide, with gravity.
pub fn add_pile(world: &mut AnyWorld, count: u16) -> Vec<BodyId> {
    world.set_gravity([0.0, -10.0]).unwrap();
    world.add_box([0.0, 0.0], [6.0, 30.0]).unwrap();
    let place = |i: u16| {
        let (column, row) = (f32::from(i % 5), f32::from(i / 5));
        [0.6 + 1.1 * column + 0.13 * f32::from(i / 5 % 3), 0.6 + 1.1 * row]
    };
    let fruit = |i| ball(place(i), 0.5).with_restitution(0.2).with_friction(0.3);
    (0..count).map(|i| world.add(fruit(i)).unwrap()).collect()
}

/// Takes some steps, and gives all their events.
pub fn run(world: &mut AnyWorld, steps: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step(DT).unwrap();
        events.extend(world.events());
    }
    events
}

#[track_caller]
pub fn run_to_rest(world: &mut AnyWorld, most_steps: u32) {
    let rests = |_| world.step(DT).is_ok() && world.is_at_rest();
    assert!((0..most_steps).any(rests), "still moving after {most_steps} steps");
}

pub fn hits(events: &[Event]) -> Vec<Hit> {
    events.iter().filter_map(|e| if let Event::Hit(hit) = e { Some(*hit) } else { None }).collect()
}

/// Everything that a game can see of a world. Numbers print exactly, so equal text is equal bits.
pub fn describe<T: Scalar>(world: &AnyWorld<T>) -> String {
    let half = T::of(0.5);
    let slowing = (world.drag(), world.table_friction(), world.rolling_resistance());
    let rest = (world.gravity(), world.sleeping(), world.impact_budget(), world.tick());
    let mut text = format!("{slowing:?} {rest:?} {}\n", world.is_at_rest());
    for ball in world.bodies() {
        let labels =
            (ball.tag(), ball.layers(), ball.is_asleep(), ball.is_held(), ball.is_at_rest());
        let motion = (ball.force(), ball.gravity_scale(), ball.interpolated(half));
        let contacts: Vec<_> = world.contacts(ball.id()).collect();
        let scales = (ball.drag_scale(), ball.table_friction_scale());
        let rules = (ball.max_speed(), scales, ball.is_spin_locked(), ball.material_wins());
        writeln!(text, "{ball:?} {labels:?} {motion:?} {rules:?} {contacts:?}").unwrap();
    }
    for wall in world.walls() {
        let pieces: Vec<_> = wall.pieces().chain(wall.interpolated_pieces(half)).collect();
        let labels = (wall.tag(), wall.layers(), wall.material_wins());
        writeln!(text, "{wall:?} {labels:?} {pieces:?}").unwrap();
    }
    for (id, region) in world.sensors() {
        writeln!(text, "{id:?} {region:?} {:?} {:?}", world.tag(id), world.layers(id)).unwrap();
    }
    world.events().iter().for_each(|event| writeln!(text, "{event:?}").unwrap());
    text
}

/// Panics with the first line on which two descriptions differ.
#[track_caller]
pub fn assert_same(left: &str, right: &str, when: impl std::fmt::Debug) {
    left.lines().zip(right.lines()).for_each(|(left, right)| assert_eq!(left, right, "{when:?}"));
    assert_eq!(left.lines().count(), right.lines().count(), "{when:?}");
}

/// The contacts and visits that have begun and not ended.
#[derive(Clone, Default)]
pub struct Ledger {
    pub open: BTreeSet<(Id, Id)>,
    pub begun: usize,
}

impl Ledger {
    /// Panics at a second begin, or at an end with no begin.
    pub fn record<T: Scalar>(&mut self, events: &[Event<T>]) {
        for event in events {
            let (a, b) = (event.meeting().a.id(), event.meeting().b.id());
            let key = (a.min(b), a.max(b));
            match event {
                Event::Began(_) | Event::Entered(_) => {
                    assert!(self.open.insert(key), "began twice: {event:?}");
                    self.begun += 1;
                }
                Event::Ended(_) | Event::Exited(_) => {
                    assert!(self.open.remove(&key), "never began: {event:?}");
                }
                _ => {}
            }
        }
    }
}
