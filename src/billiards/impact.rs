//! One rule for every impact: a push along the normal, and friction against the slip.
//!
//! Balls are alike, so an impulse is written as the change of velocity that it gives. They stay on
//! the cloth, so the z of that change is dropped.

use super::ball::Motion;
use super::physics::{Physics, SPIN_GAIN};
use super::vec3::Vec3;
use crate::{Scalar, Vec2};

/// Every impact parts at least this fast, in m/s. Slower, and balls that spin presses together
/// bounce without end (inelastic collapse); faster, and it adds energy that shows.
const PARTING_SPEED: f64 = 0.005;
/// The impulse that stops a slip of 1 against a fixed surface. Two balls need half as much.
pub(super) const GRIP: f64 = 1.0 / (1.0 + SPIN_GAIN);

/// How two surfaces meet, seen from the first.
pub(super) struct Contact<T> {
    normal: Vec3<T>,
    closing: T,
    slip: Vec3<T>,
    slip_speed: T,
}

/// What an impact adds to the first ball. A second gets the same spin and the opposite velocity.
#[derive(Clone, Copy, Default)]
pub(super) struct Kick<T> {
    pub velocity: Vec2<T>,
    pub surface_spin: Vec3<T>,
}

impl<T: Scalar> Contact<T> {
    fn new(normal: Vec3<T>, velocity: Vec2<T>, surface_spin: Vec3<T>) -> Self {
        let closing = velocity.dot(normal.level);
        let slip = Vec3::flat(velocity) - normal * closing + surface_spin.cross(normal);
        Self { normal, closing, slip, slip_speed: slip.length() }
    }

    pub fn of_balls(a: &Motion<T>, b: &Motion<T>, normal: Vec2<T>) -> Self {
        Self::new(Vec3::flat(normal), a.velocity - b.velocity, a.surface_spin + b.surface_spin)
    }

    /// The coefficient of friction between two balls, by Alciatore's fit.
    pub fn ball_friction(&self, physics: &Physics<T>) -> T {
        let fit = T::of(0.009_951) + T::of(0.108) * (T::of(-1.088) * self.slip_speed).exp();
        fit * physics.ball_friction_scale
    }

    /// Friction gives its coefficient's share of `push`, or `grip` times the slip if that is less.
    pub fn kick(&self, push: T, friction: T, grip: T) -> Kick<T> {
        let sliding = friction * push;
        let share = if sliding < grip * self.slip_speed { sliding / self.slip_speed } else { grip };
        let rub = self.slip * -share;
        Kick {
            velocity: rub.level - self.normal.level * push,
            surface_spin: self.normal.cross(rub) * T::of(SPIN_GAIN),
        }
    }
}

impl<T: Scalar> Kick<T> {
    pub fn apply(self, ball: &mut Motion<T>) {
        ball.velocity += self.velocity;
        ball.surface_spin = ball.surface_spin + self.surface_spin;
    }

    pub fn for_second_ball(self) -> Self {
        Self { velocity: -self.velocity, ..self }
    }
}

/// The unit vector from one ball to another, and how fast they close along it.
pub(super) fn approach<T: Scalar>(a: &Motion<T>, b: &Motion<T>) -> (Vec2<T>, T) {
    let normal = (b.position - a.position).try_normalize().unwrap_or(Vec2::X);
    (normal, (a.velocity - b.velocity).dot(normal))
}

/// Bounces two balls off each other, and gives the speed at which they met.
pub(super) fn off_ball<T: Scalar>(a: &mut Motion<T>, b: &mut Motion<T>, physics: &Physics<T>) -> T {
    let (half, (normal, _)) = (T::of(0.5), approach(a, b));
    let contact = Contact::of_balls(a, b, normal);
    let speed = contact.closing.at_least(T::ZERO);
    let push = half * (T::ONE + physics.ball_restitution) * speed;
    let mut kick = contact.kick(push, contact.ball_friction(physics), half * T::of(GRIP));
    kick.velocity -= normal * (half * shortfall(contact.closing - push - push));
    kick.apply(a);
    kick.for_second_ball().apply(b);
    speed
}

/// Bounces a ball off a cushion in the level direction `towards`, and gives the speed at which it
/// came. This is Han's model: the nose is above the ball's centre, so the normal tilts up.
pub(super) fn off_cushion<T: Scalar>(
    ball: &mut Motion<T>,
    towards: Vec2<T>,
    physics: &Physics<T>,
) -> T {
    let rise = physics.nose_height - T::ONE;
    let normal = Vec3 { level: towards * (T::ONE - rise * rise).sqrt(), z: rise };
    let contact = Contact::new(normal, ball.velocity, ball.surface_spin);
    let speed = ball.velocity.dot(towards).at_least(T::ZERO);
    let push = (T::ONE + physics.cushion_restitution) * contact.closing.at_least(T::ZERO);
    contact.kick(push, physics.cushion_friction, T::of(GRIP)).apply(ball);
    ball.velocity -= towards * shortfall(ball.velocity.dot(towards));
    speed
}

/// How much faster two things that are left `closing` have to part.
fn shortfall<T: Scalar>(closing: T) -> T {
    (closing + T::of(PARTING_SPEED)).at_least(T::ZERO)
}
