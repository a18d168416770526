//! Adding, reading, changing and removing sensors.

use super::checks::check_region;
use super::{Storage, WorldOf, edits};
use crate::state::{FixtureIx, Kind};
use crate::{Error, Region, Scalar, SensorId};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Adds a sensor: a pocket or a goal that reports balls [entering](crate::Event::Entered) and
    /// [leaving](crate::Event::Exited), and has no effect on them. No speed can skip one.
    ///
    /// # Errors
    /// If the world is full, or the region is outside the scalar's [range](crate::Scalar#ranges).
    pub fn add_sensor(&mut self, region: Region<T>) -> Result<SensorId, Error> {
        check_region(&region)?;
        let (index, generation) =
            self.add_fixture(Kind::Sensor(region), || core::iter::once(region.spine()))?;
        Ok(SensorId { index, generation })
    }

    /// Moves or reshapes a sensor. Balls that are in it both before and after cause no event.
    ///
    /// # Errors
    /// If the id is stale, or the region is out of range.
    pub fn set_sensor(&mut self, id: SensorId, region: Region<T>) -> Result<(), Error> {
        if self.sensor(id).ok_or(Error::StaleId)? == region {
            return Ok(());
        }
        check_region(&region)?;
        self.edit_with_lookups(|state, lookups| {
            edits::replace_fixture(state, lookups, FixtureIx::new(id.index), Kind::Sensor(region))
        });
        Ok(())
    }

    /// Removes a sensor and gives its region back, unless the id is stale. Balls that were in it
    /// exit at the start of the next step.
    pub fn remove_sensor(&mut self, id: SensorId) -> Option<Region<T>> {
        let region = self.sensor(id)?;
        self.edit_with_lookups(|state, lookups| {
            edits::remove_fixture(state, lookups, FixtureIx::new(id.index))
        });
        Some(region)
    }

    /// A sensor's region, unless the id is stale.
    #[must_use]
    pub fn sensor(&self, id: SensorId) -> Option<Region<T>> {
        let fixture = self.view().fixtures.get(FixtureIx::new(id.index))?;
        fixture.as_sensor().copied().filter(|_| fixture.generation() == id.generation)
    }

    /// Every sensor, in order of [index](SensorId::index).
    pub fn sensors(&self) -> impl Iterator<Item = (SensorId, Region<T>)> + Clone {
        self.view().fixtures.iter().filter_map(|(slot, fixture)| {
            Some((
                SensorId { index: slot.number(), generation: fixture.generation() },
                *fixture.as_sensor()?,
            ))
        })
    }
}
