//! What a step tells the game.

use crate::{Contact, Id, Party, Scalar, Vec2};

/// Something that happened during a step.
///
/// Every `Began` is followed in time by one `Ended`, and every `Entered` by one `Exited`, even if
/// a party is removed in between.
///
/// ```
/// # use carom::{Body, Event, World};
/// # let mut world = World::<f32>::new();
/// let cue = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([4.0, 0.0]))?;
/// let brick = world.add(Body::driven([2.0, 0.0], 0.5))?;
/// world.step(0.5)?;
/// while let Some(event) = world.pop_event() {
///     if let Event::Hit(hit) = event {
///         assert!(hit.a == cue && hit.b == brick);
///         world.remove(brick);
///     }
/// }
/// assert_eq!(world.body_count(), 1);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<T = f32> {
    /// An impact. Balls at rest on each other make none, and nor do those in a crowd.
    Hit(Hit<T>),
    /// A lasting contact began: a ball came to rest on something, met it in a crowd, or was put touching it.
    Began(Meeting<T>),
    /// A lasting contact ended.
    Ended(Meeting<T>),
    /// The ball `a` entered the sensor `b`.
    Entered(Meeting<T>),
    /// The ball `a` left the sensor `b`.
    Exited(Meeting<T>),
}

/// An impact of a ball on a ball or a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T = f32> {
    /// A ball that is not driven.
    pub a: Party,
    /// Another ball, or a wall.
    pub b: Party,
    /// Seconds after the start of the step.
    pub time: T,
    /// Where, how fast and how hard.
    pub contact: Contact<T>,
}

/// The two parties to a lasting contact or a sensor event.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting<T = f32> {
    /// A ball.
    pub a: Party,
    /// Another ball, a wall or a sensor.
    pub b: Party,
    /// Seconds after the start of the step.
    pub time: T,
}

impl<T: Scalar> Event<T> {
    pub(crate) const BLANK: Self = Self::Hit(Hit {
        a: Party::BLANK,
        b: Party::BLANK,
        time: T::ZERO,
        contact: Contact {
            point: Vec2::ZERO,
            normal: Vec2::ZERO,
            depth: T::ZERO,
            speed: T::ZERO,
            impulse: T::ZERO,
        },
    });

    /// The other party, if `id` is one of the two.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let red = world.add(Body::new([2.0, 0.0], 0.5))?;
    /// let cue = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([4.0, 0.0]))?;
    /// world.step(0.5)?;
    /// let first = world.events().iter().find_map(|event| event.partner_of(cue));
    /// assert!(first.unwrap() == red);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[must_use]
    pub fn partner_of(&self, id: impl Into<Id>) -> Option<Party> {
        let (Meeting { a, b, .. }, id) = (self.meeting(), id.into());
        if a.id() == id { Some(b) } else { (b.id() == id).then_some(a) }
    }

    /// Its two parties and its time, whatever its kind.
    #[must_use]
    pub fn meeting(&self) -> Meeting<T> {
        match *self {
            Self::Hit(Hit { a, b, time, .. }) => Meeting { a, b, time },
            Self::Began(meeting)
            | Self::Ended(meeting)
            | Self::Entered(meeting)
            | Self::Exited(meeting) => meeting,
        }
    }
}

/// What a step did, and whether it had to give anything up.
///
/// Whatever runs out, the outcome is deterministic and nothing passes through a wall.
///
/// ```
/// # use carom::{Body, World};
/// # let mut world = World::<f32>::new();
/// world.add_box([0.0, 0.0], [10.0, 10.0])?;
/// world.add(Body::new([5.0, 5.0], 0.5).with_velocity([20.0, 0.0]))?;
/// let report = world.step(1.0)?;
/// assert!(report.is_clean());
/// assert_eq!(report.impacts, 2);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The number of impacts.
    pub impacts: u32,
    /// The [impact budget](crate::WorldOf::set_impact_budget) ran out, so some balls waited
    /// where they were for up to a tick. They keep their velocities.
    pub budget_exhausted: bool,
    /// A driven ball or wall stopped for the rest of the step rather than crush a ball. Read its
    /// position back.
    pub stalled: bool,
    /// There was no room to remember every touching pair. Those left out still bounce, but can't
    /// come to rest, and their contact and sensor events wait.
    pub pairs_full: bool,
    /// The number of hits for which the event buffer had no room. The latest go first.
    pub dropped_hits: u32,
    /// The event buffer had no room for a contact or sensor event. It comes in a later step, if
    /// it still holds then.
    pub events_delayed: bool,
    /// A ball or wall reached the edge of the scalar's range of positions or speeds, and was held
    /// there; or a ball is so far out for its size that rounding may make it miss an impact.
    pub out_of_range: bool,
}

impl StepReport {
    pub(crate) const BLANK: Self = Self {
        impacts: 0,
        budget_exhausted: false,
        stalled: false,
        pairs_full: false,
        dropped_hits: 0,
        events_delayed: false,
        out_of_range: false,
    };

    /// Whether nothing ran out, stalled or was dropped.
    #[must_use]
    pub fn is_clean(&self) -> bool {
        *self == Self { impacts: self.impacts, ..Self::BLANK }
    }
}

/// Adds up the reports of several steps.
impl core::ops::AddAssign for StepReport {
    fn add_assign(&mut self, next: Self) {
        self.impacts = self.impacts.saturating_add(next.impacts);
        self.budget_exhausted |= next.budget_exhausted;
        self.stalled |= next.stalled;
        self.pairs_full |= next.pairs_full;
        self.dropped_hits = self.dropped_hits.saturating_add(next.dropped_hits);
        self.events_delayed |= next.events_delayed;
        self.out_of_range |= next.out_of_range;
    }
}
