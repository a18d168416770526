//! Sending a driven ball or a wall to a place.

use super::checks::in_range;
use super::{Storage, WorldOf, edits};
use crate::error::{Error, both, xy};
use crate::state::{BallIx, FixtureIx, Kind};
use crate::{Id, Scalar, Vec2};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Has a [driven](crate::Body::driven) ball or a wall go straight to `target` in the next step, however long that
    /// is, and stop there. It passes its speed on to what it hits, which setting its position would not. For a paddle
    /// or a mallet, call this with the pointer's position each frame.
    ///
    /// ```
    /// # use carom::{Body, Vec2, World};
    /// # let mut world = World::<f32>::new();
    /// let mallet = world.add(Body::driven([0.0, 0.0], 0.5))?;
    /// let puck = world.add(Body::new([1.1, 0.0], 0.5))?;
    /// world.move_to(mallet, [0.2, 0.0])?;
    /// world.step(0.02)?;
    /// let (mallet, puck) = (world.body(mallet).unwrap(), world.body(puck).unwrap());
    /// assert!(mallet.position.x == 0.2 && mallet.velocity == Vec2::ZERO);
    /// assert!((puck.velocity.x - 20.0).abs() < 1e-3); // twice the mallet's speed
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// The target is for a wall's `position`, which is its pivot; its spin goes on. Between steps the velocity reads
    /// as zero. Until the step, a new target replaces this one, and a new position or velocity cancels it.
    ///
    /// It stops short if it [stalls](crate::StepReport::stalled). A move that needs a speed outside the scalar's
    /// [range](crate::Scalar#ranges) takes as many steps as it must.
    ///
    /// # Errors
    /// If the id is stale or is that of a free ball or a sensor, or the target is out of range. To draw a free ball
    /// along, [`hold`](Self::hold) it.
    pub fn move_to(&mut self, id: impl Into<Id>, target: impl Into<Vec2<T>>) -> Result<(), Error> {
        let target = both(in_range, xy!("target"), target.into())?;
        match id.into() {
            Id::Body(id) if self.body(id).ok_or(Error::StaleId)?.is_driven() => {
                self.edit_with_lookups(|state, lookups| {
                    edits::send_ball(state, lookups, BallIx::new(id.index), target)
                });
            }
            Id::Wall(id) => {
                let placed = self.wall(id).ok_or(Error::StaleId)?.placed;
                // A pointer that stands still shouldn't keep what lies on the paddle awake.
                if let Some(sent) = placed.sent_to(target) {
                    let (fixture, kind) = (FixtureIx::new(id.index), Kind::Wall(sent));
                    self.edit_with_lookups(|state, lookups| {
                        edits::replace_fixture(state, lookups, fixture, kind)
                    });
                }
            }
            other => return Err(self.tag(other).map_or(Error::StaleId, |_| Error::NotDriven)),
        }
        Ok(())
    }
}
