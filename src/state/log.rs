//! Writing events, and what to give up when there is no room.

use super::{Event, Meeting, Other, Party, State};
use crate::Scalar;

/// The events a heap world keeps for each ball, beyond its impact budget. Fewer would drop hits in
/// a violent step; more would let one long step take memory out of all proportion.
const EVENTS_PER_BALL: usize = 64;

impl<T: Scalar> State<'_, T> {
    #[inline]
    fn append(&mut self, event: Event<T>) -> bool {
        let count = self.core.event_count as usize;
        let balls = self.core.ball_slots.used as usize + 1024;
        let limit = (balls * EVENTS_PER_BALL).saturating_add(self.core.settings.budget() as usize);
        if !self.events.make_room(count, count + count / 2, limit, Event::BLANK) {
            return false;
        }
        self.events[count] = event;
        self.core.event_count += 1;
        true
    }

    /// Records a hit, unless there is no room.
    #[inline]
    pub fn log_hit(&mut self, hit: super::Hit<T>) {
        let report = &mut self.core.report;
        report.impacts = report.impacts.saturating_add(1);
        if !self.append(Event::Hit(hit)) {
            self.core.report.dropped_hits = self.core.report.dropped_hits.saturating_add(1);
        }
    }

    /// Records a begin or an end, in place of the latest hit if need be. If that fails too, the
    /// caller must leave its state as it is and try again in the next step.
    pub fn log_change(&mut self, event: Event<T>) -> bool {
        if self.append(event) {
            return true;
        }
        let events = &mut self.events[..self.core.event_count as usize];
        let Some(latest) = events.iter().rposition(|event| matches!(event, Event::Hit(_))) else {
            self.core.report.events_delayed = true;
            return false;
        };
        events.copy_within(latest + 1.., latest);
        events[events.len() - 1] = event;
        self.core.report.dropped_hits = self.core.report.dropped_hits.saturating_add(1);
        true
    }

    /// Records that a ball began or ended touching something.
    pub fn log_touch(&mut self, ball: u32, other: Other, began: bool, time: T) -> bool {
        let view = self.view();
        let event = touch_event(view.party(Other::ball(ball)), view.party(other), began, time);
        self.log_change(event)
    }
}

pub(super) fn touch_event<T>(a: Party, b: Party, began: bool, time: T) -> Event<T> {
    let meeting = Meeting { a, b, time };
    match (b.sensor().is_some(), began) {
        (false, true) => Event::Began(meeting),
        (false, false) => Event::Ended(meeting),
        (true, true) => Event::Entered(meeting),
        (true, false) => Event::Exited(meeting),
    }
}
