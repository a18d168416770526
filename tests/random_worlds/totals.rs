//! What a world's free balls add up to, in `f64`.

use carom::{AnyWorld, Scalar};

use super::plan::{Plan, Point, widen};

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub mass: f64,
    pub momentum: Point,
    pub kinetic: f64,
    /// Measured from a level that is below the container.
    pub potential: f64,
}

impl Totals {
    pub fn of<T: Scalar>(plan: &Plan<T>, world: &AnyWorld<T>) -> Self {
        let (mut totals, gravity) = (Self::default(), widen(world.gravity()));
        for ball in world.bodies().filter(|ball| !ball.is_driven()) {
            let (mass, velocity) = (ball.mass().as_f64(), widen(ball.velocity));
            let rim = ball.spin.as_f64() * ball.radius().as_f64();
            let fall = gravity.dot(widen(ball.position) - plan.centre);
            totals.mass += mass;
            totals.momentum += velocity * mass;
            totals.kinetic += mass * (velocity.length_squared() / 2.0 + rim * rim / 4.0);
            totals.potential += mass * (gravity.length() * plan.size * 2.0 - fall);
        }
        totals
    }

    pub fn energy(&self) -> f64 {
        self.kinetic + self.potential
    }

    /// The speed that all the energy would give all the mass.
    pub fn pace(&self) -> f64 {
        (2.0 * self.energy().max(self.kinetic) / self.mass).sqrt()
    }
}
