//! From a world to its records.

use serde::ser::SerializeStructVariant;
use serde::{Serialize, Serializer};

use super::records::*;
use super::version::{ENUM, TAGS};
use crate::interop::lists::List;
use crate::interop::serde::{BodyRecord, WallRecord};
use crate::state::{
    Ball, Details, Fixture, Flags, Pair, PairFlags, Record, Role, Settings, Track, View,
};
use crate::{Contact, Event, Party, Scalar, Storage, WorldOf};

/// Writes a snapshot, from which a world in either storage continues bit for bit.
///
/// ```
/// # use carom::{Body, World};
/// # let mut world = World::<f32>::new();
/// let id = world.add(Body::new([1.0, 2.0], 0.5))?;
/// let loaded: World = serde_json::from_str(&serde_json::to_string(&world)?)?;
/// assert_eq!(*loaded.body(id).unwrap(), *world.body(id).unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<T: Scalar + Serialize, S: Storage<T> + ?Sized> Serialize for WorldOf<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let (view, tracks, core) = (self.view(), self.storage.tracks(), &self.core);
        let balls = || {
            let slots = 0..core.ball_slots.used as usize;
            slots.map(|slot| ball(&view.balls[slot], &view.details[slot], &tracks[slot]))
        };
        let fixtures = || view.fixtures[..core.fixture_slots.used as usize].iter().map(fixture);
        let pieces = || {
            view.pieces[..core.piece_slots.used as usize].iter().map(|slot| {
                let record = PieceRecord { fixture: slot.fixture, piece: slot.piece };
                Content::from((!slot.is_vacant()).then_some(record))
            })
        };
        let pairs = || (0..core.ball_slots.used).flat_map(|a| view.side(a, 0)).map(|p| pair(p.1));

        let newest = TAGS.len() - 1;
        let mut out = serializer.serialize_struct_variant(
            ENUM,
            newest as u32,
            TAGS[newest],
            Field::ALL.len(),
        )?;
        for field in Field::ALL {
            let name = field.name();
            match field {
                Field::Scalar => out.serialize_field(name, &ScalarKind::of::<T>()),
                Field::Settings => out.serialize_field(name, &settings(&core.settings)),
                Field::LastDt => out.serialize_field(name, &core.last_dt),
                Field::Balls => out.serialize_field(name, &List(balls)),
                Field::Fixtures => out.serialize_field(name, &List(fixtures)),
                Field::Pieces => out.serialize_field(name, &List(pieces)),
                Field::Pairs => out.serialize_field(name, &List(pairs)),
                Field::OwedEnds => out.serialize_field(name, &List(|| owed_ends(view))),
                Field::Events => {
                    out.serialize_field(name, &List(|| self.events().iter().map(event)))
                }
            }?;
        }
        out.end()
    }
}

fn settings<T: Scalar>(settings: &Settings<T>) -> SettingsRecord<T> {
    SettingsRecord {
        gravity: settings.gravity,
        drag: settings.drag,
        table_friction: settings.table_friction,
        rolling_resistance: settings.rolling_resistance,
        sleeping: !settings.sleepless,
        tick: settings.tick(),
        impact_budget: settings.budget(),
    }
}

fn ball<T: Scalar>(ball: &Ball<T>, details: &Details<T>, track: &Track<T>) -> Slot<BallRecord<T>> {
    let pull = if ball.flags.has(Flags::HELD) { Pull::HeldAt } else { Pull::Force };
    let record = ball.flags.has(Flags::ALIVE).then(|| BallRecord {
        body: BodyRecord::of(&ball.body),
        tag: details.tag,
        layers: details.layers,
        gravity_scale: details.gravity_scale,
        pull: pull(details.force),
        previous_position: track.previous,
        debt: details.debt,
        stillness: details.stillness,
        asleep: ball.flags.has(Flags::ASLEEP),
        fresh: ball.flags.has(Flags::FRESH),
        lossy: ball.flags.has(Flags::WAS_LOSSY),
        stalled: ball.flags.has(Flags::STALLED),
    });
    Slot { generation: details.generation, content: record.into() }
}

fn fixture<T: Scalar>(fixture: &Fixture<T>) -> Slot<FixtureRecord<T>> {
    let Fixture { tag, layers, generation, fresh, stalled, .. } = *fixture;
    let (previous_position, previous_angle) = fixture.previous;
    let kind = if fixture.role == Role::Wall {
        let wall = WallRecord::of(&fixture.wall, ());
        Some(FixtureKind::Wall { wall, previous_position, previous_angle, stalled })
    } else {
        fixture.as_sensor().map(FixtureKind::Sensor)
    };
    Slot { generation, content: kind.map(|kind| FixtureRecord { kind, tag, layers, fresh }).into() }
}

fn pair<T: Scalar>(pair: &Pair<T>) -> PairRecord<T> {
    PairRecord {
        ball: pair.a,
        other: pair.b.as_ball().map_or(OtherRecord::Piece(pair.b.index()), OtherRecord::Ball),
        normal: pair.normal,
        separation: pair.separation,
        normal_force: pair.force[0],
        friction_force: pair.force[1],
        rolling_force: pair.rolling,
        calm: pair.calm,
        level: pair.level,
        resting: pair.is_resting(),
        touching: pair.flags.has(PairFlags::TOUCHING),
        announced: pair.flags.has(PairFlags::ANNOUNCED),
        embedded: pair.flags.has(PairFlags::EMBEDDED),
        hit: pair.flags.has(PairFlags::HIT),
        hit_before: pair.flags.has(PairFlags::WAS_HIT),
    }
}

/// In the order in which they will be told.
fn owed_ends<T: Scalar>(view: View<'_, T>) -> impl Iterator<Item = Parties> {
    let mut index = view.core.table.owed;
    core::iter::from_fn(move || {
        let Record::Owed { a, b, next } = view.pairs[index? as usize] else { unreachable!() };
        index = next;
        Some(parties(a, b))
    })
}

fn parties(a: Party, b: Party) -> Parties {
    let [a, b] = [a, b].map(|party| PartyRecord { id: party.id(), tag: party.tag });
    Parties { a, b }
}

fn event<T: Scalar>(event: &Event<T>) -> EventRecord<T> {
    let kind = match event {
        Event::Hit(hit) => {
            let Contact { point, normal, depth, speed, impulse } = hit.contact;
            EventKind::Hit { point, normal, depth, speed, impulse }
        }
        Event::Began(_) => EventKind::Began,
        Event::Ended(_) => EventKind::Ended,
        Event::Entered(_) => EventKind::Entered,
        Event::Exited(_) => EventKind::Exited,
    };
    let meeting = event.meeting();
    EventRecord { kind, parties: parties(meeting.a, meeting.b), time: meeting.time }
}
