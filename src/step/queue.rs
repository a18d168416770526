//! The impacts to come: each ball's earliest, in a binary heap.
//!
//! A ball's first mark is its place in the heap, plus one. Its second is what it will meet.

use crate::Scalar;
use crate::state::{Entry, Marks, Other};

/// Something else is due for the ball at nearly the same time.
const TIED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Due<T> {
    pub time: T,
    pub ball: u32,
    pub other: Other,
    pub tied: bool,
}

pub(super) struct Queue<'a, T> {
    pub entries: &'a mut [Entry<T>],
    pub marks: &'a mut [Marks],
    pub length: &'a mut u32,
    /// Times nearer to each other than this are ties.
    pub window: T,
}

/// Equal times go by index, so the order doesn't depend on how the heap was filled.
#[inline(always)]
fn precedes<T: Scalar>(a: &Entry<T>, b: &Entry<T>) -> bool {
    if a.time == b.time { tie(a, b) } else { a.time < b.time }
}

#[cold]
fn tie<T>(a: &Entry<T>, b: &Entry<T>) -> bool {
    a.ball < b.ball
}

impl<T: Scalar> Queue<'_, T> {
    #[inline]
    pub fn first(&self) -> Option<Due<T>> {
        (*self.length > 0).then(|| self.at(0))
    }

    #[inline]
    fn at(&self, place: usize) -> Due<T> {
        let Entry { time, ball } = self.entries[place];
        let mark = self.marks[ball as usize][1];
        Due { time, ball, other: Other(mark & !TIED), tied: mark & TIED != 0 }
    }

    #[inline]
    pub fn due_for(&self, ball: u32) -> Option<Due<T>> {
        self.marks[ball as usize][0].checked_sub(1).map(|place| self.at(place as usize))
    }

    /// Makes this a ball's next meeting, unless it has an earlier one.
    #[inline(never)]
    pub fn offer(&mut self, ball: u32, other: Other, time: T) {
        let mut place = *self.length as usize;
        let mut tied = false;
        if let Some(due) = self.due_for(ball) {
            let close = (time - due.time).abs() <= self.window;
            tied = close && (due.tied || other != due.other);
            if (time, other) >= (due.time, due.other) {
                self.marks[ball as usize][1] |= if tied { TIED } else { 0 };
                return;
            }
            place = self.marks[ball as usize][0] as usize - 1;
        } else {
            *self.length += 1;
        }
        self.marks[ball as usize][1] = other.0 | if tied { TIED } else { 0 };
        self.rise(place, Entry { time, ball });
    }

    #[inline]
    pub fn remove(&mut self, ball: u32) {
        let Some(place) = core::mem::take(&mut self.marks[ball as usize])[0].checked_sub(1) else {
            return;
        };
        *self.length -= 1;
        let (mut place, length) = (place as usize, *self.length as usize);
        if place == length {
            return;
        }
        // The last entry nearly always belongs at the bottom, so the hole goes all the way down first.
        // The last entry is still in its slot, so every left child has a right one to compare with.
        while let Some([left, right]) =
            self.entries[..=length].get(2 * place + 1..).and_then(<[_]>::first_chunk)
        {
            let child =
                2 * place + 1 + usize::from(precedes(right, left) & (2 * place + 2 < length));
            self.put(place, self.entries[child]);
            place = child;
        }
        self.rise(place, self.entries[length]);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn rise(&mut self, mut place: usize, entry: Entry<T>) {
        while place > 0 && precedes(&entry, &self.entries[(place - 1) / 2]) {
            self.put(place, self.entries[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn put(&mut self, place: usize, entry: Entry<T>) {
        self.entries[place] = entry;
        self.marks[entry.ball as usize][0] = place as u32 + 1;
    }
}
