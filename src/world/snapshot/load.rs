//! From records to a world: each is checked on its own and put in its place. What ties them together
//! is checked afterwards, in `link`.

use super::records::*;
use super::{Refusal, ensure};
use crate::error::{Error, both, finite, not_negative, require, xy};
use crate::state::{
    Backing, Details, Fixture, Flags, LAST_GENERATION, MAX_SLOTS, NONE, Other, Pair, PairFlags,
    PieceSlot, Record, Role, Settings, Slots, Track,
};
use crate::world::bodies::check_body;
use crate::world::fixtures::{check_pieces, check_wall};
use crate::world::settings::check_settings;
use crate::world::storage::Shelf;
use crate::world::{AnyWorld, in_range};
use crate::{Contact, Event, Hit, Meeting, Party, Scalar, Vec2};

/// The longest that a pair's normal may be. Rounding takes a unit vector nowhere near it.
const LONGEST_NORMAL: f64 = 1.01;

/// Fills an empty world. If anything is refused, the world is not fit for use.
pub(super) struct Loader<'a, T> {
    pub(super) world: &'a mut AnyWorld<T>,
    last_pair: Option<(u32, Other)>,
    last_owed: Option<u32>,
}

/// Counts one more slot, and gives its index.
fn append(slots: &mut Slots, taken: bool) -> usize {
    *slots = Slots::new(slots.used + 1, slots.live + u32::from(taken));
    slots.used as usize - 1
}

impl<X> Slot<X> {
    fn check(self) -> Result<(u32, Option<X>), Refusal> {
        let Content::Taken(content) = self.content else { return Ok((self.generation, None)) };
        ensure(self.generation < LAST_GENERATION, "a retired slot is in use")?;
        Ok((self.generation, Some(content)))
    }
}

impl Parties {
    fn check(self) -> Result<(Party, Party), Refusal> {
        let Self { a, b } = self;
        ensure(a.id.index().max(b.id.index()) < MAX_SLOTS, "an id is out of range")?;
        let (a, b) = (Party::new(a.id, a.tag), Party::new(b.id, b.tag));
        ensure(a.body().is_some(), "the first party is not a ball").map(|()| (a, b))
    }
}

impl<'a, T: Scalar> Loader<'a, T> {
    pub fn new(world: &'a mut AnyWorld<T>) -> Self {
        Self { world, last_pair: None, last_owed: None }
    }

    pub fn settings(&mut self, record: SettingsRecord<T>) -> Result<(), Refusal> {
        self.world.core.settings = Settings {
            gravity: record.gravity,
            drag: record.drag,
            table_friction: record.table_friction,
            rolling_resistance: record.rolling_resistance,
            sleepless: !record.sleeping,
            own_tick: Some(record.tick),
            own_budget: Some(record.impact_budget),
        };
        Ok(check_settings(&self.world.core.settings)?)
    }

    pub fn last_dt(&mut self, dt: T) -> Result<(), Refusal> {
        self.world.core.last_dt = not_negative("last_dt", dt)?;
        Ok(())
    }

    pub fn ball(&mut self, slot: Slot<BallRecord<T>>) -> Result<(), Refusal> {
        let (generation, record) = slot.check()?;
        self.reserve(Shelf::Balls, self.world.core.ball_slots)?;
        let state = self.world.state();
        let index = append(&mut state.core.ball_slots, record.is_some());
        state.details[index] = Details::new(generation);
        let Some(record) = record else { return Ok(()) };

        let body = record.body.check()?;
        check_body(&body)?;
        let (force, held) = match record.pull {
            Pull::Force(force) => (both(finite, xy!("force"), force)?, false),
            Pull::HeldAt(target) => (both(in_range, xy!("target"), target)?, true),
        };
        let restless = held || record.fresh || body.velocity != Vec2::ZERO || body.spin != T::ZERO;
        ensure(!(record.asleep && restless), "a sleeping ball is moving, held or fresh")?;
        ensure(!(held && body.is_driven()), "a driven ball is held")?;
        ensure(!record.stalled || body.is_driven(), "a free ball is stalled")?;
        state.details[index] = Details {
            tag: record.tag,
            layers: record.layers,
            gravity_scale: in_range("gravity_scale", record.gravity_scale)?,
            force,
            debt: not_negative("debt", record.debt)?,
            stillness: not_negative("stillness", record.stillness)?,
            ..Details::new(generation)
        };
        let previous = both(finite, xy!("previous_position"), record.previous_position)?;
        state.tracks[index] = Track { previous, ..Track::BLANK };

        let ball = &mut state.balls[index];
        ball.body = body;
        ball.flags.add(Flags::ALIVE);
        ball.flags.set(Flags::ASLEEP, record.asleep);
        ball.flags.set(Flags::FRESH, record.fresh);
        ball.flags.set(Flags::HELD, held);
        ball.flags.set(Flags::WAS_LOSSY, record.lossy);
        ball.flags.set(Flags::STALLED, record.stalled);
        ball.flags.set(Flags::FORCED, (force, record.gravity_scale) != (Vec2::ZERO, T::ONE));
        ball.flags.set(Flags::INDEBTED, record.debt > T::ZERO);
        state.core.any_fresh_ball |= record.fresh;
        Ok(())
    }

    pub fn fixture(&mut self, slot: Slot<FixtureRecord<T>>) -> Result<(), Refusal> {
        let (generation, record) = slot.check()?;
        self.reserve(Shelf::Fixtures, self.world.core.fixture_slots)?;
        let state = self.world.state();
        let fixture = &mut state.fixtures[append(&mut state.core.fixture_slots, record.is_some())];
        fixture.generation = generation;
        let Some(FixtureRecord { kind, tag, layers, fresh }) = record else { return Ok(()) };

        let (role, wall, previous, stalled) = match kind {
            FixtureKind::Wall { wall, previous_position, previous_angle, stalled } => {
                let position = both(finite, xy!("previous_position"), previous_position)?;
                let previous = (position, finite("previous_angle", previous_angle)?);
                (Role::Wall, wall.check()?, previous, stalled)
            }
            FixtureKind::Sensor(region) => {
                (Role::Sensor, region.outline, (region.outline.position, T::ZERO), false)
            }
        };
        check_wall(&wall)?;
        let blank = Fixture { first_piece: NONE, ..Fixture::BLANK };
        *fixture =
            Fixture { wall, tag, layers, generation, previous, role, fresh, stalled, ..blank };
        state.core.any_fresh_fixture |= fresh;
        state.core.any_sensor |= role == Role::Sensor;
        state.core.any_solid_outside |= wall.is_solid_outside();
        Ok(())
    }

    pub fn piece(&mut self, content: Content<PieceRecord<T>>) -> Result<(), Refusal> {
        let mut slot = PieceSlot { fixture: NONE, next: NONE, ..PieceSlot::BLANK };
        if let Content::Taken(PieceRecord { fixture, piece }) = content {
            check_pieces(core::iter::once(piece))?;
            ensure(fixture < MAX_SLOTS, "a piece belongs to no fixture")?;
            slot = PieceSlot { piece, fixture, ..slot };
        }
        self.reserve(Shelf::Pieces, self.world.core.piece_slots)?;
        let state = self.world.state();
        state.pieces[append(&mut state.core.piece_slots, !slot.is_vacant())] = slot;
        Ok(())
    }

    pub fn pair(&mut self, record: PairRecord<T>) -> Result<(), Refusal> {
        let (a, (b, index)) = match record.other {
            OtherRecord::Ball(index) => (record.ball, (Other::ball(index), index)),
            OtherRecord::Piece(index) => (record.ball, (Other::piece(index), index)),
        };
        ensure(index < MAX_SLOTS, "a pair names something that isn't there")?;
        let in_order = self.last_pair.replace((a, b)) < Some((a, b));
        ensure(in_order, "a pair is repeated or out of order")?;
        let length = both(finite, xy!("normal"), record.normal)?.length();
        require("the normal's length", length, length <= T::of(LONGEST_NORMAL), "at most 1")?;

        let mut flags = PairFlags::NONE;
        flags.set(PairFlags::TOUCHING, record.touching);
        flags.set(PairFlags::ANNOUNCED, record.announced);
        flags.set(PairFlags::EMBEDDED, record.embedded);
        flags.set(PairFlags::HIT, record.hit);
        flags.set(PairFlags::WAS_HIT, record.hit_before);
        let pair = Pair {
            a,
            b,
            flags,
            // Only whether it has a backing lasts: the step works out which before it solves.
            backing: if record.resting { Backing::Ground } else { Backing::Absent },
            level: record.level,
            normal: record.normal,
            separation: finite("separation", record.separation)?,
            force: [
                not_negative("normal_force", record.normal_force)?,
                finite("friction_force", record.friction_force)?,
            ],
            rolling: finite("rolling_force", record.rolling_force)?,
            calm: not_negative("calm", record.calm)?,
            ..Pair::BLANK
        };
        self.store(Record::Pair(pair)).map(drop)
    }

    pub fn owed_end(&mut self, parties: Parties) -> Result<(), Refusal> {
        let (a, b) = parties.check()?;
        let index = self.store(Record::Owed { a, b, next: None })?;
        let mut state = self.world.state();
        match self.last_owed.replace(index).map(|last| &mut state.pairs[last as usize]) {
            Some(Record::Owed { next, .. }) => *next = Some(index),
            _ => state.core.table.owed = Some(index),
        }
        Ok(())
    }

    pub fn event(&mut self, record: EventRecord<T>) -> Result<(), Refusal> {
        let ((a, b), time) = (record.parties.check()?, not_negative("time", record.time)?);
        let meeting = Meeting { a, b, time };
        let event = match record.kind {
            EventKind::Hit { point, normal, depth, speed, impulse } => {
                let contact = Contact { point, normal, depth, speed, impulse };
                Event::Hit(Hit { a, b, time, contact })
            }
            EventKind::Began => Event::Began(meeting),
            EventKind::Ended => Event::Ended(meeting),
            EventKind::Entered => Event::Entered(meeting),
            EventKind::Exited => Event::Exited(meeting),
        };
        let of_sensor = matches!(event, Event::Entered(_) | Event::Exited(_));
        ensure(of_sensor == b.sensor().is_some(), "an event's kind doesn't fit its parties")?;

        let mut state = self.world.state();
        let count = state.core.event_count as usize;
        if !state.events.make_room(count, count + count / 2, u32::MAX as usize, Event::BLANK) {
            return Err(Error::Full { buffer: "events", capacity: count }.into());
        }
        state.events[count] = event;
        state.core.event_count += 1;
        Ok(())
    }

    fn reserve(&mut self, shelf: Shelf, slots: Slots) -> Result<(), Error> {
        self.world.storage.reserve(&mut self.world.core, shelf, slots.used as usize + 1)
    }

    fn store(&mut self, record: Record<T>) -> Result<u32, Refusal> {
        let capacity = self.world.core.table.used as usize;
        self.world
            .state()
            .store(record, NONE as usize)
            .ok_or(Error::Full { buffer: "pairs", capacity }.into())
    }
}
