//! The saved form of a table, not yet checked.
//!
//! This is a file format: any change to the names or the order of fields and variants is a new version.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Vec2;
use crate::billiards::cluster::LINKS_PER_BALL;
use crate::billiards::list::List;
use crate::billiards::physics::Physics;

/// The version is the tag, so that it is read before anything that depends on it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Table", bound(deserialize = "T: Copy + Default + Deserialize<'de>"))]
pub(super) enum Versioned<T, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize> {
    #[serde(rename = "version_1")]
    Version1(TableRecord<T, BALLS, CUSHIONS, POCKETS>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "T: Copy + Default + Deserialize<'de>"))]
pub(super) struct TableRecord<T, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize> {
    pub scalar: Float,
    #[serde(with = "PhysicsRecord")]
    pub physics: Physics<T>,
    pub size: Option<Vec2<T>>,
    pub cushions: List<CushionRecord<T>, CUSHIONS>,
    pub pockets: List<PocketRecord<T>, POCKETS>,
    pub time: T,
    pub balls: List<BallRecord<T>, BALLS>,
    pub events_told: u32,
    pub untold_hits: List<HitRecord<T>, BALLS, LINKS_PER_BALL>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Float {
    F32,
    F64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Physics", deny_unknown_fields)]
struct PhysicsRecord<T> {
    radius: T,
    gravity: T,
    sliding_friction: T,
    rolling_friction: T,
    spin_deceleration: T,
    ball_restitution: T,
    ball_friction_scale: T,
    cushion_restitution: T,
    cushion_friction: T,
    nose_height: T,
    cue_mass: T,
    cue_end_mass: T,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum CushionRecord<T> {
    Straight { start: Vec2<T>, end: Vec2<T> },
    Jaw { centre: Vec2<T>, radius: T },
}

impl<T: Default> Default for CushionRecord<T> {
    fn default() -> Self {
        Self::Jaw { centre: Vec2::default(), radius: T::default() }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PocketRecord<T> {
    pub centre: Vec2<T>,
    pub radius: T,
}

/// A ball as it was at the start of its leg, from which the rest follows bit for bit.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BallRecord<T> {
    pub number: usize,
    pub since: T,
    pub position: Vec2<T>,
    pub velocity: Vec2<T>,
    pub surface_spin: [T; 3],
    pub orientation: [T; 4],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HitRecord<T> {
    pub a: usize,
    pub b: usize,
    pub speed: T,
}

/// A record that is kept in a list.
pub(super) trait Listed {
    /// What an error calls them.
    const PLURAL: &'static str;
}

impl<T> Listed for CushionRecord<T> {
    const PLURAL: &'static str = "cushions";
}

impl<T> Listed for PocketRecord<T> {
    const PLURAL: &'static str = "pockets";
}

impl<T> Listed for BallRecord<T> {
    const PLURAL: &'static str = "balls";
}

impl<T> Listed for HitRecord<T> {
    const PLURAL: &'static str = "untold_hits";
}

impl<X: Serialize, const N: usize, const EACH: usize> Serialize for List<X, N, EACH> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, X, const N: usize, const EACH: usize> Deserialize<'de> for List<X, N, EACH>
where
    X: Listed + Copy + Default + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

struct Items<X, const N: usize, const EACH: usize>(PhantomData<X>);

impl<'de, X, const N: usize, const EACH: usize> Visitor<'de> for Items<X, N, EACH>
where
    X: Listed + Copy + Default + Deserialize<'de>,
{
    type Value = List<X, N, EACH>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", X::PLURAL)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = List::new();
        while let Some(item) = items.next_element()? {
            list.push(item, X::PLURAL).map_err(A::Error::custom)?;
        }
        Ok(list)
    }
}
