//! One impact between a ball and another ball or a wall.
//!
//! The impulse comes from the true velocities and is added to the chords too. That keeps energy
//! exact under gravity, although the chord is not the parabola.

use super::rounds::SIMULTANEOUS;
use super::site::Site;
use super::{Flight, Step};
use crate::impulse::{Split, friction, rub, strike};
use crate::state::{Flags, Hit, Other, Pair};
use crate::{Body, Contact, Scalar, Vec2};

/// An impact across a gap of more than this many radii is a search that stopped short.
const TOO_FAR: f64 = 0.01;
/// The share of each lossy impact's speed that its pair will absorb from then on. More makes a lossy
/// cradle's outcome depend on its speed; less takes more impacts to bring a pile to rest.
const CALM_GAIN: f64 = 0.125;

impl<T: Scalar> Step<'_, T> {
    pub(super) fn impact(&mut self, a: u32, b: Other, now: T) {
        let free = self.oracle().free_ball(b);
        self.arrive(a, now);
        if let Some(b) = free {
            self.arrive(b, now);
        }
        self.charge(a, free, now);
        let mut site = self.oracle().site(a, b, now);
        let crushed = free.is_none() && self.is_crushed(a, b, &site);
        if crushed {
            self.stall(b, now);
            site = self.oracle().site(a, b, now);
        }
        let late = site.chord_approach.abs() * now.rounding() * T::of(8.0);
        if site.line.gap
            > site.radius * T::of(TOO_FAR) + site.noise * T::of(2.0 * SIMULTANEOUS) + late
        {
            return;
        }

        let mut contact = site.contact();
        let (mut new_a, mut new_b) = (site.a, site.b);
        if crushed || self.oracle().flags_of(a, b).has(Flags::HELD) {
            new_a.material.restitution = T::ZERO;
        }
        let split = Split::by_mass(site.a.mass, site.b.mass);
        if site.swift {
            let gravity = self.state.view().pull(a).dot(site.line.normal).abs();
            contact.impulse = skim(&mut new_a, &site, &split, gravity * self.part.tick);
        } else if contact.speed > site.speed_noise()
            || (site.kick > T::ZERO && contact.speed >= T::ZERO)
        {
            contact.impulse =
                strike(&mut new_a, &mut new_b, &split, &site.line, contact.speed, site.kick);
        }
        self.redirect(a, &new_a, now);
        if let Some(b) = free {
            self.redirect(b, &new_b, now);
        }
        self.remember(a, b, &site, contact, now);
        self.part_chords(a, b, &site, now);
    }

    /// Gives a ball that has arrived the velocity and spin of `new`, and the chord to match.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn redirect(&mut self, index: u32, new: &Body<T>, now: T) {
        let ball = &mut self.state.balls[index as usize];
        let old = core::mem::replace(&mut ball.body.velocity, new.velocity);
        ball.body.spin = new.spin;
        if ball.flags.has(Flags::FROZEN) || old == new.velocity {
            return;
        }
        ball.chord = new.velocity + (ball.chord - old);
        if ball.flags.has(Flags::SOLVED) || self.state.core.settings.resists() {
            self.mend_flight(index, old, now);
        }
    }

    /// Sees to a ball whose acceleration is not simply the pull on it.
    fn mend_flight(&mut self, index: u32, old: Vec2<T>, now: T) {
        let (pull, left) = (self.state.view().pull(index), self.part.dt - now);
        let ball = &mut self.state.balls[index as usize];
        let (new, radius) = (ball.body.velocity, ball.body.radius);
        if ball.flags.has(Flags::SOLVED) {
            self.charge_for_lift(index, new - old, now);
        } else if !ball.flags.has(Flags::HELD) {
            // Drag and the table now act against the new velocity.
            let flight = Flight::new(&self.state.core.settings, left);
            let (before, after) = (flight.path(old, pull, radius), flight.path(new, pull, radius));
            ball.chord += (after.chord - new) - (before.chord - old);
            ball.acceleration = after.acceleration;
            ball.flags.set(Flags::STOPS, after.stops);
        }
    }

    /// Tells the game of a hit, and notes on the pair what it has learned from the impact.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn remember(
        &mut self,
        a: u32,
        b: Other,
        site: &Site<T>,
        contact: Contact<T>,
        now: T,
    ) {
        let oracle = self.oracle();
        let (slow, speed) = (oracle.slow(a, b, site), contact.speed.at_least(site.chord_approach));
        let (flags, view) = (oracle.flags_of(a, b), oracle.view);
        let lossy = site.is_lossy()
            || view.core.settings.resists()
            || flags.has(Flags::HELD | Flags::NUDGED)
            || (speed <= slow && flags.has(Flags::LOSSY | Flags::WAS_LOSSY));
        let known = view.find_pair(a, b).map(|(index, _)| index);
        if contact.impulse > T::ZERO {
            let (a, b) = (view.party(Other::ball(a)), view.party(b));
            self.state.log_hit(Hit { a, b, time: self.part.start + now, contact });
        }

        let worth_a_pair =
            lossy || speed <= slow || site.bend > T::ZERO || site.line.gap < -site.noise;
        let new =
            || worth_a_pair.then(|| self.state.add_pair(Pair { a, b, ..Pair::BLANK })).flatten();
        let Some(index) = known.or_else(new) else { return };
        let pair = self.state.pair_mut(index);
        pair.note_hit(contact.speed);
        pair.normal = site.line.normal;
        if lossy {
            pair.calm = (pair.calm + speed.at_least(T::ZERO) * T::of(CALM_GAIN)).at_most(slow);
            self.flag(a, b, Flags::LOSSY);
        }
    }
}

/// An impact on a wall that bends too fast to rest on. The small ones that stand in for sliding lose
/// nothing but friction and count as no hit, and the ball always leaves fast enough to stay clear.
fn skim<T: Scalar>(ball: &mut Body<T>, site: &Site<T>, split: &Split<T>, fall: T) -> T {
    let (mut wall, normal, speed, glance) =
        (site.b, site.line.normal, site.approach(), site.glance());
    let (material, sliding) = (ball.material.against(wall.material), glance * T::of(1.5) + fall);
    let mut impulse = T::ZERO;
    if speed > site.speed_noise() {
        let share = (sliding / speed).at_most(T::ONE);
        let lost = T::ONE - material.restitution * material.restitution;
        let restitution = (T::ONE - lost * (T::ONE - share * share)).sqrt();
        (ball.material.restitution, wall.material.restitution) = (restitution, restitution);
        impulse = strike(ball, &mut wall, split, &site.line, speed, site.kick);
    }
    let relative = ball.velocity - wall.velocity;
    let (leaving, length) = (-relative.dot(normal), relative.length());
    if leaving < glance {
        let (leave, along) = (glance.at_most(length), normal.perp_dot(relative));
        let kept = ((length - leave) * (length + leave)).sqrt();
        ball.velocity = wall.velocity - normal * leave
            + normal.perp() * if along < T::ZERO { -kept } else { kept };
        let change = friction(
            ball,
            &wall,
            &site.line,
            material.friction * (leave - leaving).at_least(T::ZERO),
        );
        rub(ball, &mut wall, split, &site.line, change);
    }
    if speed > sliding || site.kick > T::ZERO { impulse } else { T::ZERO }
}
