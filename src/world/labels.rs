//! Tags and layers, which balls, walls and sensors all have.

use super::{Storage, WorldOf, edits};
use crate::state::{BallIx, FixtureIx};
use crate::{Error, Id, Layers, Scalar};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// The [tag](Self::set_tag) of a ball, wall or sensor, unless the id is stale.
    #[must_use]
    pub fn tag(&self, id: impl Into<Id>) -> Option<u64> {
        self.labels(id.into()).map(|(tag, _)| tag)
    }

    /// Gives a ball, wall or sensor a number of the game's own, such as an entity's. Events carry it.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// world.set_tag(id, 8)?;
    /// assert_eq!(world.body_at([0.1, 0.0]).map(|ball| ball.tag()), Some(8));
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_tag(&mut self, id: impl Into<Id>, tag: u64) -> Result<(), Error> {
        let id = id.into();
        self.labels(id).ok_or(Error::StaleId)?;
        self.edit(|state| match id {
            Id::Body(id) => state.balls.set_tag(BallIx::new(id.index), tag),
            _ => state.fixtures.set_tag(FixtureIx::new(id.index()), tag),
        });
        Ok(())
    }

    /// The [layers](Self::set_layers) of a ball, wall or sensor, unless the id is stale.
    #[must_use]
    pub fn layers(&self, id: impl Into<Id>) -> Option<Layers> {
        self.labels(id.into()).map(|(_, layers)| layers)
    }

    /// Sets what a ball, wall or sensor meets. Contacts that this rules out end.
    ///
    /// ```
    /// # use carom::{Body, Layers, World};
    /// # let mut world = World::<f32>::new();
    /// let ghost = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([4.0, 0.0]))?;
    /// world.add(Body::new([2.0, 0.0], 0.5))?;
    /// world.set_layers(ghost, Layers::NONE)?;
    /// assert_eq!(world.step(1.0)?.impacts, 0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_layers(&mut self, id: impl Into<Id>, layers: Layers) -> Result<(), Error> {
        let id = id.into();
        if self.labels(id).ok_or(Error::StaleId)?.1 == layers {
            return Ok(());
        }
        self.edit_with_lookups(|state, lookups| match id {
            Id::Body(id) => edits::set_ball_layers(state, BallIx::new(id.index), layers),
            _ => edits::set_fixture_layers(state, lookups, FixtureIx::new(id.index()), layers),
        });
        Ok(())
    }

    fn labels(&self, id: Id) -> Option<(u64, Layers)> {
        match id {
            Id::Body(id) => return self.body(id).map(|body| (body.tag(), body.layers())),
            Id::Wall(id) => self.wall(id).map(drop)?,
            Id::Sensor(id) => self.sensor(id).map(drop)?,
        }
        let fixture = self.view().fixtures.get(FixtureIx::new(id.index()))?;
        Some((fixture.tag(), fixture.layers()))
    }
}
