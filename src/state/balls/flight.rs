//! Free flight: the chord and the acceleration of a ball that touches nothing.

use crate::state::Settings;
use crate::{Scalar, Vec2};

/// A ball that drag alone will stop within this many radii stops now. Smaller only spends longer on
/// motion that nobody can see; larger could be seen as a jolt.
const LAST_DRIFT: f64 = 1e-6;
/// Below this much drag in a flight, the closed forms would cancel, and their series is summed.
const SERIES_BELOW: f64 = 0.25;

/// What drag and the table do to any ball in a given time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight<T> {
    dt: T,
    drag: T,
    table_friction: T,
    /// The share of the starting acceleration that is left on average: (1 − e⁻ˣ)/x.
    velocity_gain: T,
    /// The same for the distance covered: (1 − that)/x, which is ½ without drag.
    chord_gain: T,
}

/// How a ball goes through one flight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course<T> {
    pub chord: Vec2<T>,
    pub acceleration: Vec2<T>,
    /// It ends exactly at rest.
    pub stops: bool,
}

impl<T: Scalar> Flight<T> {
    pub fn new(settings: &Settings<T>, dt: T) -> Self {
        let x = settings.drag * dt;
        let (velocity_gain, chord_gain) = if x == T::ZERO {
            (T::ONE, T::of(0.5))
        } else if x < T::of(SERIES_BELOW) {
            let tail = (3..14).rev().fold(T::ONE, |sum, n| T::ONE - sum * x / T::from_count(n));
            (T::ONE - x * tail * T::of(0.5), tail * T::of(0.5))
        } else {
            let velocity_gain = (T::ONE - (-x).exp()) / x;
            (velocity_gain, (T::ONE - velocity_gain) / x)
        };
        let (drag, table_friction) = (settings.drag, settings.table_friction);
        Self { dt, drag, table_friction, velocity_gain, chord_gain }
    }

    /// The course of a ball of this radius and velocity under `pull`. It is exact for drag, so the
    /// result doesn't depend on how time is cut up.
    pub fn course(&self, velocity: Vec2<T>, pull: Vec2<T>, radius: T) -> Course<T> {
        let start = pull - velocity * self.drag;
        let chord = velocity + start * (self.dt * self.chord_gain);
        let acceleration = start * self.velocity_gain;
        let stop = |share: T| Course {
            chord: velocity * share,
            acceleration: -velocity / self.dt,
            stops: true,
        };
        let spent =
            pull == Vec2::ZERO && velocity.taxicab() < radius * self.drag * T::of(LAST_DRIFT);
        if self.dt <= T::ZERO || (self.table_friction == T::ZERO && !spent) {
            return Course { chord, acceleration, stops: false };
        }
        let braking = self.table_friction * self.dt;
        match (velocity + acceleration * self.dt).direction_and_length() {
            Some((heading, speed)) if speed > braking && !spent => {
                let brake = heading * self.table_friction;
                let chord = chord - brake * (self.dt * self.chord_gain);
                Course {
                    chord,
                    acceleration: acceleration - brake * self.velocity_gain,
                    stops: false,
                }
            }
            _ if braking > velocity.length() => stop(velocity.length() / (braking + braking)),
            _ => stop(T::of(0.5)),
        }
    }

    /// What is left of a spin. Drag and the table slow the rim as they do the centre.
    pub fn spin(&self, spin: T, radius: T) -> T {
        let rim = spin.abs() * radius;
        let left = rim - (rim * self.drag + self.table_friction) * self.dt * self.velocity_gain;
        if left > radius * self.drag * T::of(LAST_DRIFT) { spin * (left / rim) } else { T::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fly(settings: Settings<f64>, dt: f64, velocity: f64, pull: f64) -> (f64, f64, bool) {
        let course = Flight::new(&settings, dt).course(Vec2::X * velocity, Vec2::X * pull, 1.0);
        (course.chord.x * dt, velocity + course.acceleration.x * dt, course.stops)
    }

    #[test]
    fn a_chord_ends_on_the_parabola() {
        assert_eq!(fly(Settings::DEFAULT, 2.0, 3.0, -10.0), (-14.0, -17.0, false));
    }

    #[test]
    fn drag_follows_the_exponential_on_both_sides_of_the_series() {
        for dt in [1e-3, 0.124, 0.126, 5.0] {
            let (distance, speed, _) =
                fly(Settings { drag: 2.0, ..Settings::DEFAULT }, dt, 3.0, 10.0);
            // It tends to a speed of 10 / 2.
            let left = libm::exp(-2.0 * dt);
            assert!((speed - (5.0 - 2.0 * left)).abs() < 1e-12);
            assert!((distance - (5.0 * dt - (1.0 - left))).abs() < 1e-12);
        }
    }

    #[test]
    fn a_table_stops_a_ball_at_the_braking_distance() {
        let table = Settings { table_friction: 2.0, ..Settings::DEFAULT };
        assert_eq!(fly(table, 1.0, 4.0, 0.0), (3.0, 2.0, false));
        assert_eq!(fly(table, 8.0, 4.0, 0.0), (4.0, 0.0, true));
        assert_eq!([1.0, 8.0].map(|dt| Flight::new(&table, dt).spin(-8.0, 0.5)), [-4.0, 0.0]);
    }
}
