//! Tags and layers, which balls, walls and sensors all have.

use super::{Storage, WorldOf};
use crate::state::{Id, Layers};
use crate::{Error, Scalar};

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
        let mut state = self.state();
        match id {
            Id::Body(_) => state.label(id.index()).tag = tag,
            _ => state.fixtures[id.index() as usize].tag = tag,
        }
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
        let (mut state, index) = (self.state(), id.index());
        if let Id::Body(_) = id {
            state.label(index).layers = layers;
            state.reweigh(index, T::ZERO);
            state.sever_pairs_of(index, |state, other| !state.view().layers_meet(index, other));
            state.refresh(index);
        } else {
            state.fixtures[index as usize].layers = layers;
            state.sever_pairs_with(index, |state, ball| {
                !state.details[ball as usize].layers.meets(layers)
            });
            if state.fixtures[index as usize].wall.is_solid_outside() {
                state.refresh_all();
            }
            state.refresh_fixture(index);
            state.refresh_buried(index);
        }
        Ok(())
    }

    fn labels(&self, id: Id) -> Option<(u64, Layers)> {
        match id {
            Id::Body(id) => return self.body(id).map(|body| (body.tag(), body.layers())),
            Id::Wall(id) => self.wall(id).map(drop)?,
            Id::Sensor(id) => self.sensor(id).map(drop)?,
        }
        let fixture = &self.view().fixtures[id.index() as usize];
        Some((fixture.tag, fixture.layers))
    }
}
