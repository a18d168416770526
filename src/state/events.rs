//! The events of the last step, and what to give up when there is no room for more.

use super::{Buffer, saturating_usize};
use crate::swap::swap;
use crate::{Event, Hit, Meeting, Party, Scalar, StepReport};

/// The events a heap world keeps for each ball, beyond its impact budget. Fewer would drop hits in
/// a violent step; more would let one long step take memory out of all proportion.
const EVENTS_PER_BALL: u32 = 64;
/// A world with few balls has room as if it had this many more.
const SPARE_BALLS: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct EventCounts {
    written: u32,
    popped: u32,
}

impl EventCounts {
    pub const EMPTY: Self = Self { written: 0, popped: 0 };

    /// Those of a buffer's events that the game has yet to pop.
    pub fn unread<'a, T>(&self, buffer: &'a [Event<T>]) -> &'a [Event<T>] {
        &buffer[self.popped as usize..self.written as usize]
    }

    pub fn pop<T: Copy>(&mut self, buffer: &[Event<T>]) -> Option<Event<T>> {
        let event = *self.unread(buffer).first()?;
        self.popped += 1;
        Some(event)
    }
}

pub(crate) struct Events<'a, T> {
    counts: &'a mut EventCounts,
    buffer: Buffer<'a, Event<T>>,
}

impl<'a, T: Scalar> Events<'a, T> {
    pub fn new(counts: &'a mut EventCounts, buffer: Buffer<'a, Event<T>>) -> Self {
        Self { counts, buffer }
    }

    /// Empties it for a step of so many balls and so large an impact budget.
    pub fn begin_step(&mut self, balls: u32, budget: u32) -> Tally {
        *self.counts = EventCounts::EMPTY;
        let limit = saturating_usize((balls + SPARE_BALLS) * EVENTS_PER_BALL + budget);
        Tally { report: StepReport::BLANK, limit }
    }

    #[inline]
    pub fn log<'b>(&'b mut self, tally: &'b mut Tally) -> Log<'b, T> {
        let events = Events { counts: self.counts, buffer: self.buffer.reborrow() };
        Log { events, limit: tally.limit, report: &mut tally.report }
    }

    /// Adds an event, unless the buffer is full, or is on the heap and has `limit` of them.
    #[inline]
    pub fn append(&mut self, event: Event<T>, limit: usize) -> bool {
        let count = self.len();
        if !self.buffer.make_room(count, count + count / 2, limit, Event::BLANK) {
            return false;
        }
        self.buffer[count] = event;
        self.counts.written += 1;
        true
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.counts.written as usize
    }

    pub fn validate(&self) {
        assert!(self.counts.popped <= self.counts.written && self.len() <= self.buffer.len());
    }
}

/// What a step keeps for its [`Log`] from one phase to the next.
pub(crate) struct Tally {
    pub report: StepReport,
    limit: usize,
}

/// The events and the report of the step that is under way.
pub(crate) struct Log<'a, T> {
    events: Events<'a, T>,
    limit: usize,
    pub report: &'a mut StepReport,
}

impl<T: Scalar> Log<'_, T> {
    /// Records a hit, unless there is no room.
    #[inline]
    pub fn hit(&mut self, hit: Hit<T>) {
        self.report.impacts = self.report.impacts.saturating_add(1);
        if !self.events.append(Event::Hit(hit), self.limit) {
            self.report.dropped_hits = self.report.dropped_hits.saturating_add(1);
        }
    }

    /// Records that a contact or a visit began or ended, in place of the latest hit if need be.
    #[must_use = "what could not be told has to be left as it is, and told in a later step"]
    pub fn change(&mut self, [a, b]: [Party; 2], began: bool, time: T) -> bool {
        let meeting = Meeting { a, b, time };
        let event = match (b.sensor().is_some(), began) {
            (false, true) => Event::Began(meeting),
            (false, false) => Event::Ended(meeting),
            (true, true) => Event::Entered(meeting),
            (true, false) => Event::Exited(meeting),
        };
        if self.events.append(event, self.limit) {
            return true;
        }
        let count = self.events.len();
        let events = &mut self.events.buffer[..count];
        let Some(latest) = events.iter().rposition(|event| matches!(event, Event::Hit(_))) else {
            self.report.events_delayed = true;
            return false;
        };
        events[latest] = event;
        (latest + 1..count).for_each(|place| swap(events, place - 1, place));
        self.report.dropped_hits = self.report.dropped_hits.saturating_add(1);
        true
    }
}
