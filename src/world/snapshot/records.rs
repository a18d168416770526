//! The records of the format. The names and the order of their fields and variants never change;
//! a later version may add variants at the end.
//!
//! Nothing is skipped or flattened, so formats that don't describe themselves can read it.

use core::any::TypeId;

use serde::{Deserialize, Serialize};

use crate::interop::serde::{BodyRecord, WallRecord};
use crate::state::Rules;
use crate::{Id, Layers, Piece, Region, Scalar, Vec2};

/// The fields of a snapshot, in the order in which they are written.
#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
pub(super) enum Field {
    Scalar,
    Settings,
    LastDt,
    Balls,
    Fixtures,
    Pieces,
    Pairs,
    OwedEnds,
    Events,
    Pace,
}

impl Field {
    pub const ALL: [Self; 10] = {
        use Field::*;
        [Scalar, Settings, LastDt, Balls, Fixtures, Pieces, Pairs, OwedEnds, Events, Pace]
    };
    pub const NAMES: [&str; 10] = [
        "scalar",
        "settings",
        "last_dt",
        "balls",
        "fixtures",
        "pieces",
        "pairs",
        "owed_ends",
        "events",
        "pace",
    ];

    /// How many of them a version has. Version 1 had no pace.
    pub fn count_in(version: u64) -> usize {
        if version == 1 { Self::Pace as usize } else { Self::ALL.len() }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scalar")]
pub(super) enum ScalarKind {
    F32,
    F64,
    Fixed,
}

impl ScalarKind {
    pub fn of<T: Scalar>() -> Self {
        match TypeId::of::<T>() {
            id if id == TypeId::of::<f32>() => Self::F32,
            id if id == TypeId::of::<f64>() => Self::F64,
            _ => Self::Fixed,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Settings", deny_unknown_fields)]
pub(super) struct SettingsRecord<T> {
    pub gravity: Vec2<T>,
    pub drag: T,
    pub table_friction: T,
    pub rolling_resistance: T,
    pub sleeping: bool,
    pub tick: T,
    pub impact_budget: u32,
}

/// What an id's index names. Vacant slots are kept because they decide the ids that come next.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Slot<X> {
    pub generation: u32,
    pub content: Content<X>,
}

/// Not an `Option`, which serde would read as `None` if its field were lost.
#[derive(Serialize, Deserialize)]
pub(super) enum Content<X> {
    Vacant,
    Taken(X),
}

impl<X> From<Option<X>> for Content<X> {
    fn from(content: Option<X>) -> Self {
        content.map_or(Self::Vacant, Self::Taken)
    }
}

/// A ball in version 2.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ball2", deny_unknown_fields)]
pub(super) struct BallRecord2<T> {
    pub ball: BallRecord<T>,
    /// How much its recent impacts have lost.
    pub heat: T,
    /// The solver takes its contacts at any speed.
    pub crowded: bool,
    /// What the game has added to its velocity since the last step.
    pub steering: Vec2<T>,
    pub rules: RulesRecord<T>,
}

/// What the game has set for a ball. Not an `Option`, which serde would read as `None` if its field were lost.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub(super) enum RulesRecord<T> {
    Default,
    Own {
        /// The acceleration that the hooks last gave it.
        field: Vec2<T>,
        max_speed: Limit<T>,
        drag_scale: T,
        table_friction_scale: T,
        spin_locked: bool,
        material_wins: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Limit<T> {
    Unlimited,
    AtMost(T),
}

impl<T> From<Option<Rules<T>>> for RulesRecord<T> {
    fn from(rules: Option<Rules<T>>) -> Self {
        let Some(Rules {
            field,
            max_speed,
            drag_scale,
            table_friction_scale,
            spin_locked,
            material_wins,
        }) = rules
        else {
            return Self::Default;
        };
        let max_speed = max_speed.map_or(Limit::Unlimited, Limit::AtMost);
        Self::Own { field, max_speed, drag_scale, table_friction_scale, spin_locked, material_wins }
    }
}

impl<T> RulesRecord<T> {
    pub fn own(self) -> Option<Rules<T>> {
        let Self::Own {
            field,
            max_speed,
            drag_scale,
            table_friction_scale,
            spin_locked,
            material_wins,
        } = self
        else {
            return None;
        };
        let max_speed = if let Limit::AtMost(speed) = max_speed { Some(speed) } else { None };
        Some(Rules {
            field,
            max_speed,
            drag_scale,
            table_friction_scale,
            spin_locked,
            material_wins,
        })
    }
}

/// Version 1 had no crowds, and no ball had rules of its own.
impl<T: Scalar> From<BallRecord<T>> for BallRecord2<T> {
    fn from(ball: BallRecord<T>) -> Self {
        Self {
            ball,
            heat: T::ZERO,
            crowded: false,
            steering: Vec2::ZERO,
            rules: RulesRecord::Default,
        }
    }
}

/// A ball in version 1.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ball", deny_unknown_fields)]
pub(super) struct BallRecord<T> {
    pub body: BodyRecord<T>,
    pub tag: u64,
    pub layers: Layers,
    pub gravity_scale: T,
    pub pull: Pull<T>,
    pub previous_position: Vec2<T>,
    /// Energy for each unit of mass that it has yet to give back.
    pub debt: T,
    /// For how many seconds it has been still.
    pub stillness: T,
    pub asleep: bool,
    /// It was added or moved, and may touch things that it has no pair with.
    pub fresh: bool,
    /// It was losing energy at the end of the last step.
    pub lossy: bool,
    /// It is driven, and stopped short in the last step.
    pub stalled: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Pull<T> {
    Force(Vec2<T>),
    HeldAt(Vec2<T>),
    /// Since version 2: where a driven ball is to be after the next step.
    SentTo(Vec2<T>),
    /// Since version 2: held by a pointer that has moved, lately by `stride` in a frame.
    DraggedTo {
        target: Vec2<T>,
        stride: Vec2<T>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Fixture", deny_unknown_fields)]
#[serde(bound(serialize = "T: Scalar + Serialize", deserialize = "T: Scalar + Deserialize<'de>"))]
pub(super) struct FixtureRecord<T> {
    pub kind: FixtureKind<T>,
    pub tag: u64,
    pub layers: Layers,
    /// It was added or edited, and the balls near it don't know yet.
    pub fresh: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(bound(serialize = "T: Scalar + Serialize", deserialize = "T: Scalar + Deserialize<'de>"))]
pub(super) enum FixtureKind<T> {
    Wall {
        wall: WallRecord<T>,
        previous_position: Vec2<T>,
        previous_angle: T,
        stalled: bool,
    },
    Sensor(Region<T>),
    /// Since version 2: a wall that has an errand, or whose material wins.
    Wall2 {
        wall: WallRecord<T>,
        previous_position: Vec2<T>,
        previous_angle: T,
        stalled: bool,
        errand: Errand<T>,
        material_wins: bool,
    },
}

/// Where a wall is to be after the next step.
#[derive(Serialize, Deserialize)]
pub(super) enum Errand<T> {
    Idle,
    SentTo(Vec2<T>),
}

impl<T: Scalar> Slot<FixtureRecord<T>> {
    /// Version 1 had no solid insides, no conveyors and no settings for one wall.
    pub fn fits_version_1(&self) -> bool {
        let Content::Taken(record) = &self.content else { return true };
        match &record.kind {
            FixtureKind::Wall { wall, .. } => wall.has_first_shape(),
            FixtureKind::Sensor(_) => true,
            FixtureKind::Wall2 { .. } => false,
        }
    }
}

/// A piece of a fixture, in that fixture's own coordinates. Its place in the list breaks ties
/// between impacts, so the list keeps its gaps.
#[derive(Serialize, Deserialize)]
#[serde(rename = "FixturePiece", deny_unknown_fields)]
pub(super) struct PieceRecord<T> {
    pub fixture: u32,
    pub piece: Piece<T>,
}

/// A pair in version 2.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pair2", deny_unknown_fields)]
pub(super) struct PairRecord2<T> {
    pub pair: PairRecord<T>,
    /// Its turn in the solver, from 1 to 13, or 0 if it has none yet.
    pub colour: u8,
    /// A hook has had the two ignore each other until they part.
    pub waived: bool,
}

/// Version 1 coloured its pairs anew in each step.
impl<T> From<PairRecord<T>> for PairRecord2<T> {
    fn from(pair: PairRecord<T>) -> Self {
        Self { pair, colour: 0, waived: false }
    }
}

/// A pair in version 1: two things that touch or nearly do. Forces are divided by their reduced mass.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pair", deny_unknown_fields)]
pub(super) struct PairRecord<T> {
    pub ball: u32,
    pub other: OtherRecord,
    pub normal: Vec2<T>,
    /// The gap, or minus the compression of its spring.
    pub separation: T,
    pub normal_force: T,
    pub friction_force: T,
    pub rolling_force: T,
    /// An approach that it absorbs on top of what its force would.
    pub calm: T,
    /// How many times the solver halves its substep.
    pub level: u8,
    /// It was in the solver.
    pub resting: bool,
    /// It is a lasting contact, or a visit to a sensor.
    pub touching: bool,
    /// The game was told of its beginning.
    pub announced: bool,
    /// It overlaps by more than its spring accounts for.
    pub embedded: bool,
    /// It had an impact in the last part of the step.
    pub hit: bool,
    /// It had one in the part before that.
    pub hit_before: bool,
}

/// A place in the list of balls or of pieces.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Other")]
pub(super) enum OtherRecord {
    Ball(u32),
    Piece(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Party", deny_unknown_fields)]
pub(super) struct PartyRecord {
    pub id: Id,
    pub tag: u64,
}

/// The two sides of an event, or of an end that the next step will tell of.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parties {
    pub a: PartyRecord,
    pub b: PartyRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub(super) struct EventRecord<T> {
    pub kind: EventKind<T>,
    pub parties: Parties,
    pub time: T,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum EventKind<T> {
    Hit { point: Vec2<T>, normal: Vec2<T>, depth: T, speed: T, impulse: T },
    Began,
    Ended,
    Entered,
    Exited,
}
