//! Adding, changing and removing balls.

use super::checks::check_body;
use super::storage::Capacity;
use super::{BodyRef, Storage, WorldOf, edits};
use crate::state::{BallIx, draft_all, take_draft};
use crate::{Body, BodyId, Error, Scalar};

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
        let ball = self.view().balls.next_slot();
        self.storage.reserve(&mut self.core, Capacity::Balls, ball.number() as usize + 1)?;
        self.edit_with_lookups(|state, lookups| edits::add_ball(state, lookups, ball, body));
        Ok(BodyId { index: ball.number(), generation: self.view().balls.generation(ball) })
    }

    /// Removes a ball and gives it back, unless the id is stale. What rested on it wakes, and its
    /// contacts and visits to sensors end at the start of the next step.
    pub fn remove(&mut self, id: BodyId) -> Option<Body<T>> {
        let body = *self.body(id)?;
        self.edit(|state| edits::remove_ball(state, BallIx::new(id.index)));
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
        for ball in self.view().balls.slots() {
            if let Some(body) = self.body_in_slot(ball).filter(|&body| !keep(body)) {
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
        self.edit_with_lookups(|state, lookups| {
            edits::replace_body(state, lookups, BallIx::new(id.index), body)
        });
        Ok(())
    }

    /// Calls `edit` once for each ball, in order of [index](BodyId::index), and then makes all the changes as
    /// [`update`](Self::update) would. A ball that it leaves as it was is not woken.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let id = world.add(Body::new([105.0, 0.0], 0.5))?;
    /// // What leaves the screen on one side comes back on the other.
    /// world.update_all(|_, ball| ball.position.x = ball.position.x.rem_euclid(100.0))?;
    /// assert_eq!(world.body(id).unwrap().position.x, 5.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If [`add`](Self::add) would refuse a result. `edit` is then called no more, and every ball stays as it was.
    pub fn update_all(&mut self, mut edit: impl FnMut(BodyId, &mut Body<T>)) -> Result<(), Error> {
        self.edit_with_lookups(|state, lookups| {
            draft_all(&mut state.balls, &mut state.numbers, |balls, ball| {
                let id = BodyId { index: ball.number(), generation: balls.read().generation(ball) };
                let mut body = *balls[ball].body();
                edit(id, &mut body);
                check_body(&body).map(|()| body)
            })?;
            for ball in state.balls.read().slots() {
                if state.balls[ball].is_alive() {
                    let body = take_draft(&mut state.balls, &state.numbers, ball);
                    if body != *state.balls[ball].body() {
                        edits::replace_body(state, lookups, ball, body);
                    }
                }
            }
            Ok(())
        })
    }
}
