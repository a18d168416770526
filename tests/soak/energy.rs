//! The most energy that a world may have.

use carom::Scalar;

use crate::random_worlds::plan::{Plan, TICK};
use crate::random_worlds::totals::Totals;

/// The share by which the energy may be off.
const TOLERANCE: f64 = 0.001;
/// Balls that start overlapping may be set moving at this many radii a tick.
const FASTEST_EASING: f64 = 0.1;

/// The energy of an earlier moment, and all the work that can have been done since.
pub struct Ceiling {
    earlier: Totals,
    /// That work, and what the springs held at that moment.
    available: f64,
}

impl Ceiling {
    pub fn new(start: Totals) -> Self {
        Self { earlier: start, available: 0.0 }
    }

    /// Adds the drivers' work in a step. What they could have put in before and didn't is not kept
    /// for later, or the ceiling would soon be out of reach.
    pub fn raise(&mut self, before: Totals, in_springs: f64, work: f64) {
        if before.energy() + in_springs < self.earlier.energy() + self.available {
            *self = Self { earlier: before, available: in_springs };
        }
        self.add_work(work);
    }

    pub fn add_work(&mut self, work: f64) {
        self.available += work;
    }

    pub fn check<T: Scalar>(&self, plan: &Plan<T>, now: &Totals, ticks: f64) -> Result<(), String> {
        let Self { earlier, available } = self;
        let (mass, gravity) = (earlier.mass, plan.gravity.length());
        let reach = plan.centre.length() + plan.size + gravity * (ticks * TICK).powi(2);
        let rounding = mass * gravity * reach * T::EPSILON.as_f64() * ticks;
        let mut slack =
            (earlier.kinetic + earlier.potential.abs() + available) * TOLERANCE + rounding;
        if plan.starts_overlapping() {
            // Easing balls apart may lift them, by no more than they could be stacked.
            slack += mass * gravity * plan.size * 2.0;
            slack += mass * (FASTEST_EASING * plan.unit / TICK).powi(2) / 2.0;
        }
        let (gain, most) = (now.energy() - earlier.energy(), available + slack);
        if gain > most {
            let share = 100.0 * gain / earlier.energy().abs();
            return Err(format!("energy rose {share:.2}%, {:.2} times what it may", gain / most));
        }
        Ok(())
    }
}
