//! Adding, reading, changing and removing sensors.

use super::fixtures::{check_pieces, check_wall, remove_fixture, replace_wall};
use super::{Storage, WorldOf};
use crate::state::{Role, SensorId};
use crate::{Error, Region, Scalar};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Adds a sensor: a pocket or a goal that reports balls [entering](crate::Event::Entered) and
    /// [leaving](crate::Event::Exited), and has no effect on them. No speed can skip one.
    ///
    /// # Errors
    /// If the world is full, or the region is outside the scalar's [range](crate::Scalar#ranges).
    pub fn add_sensor(&mut self, region: Region<T>) -> Result<SensorId, Error> {
        check_wall(&region.outline)?;
        let pieces = || core::iter::once(region.diagonal());
        let (index, generation) = self.add_fixture(region.outline, Role::Sensor, pieces)?;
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
        check_wall(&region.outline)?;
        check_pieces(core::iter::once(region.diagonal()))?;
        let mut state = self.state();
        state.pieces[state.fixtures[id.index()].first_piece as usize].piece = region.diagonal();
        replace_wall(&mut state, id.index, region.outline);
        Ok(())
    }

    /// Removes a sensor and gives its region back, unless the id is stale. Balls that were in it
    /// exit at the start of the next step.
    pub fn remove_sensor(&mut self, id: SensorId) -> Option<Region<T>> {
        let region = self.sensor(id)?;
        remove_fixture(&mut self.state(), id.index);
        Some(region)
    }

    /// A sensor's region, unless the id is stale.
    #[must_use]
    pub fn sensor(&self, id: SensorId) -> Option<Region<T>> {
        let fixture = self.view().fixtures.get(id.index())?;
        fixture.as_sensor().filter(|_| fixture.generation == id.generation)
    }

    /// Every sensor, in order of [index](SensorId::index).
    pub fn sensors(&self) -> impl Iterator<Item = (SensorId, Region<T>)> + Clone {
        (0..self.core.fixture_slots.used).zip(self.view().fixtures).filter_map(
            |(index, fixture)| {
                Some((SensorId { index, generation: fixture.generation }, fixture.as_sensor()?))
            },
        )
    }
}
