//! Striking, pushing and holding balls.

use super::checks::in_range;
use super::{BodyRef, Storage, WorldOf, edits};
use crate::error::{Error, both, finite, xy};
use crate::state::{BallIx, Pull};
use crate::{Body, BodyId, Scalar, Vec2};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Adds `impulse` to a ball's momentum.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([0.0, 0.0], 0.5).with_mass(2.0))?;
    /// world.apply_impulse(id, [6.0, 0.0])?;
    /// assert_eq!(world.body(id).unwrap().velocity.x, 3.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the ball is driven, or the impulse or the result is out of range.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2<T>>) -> Result<(), Error> {
        let centre = self.free_body(id)?.position;
        self.apply_impulse_at(id, impulse, centre)
    }

    /// Adds `impulse` to a ball's momentum at a point in the plane, which spins it too.
    ///
    /// # Errors
    /// As for [`apply_impulse`](Self::apply_impulse).
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: impl Into<Vec2<T>>,
        point: impl Into<Vec2<T>>,
    ) -> Result<(), Error> {
        let change = both(finite, xy!("impulse"), impulse.into())? / self.free_body(id)?.mass;
        let point = both(in_range, xy!("point"), point.into())?;
        self.update(id, |body| {
            body.velocity += change;
            body.spin +=
                T::of(2.0) * ((point - body.position) / body.radius).perp_dot(change) / body.radius;
        })
    }

    /// Puts a force on a ball's centre. It stays until it is set again, so it doesn't matter how many
    /// steps a frame takes.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let rocket = world.add(Body::new([0.0, 0.0], 0.5).with_mass(2.0))?;
    /// world.set_force(rocket, [6.0, 0.0])?;
    /// world.step(2.0)?;
    /// assert!((world.body(rocket).unwrap().velocity.x - 6.0).abs() < 1e-4);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the ball is driven, or the force is not finite or too large for its mass.
    /// A [held](Self::hold) ball takes no force, and this is no error.
    pub fn set_force(&mut self, id: BodyId, force: impl Into<Vec2<T>>) -> Result<(), Error> {
        let (force, body) = (both(finite, xy!("force"), force.into())?, self.free_body(id)?);
        both(in_range, xy!("force / mass"), force / body.mass)?;
        if !body.is_held() {
            self.set_pull(id, Pull::Force(force), body.gravity_scale());
        }
        Ok(())
    }

    /// Multiplies gravity for one ball: 0 floats and −1 rises.
    ///
    /// # Errors
    /// If the id is stale, or the scale is out of range.
    pub fn set_gravity_scale(&mut self, id: BodyId, scale: T) -> Result<(), Error> {
        in_range("gravity scale", scale)?;
        self.body(id).ok_or(Error::StaleId)?;
        self.set_pull(id, self.view().balls.own_pull(BallIx::new(id.index)), scale);
        Ok(())
    }

    /// Picks a ball up, or keeps hold of it, and draws it to `target`: call this with the pointer's
    /// position each frame. The ball pushes others aside but can't be pulled through a wall. While it
    /// is held it feels no gravity and doesn't bounce or spin, and it loses any [force](Self::set_force).
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// world.add_box([0.0, 0.0], [10.0, 10.0])?;
    /// let id = world.add(Body::new([5.0, 5.0], 0.5))?;
    /// world.hold(id, [20.0, 5.0])?; // the pointer is outside the box
    /// world.step(1.0)?;
    /// world.release(id)?;
    /// assert!((world.body(id).unwrap().position.x - 9.5).abs() < 0.05);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the ball is driven, or the target is out of range.
    pub fn hold(&mut self, id: BodyId, target: impl Into<Vec2<T>>) -> Result<(), Error> {
        let target = both(in_range, xy!("target"), target.into())?;
        let (gravity_scale, ball) = (self.free_body(id)?.gravity_scale(), BallIx::new(id.index));
        let (pull, stride) = (self.view().balls.own_pull(ball), self.view().balls.stride(ball));
        if let Pull::HeldAt(last) = pull
            && last != target
        {
            let stride = self.core.pace.note_move(ball, stride, target - last);
            self.state().balls.set_stride(ball, stride);
        }
        self.set_pull(id, Pull::HeldAt(target), gravity_scale);
        Ok(())
    }

    /// Lets go of a ball, if it is held. A moving pointer throws it at its own speed, at any rate of frames from 12 a
    /// second, and however many steps each takes. A ball that something blocks stays slow.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// for frame in 0..10 {
    ///     world.hold(id, [0.5 * frame as f32, 0.0])?;
    ///     world.step(1.0 / 20.0)?;
    /// }
    /// world.release(id)?;
    /// assert!((world.body(id).unwrap().velocity.x - 10.0).abs() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale.
    pub fn release(&mut self, id: BodyId) -> Result<(), Error> {
        let (body, ball) = (self.body(id).ok_or(Error::StaleId)?, BallIx::new(id.index));
        if body.is_held() {
            let velocity = self.core.pace.throw(body.velocity, self.view().balls.stride(ball));
            let thrown = Body { velocity, ..*body };
            self.edit(|state| {
                // While it is held, the change is no steering.
                state.balls.path(ball).edit(thrown);
                edits::release(state, ball);
            });
        }
        Ok(())
    }

    pub(super) fn free_body(&self, id: BodyId) -> Result<BodyRef<'_, T>, Error> {
        let body = self.body(id).ok_or(Error::StaleId)?;
        if body.is_driven() { Err(Error::Driven) } else { Ok(body) }
    }

    fn set_pull(&mut self, id: BodyId, pull: Pull<T>, gravity_scale: T) {
        self.edit(|state| edits::set_pull(state, BallIx::new(id.index), pull, gravity_scale));
    }
}
