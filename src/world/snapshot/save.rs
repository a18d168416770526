//! From a world to its records.

use serde::ser::SerializeStructVariant;
use serde::{Serialize, Serializer};

use super::records::*;
use super::version::{ENUM, TAGS};
use crate::interop::lists::List;
use crate::interop::serde::{BodyRecord, WallRecord};
use crate::state::{
    self, BallIx, Balls, Colour, FixtureIx, Fixtures, Flags, Kind, Pair, PairFlags, PieceIx,
    Settings, Side, Which,
};
use crate::{Contact, Event, Party, Scalar, Storage, Vec2, WorldOf};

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
        let (view, core) = (self.view(), &self.core);
        let slots = || (0..view.balls.used()).map(BallIx::new);
        let balls =
            || slots().map(|slot| ball(view.balls, slot, *self.storage.previous_position(slot)));
        let fixtures = || {
            (0..view.fixtures.fixture_slots().used())
                .map(|slot| fixture(view.fixtures, FixtureIx::new(slot)))
        };
        let pieces = || {
            (0..view.fixtures.piece_slots().used()).map(PieceIx::new).map(|slot| {
                let record = |owner: FixtureIx| PieceRecord {
                    fixture: owner.number(),
                    piece: view.fixtures.shape(slot),
                };
                Content::from(view.fixtures.try_owner(slot).map(record))
            })
        };
        let pairs =
            || slots().flat_map(|a| view.pairs.side(a, Side::A)).map(|(_, record)| pair(record));
        let owed_ends = || view.pairs.owed_ends().map(|[a, b]| parties(a, b));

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
                Field::OwedEnds => out.serialize_field(name, &List(owed_ends)),
                Field::Pace => out.serialize_field(name, &core.pace),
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

fn ball<T: Scalar>(
    balls: Balls<'_, T>,
    slot: BallIx,
    previous_position: Vec2<T>,
) -> Slot<BallRecord2<T>> {
    let details = balls.details(slot);
    let record = balls.get(slot).map(|ball| BallRecord {
        body: BodyRecord::of(ball.body()),
        tag: details.tag(),
        layers: details.layers(),
        gravity_scale: details.gravity_scale(),
        pull: match details.pull(ball) {
            state::Pull::Force(force) => Pull::Force(force),
            state::Pull::HeldAt(target) if ball.body().is_driven() => Pull::SentTo(target),
            state::Pull::HeldAt(target) => match balls.stride(slot) {
                stride if stride == Vec2::ZERO => Pull::HeldAt(target),
                stride => Pull::DraggedTo { target, stride },
            },
        },
        previous_position,
        debt: balls.debt(slot),
        stillness: balls.stillness(slot),
        asleep: ball.is(Flags::ASLEEP),
        fresh: ball.is(Flags::FRESH),
        lossy: ball.is(Flags::WAS_LOSSY),
        stalled: ball.is(Flags::STALLED),
    });
    let (heat, crowded, steering) =
        (balls.heat(slot), balls[slot].is(Flags::CROWDED), balls.steering(slot));
    let record = record.map(|ball| BallRecord2 {
        ball,
        heat,
        crowded,
        steering,
        rules: balls.own_rules(slot).into(),
    });
    Slot { generation: details.generation(), content: record.into() }
}

fn fixture<T: Scalar>(fixtures: Fixtures<'_, T>, slot: FixtureIx) -> Slot<FixtureRecord<T>> {
    let record = fixtures.get(slot).map(|fixture| {
        let kind = match fixture.kind() {
            Kind::Sensor(region) => FixtureKind::Sensor(*region),
            Kind::Wall(placed) => {
                let (wall, (previous_position, previous_angle)) =
                    (WallRecord::of(placed.wall(), ()), placed.previous());
                let stalled = placed.is_stalled();
                match (placed.target(), fixture.material_wins()) {
                    (None, false) => {
                        FixtureKind::Wall { wall, previous_position, previous_angle, stalled }
                    }
                    (target, material_wins) => FixtureKind::Wall2 {
                        wall,
                        previous_position,
                        previous_angle,
                        stalled,
                        errand: target.map_or(Errand::Idle, Errand::SentTo),
                        material_wins,
                    },
                }
            }
        };
        FixtureRecord {
            kind,
            tag: fixture.tag(),
            layers: fixture.layers(),
            fresh: fixture.is_fresh(),
        }
    });
    Slot { generation: fixtures.generation(slot), content: record.into() }
}

fn pair<T: Scalar>(pair: &Pair<T>) -> PairRecord2<T> {
    let record = PairRecord {
        ball: pair.key().a.number(),
        other: match pair.key().b.which() {
            Which::Ball(ball) => OtherRecord::Ball(ball.number()),
            Which::Piece(piece) => OtherRecord::Piece(piece.number()),
        },
        normal: pair.normal,
        separation: pair.separation,
        normal_force: pair.force[0],
        friction_force: pair.force[1],
        rolling_force: pair.rolling,
        calm: pair.calm,
        level: pair.stiffness(),
        resting: pair.is_resting(),
        touching: pair.is(PairFlags::TOUCHING),
        announced: pair.is(PairFlags::ANNOUNCED),
        embedded: pair.is(PairFlags::EMBEDDED),
        hit: pair.is(PairFlags::HIT),
        hit_before: pair.is(PairFlags::WAS_HIT),
    };
    PairRecord2 { pair: record, colour: Colour::number(pair.colour()), waived: pair.is_waived() }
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
