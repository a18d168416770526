//! What applies to the whole world.

use super::checks::check_settings;
use super::{Storage, WorldOf, edits};
use crate::error::Error;
use crate::state::Settings;
use crate::{Scalar, Vec2};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// The [acceleration of gravity](Self::set_gravity).
    #[must_use]
    pub fn gravity(&self) -> Vec2<T> {
        self.core.settings.gravity
    }

    /// Sets the acceleration of every free ball, in lengths a second squared. It starts at zero.
    ///
    /// # Errors
    /// If it is not finite, or is outside the scalar's [range](crate::Scalar#ranges).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2<T>>) -> Result<(), Error> {
        self.configure(Settings { gravity: gravity.into(), ..self.core.settings })
    }

    /// The [rate of drag](Self::set_drag).
    #[must_use]
    pub fn drag(&self) -> T {
        self.core.settings.drag
    }

    /// Sets the drag of the air: speeds and spins fall by a factor of e in `1 / rate` seconds.
    ///
    /// # Errors
    /// If it is negative or out of range.
    pub fn set_drag(&mut self, rate: T) -> Result<(), Error> {
        self.configure(Settings { drag: rate, ..self.core.settings })
    }

    /// The [deceleration by the table](Self::set_table_friction).
    #[must_use]
    pub fn table_friction(&self) -> T {
        self.core.settings.table_friction
    }

    /// Sets the friction of a table that is seen from above: every ball loses this much speed a
    /// second, and so does its rim, until it stops exactly.
    ///
    /// # Errors
    /// If it is negative or out of range.
    pub fn set_table_friction(&mut self, deceleration: T) -> Result<(), Error> {
        self.configure(Settings { table_friction: deceleration, ..self.core.settings })
    }

    /// The [coefficient of rolling resistance](Self::set_rolling_resistance).
    #[must_use]
    pub fn rolling_resistance(&self) -> T {
        self.core.settings.rolling_resistance
    }

    /// Sets the resistance to rolling on walls and on other balls: on a level floor with friction, a
    /// ball slows at this times gravity, and stays stopped on any slope less steep than this.
    ///
    /// # Errors
    /// If it is not from 0 to 1.
    pub fn set_rolling_resistance(&mut self, coefficient: T) -> Result<(), Error> {
        self.configure(Settings { rolling_resistance: coefficient, ..self.core.settings })
    }

    /// Whether [sleeping](Self::set_sleeping) is on.
    #[must_use]
    pub fn sleeping(&self) -> bool {
        !self.core.settings.sleepless
    }

    /// Turns sleeping on or off; it starts on. Balls that have been still for half a second cost
    /// almost nothing until they are touched, edited or left unsupported. Sleep never stops a ball
    /// that drifts, rolls or bounces, unless it is so slow that a tick moves it by a rounding or two.
    pub fn set_sleeping(&mut self, sleeping: bool) {
        if core::mem::replace(&mut self.core.settings.sleepless, !sleeping) == sleeping {
            self.edit(edits::wake_all);
        }
    }

    /// The [impact budget](Self::set_impact_budget).
    #[must_use]
    pub fn impact_budget(&self) -> u32 {
        self.core.settings.budget()
    }

    /// Sets how many impacts a step may have beyond the 32 that each ball is allowed in each part
    /// of it; a part is at most 1¼ [ticks](Self::set_tick). It starts at 1,000. Balls that run out
    /// wait where they are, and the report [says so](crate::StepReport::budget_exhausted).
    ///
    /// # Errors
    /// If it is over 100,000,000, which would let one step take minutes.
    pub fn set_impact_budget(&mut self, impacts: u32) -> Result<(), Error> {
        self.configure(Settings { own_budget: Some(impacts), ..self.core.settings })
    }

    /// The [tick](Self::set_tick).
    #[must_use]
    pub fn tick(&self) -> T {
        self.core.settings.tick()
    }

    /// Sets the world's one assumption about units: the length of a game's usual step, 1/60 to start
    /// with. It decides what counts as slow and how stiff a pile is. Steps of any other length work
    /// as they are; change it only if time is not in seconds, or to trade speed for a stiffer pile.
    ///
    /// # Errors
    /// If it is not from 0.0001 to 1,000.
    pub fn set_tick(&mut self, tick: T) -> Result<(), Error> {
        self.configure(Settings { own_tick: Some(tick), ..self.core.settings })
    }

    fn configure(&mut self, settings: Settings<T>) -> Result<(), Error> {
        check_settings(&settings)?;
        // A default that is spelled out is no change.
        let meaning = |settings: Settings<T>| Settings {
            own_tick: Some(settings.tick()),
            own_budget: Some(settings.budget()),
            ..settings
        };
        if meaning(core::mem::replace(&mut self.core.settings, settings)) != meaning(settings) {
            self.edit(edits::wake_all);
        }
        Ok(())
    }
}
