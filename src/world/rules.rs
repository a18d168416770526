//! Settings that make an exception of one ball or wall.

use super::checks::check_rules;
use super::storage::Capacity;
use super::{Storage, WorldOf, edits};
use crate::state::{BallIx, FixtureIx, Rules};
use crate::{BodyId, Error, Id, Scalar};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Limits a free ball's speed, within a step too. `None` or infinity lifts the limit.
    ///
    /// A driven ball or a wall that comes at it faster sends it off at the limit, and
    /// [stalls](crate::StepReport::stalled). The momentum that the limit takes is lost.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// world.set_gravity([0.0, -10.0])?;
    /// let feather = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// world.set_max_speed(feather, 2.0)?;
    /// world.step(3.0)?;
    /// assert!((world.body(feather).unwrap().velocity.y + 2.0).abs() < 1e-5);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, or the speed is negative or out of range.
    pub fn set_max_speed(&mut self, id: BodyId, speed: impl Into<Option<T>>) -> Result<(), Error> {
        let max_speed = speed.into().filter(|&speed| {
            speed.is_finite() || speed.partial_cmp(&T::ZERO).is_none_or(|sign| sign.is_lt())
        });
        self.change_rules(id, |rules| Rules { max_speed, ..rules })
    }

    /// Multiplies the world's [drag](Self::set_drag) for one ball. With a sensor, that is water.
    ///
    /// # Errors
    /// If the id is stale, or the scale is negative or out of range.
    pub fn set_drag_scale(&mut self, id: BodyId, scale: T) -> Result<(), Error> {
        self.change_rules(id, |rules| Rules { drag_scale: scale, ..rules })
    }

    /// Multiplies the world's [table friction](Self::set_table_friction) for one ball. With a sensor, that is sand.
    ///
    /// # Errors
    /// If the id is stale, or the scale is negative or out of range.
    pub fn set_table_friction_scale(&mut self, id: BodyId, scale: T) -> Result<(), Error> {
        self.change_rules(id, |rules| Rules { table_friction_scale: scale, ..rules })
    }

    /// Stops a free ball's spin and keeps it from turning, or lets it turn again. It then slides like a block, and
    /// stands on a slope that its friction can hold. Its resting contacts are solved one at a time, which is slower.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_spin_locked(&mut self, id: BodyId, locked: bool) -> Result<(), Error> {
        self.change_rules(id, |rules| Rules { spin_locked: locked, ..rules })
    }

    /// Has the restitution and friction of a wall or a ball count instead of the lossier side's: ice, a trampoline.
    /// Where two that win meet, the lossier counts again. On a sensor it does nothing.
    ///
    /// ```
    /// # use carom::{Body, Wall, World};
    /// # let mut world = World::<f32>::new();
    /// let trampoline = world.add_wall(Wall::segment([-1.0, 0.0], [1.0, 0.0]))?;
    /// world.set_material_wins(trampoline, true)?;
    /// let clay = Body::new([0.0, 1.0], 0.5).with_restitution(0.0).with_velocity([0.0, -3.0]);
    /// let clay = world.add(clay)?;
    /// world.step(0.5)?;
    /// assert_eq!(world.body(clay).unwrap().velocity.y, 3.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_material_wins(&mut self, id: impl Into<Id>, wins: bool) -> Result<(), Error> {
        match id.into() {
            Id::Body(id) => self.change_rules(id, |rules| Rules { material_wins: wins, ..rules }),
            Id::Wall(id) => {
                if self.wall(id).ok_or(Error::StaleId)?.material_wins() != wins {
                    let wall = FixtureIx::new(id.index);
                    self.edit_with_lookups(|state, lookups| {
                        edits::set_material_wins(state, lookups, wall, wins)
                    });
                }
                Ok(())
            }
            Id::Sensor(id) => self.sensor(id).map(drop).ok_or(Error::StaleId),
        }
    }

    fn change_rules(
        &mut self,
        id: BodyId,
        change: impl FnOnce(Rules<T>) -> Rules<T>,
    ) -> Result<(), Error> {
        self.body(id).ok_or(Error::StaleId)?;
        let (ball, old) = (BallIx::new(id.index), self.view().balls.rules(BallIx::new(id.index)));
        let new = change(old);
        check_rules(&new)?;
        // Setting the same each frame must not keep a pile awake.
        if new != old {
            self.storage.reserve(&mut self.core, Capacity::Rules, id.index as usize + 1)?;
            self.edit_with_lookups(|state, lookups| edits::set_rules(state, lookups, ball, new));
        }
        Ok(())
    }
}
