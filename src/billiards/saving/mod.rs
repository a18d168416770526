//! Saving a table, and checking one as it is loaded.

mod records;

use core::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ball::Motion;
use super::cloth::Leg;
use super::cluster::Hit;
use super::cushion::Cushion;
use super::furniture::Pocket;
use super::limits::{self, is_f32, within};
use super::orientation::Orientation;
use super::table::Table;
use super::vec3::Vec3;
use crate::error::{both, not_negative, require, xy};
use crate::{Error, Scalar};
use records::{
    BallRecord, CushionRecord, Float, HitRecord, Listed, PocketRecord, TableRecord, Versioned,
};

/// How deep a loaded ball may be in something, in radii. It is far more than rounding leaves.
const LOADING_SLACK: f64 = 0.1;

/// Writes [version 1](crate::manual::billiards#saving), at any moment of a shot.
impl<T, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize> Serialize
    for Table<T, BALLS, CUSHIONS, POCKETS>
where
    T: Scalar + Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Versioned::Version1(self.record()).serialize(serializer)
    }
}

/// Reads what a table of any capacities wrote, if there is room for it. Input that is invalid,
/// inconsistent, of the other scalar or from a newer release is an error.
impl<'de, T, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize> Deserialize<'de>
    for Table<T, BALLS, CUSHIONS, POCKETS>
where
    T: Scalar + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::Version1(record) = Versioned::deserialize(deserializer)?;
        Self::load(&record).map_err(D::Error::custom)
    }
}

enum Refusal {
    Scalar(Float),
    Value(Error),
    Item(&'static str, usize, Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Value(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(saved) => write!(f, "the table was saved in {saved:?}, and this is not"),
            Self::Value(error) => error.fmt(f),
            Self::Item(list, index, error) => write!(f, "{list}[{index}]: {error}"),
        }
    }
}

fn float<T: Scalar>() -> Float {
    if is_f32::<T>() { Float::F32 } else { Float::F64 }
}

/// Loads the items of a list, and names the one that is refused.
fn each<X: Listed + Copy>(
    items: &[X],
    mut load: impl FnMut(X) -> Result<(), Error>,
) -> Result<(), Refusal> {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, &item)| {
        load(item).map_err(|why| Refusal::Item(X::PLURAL, index, why))
    })
}

impl<T: Scalar, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize>
    Table<T, BALLS, CUSHIONS, POCKETS>
{
    fn record(&self) -> TableRecord<T, BALLS, CUSHIONS, POCKETS> {
        let cushion = |Cushion { start, end, radius }| match start == end {
            true => CushionRecord::Jaw { centre: start, radius },
            false => CushionRecord::Straight { start, end },
        };
        let pocket = |Pocket { centre, radius }| PocketRecord { centre, radius };
        let ball = |(number, leg): (usize, &Option<Leg<T>>)| {
            leg.map(|Leg { start, origin, first_orientation, .. }| BallRecord {
                number,
                since: start,
                position: origin.position,
                velocity: origin.velocity,
                surface_spin: origin.surface_spin.to_array(),
                orientation: first_orientation.to_array(),
            })
        };
        let hit = |&Hit { a, b, speed }| HitRecord { a, b, speed };
        TableRecord {
            scalar: float::<T>(),
            physics: self.physics,
            size: self.size(),
            cushions: self.cushions().map(cushion).collect(),
            pockets: self.pockets().map(pocket).collect(),
            time: self.time,
            balls: self.legs.iter().enumerate().filter_map(ball).collect(),
            events_told: self.told,
            untold_hits: self.untold.iter().rev().map(hit).collect(),
        }
    }

    fn load(record: &TableRecord<T, BALLS, CUSHIONS, POCKETS>) -> Result<Self, Refusal> {
        if record.scalar != float::<T>() {
            return Err(Refusal::Scalar(record.scalar));
        }
        let mut table = Self::new(record.physics)?;
        let furniture = &mut table.furniture;
        furniture.size = record.size.map(limits::size).transpose()?;
        each(&record.cushions, |cushion| match cushion {
            CushionRecord::Straight { start, end } => furniture.add_cushion(start, end),
            CushionRecord::Jaw { centre, radius } => furniture.add_jaw(centre, radius),
        })?;
        each(&record.pockets, |it| furniture.add_pocket(it.centre, it.radius))?;
        table.time = within!("time", record.time, 0..=1e12)?;
        table.told = record.events_told;
        each(&record.balls, |ball| table.load_ball(ball))?;
        each(&record.untold_hits, |hit| table.load_hit(hit))?;
        table.untold.reverse();

        table.forecast(0..BALLS);
        let is_timely = table.schedule.next().is_none_or(|due| due.time >= table.time);
        require("time", table.time, is_timely, "no later than the next event")?;
        let radius = table.physics.radius;
        table.check_fit(&table.furniture, radius, radius * T::of(LOADING_SLACK))?;
        Ok(table)
    }

    fn load_ball(&mut self, ball: BallRecord<T>) -> Result<(), Error> {
        let BallRecord { number, since, surface_spin, .. } = ball;
        let slot =
            self.legs.get_mut(number).ok_or(Error::Full { buffer: "balls", capacity: BALLS })?;
        require("number", T::of(number as f64), slot.is_none(), "that of no other ball")?;
        require("since", since, T::ZERO <= since && since <= self.time, "from 0 to the time")?;

        // Play can take a ball further and faster than it may be placed, though not this far.
        let distance = |field, value: T| within!(field, value, -1e12..=1e12);
        let speed = |field, value: T| within!(field, value, -1e4..=1e4);
        let position = both(distance, xy!("position"), ball.position)?;
        let velocity = both(speed, xy!("velocity"), ball.velocity)?;
        surface_spin.into_iter().try_for_each(|part| speed("surface_spin", part).map(drop))?;
        let motion = Motion { position, velocity, surface_spin: Vec3::from_array(surface_spin) };
        let orientation = Orientation::from_array(ball.orientation);
        within!("the orientation's length", orientation.length(), 0.999..=1.001)?;
        *slot = Some(Leg::new(since, motion, orientation, &self.physics));
        Ok(())
    }

    fn load_hit(&mut self, HitRecord { a, b, speed }: HitRecord<T>) -> Result<(), Error> {
        require("b", T::of(b as f64), a < b && b < BALLS, "above a, and the number of a ball")?;
        self.untold.push(Hit { a, b, speed: not_negative("speed", speed)? }, "hits")
    }
}
