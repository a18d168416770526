//! From records to a world: each is checked on its own and put in its place. What ties them together
//! is checked afterwards, in `link`.

use super::link::link;
use super::records::{self, *};
use super::refusal::{Refusal, ensure};
use crate::error::{Error, both, finite, not_negative, require, xy};
use crate::ids::MAX_SLOTS;
use crate::state::{
    BallIx, COLOURS, Colour, Core, FixtureIx, Flags, Kind, LAST_GENERATION, Other, Pace, PairFlags,
    PairIx, PieceIx, PlacedWall, Pull, Settings, State,
};
use crate::world::checks::{
    check_body, check_pieces, check_region, check_rules, check_settings, check_wall, in_range,
};
use crate::world::storage::Capacity;
use crate::{AnyWorld, Contact, Event, Hit, Meeting, Party, Scalar, Vec2};

/// The longest that a pair's normal may be. Rounding takes a unit vector nowhere near it.
const LONGEST_NORMAL: f64 = 1.01;

/// Fills a world in place. One that it has begun and not finished is left empty, whatever stopped it.
pub(super) struct Loader<'a, T: Scalar> {
    world: &'a mut AnyWorld<T>,
    unfinished: bool,
    last_pair: Option<(BallIx, Other)>,
    last_owed: Option<PairIx>,
}

impl<T: Scalar> Drop for Loader<'_, T> {
    fn drop(&mut self) {
        if self.unfinished {
            self.clear();
        }
    }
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
        Self { world, unfinished: false, last_pair: None, last_owed: None }
    }

    /// Gives up what the world held, unless that has been done. This comes before any record.
    pub fn begin(&mut self) {
        if !core::mem::replace(&mut self.unfinished, true) {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.world.core = Core::EMPTY;
        self.world.storage.clear();
    }

    /// Makes the world fit for use, once every record is in it.
    pub fn finish(mut self) -> Result<(), Refusal> {
        link(&mut self.world.state())?;
        // A query may come before the first step.
        self.world.edit(|State { balls, fixtures, cells, trees, numbers, .. }| {
            cells.mend(balls.read(), T::ZERO, numbers);
            trees.build_loaded(fixtures);
        });
        self.unfinished = false;
        Ok(())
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

    pub fn pace(&mut self, pace: Pace<T>) -> Result<(), Refusal> {
        not_negative("pace.dt", pace.dt())?;
        self.world.core.pace = pace;
        Ok(())
    }

    pub fn ball<R: Into<BallRecord2<T>>>(&mut self, slot: Slot<R>) -> Result<(), Refusal> {
        let (generation, record) = slot.check()?;
        self.reserve(Capacity::Balls, self.world.view().balls.used())?;
        let mut balls = self.world.state().balls;
        let Some(BallRecord2 { ball: record, heat, crowded, steering, rules }) =
            record.map(R::into)
        else {
            balls.append(generation, None);
            return Ok(());
        };

        let body = record.body.check()?;
        check_body(&body)?;
        let (pull, held) = match record.pull {
            records::Pull::Force(force) => (Pull::Force(both(finite, xy!("force"), force)?), false),
            records::Pull::HeldAt(target)
            | records::Pull::SentTo(target)
            | records::Pull::DraggedTo { target, .. } => {
                (Pull::HeldAt(both(in_range, xy!("target"), target)?), true)
            }
        };
        let restless = held || record.fresh || body.velocity != Vec2::ZERO || body.spin != T::ZERO;
        ensure(!(record.asleep && restless), "a sleeping ball is moving, held or fresh")?;
        let sent = matches!(record.pull, records::Pull::SentTo(_));
        ensure(!(held && !sent && body.is_driven()), "a driven ball is held")?;
        ensure(!sent || body.is_driven(), "a free ball is sent to a target")?;
        ensure(!record.stalled || body.is_driven(), "a free ball is stalled")?;
        let steered = both(finite, xy!("steering"), steering)? != Vec2::ZERO;
        let warm = not_negative("heat", heat)? > T::ZERO;
        let may_crowd = !record.asleep && !body.is_driven();
        ensure(may_crowd || !(warm || steered), "a sleeping or driven ball has heat or steering")?;
        ensure(
            (warm || !crowded) && !(held && steered),
            "a crowded ball is cold, or a held one is steered",
        )?;

        let ball = balls.append(generation, Some(body));
        balls.set_tag(ball, record.tag);
        balls.set_layers(ball, record.layers);
        balls.set_pull(ball, pull, in_range("gravity_scale", record.gravity_scale)?);
        if let records::Pull::DraggedTo { stride, .. } = record.pull {
            balls.set_stride(ball, both(in_range, xy!("stride"), stride)?);
        }
        balls.set_stillness(ball, not_negative("stillness", record.stillness)?);
        balls.set_heat(ball, heat, crowded);
        balls.path(ball).set_steering(steering);
        let when = |on: bool, flag: Flags| if on { flag } else { Flags::NONE };
        let flags = when(record.asleep, Flags::ASLEEP)
            | when(record.fresh, Flags::FRESH)
            | when(record.lossy, Flags::WAS_LOSSY)
            | when(record.stalled, Flags::STALLED);
        let previous = both(finite, xy!("previous_position"), record.previous_position)?;
        balls.restore(ball, flags, previous, not_negative("debt", record.debt)?);
        if let Some(rules) = rules.own() {
            check_rules(&rules)?;
            self.reserve(Capacity::Rules, ball.number())?;
            self.world.state().balls.set_rules(ball, rules);
        }
        Ok(())
    }

    pub fn fixture(&mut self, slot: Slot<FixtureRecord<T>>) -> Result<(), Refusal> {
        let (generation, record) = slot.check()?;
        self.reserve(Capacity::Fixtures, self.world.view().fixtures.fixture_slots().used())?;
        let mut fixtures = self.world.state().fixtures;
        let Some(FixtureRecord { kind, tag, layers, fresh }) = record else {
            fixtures.append(generation, None);
            return Ok(());
        };
        let target = match kind {
            FixtureKind::Wall2 { errand: Errand::SentTo(target), .. } => {
                Some(both(in_range, xy!("target"), target)?)
            }
            _ => None,
        };
        let material_wins = matches!(kind, FixtureKind::Wall2 { material_wins: true, .. });
        let kind = match kind {
            FixtureKind::Wall { wall, previous_position, previous_angle, stalled }
            | FixtureKind::Wall2 { wall, previous_position, previous_angle, stalled, .. } => {
                let position = both(finite, xy!("previous_position"), previous_position)?;
                let (previous, wall) =
                    ((position, finite("previous_angle", previous_angle)?), wall.check()?);
                check_wall(&wall)?;
                Kind::Wall(PlacedWall::restored(wall, previous, stalled).with_target(target))
            }
            FixtureKind::Sensor(region) => check_region(&region).map(|()| Kind::Sensor(region))?,
        };
        let fixture = fixtures.append(generation, Some(kind));
        fixtures.set_tag(fixture, tag);
        fixtures.set_layers(fixture, layers);
        fixtures.set_material_wins(fixture, material_wins);
        fixtures.set_fresh(fixture, fresh);
        Ok(())
    }

    pub fn piece(&mut self, content: Content<PieceRecord<T>>) -> Result<(), Refusal> {
        let mut owned = None;
        if let Content::Taken(PieceRecord { fixture, piece }) = content {
            check_pieces(core::iter::once(piece))?;
            ensure(fixture < MAX_SLOTS, "a piece belongs to no fixture")?;
            owned = Some((FixtureIx::new(fixture), piece));
        }
        self.reserve(Capacity::Pieces, self.world.view().fixtures.piece_slots().used())?;
        self.world.state().fixtures.append_piece(owned);
        Ok(())
    }

    pub fn pair(
        &mut self,
        PairRecord2 { pair: record, colour, waived }: PairRecord2<T>,
    ) -> Result<(), Refusal> {
        let colour = colour.checked_sub(1);
        ensure(
            colour.is_none_or(|index| usize::from(index) <= COLOURS),
            "a pair's colour is unknown",
        )?;
        let (OtherRecord::Ball(index) | OtherRecord::Piece(index)) = record.other;
        ensure(index.max(record.ball) < MAX_SLOTS, "a pair names something that isn't there")?;
        let (a, b) = match record.other {
            OtherRecord::Ball(_) => (BallIx::new(record.ball), BallIx::new(index).into()),
            OtherRecord::Piece(_) => (BallIx::new(record.ball), PieceIx::new(index).into()),
        };
        ensure(
            self.last_pair.replace((a, b)) < Some((a, b)),
            "a pair is repeated or out of order",
        )?;
        ensure(!waived || !(record.resting || record.touching), "a waived pair is in contact")?;
        let length = both(finite, xy!("normal"), record.normal)?.length();
        require("the normal's length", length, length <= T::of(LONGEST_NORMAL), "at most 1")?;

        let mut pairs = self.world.state().pairs;
        let capacity = pairs.slots_used();
        let pair = pairs.append(a, b, waived).ok_or(Error::Full { buffer: "pairs", capacity })?;
        pair.set(PairFlags::RESTING, record.resting);
        pair.set(PairFlags::TOUCHING, record.touching);
        pair.set(PairFlags::ANNOUNCED, record.announced);
        pair.set(PairFlags::EMBEDDED, record.embedded);
        pair.set(PairFlags::HIT, record.hit);
        pair.set(PairFlags::WAS_HIT, record.hit_before);
        pair.set_colour(colour.map(Colour::new));
        pair.set_stiffness(record.level);
        pair.normal = record.normal;
        pair.separation = finite("separation", record.separation)?;
        pair.force = [
            not_negative("normal_force", record.normal_force)?,
            finite("friction_force", record.friction_force)?,
        ];
        pair.rolling = finite("rolling_force", record.rolling_force)?;
        pair.calm = not_negative("calm", record.calm)?;
        Ok(())
    }

    pub fn owed_end(&mut self, parties: Parties) -> Result<(), Refusal> {
        let mut pairs = self.world.state().pairs;
        let full = Error::Full { buffer: "pairs", capacity: pairs.slots_used() };
        self.last_owed =
            Some(pairs.append_owed(parties.check()?.into(), self.last_owed).ok_or(full)?);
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

        let mut events = self.world.state().events;
        if !events.append(event, u32::MAX as usize) {
            return Err(Error::Full { buffer: "events", capacity: events.len() }.into());
        }
        Ok(())
    }

    /// Makes room for one slot more than are `used`.
    fn reserve(&mut self, of: Capacity, used: u32) -> Result<(), Error> {
        self.world.storage.reserve(&mut self.world.core, of, used as usize + 1)
    }
}
