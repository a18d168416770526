//! Playing a shot, from one event to the next.

use core::iter;

use super::ball::Motion;
use super::cluster::{self, Cluster, Hit};
use super::furniture::Fixture;
use super::impact;
use super::schedule::{Cause, Due};
use super::table::Table;
use crate::{Scalar, Vec2};

/// The events after which a shot is halted. Fewer would cut short some that do end, such as a hard
/// push into a row of dead balls; more only makes one that never ends cost more.
const MOST_EVENTS: u32 = 20_000;

/// Something that happened in a shot, at the table's [`time`](Table::time).
///
/// Balls that spin presses together, or against a cushion, meet again and again at a few millimetres
/// a second. Play a sound only above some `speed`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<T = f32> {
    /// Two balls hit each other.
    #[non_exhaustive]
    Hit {
        /// The ball with the lower number.
        a: usize,
        /// The ball with the higher number.
        b: usize,
        /// How fast they closed, in m/s.
        speed: T,
    },
    /// A ball hit a cushion or a jaw.
    #[non_exhaustive]
    Cushion {
        /// The ball's number.
        ball: usize,
        /// Its place among the table's [`cushions`](Table::cushions).
        cushion: usize,
        /// How fast the ball closed on it, in m/s.
        speed: T,
    },
    /// A pocket took a ball off the table.
    #[non_exhaustive]
    Pocketed {
        /// The ball's number.
        ball: usize,
        /// Its place among the table's [`pockets`](Table::pockets).
        pocket: usize,
        /// Where the ball was taken.
        position: Vec2<T>,
        /// How it moved then.
        velocity: Vec2<T>,
    },
    /// The shot had not ended after 20,000 events, so every ball was stopped where it was. A row
    /// that is wedged between two cushions does this.
    Halted,
}

impl<T: Scalar, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize>
    Table<T, BALLS, CUSHIONS, POCKETS>
{
    /// Runs to the next event and gives it, with the balls as they are just after it. Gives `None`
    /// if the time `until` or rest comes first, and stops there.
    ///
    /// `until` is a reading of the table's [clock](Self::time), and may be infinite. One that is past,
    /// or NaN, does nothing. Where a shot is stopped on the way changes no bit of it.
    ///
    /// ```
    /// use carom::billiards::{Ball, Stroke, Table};
    ///
    /// let mut table = Table::<f32>::carom([2.84, 1.42])?;
    /// table.place(0, Ball::at([0.7, 0.7]))?;
    /// table.strike(0, Stroke::new(3.0, 0.5))?;
    /// let mut at_once = table.clone();
    /// while at_once.next_event(f32::INFINITY).is_some() {}
    ///
    /// while !table.is_at_rest() {
    ///     let frame_end = table.time() + 1.0 / 60.0;
    ///     while let Some(_event) = table.next_event(frame_end) {}
    /// }
    /// assert_eq!(table.ball(0), at_once.ball(0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn next_event(&mut self, until: T) -> Option<Event<T>> {
        if until.partial_cmp(&self.time)?.is_lt() || self.is_at_rest() {
            return None;
        }
        if self.told >= MOST_EVENTS {
            self.halt();
            return Some(Event::Halted);
        }
        let event = self.run(until)?;
        self.told += 1;
        Some(event)
    }

    fn run(&mut self, until: T) -> Option<Event<T>> {
        loop {
            if let Some(Hit { a, b, speed }) = self.untold.pop() {
                return Some(Event::Hit { a, b, speed });
            }
            let Due { time, ball, cause } = self.schedule.next()?;
            if time > until {
                self.time = until;
                return None;
            }
            self.time = time;
            match cause {
                Cause::Phase => self.end_phase(ball),
                Cause::Ball(other) => return Some(self.collide(other, ball)),
                Cause::Fixture(Fixture::Cushion(cushion)) => return Some(self.bank(ball, cushion)),
                Cause::Fixture(Fixture::Pocket(pocket)) => return Some(self.pot(ball, pocket)),
            }
        }
    }

    fn end_phase(&mut self, ball: usize) {
        self.legs[ball] = self.legs[ball].map(|leg| leg.next_phase(&self.physics));
        self.forecast(iter::once(ball));
    }

    fn collide(&mut self, a: usize, b: usize) -> Event<T> {
        let (mut first, mut second) = (self.motion(a), self.motion(b));
        let (_, speed) = impact::approach(&first, &second);
        if speed >= T::of(cluster::SLOWEST)
            && let Some(Hit { a, b, speed }) = self.collide_as_cluster(Hit { a, b, speed })
        {
            return Event::Hit { a, b, speed };
        }
        let speed = impact::off_ball(&mut first, &mut second, &self.physics);
        self.set_motion(a, first);
        self.set_motion(b, second);
        self.forecast([a, b].into_iter());
        Event::Hit { a, b, speed }
    }

    /// Gives the first of the cluster's hits and keeps the rest, or `None` if the two are alone.
    fn collide_as_cluster(&mut self, hit: Hit<T>) -> Option<Hit<T>> {
        let position = |ball: usize| Some(self.legs[ball].as_ref()?.path_from(self.time).position);
        let mut cluster =
            Cluster::<T, BALLS>::gather(hit, &core::array::from_fn(position), &self.physics)?;
        let mut balls = core::array::from_fn(|ball| self.motion(ball));
        self.untold = cluster.resolve(&mut balls, &self.physics);

        let mut is_hit = [false; BALLS];
        self.untold.iter().for_each(|hit| (is_hit[hit.a], is_hit[hit.b]) = (true, true));
        let changed = (0..BALLS).filter(|&ball| is_hit[ball]);
        changed.clone().for_each(|ball| self.set_motion(ball, balls[ball]));
        self.forecast(changed);
        self.untold.pop()
    }

    fn bank(&mut self, ball: usize, cushion: usize) -> Event<T> {
        let mut motion = self.motion(ball);
        let towards = self.furniture.towards(cushion, motion.position);
        let speed = impact::off_cushion(&mut motion, towards, &self.physics);
        self.set_motion(ball, motion);
        self.forecast(iter::once(ball));
        Event::Cushion { ball, cushion, speed }
    }

    fn pot(&mut self, ball: usize, pocket: usize) -> Event<T> {
        let Motion { position, velocity, .. } = self.motion(ball);
        self.lift(ball);
        Event::Pocketed { ball, pocket, position, velocity }
    }

    fn halt(&mut self) {
        (0..BALLS).for_each(|ball| self.set_motion(ball, self.motion(ball).stopped()));
        self.untold.clear();
        self.forecast(0..BALLS);
    }

    /// A ball that is not on the table has none.
    fn motion(&self, ball: usize) -> Motion<T> {
        self.legs[ball].as_ref().map(|leg| leg.motion_at(self.time)).unwrap_or_default()
    }

    fn set_motion(&mut self, ball: usize, motion: Motion<T>) {
        if let Some(leg) = &mut self.legs[ball] {
            *leg = leg.changed(self.time, motion, &self.physics);
        }
    }
}
