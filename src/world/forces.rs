//! Striking, pushing and holding balls.

use super::{BodyRef, Storage, WorldOf, in_range};
use crate::error::{Error, both, finite, xy};
use crate::state::{BodyId, Details, Flags, State};
use crate::{Scalar, Vec2};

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
            self.edit_pull(id, |details| details.force = force);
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
        self.edit_pull(id, |details| details.gravity_scale = scale);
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
        if !self.free_body(id)?.is_held() {
            let mut state = self.state();
            state.reweigh(id.index, T::ZERO);
            state.balls[id.index as usize].flags.add(Flags::HELD);
        }
        self.edit_pull(id, |details| details.force = target);
        Ok(())
    }

    /// Lets go of a ball, if it is held. It keeps its velocity, so a moving pointer throws it.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn release(&mut self, id: BodyId) -> Result<(), Error> {
        if self.body(id).ok_or(Error::StaleId)?.is_held() {
            let_go(&mut self.state(), id.index);
        }
        Ok(())
    }

    pub(super) fn free_body(&self, id: BodyId) -> Result<BodyRef<'_, T>, Error> {
        let body = self.body(id).ok_or(Error::StaleId)?;
        if body.is_driven() { Err(Error::Driven) } else { Ok(body) }
    }

    fn edit_pull(&mut self, id: BodyId, edit: impl FnOnce(&mut Details<T>)) {
        edit_pull(&mut self.state(), id.index, edit);
    }
}

fn edit_pull<T: Scalar>(state: &mut State<'_, T>, index: u32, edit: impl FnOnce(&mut Details<T>)) {
    let details = &mut state.details[index as usize];
    let before = (details.force, details.gravity_scale);
    edit(details);
    let (after, flags) =
        ((details.force, details.gravity_scale), &mut state.balls[index as usize].flags);
    flags.set(Flags::FORCED, after != (Vec2::ZERO, T::ONE));
    // Setting the same force each frame must not keep a pile awake.
    if after != before || flags.has(Flags::HELD) {
        state.wake(index);
    }
}

pub(super) fn let_go<T: Scalar>(state: &mut State<'_, T>, index: u32) {
    state.balls[index as usize].flags.remove(Flags::HELD);
    edit_pull(state, index, |details| details.force = Vec2::ZERO);
}
