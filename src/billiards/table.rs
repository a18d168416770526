//! A table: what is on it, and how a game changes that.

use core::{fmt, iter};

use super::ball::{Ball, Motion};
use super::cloth::Leg;
use super::cluster::Hits;
use super::cue::Stroke;
use super::cushion::Cushion;
use super::furniture::{Furniture, Pocket};
use super::limits::placing_slack;
use super::list::List;
use super::orientation::Orientation;
use super::physics::Physics;
use super::schedule::Schedule;
use crate::{Error, Scalar, Vec2};

/// Cloth, cushions, pockets and balls, and the clock of the shot that is being played.
///
/// Balls have the numbers that the game gives them, from 0 to below `BALLS`. Cushions and jaws share
/// the capacity `CUSHIONS`, and like pockets are numbered in the order in which they were added. The
/// defaults are enough for snooker. Everything is inline, so a clone is a copy of a few kilobytes.
///
/// Any call may come in the middle of a shot, and takes effect at the table's [`time`](Self::time).
/// One that gives an error changes nothing.
///
/// ```
/// use carom::billiards::{Ball, Event, Physics, Table};
///
/// let mut table = Table::<f32>::new(Physics::default())?;
/// table.add_cushion([1.0, -1.0], [1.0, 1.0])?;
/// table.place(0, Ball::at([0.0, 0.0]).with_velocity([1.0, 0.0]))?;
/// assert!(matches!(table.next_event(60.0), Some(Event::Cushion { ball: 0, .. })));
/// assert!(table.next_event(60.0).is_none() && table.is_at_rest());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct Table<
    T = f32,
    const BALLS: usize = 22,
    const CUSHIONS: usize = 36,
    const POCKETS: usize = 6,
> {
    pub(super) physics: Physics<T>,
    pub(super) furniture: Furniture<T, CUSHIONS, POCKETS>,
    pub(super) legs: [Option<Leg<T>>; BALLS],
    pub(super) schedule: Schedule<T, BALLS>,
    pub(super) time: T,
    /// The events since a ball was last struck or placed.
    pub(super) told: u32,
    /// Hits that have happened and are still to be told, the next one last.
    pub(super) untold: Hits<T, BALLS>,
}

impl<T: Scalar, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize>
    Table<T, BALLS, CUSHIONS, POCKETS>
{
    /// Bare cloth with no edge. [`pool`](Table::pool) and [`carom`](Table::carom) come furnished.
    ///
    /// # Errors
    ///
    /// If a field of `physics` is out of its range, or `T` is not `f32` or `f64`.
    pub fn new(physics: Physics<T>) -> Result<Self, Error> {
        Ok(Self {
            physics: physics.check()?,
            furniture: Furniture::new(None),
            legs: [None; BALLS],
            schedule: Schedule::new(),
            time: T::ZERO,
            told: 0,
            untold: List::new(),
        })
    }

    /// Adds a straight cushion, by the line of its nose.
    ///
    /// # Errors
    ///
    /// If it has no length, is over 1,000 m out, overlaps a ball, or is one too many.
    pub fn add_cushion(
        &mut self,
        start: impl Into<Vec2<T>>,
        end: impl Into<Vec2<T>>,
    ) -> Result<(), Error> {
        self.refit(self.physics, |furniture| furniture.add_cushion(start.into(), end.into()))
    }

    /// Adds a round cushion, as at the mouth of a pocket.
    ///
    /// # Errors
    ///
    /// If its radius is negative, or it is over 1,000 m out, overlaps a ball, or is one too many.
    pub fn add_jaw(&mut self, centre: impl Into<Vec2<T>>, radius: T) -> Result<(), Error> {
        self.refit(self.physics, |furniture| furniture.add_jaw(centre.into(), radius))
    }

    /// Adds a pocket, which takes a ball whose centre enters its circle.
    ///
    /// # Errors
    ///
    /// If its radius is under 1 mm, or it is over 1,000 m out, under a ball, or one too many.
    pub fn add_pocket(&mut self, centre: impl Into<Vec2<T>>, radius: T) -> Result<(), Error> {
        self.refit(self.physics, |furniture| furniture.add_pocket(centre.into(), radius))
    }

    /// Changes what the table and its balls are made of.
    ///
    /// # Errors
    ///
    /// If a field is out of its range, or balls of the new radius would overlap something.
    pub fn set_physics(&mut self, physics: Physics<T>) -> Result<(), Error> {
        self.refit(physics.check()?, |_| Ok(()))
    }

    /// Puts a ball on the table, or moves it if it is there. It may touch balls and cushions.
    ///
    /// If the table was at rest, the clock restarts.
    ///
    /// # Errors
    ///
    /// - [`Error::Overlap`] or [`Error::InCushion`] if something is in the way.
    /// - [`Error::OffTable`] if it is over a pocket, or beyond the cushions of a furnished table.
    /// - [`Error::Full`] if `number` is not below `BALLS`.
    /// - [`Error::Invalid`] for a NaN, or for over 1,000 m or 100 m/s along an axis.
    pub fn place(&mut self, number: usize, ball: Ball<T>) -> Result<(), Error> {
        if number >= BALLS {
            return Err(Error::Full { buffer: "balls", capacity: BALLS });
        }
        let motion = Motion::checked(ball, self.physics.radius)?;
        let (radius, slack) = (self.physics.radius, placing_slack());
        self.furniture.check_room(number, motion.position, radius, slack)?;
        self.check_clear_of_balls(number, motion.position, radius, slack)?;

        if self.is_at_rest() {
            self.restart_legs(T::ZERO, self.physics);
        }
        self.legs[number] = Some(Leg::new(self.time, motion, Orientation::UNTURNED, &self.physics));
        self.told = 0;
        self.forecast(iter::once(number));
        Ok(())
    }

    /// Takes a ball off the table, and gives it if it was there.
    pub fn lift(&mut self, number: usize) -> Option<Ball<T>> {
        let ball = self.ball(number)?;
        self.legs[number] = None;
        self.forecast(iter::once(number));
        Some(ball)
    }

    /// Strikes a ball with the cue, as if it stood still, and restarts the clock.
    ///
    /// # Errors
    ///
    /// [`Error::NoBall`], [`Error::Miscue`], or [`Error::Invalid`] for a field out of its range.
    pub fn strike(&mut self, number: usize, stroke: Stroke<T>) -> Result<(), Error> {
        let leg = *self.leg(number).ok_or(Error::NoBall { ball: number })?;
        let motion = stroke.launch(leg.motion_at(self.time).position, &self.physics)?;
        self.legs[number] = Some(leg.changed(self.time, motion, &self.physics));
        self.restart_legs(T::ZERO, self.physics);
        self.told = 0;
        self.untold.clear();
        self.forecast(0..BALLS);
        Ok(())
    }

    /// A ball as it is now, or `None` if it is not on the table.
    #[must_use]
    pub fn ball(&self, number: usize) -> Option<Ball<T>> {
        Some(self.leg(number)?.motion_at(self.time).to_ball(self.physics.radius))
    }

    /// The balls that are on the table, each after its number.
    pub fn balls(&self) -> impl Iterator<Item = (usize, Ball<T>)> + Clone {
        (0..BALLS).filter_map(|number| Some((number, self.ball(number)?)))
    }

    /// How a ball has turned since it was placed, as the unit quaternion `[x, y, z, w]`.
    #[must_use]
    pub fn orientation(&self, number: usize) -> Option<[T; 4]> {
        Some(self.leg(number)?.orientation_at(self.time, &self.physics).to_array())
    }

    /// The seconds since the stroke. The clock stops when the table comes to rest.
    #[must_use]
    pub fn time(&self) -> T {
        self.time
    }

    /// Whether no ball moves or spins, and every event has been told.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        self.schedule.next().is_none() && self.untold.is_empty()
    }

    /// What the table and its balls are made of.
    #[must_use]
    pub fn physics(&self) -> Physics<T> {
        self.physics
    }

    /// The size that a furnished table was given. Bare cloth has none.
    #[must_use]
    pub fn size(&self) -> Option<Vec2<T>> {
        self.furniture.size
    }

    /// The cushions and jaws, in the order of their numbers.
    pub fn cushions(&self) -> impl ExactSizeIterator<Item = Cushion<T>> + Clone {
        self.furniture.cushions()
    }

    /// The pockets, in the order of their numbers.
    pub fn pockets(&self) -> impl ExactSizeIterator<Item = Pocket<T>> + Clone {
        self.furniture.pockets()
    }

    fn leg(&self, number: usize) -> Option<&Leg<T>> {
        self.legs.get(number)?.as_ref()
    }

    pub(super) fn forecast(&mut self, changed: impl Iterator<Item = usize> + Clone) {
        self.schedule.renew(changed, &self.legs, &self.furniture, self.physics.radius);
    }

    /// Begins every ball's leg anew under `physics`, and calls this moment `time`.
    fn restart_legs(&mut self, time: T, physics: Physics<T>) {
        for leg in self.legs.iter_mut().flatten() {
            let orientation = leg.orientation_at(self.time, &self.physics);
            *leg = Leg::new(time, leg.motion_at(self.time), orientation, &physics);
        }
        (self.time, self.physics) = (time, physics);
    }

    /// Changes the physics and the furniture, if the balls still fit.
    fn refit(
        &mut self,
        physics: Physics<T>,
        change: impl FnOnce(&mut Furniture<T, CUSHIONS, POCKETS>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut furniture = self.furniture.clone();
        change(&mut furniture)?;
        self.check_fit(&furniture, physics.radius, placing_slack())?;
        self.furniture = furniture;
        self.restart_legs(self.time, physics);
        self.forecast(0..BALLS);
        Ok(())
    }

    /// Checks that with this furniture and radius, no ball would be deeper than `slack` in anything.
    pub(super) fn check_fit(
        &self,
        furniture: &Furniture<T, CUSHIONS, POCKETS>,
        radius: T,
        slack: T,
    ) -> Result<(), Error> {
        self.balls().try_for_each(|(number, ball)| {
            furniture.check_room(number, ball.position, radius, slack)?;
            self.check_clear_of_balls(number, ball.position, radius, slack)
        })
    }

    fn check_clear_of_balls(
        &self,
        ball: usize,
        at: Vec2<T>,
        radius: T,
        slack: T,
    ) -> Result<(), Error> {
        let mut others = self.balls().filter(|&(other, _)| other != ball);
        match others.find(|(_, other)| other.position.distance(at) < radius + radius - slack) {
            Some((other, _)) => Err(Error::Overlap { ball, other }),
            None => Ok(()),
        }
    }
}

impl<T: Scalar, const BALLS: usize, const CUSHIONS: usize, const POCKETS: usize> fmt::Debug
    for Table<T, BALLS, CUSHIONS, POCKETS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let balls: [_; BALLS] = core::array::from_fn(|number| self.ball(number));
        f.debug_struct("Table")
            .field("time", &self.time)
            .field("balls", &balls)
            .field("physics", &self.physics)
            .field("furniture", &self.furniture)
            .finish_non_exhaustive()
    }
}
