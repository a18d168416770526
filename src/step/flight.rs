//! Free flight: the chord and the acceleration of a ball that touches nothing.

use super::Step;
use crate::state::{Ball, Flags, Settings, view_of};
use crate::{Scalar, Vec2};

/// A ball that drag alone will stop within this many radii stops now. Smaller only spends longer on
/// motion that nobody can see; larger could be seen as a jolt.
const LAST_DRIFT: f64 = 1e-6;
/// The hardest that a held ball accelerates, in radii a tick squared. Less lags behind the pointer.
const HOLD_ACCELERATION: f64 = 4.0;
/// The same while it pushes on something. More would squirt trapped balls out like pips.
const HOLD_PRESSURE: f64 = 0.25;
/// The share of the way to the pointer that a held ball aims to cover in a tick. More overshoots.
const HOLD_EAGERNESS: f64 = 0.3;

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Path<T> {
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
        } else if x < T::of(0.25) {
            // The closed form cancels here, so sum its series.
            let tail = (3..14).rev().fold(T::ONE, |sum, n| T::ONE - sum * x / T::from_count(n));
            (T::ONE - x * tail * T::of(0.5), tail * T::of(0.5))
        } else {
            let velocity_gain = (T::ONE - (-x).exp()) / x;
            (velocity_gain, (T::ONE - velocity_gain) / x)
        };
        let (drag, table_friction) = (settings.drag, settings.table_friction);
        Self { dt, drag, table_friction, velocity_gain, chord_gain }
    }

    /// The path of a ball of this radius and velocity under `pull`. It is exact for drag, so the
    /// result doesn't depend on how time is cut up.
    pub fn path(&self, velocity: Vec2<T>, pull: Vec2<T>, radius: T) -> Path<T> {
        let start = pull - velocity * self.drag;
        let chord = velocity + start * (self.dt * self.chord_gain);
        let acceleration = start * self.velocity_gain;
        let stop = |share: T| Path {
            chord: velocity * share,
            acceleration: -velocity / self.dt,
            stops: true,
        };
        let spent =
            pull == Vec2::ZERO && velocity.taxicab() < radius * self.drag * T::of(LAST_DRIFT);
        if self.dt <= T::ZERO || (self.table_friction == T::ZERO && !spent) {
            return Path { chord, acceleration, stops: false };
        }
        let braking = self.table_friction * self.dt;
        match (velocity + acceleration * self.dt).direction_and_length() {
            Some((heading, speed)) if speed > braking && !spent => {
                let brake = heading * self.table_friction;
                let chord = chord - brake * (self.dt * self.chord_gain);
                Path {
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

impl<T: Scalar> Step<'_, T> {
    /// Gives every awake ball its path through the part, as if it were alone.
    #[inline(never)]
    pub(super) fn launch(&mut self) {
        let (state, dt) = (&mut self.state, self.part.dt);
        let settings = state.core.settings;
        let (flight, resists) = (Flight::new(&settings, dt), settings.resists());
        let fall = settings.gravity * (dt * T::of(0.5));
        let first_part = self.part.start == T::ZERO;
        for &index in &state.awake[..state.core.awake_count as usize] {
            let ball = &mut state.balls[index as usize];
            if first_part {
                state.tracks[index as usize].previous = ball.body.position;
            }
            if ball.body.is_driven() {
                ball.flags.set(Flags::STALLED, ball.flags.has(Flags::STALLED) && !first_part);
                ball.acceleration = Vec2::ZERO;
                ball.chord = ball.at(T::ZERO).velocity;
            } else if ball.flags.has(Flags::HELD) {
                let target = state.details[index as usize].force;
                ball.acceleration = towards(ball, target, dt, self.part.per_tick);
                ball.chord = ball.body.velocity + ball.acceleration * (dt * T::of(0.5));
                ball.body.spin = T::ZERO;
            } else if resists || ball.flags.has(Flags::FORCED) {
                let pull = view_of!(state.core, state).pull(index);
                let ball = &mut state.balls[index as usize];
                let path = flight.path(ball.body.velocity, pull, ball.body.radius);
                (ball.chord, ball.acceleration) = (path.chord, path.acceleration);
                ball.flags.set(Flags::STOPS, path.stops);
                if resists {
                    ball.body.spin = flight.spin(ball.body.spin, ball.body.radius);
                }
            } else {
                (ball.chord, ball.acceleration) = (ball.body.velocity + fall, settings.gravity);
            }
        }
    }
}

/// The acceleration that brings a held ball to rest at `target`. Being a force, and not a change of
/// position, it can't take the ball through anything.
fn towards<T: Scalar>(ball: &Ball<T>, target: Vec2<T>, dt: T, per_tick: T) -> Vec2<T> {
    let unit = ball.body.radius * per_tick * per_tick;
    let most = unit * T::of(HOLD_ACCELERATION);
    let offset = target - ball.body.position;
    let can_stop_from = most.sqrt() * offset.length().sqrt();
    let wanted = (offset * (per_tick * T::of(HOLD_EAGERNESS))).clamp_length_max(can_stop_from);
    let acceleration = (wanted - ball.body.velocity) * per_tick.at_most(T::ONE / dt);
    let braking = acceleration.dot(ball.body.velocity) < T::ZERO
        && wanted.length() < ball.body.velocity.length();
    let pressing = ball.flags.has(Flags::WAS_LOSSY) && !braking;
    acceleration.clamp_length_max(if pressing { unit * T::of(HOLD_PRESSURE) } else { most })
}
