//! What applies to a whole world.

use crate::{Scalar, Vec2};

/// The impacts in a step beyond each ball's own allowance. Fewer would stop a tight rack from
/// breaking in one step; more would let a crush take longer before it gives up.
const DEFAULT_BUDGET: u32 = 1000;

/// Every default is all zero bits, so that a world in a `static` takes no flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings<T> {
    pub gravity: Vec2<T>,
    pub drag: T,
    pub table_friction: T,
    pub rolling_resistance: T,
    pub sleepless: bool,
    pub own_tick: Option<T>,
    pub own_budget: Option<u32>,
}

impl<T: Scalar> Settings<T> {
    pub const DEFAULT: Self = Self {
        gravity: Vec2::ZERO,
        drag: T::ZERO,
        table_friction: T::ZERO,
        rolling_resistance: T::ZERO,
        sleepless: false,
        own_tick: None,
        own_budget: None,
    };

    /// The time that every threshold is measured against, so that none depends on `dt`.
    #[inline]
    pub fn tick(&self) -> T {
        self.own_tick.unwrap_or(T::SIXTIETH)
    }

    pub fn budget(&self) -> u32 {
        self.own_budget.unwrap_or(DEFAULT_BUDGET)
    }

    /// Whether anything slows a ball in free flight.
    #[inline]
    pub fn resists(&self) -> bool {
        self.drag > T::ZERO || self.table_friction > T::ZERO
    }
}
