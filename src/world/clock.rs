//! Stepping at a fixed rate from frames of any length.

use super::checks::check_dt;
use super::{Storage, WorldOf};
use crate::error::{Error, not_negative, or_panic, positive};
use crate::{Hooks, Scalar, StepReport};

/// More would make a slow frame slower still; fewer would slow the game down below 15 frames a second.
const DEFAULT_MAX_STEPS: u32 = 4;

/// Turns frames of any length into steps of one length, so that a game plays the same, bit for bit,
/// at any frame rate.
///
/// ```
/// use carom::{Body, FixedStep, World};
///
/// let mut world = World::<f32>::new();
/// let ball = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([60.0, 0.0]))?;
/// let mut clock = FixedStep::new(1.0 / 60.0);
///
/// clock.advance(&mut world, 0.025, |world| {
///     while let Some(event) = world.pop_event() {
///         println!("{event:?}");
///     }
/// })?;
/// let drawn = world.body(ball).unwrap().interpolated(clock.alpha());
/// assert!((drawn.position.x - 0.5).abs() < 1e-5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep<T = f32> {
    dt: T,
    /// The time that has passed and is too short for a step.
    owed: T,
    max_steps: u32,
}

impl<T: Scalar> FixedStep<T> {
    /// A clock whose steps are `dt` seconds long.
    ///
    /// # Panics
    /// Where [`try_new`](Self::try_new) gives an error.
    #[must_use]
    #[track_caller]
    pub fn new(dt: T) -> Self {
        or_panic(Self::try_new(dt))
    }

    /// [`new`](Self::new) for values from outside the program.
    ///
    /// # Errors
    /// If `dt` is not finite and above zero.
    pub fn try_new(dt: T) -> Result<Self, Error> {
        Ok(Self { dt: positive("dt", dt)?, owed: T::ZERO, max_steps: DEFAULT_MAX_STEPS })
    }

    /// The same with another cap on the steps in one frame, which is 4 to start with and never less
    /// than 1. After a long pause the rest of the time is dropped.
    #[must_use]
    pub fn with_max_steps(self, steps: u32) -> Self {
        Self { max_steps: steps.max(1), ..self }
    }

    /// The [cap](Self::with_max_steps) on the steps in one frame.
    #[must_use]
    pub fn max_steps(&self) -> u32 {
        self.max_steps
    }

    /// The length of a step.
    #[must_use]
    pub fn dt(&self) -> T {
        self.dt
    }

    /// How far into the last step the frame should be drawn, from 0 to 1. Pass it to
    /// [`BodyRef::interpolated`](crate::BodyRef::interpolated).
    #[must_use]
    pub fn alpha(&self) -> T {
        (self.owed / self.dt).at_most(T::ONE)
    }

    /// Runs the steps that are due after `elapsed` more seconds, and adds up their reports.
    ///
    /// `after_step` is called after each, and is the place to read events: it sees every one exactly
    /// once, whether a frame runs several steps or none.
    ///
    /// # Errors
    /// If `elapsed` is negative or not finite, or the world refuses this clock's `dt`.
    pub fn advance<S: Storage<T> + ?Sized>(
        &mut self,
        world: &mut WorldOf<T, S>,
        elapsed: T,
        mut after_step: impl FnMut(&mut WorldOf<T, S>),
    ) -> Result<StepReport, Error> {
        self.try_advance(world, elapsed, |world| {
            after_step(world);
            Ok(())
        })
    }

    /// [`advance`](Self::advance) for an `after_step` that can fail, as edits of the world can.
    ///
    /// # Errors
    /// Those of `after_step` and of [`advance`](Self::advance). The steps that were still due are run
    /// by the next call.
    pub fn try_advance<S: Storage<T> + ?Sized>(
        &mut self,
        world: &mut WorldOf<T, S>,
        elapsed: T,
        mut after_step: impl FnMut(&mut WorldOf<T, S>) -> Result<(), Error>,
    ) -> Result<StepReport, Error> {
        self.run(
            world,
            elapsed,
            &mut (),
            |world, dt, ()| world.step(dt),
            |world, ()| after_step(world),
        )
    }

    /// [`try_advance`](Self::try_advance) by [`step_with`](WorldOf::step_with). `after_step` is lent the hooks, to act
    /// on what they have noted.
    ///
    /// ```
    /// use carom::{Body, FixedStep, Hooks, Party, Vec2, World};
    ///
    /// struct Wind(f32);
    ///
    /// impl Hooks for Wind {
    ///     fn field(&mut self, _: Party, _: Vec2) -> Vec2 {
    ///         Vec2::new(self.0, 0.0)
    ///     }
    /// }
    ///
    /// let (mut world, mut clock) = (World::<f32>::new(), FixedStep::new(0.25));
    /// let leaf = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// clock.try_advance_with(&mut world, 0.5, &mut Wind(8.0), |_, wind| {
    ///     wind.0 /= 2.0;
    ///     Ok(())
    /// })?;
    /// assert!((world.body(leaf).unwrap().velocity.x - 3.0).abs() < 1e-4);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `try_advance` and of `step_with`.
    pub fn try_advance_with<S: Storage<T> + ?Sized, H: Hooks<T>>(
        &mut self,
        world: &mut WorldOf<T, S>,
        elapsed: T,
        hooks: &mut H,
        after_step: impl FnMut(&mut WorldOf<T, S>, &mut H) -> Result<(), Error>,
    ) -> Result<StepReport, Error> {
        self.run(world, elapsed, hooks, |world, dt, hooks| world.step_with(dt, hooks), after_step)
    }

    fn run<S: Storage<T> + ?Sized, H>(
        &mut self,
        world: &mut WorldOf<T, S>,
        elapsed: T,
        hooks: &mut H,
        step: impl Fn(&mut WorldOf<T, S>, T, &mut H) -> Result<StepReport, Error>,
        mut after_step: impl FnMut(&mut WorldOf<T, S>, &mut H) -> Result<(), Error>,
    ) -> Result<StepReport, Error> {
        check_dt("dt", self.dt, world.tick())?;
        // A step more than can be run, so that rounding never costs the last one.
        let (longest, before) = (self.dt * T::from_count(self.max_steps) + self.dt, self.owed);
        self.owed += not_negative("elapsed", elapsed)?.at_most(longest);
        let mut total = StepReport::default();
        for _ in 0..self.max_steps {
            if self.owed < self.dt {
                break;
            }
            total += step(world, self.dt, hooks)?;
            self.owed -= self.dt;
            after_step(world, hooks)?;
        }
        if self.owed >= self.dt || elapsed >= longest {
            self.owed = if before < self.dt { before } else { T::ZERO };
        }
        Ok(total)
    }
}
