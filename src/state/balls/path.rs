//! A ball's motion, and the one type that changes it.
//!
//! Within a part a ball moves along a straight *chord*, which keeps every time of impact a quadratic,
//! while its true velocity, which impulses use, changes as it would on the curve. A change to the
//! chord alone can lift a ball without slowing it. That energy is booked as a *debt*, and taken back
//! from the ball's speed when the part ends. The fields are private so that the three stay in step.

use super::pull::OwnPull;
use super::rules::RuleSlot;
use super::{Course, Flags, Flight, Pull, Rules};
use crate::geometry::{Aabb, Disc, noise, noise_at};
use crate::scalar::simd::Lane;
use crate::state::Settings;
use crate::state::errand::{is_too_fast, velocity_for};
use crate::state::range::{clamp, clamp_both, whole_turns};
use crate::{Body, Scalar, Vec2};

/// Searches for walls take a ball to be this many times its size, so that none that it all but touches is missed.
pub(crate) const SPARE_RADIUS: f64 = 1.01;

/// A ball and its path through the present part of a step: one cache line in `f32`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub(crate) struct Ball<T> {
    /// The ball as it is at `since`.
    body: Body<T>,
    chord: Vec2<T>,
    /// How its true velocity changes along the way.
    acceleration: Vec2<T>,
    /// Seconds into the part; zero between parts.
    since: T,
    pub(super) flags: Flags,
}

impl<T> Ball<T> {
    /// The ball as it is at [`since`](Self::since).
    #[inline(always)]
    pub fn body(&self) -> &Body<T> {
        &self.body
    }
}

impl<T: Scalar> Ball<T> {
    pub(super) const BLANK: Self = Self::new(Body::BLANK, Flags::NONE);

    pub(super) const fn new(body: Body<T>, flags: Flags) -> Self {
        Self { body, chord: Vec2::ZERO, acceleration: Vec2::ZERO, since: T::ZERO, flags }
    }

    /// A ball that is in no world, for looking ahead.
    pub fn on_course(body: Body<T>, course: &Course<T>) -> Self {
        Self {
            chord: course.chord,
            acceleration: course.acceleration,
            ..Self::new(body, Flags::NONE)
        }
    }

    /// The velocity that moves it.
    #[inline(always)]
    pub fn chord(&self) -> Vec2<T> {
        self.chord
    }

    #[inline(always)]
    pub fn acceleration(&self) -> Vec2<T> {
        self.acceleration
    }

    /// The time within the part to which it has been moved.
    #[inline(always)]
    pub fn since(&self) -> T {
        self.since
    }

    #[inline(always)]
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.has(flags)
    }

    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.is(Flags::ALIVE)
    }

    #[inline(always)]
    pub fn is_awake(&self) -> bool {
        self.is_alive() && !self.is(Flags::ASLEEP)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn position_at(&self, time: T) -> Vec2<T> {
        self.body.position + self.chord * (time - self.since)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn velocity_at(&self, time: T) -> Vec2<T> {
        self.body.velocity + self.acceleration * (time - self.since)
    }

    /// The ball as others meet it at `time`.
    #[inline(always)]
    pub fn at(&self, time: T) -> Body<T> {
        let body = Body { position: self.position_at(time), ..self.body };
        if self.is(Flags::STALLED) {
            Body { velocity: Vec2::ZERO, spin: T::ZERO, ..body }
        } else {
            Body { velocity: self.velocity_at(time), ..body }
        }
    }

    /// Holds a free ball to its speed limit from now until `end`, and stops a spin that is locked.
    #[inline(never)]
    pub fn keep_to(&mut self, rules: &Rules<T>, end: T) {
        self.body = rules.applied_to(self.body);
        let Some(most) = rules.max_speed.filter(|_| !self.body.is_driven()) else { return };
        self.chord = self.chord.clamp_length_max(most);
        let (free, left) = (self.velocity_at(end), end - self.since);
        if left > T::ZERO && free.length() > most {
            self.acceleration = (free.clamp_length_max(most) - self.body.velocity) / left;
        }
    }

    /// A disc round its path from now until `end`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn swept_disc(&self, end: T) -> Disc<T> {
        let (Body { position, radius, .. }, time) = (self.body, end - self.since);
        let [x, y, radius] = swept(position.to_array(), self.chord.to_array(), radius, time);
        Disc { centre: Vec2::new(x, y), radius }
    }

    /// A box round its path from now until `end`, with room to spare.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn swept_box(&self, end: T) -> Aabb<T> {
        let (position, radius) = (self.body.position, self.body.radius);
        Aabb::between(position, self.position_at(end))
            .widened(radius * T::of(SPARE_RADIUS) + noise(position, radius) * T::of(8.0))
    }
}

/// The x, y and radius of a disc round what a ball covers in `time`, or each of a row of them.
#[inline(always)]
pub(super) fn swept<L: Lane>(position: [L; 2], chord: [L; 2], radius: L, time: L) -> [L; 3] {
    let (x, y) = (chord[0] * time.times(0.5), chord[1] * time.times(0.5));
    let radius = radius + (x.size() + y.size());
    [position[0] + x, position[1] + y, radius + noise_at(position, radius)]
}

/// What every step updates besides the ball itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track<T> {
    /// Where it was before the last step, for drawing between steps.
    pub previous: Vec2<T>,
    /// It can travel at least this far before it needs to look for fixed walls again. A cache.
    pub clearance: T,
}

impl<T: Scalar> Track<T> {
    pub const BLANK: Self = Self { previous: Vec2::ZERO, clearance: T::ZERO };
}

/// Energy for each unit of mass that a ball has yet to give back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Debt<T>(T);

impl<T: Scalar> Debt<T> {
    pub const NONE: Self = Self(T::ZERO);

    pub fn amount(&self) -> T {
        self.0
    }
}

/// The right to change one ball's position, velocity, chord and debt. Nothing else can.
pub(crate) struct Path<'a, T> {
    pub(super) ball: &'a mut Ball<T>,
    pub(super) track: &'a mut Track<T>,
    pub(super) debt: &'a mut Debt<T>,
    pub(super) own: &'a mut OwnPull<T>,
    pub(super) rules: Option<&'a RuleSlot<T>>,
}

impl<T> core::ops::Deref for Path<'_, T> {
    type Target = Ball<T>;

    #[inline(always)]
    fn deref(&self) -> &Ball<T> {
        self.ball
    }
}

/// At any time.
impl<T: Scalar> Path<'_, T> {
    /// Its rules, unless they are the defaults.
    #[inline(always)]
    pub fn own_rules(&self) -> Option<Rules<T>> {
        self.rules?.get()
    }

    /// Holds a free ball to its speed limit from now until `end`, and stops a spin that is locked.
    #[inline(always)]
    pub fn keep_to_rules(&mut self, end: T) {
        if let Some(rules) = self.own_rules() {
            self.ball.keep_to(&rules, end);
        }
    }
}

/// Between steps.
impl<T: Scalar> Path<'_, T> {
    /// Puts it somewhere else, with no path from where it was.
    pub(in crate::state) fn teleport(&mut self, position: Vec2<T>) {
        self.ball.body.position = position;
        *self.track = Track { previous: position, clearance: T::ZERO };
    }

    /// Takes on the game's edit. A new velocity owes nothing, and the change of it is the ball's *steering*.
    pub fn edit(&mut self, body: Body<T>) {
        if body.velocity != self.body.velocity {
            self.debt.0 = T::ZERO;
        }
        let steering = self.steering() + (body.velocity - self.body.velocity);
        self.ball.body = body;
        self.ball.flags.set(Flags::STALLED, false);
        self.set_steering(if body.is_driven() { Vec2::ZERO } else { steering });
    }

    /// Lends room for two numbers, which has to be given back as zeros. A step sets the acceleration of an awake ball
    /// before it reads it, and that of a sleeper is zero.
    pub(in crate::state) fn swap_spare(&mut self, numbers: [T; 2]) -> [T; 2] {
        core::mem::replace(&mut self.ball.acceleration, numbers.into()).to_array()
    }

    pub fn set_steering(&mut self, steering: Vec2<T>) {
        self.own.set_steering(clamp_both(steering), &mut self.ball.flags);
    }
}

/// Setting out, at the start of a part.
impl<T: Scalar> Path<'_, T> {
    #[inline(always)]
    pub fn own_pull(&self) -> Pull<T> {
        self.own.pull(self.flags)
    }

    /// Notes where the step begins, and lets a driver that stalled in the last one try again.
    #[inline(always)]
    pub fn begin_step(&mut self) {
        self.note_start();
        if self.body.is_driven() {
            self.ball.flags.set(Flags::STALLED, false);
        }
    }

    /// All that [`begin_step`](Self::begin_step) does for a free ball.
    #[inline(always)]
    pub fn note_start(&mut self) {
        self.track.previous = self.body.position;
    }

    /// Takes its steering back out of its velocity, to be [spread](Self::steer) over the step.
    pub fn defer_steering(&mut self) {
        self.ball.body.velocity = self.body.velocity - self.steering();
    }

    /// Adds to its course for `dt` seconds the force that gives it its steering in `time`.
    pub fn steer(&mut self, dt: T, time: T) {
        if self.steering() != Vec2::ZERO {
            let acceleration = clamp_both(self.steering() / time);
            self.ball.chord += acceleration * (dt * T::of(0.5));
            self.ball.acceleration += acceleration;
            self.ball.flags.set(Flags::STOPS, false);
        }
    }

    /// Gives a driven ball that has an errand the velocity that does it in `time`.
    pub fn aim(&mut self, time: T) {
        if let Pull::HeldAt(target) = self.own_pull() {
            self.ball.body.velocity = velocity_for(target - self.body.position, time);
        }
    }

    /// Sends a driven ball on at its own velocity.
    pub fn drive(&mut self) {
        self.ball.acceleration = Vec2::ZERO;
        self.ball.chord = self.at(T::ZERO).velocity;
    }

    /// Sends it off for `dt` seconds under a steady acceleration.
    #[inline(always)]
    pub fn accelerate(&mut self, acceleration: Vec2<T>, dt: T) {
        self.ball.chord = self.body.velocity + acceleration * (dt * T::of(0.5));
        self.ball.acceleration = acceleration;
    }

    pub fn stop_spinning(&mut self) {
        self.ball.body.spin = T::ZERO;
    }

    /// Sends it off under its own pull, against drag and the table.
    pub fn fly(&mut self, flight: &Flight<T>, settings: &Settings<T>) {
        let course = flight.course(self.body.velocity, self.pull(settings), self.body.radius);
        let ball = &mut *self.ball;
        (ball.chord, ball.acceleration) = (course.chord, course.acceleration);
        ball.flags.set(Flags::STOPS, course.stops);
        if settings.resists() {
            ball.body.spin = flight.spin(ball.body.spin, ball.body.radius);
        }
    }

    /// Replaces its free flight by what its contacts allow.
    #[inline(always)]
    pub fn support(&mut self, velocity: Vec2<T>, spin: T, chord: Vec2<T>, acceleration: Vec2<T>) {
        let ball = &mut *self.ball;
        (ball.body.velocity, ball.body.spin) = (velocity, spin);
        (ball.chord, ball.acceleration) = (chord, acceleration);
        ball.flags.set(Flags::SOLVED, true);
        ball.flags.set(Flags::STOPS, false);
    }

    /// Forgets its debt. A ball that has come to rest on the ground has no speed to pay it from.
    #[inline(always)]
    pub fn forgive(&mut self) {
        if self.is(Flags::UNSETTLED) {
            self.debt.0 = T::ZERO;
        }
    }

    /// Adds to its chord alone, to take it out of an overlap. This is meant to lift it for free.
    #[inline]
    pub fn nudge(&mut self, change: Vec2<T>) {
        self.ball.chord += change;
    }
}

/// On the way, in a part that lasts until `end`.
impl<T: Scalar> Path<'_, T> {
    /// Moves it along its path to `time`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn advance(&mut self, time: T) {
        let (ball, position) = (*self.ball, self.position_at(time));
        self.track.clearance -= (position - ball.body.position).taxicab();
        self.ball.body.velocity = ball.velocity_at(time);
        self.ball.body.position = position;
        self.ball.body.angle += ball.body.spin * (time - ball.since);
        self.ball.since = time;
    }

    /// Gives it the velocity and spin of `new`, which is the ball as it is `now`, and the chord to match.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn redirect(&mut self, new: &Body<T>, now: T, end: T, settings: &Settings<T>) {
        debug_assert!(self.since == now, "a ball is redirected before it has arrived");
        let ball = &mut *self.ball;
        let old = core::mem::replace(&mut ball.body.velocity, new.velocity);
        ball.body.spin = new.spin;
        if !ball.is(Flags::WAITING) && old != new.velocity {
            ball.chord = new.velocity + (ball.chord - old);
            if ball.is(Flags::SOLVED) {
                self.book_lift(new.velocity - old, end, settings);
            } else if settings.resists() && !ball.is(Flags::HELD) {
                self.turn_resistance(old, end, settings);
            }
        }
        self.keep_to_rules(end);
    }

    /// Drag and the table now act against the new velocity.
    fn turn_resistance(&mut self, old: Vec2<T>, end: T, settings: &Settings<T>) {
        let settings = &self.own_rules().map_or(*settings, |rules| rules.felt(settings));
        let (flight, pull) = (Flight::new(settings, end - self.since), self.pull(settings));
        let Body { velocity: new, radius, .. } = self.body;
        let (before, after) = (flight.course(old, pull, radius), flight.course(new, pull, radius));
        self.ball.chord += (after.chord - new) - (before.chord - old);
        self.ball.acceleration = after.acceleration;
        self.ball.flags.set(Flags::STOPS, after.stops);
    }

    /// Turns its chord and not its velocity. The work against [`felt_pull`](Self::felt_pull) is the
    /// caller's to pay, because two balls can pay it together and keep their momentum.
    pub fn turn_chord(&mut self, change: Vec2<T>, end: T, settings: &Settings<T>) {
        self.ball.chord += change;
        self.book_lift(change, end, settings);
    }

    /// Pays for a turn of its chord at once, by this change of its velocity.
    pub fn pay(&mut self, change: Vec2<T>) {
        self.ball.body.velocity += change;
    }

    /// Pays for it when the part ends.
    pub fn owe(&mut self, energy: T) {
        if energy != T::ZERO {
            self.debt.0 += energy;
            self.ball.flags.set(Flags::UNSETTLED, true);
        }
    }

    /// The part of its acceleration that does work on it as gravity does.
    pub fn felt_pull(&self, settings: &Settings<T>) -> Vec2<T> {
        let resisted = settings.resists() && !self.is(Flags::SOLVED | Flags::HELD);
        if resisted { self.pull(settings) } else { self.acceleration }
    }

    /// A supported ball doesn't feel its pull for the rest of the part, so a change to its chord would
    /// lift it for free.
    fn book_lift(&mut self, change: Vec2<T>, end: T, settings: &Settings<T>) {
        if self.is(Flags::SOLVED) {
            let unfelt = self.pull(settings) - self.acceleration;
            self.owe(-unfelt.dot(change) * (end - self.since));
        }
    }

    /// Stops a free ball where it is until the part ends. It still takes impulses.
    #[cold]
    pub fn wait(&mut self, end: T, settings: &Settings<T>) {
        self.book_lift(-self.chord, end, settings);
        let skipped_fall = self.acceleration.dot(self.chord) * (end - self.since);
        self.ball.body.velocity = self.velocity_at(end);
        (self.ball.chord, self.ball.acceleration) = (Vec2::ZERO, Vec2::ZERO);
        self.ball.flags.set(Flags::WAITING, true);
        self.owe(skipped_fall);
    }

    /// Stops a driven ball where it is `now`, until the step ends.
    pub(in crate::state) fn stall(&mut self, now: T) {
        self.advance(now);
        self.ball.chord = Vec2::ZERO;
        self.ball.flags.set(Flags::STALLED, true);
    }

    #[inline]
    fn steering(&self) -> Vec2<T> {
        self.own.steering(self.flags)
    }

    #[inline]
    fn pull(&self, settings: &Settings<T>) -> Vec2<T> {
        self.own.acceleration(&self.body, self.flags, settings.gravity, self.rules)
    }
}

/// Arriving, at the end of a part.
impl<T: Scalar> Path<'_, T> {
    /// Moves it to the end, which is the start of the next part.
    #[inline(always)]
    pub fn arrive(&mut self, end: T) {
        self.advance(end);
        self.ball.since = T::ZERO;
    }

    /// Stops it if its flight has, and takes what it can of its debt from its speed.
    pub fn settle_up(&mut self, dt: T) {
        let Ball { body, flags, .. } = &mut *self.ball;
        if flags.has(Flags::STALLED) {
            body.angle -= body.spin * dt;
        }
        if flags.has(Flags::STOPS) && !flags.has(Flags::WAITING) {
            body.velocity = Vec2::ZERO;
        }
        let (debt, energy) = (self.debt.0, body.velocity.length_squared() * T::of(0.5));
        if debt > T::ZERO && energy > T::ZERO {
            body.velocity *= (T::ONE - debt.at_most(energy) / energy).sqrt();
        }
        self.debt.0 = clamp(debt - energy).at_least(T::ZERO);
        flags.set(Flags::UNSETTLED, self.debt.0 > T::ZERO);
    }

    /// Keeps the share `left` of a steering that was spread, or if it is no longer to be, takes that at once.
    pub fn carry_steering(&mut self, left: T, spread: bool) {
        let left = self.steering() * left;
        if !spread {
            self.ball.body.velocity += left;
        }
        self.set_steering(if spread { left } else { Vec2::ZERO });
    }

    /// Stops a driven ball that has had an errand in this step. Says whether that moved it, by what rounding had left.
    pub fn end_errand(&mut self) -> bool {
        let Pull::HeldAt(target) = self.own_pull() else { return false };
        let velocity = core::mem::replace(&mut self.ball.body.velocity, Vec2::ZERO);
        let stalled = self.is(Flags::STALLED);
        if !stalled && is_too_fast(velocity) {
            return false;
        }
        self.own.set(Pull::Force(Vec2::ZERO), self.own.gravity_scale(), &mut self.ball.flags);
        let moves = !stalled && self.body.position != target;
        if moves {
            (self.ball.body.position, self.track.clearance) = (target, T::ZERO);
        }
        moves
    }

    /// Takes the whole turns off its angle.
    pub fn unwind(&mut self) {
        self.ball.body.angle -= whole_turns(self.body.angle);
    }

    /// Holds its position and motion within a world's range. False if they had left it.
    pub fn keep_in_range(&mut self) -> bool {
        let body = &mut self.ball.body;
        let held = (clamp_both(body.position), clamp_both(body.velocity), clamp(body.spin));
        let was_within = held == (body.position, body.velocity, body.spin);
        if !was_within {
            (body.position, body.velocity, body.spin) = held;
            body.angle = if body.angle.is_finite() { body.angle } else { T::ZERO };
            self.track.clearance = T::ZERO;
        }
        was_within
    }

    /// Clears what was noted about it in this part.
    #[inline(always)]
    pub fn end_part(&mut self) {
        self.ball.flags.end_part();
    }

    /// Takes all motion from a ball that falls asleep.
    pub(super) fn lie_still(&mut self) {
        let body = Body { velocity: Vec2::ZERO, spin: T::ZERO, ..self.body };
        *self.ball = Ball::new(body, self.flags);
        self.track.previous = body.position;
    }
}
