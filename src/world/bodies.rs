//! Adding, changing and removing balls.

use super::forces::let_go;
use super::storage::Shelf;
use super::{BodyRef, Storage, WorldOf, in_range};
use crate::error::{Error, require};
use crate::state::{Ball, BodyId, Details, Flags, LAST_GENERATION, Other, State};
use crate::{Body, Scalar};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Adds a ball. It may overlap others: they are eased apart, and gain no speed by it.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([1.0, 2.0], 0.5).with_velocity([3.0, 0.0]))?;
    /// world.step(1.0)?;
    /// assert!(world.body(id).unwrap().position.distance([4.0, 2.0]) < 1e-4);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the world is full, or a field is not finite or is outside the scalar's
    /// [range](crate::Scalar#ranges).
    pub fn add(&mut self, body: Body<T>) -> Result<BodyId, Error> {
        check_body(&body)?;
        let view = self.view();
        let index = self.core.ball_slots.next(|slot| {
            let slot = slot as usize;
            !view.balls[slot].flags.has(Flags::ALIVE)
                && view.details[slot].generation < LAST_GENERATION
        });
        self.storage.reserve(&mut self.core, Shelf::Balls, index as usize + 1)?;

        let mut state = self.state();
        state.core.ball_slots.take(index);
        state.core.ball_end = state.core.ball_end.max(index + 1);
        let (ball, details) =
            (&mut state.balls[index as usize], &mut state.details[index as usize]);
        *details = Details::new(details.generation);
        ball.body = body;
        ball.flags.add(Flags::ALIVE);
        ball.flags.set(Flags::UNLABELLED, details.generation == 0);
        let id = BodyId { index, generation: details.generation };
        state.list(index);
        state.teleport(index, body.position);
        Ok(id)
    }

    /// Removes a ball and gives it back, unless the id is stale. What rested on it wakes, and its
    /// contacts and visits to sensors end at the start of the next step.
    pub fn remove(&mut self, id: BodyId) -> Option<Body<T>> {
        let body = *self.body(id)?;
        let mut state = self.state();
        state.reweigh(id.index, T::ZERO);
        state.sever_pairs_of(id.index, |_, _| true);
        let ball = &mut state.balls[id.index as usize];
        let listed = ball.flags.has(Flags::LISTED);
        *ball = Ball::BLANK;
        ball.flags.set(Flags::LISTED, listed);
        state.details[id.index as usize].generation += 1;
        state.core.ball_slots.release(id.index);
        state.core.awake_is_tidy = false;
        Some(body)
    }

    /// Removes every ball for which `keep` is false.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// world.add(Body::new([0.0, 5.0], 0.5))?;
    /// world.add(Body::new([0.0, -50.0], 0.5))?;
    /// world.retain(|ball| ball.position.y > -10.0);
    /// assert_eq!(world.body_count(), 1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(BodyRef<'_, T>) -> bool) {
        for index in 0..self.core.ball_end {
            if let Some(body) = self.body_in_slot(index).filter(|&body| !keep(body)) {
                self.remove(body.id());
            }
        }
    }

    /// Changes a ball, and wakes it. Setting its position teleports it.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// world.update(id, |ball| ball.velocity.x = 3.0)?;
    /// world.try_update(id, |ball| ball.resize(0.8))?;
    /// assert!(world.update(id, |ball| ball.position.y = f32::NAN).is_err());
    /// assert_eq!(world.body(id).unwrap().position.y, 0.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, or [`add`](Self::add) would refuse the result.
    pub fn update(&mut self, id: BodyId, edit: impl FnOnce(&mut Body<T>)) -> Result<(), Error> {
        self.try_update(id, |body| {
            edit(body);
            Ok(())
        })
    }

    /// [`update`](Self::update) for edits that can fail, such as [`Body::set_radius`].
    ///
    /// # Errors
    /// Those of `edit` and of [`update`](Self::update). The ball stays as it was.
    pub fn try_update(
        &mut self,
        id: BodyId,
        edit: impl FnOnce(&mut Body<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut body = *self.body(id).ok_or(Error::StaleId)?;
        edit(&mut body)?;
        check_body(&body)?;
        replace_body(&mut self.state(), id.index, body);
        Ok(())
    }
}

pub(super) fn check_body<T: Scalar>(body: &Body<T>) -> Result<(), Error> {
    body.check_motion(in_range)?;
    let valid = body.radius >= T::WORLD_RANGE.0 && body.radius <= T::WORLD_RANGE.1;
    require("radius", body.radius, valid, "within the scalar's range for a world").map(drop)
}

fn replace_body<T: Scalar>(state: &mut State<'_, T>, index: u32, body: Body<T>) {
    let old = state.balls[index as usize].body;
    let leaves = (body.position - old.position).taxicab() > old.radius;
    state.reweigh(index, if leaves { T::ZERO } else { body.mass });
    if old.is_driven() != body.is_driven() {
        // Which ball comes first in a pair depends on this.
        let is_solid =
            |state: &State<'_, T>, other: Other| state.view().party(other).sensor().is_none();
        state.sever_pairs_of(index, is_solid);
        if state.balls[index as usize].flags.has(Flags::HELD) {
            let_go(state, index);
        }
    }
    state.wake_with_partners(index);
    let ball = &mut state.balls[index as usize];
    ball.body = body;
    ball.flags.remove(Flags::STALLED);
    if (body.position, body.radius, body.is_driven()) != (old.position, old.radius, old.is_driven())
    {
        state.teleport(index, body.position);
    }
    if body.velocity != old.velocity {
        state.details[index as usize].debt = T::ZERO;
    }
}
