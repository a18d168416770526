//! The event queue: each ball's earliest meeting to come, in a binary heap.
//!
//! A ball can also be *set aside*: out of the heap, and on a stack until its path is known again.
//!
//! Most meetings are known at the start of a part. Where there is room, those are sorted once into a *run*, and
//! the heap has only the few that come up later.

use super::IndexScratch;
use super::memory::Entry;
use super::run::{Run, RunSlot};
use crate::Scalar;
use crate::state::{BallIx, Buffer, Other};
#[cfg(feature = "alloc")]
use core::hint::black_box;

/// In a queued ball's second word, beside what it will meet.
const TIED: u32 = 1 << 31;
const _: () = assert!(TIED & Other::SPARE_BITS == TIED);

/// In a queued ball's first word: its place is in the run.
const IN_RUN: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Due<T> {
    pub time: T,
    pub ball: BallIx,
    pub other: Other,
    /// Something else is due for the ball at nearly the same time.
    pub tied: bool,
}

#[derive(Clone, Copy)]
enum Place {
    Heap(usize),
    Run(usize),
}

/// It has to be emptied before it is dropped.
pub(crate) struct Queue<'a, T> {
    heap: &'a mut [Entry<T>],
    /// For a queued ball, its place plus one, and what it will meet. For one that is set
    /// aside, zero, and the number of the one under it plus one.
    words: &'a mut [[u32; 2]],
    length: usize,
    /// An entry of this is void unless its ball's word leads to it. The first that is left never is.
    run: Run<'a, T>,
    last_set_aside: Option<BallIx>,
    /// Times nearer to each other than this are ties.
    window: T,
}

/// Equal times go by ball, so the order doesn't depend on how the heap was filled.
#[inline(always)]
fn precedes<T: Scalar>(a: &Entry<T>, b: &Entry<T>) -> bool {
    if a.time == b.time { a.ball < b.ball } else { a.time < b.time }
}

impl<'a, T: Scalar> Queue<'a, T> {
    pub fn new(
        scratch: &'a mut IndexScratch<'_, T>,
        run: Buffer<'a, RunSlot<T>>,
        window: T,
    ) -> Self {
        Self {
            heap: scratch.entries,
            words: scratch.words,
            length: 0,
            run: Run::new(run),
            last_set_aside: None,
            window,
        }
    }

    /// Moves all that is queued to the run, if there is room and it pays. Every time has to be from zero to `end`.
    pub fn sort(&mut self, end: T) {
        if self.run.fill(&self.heap[..self.length], end, precedes) {
            self.length = 0;
            for (place, entry) in (1..).zip(self.run.entries()) {
                self.words[entry.ball.slot()][0] = place | IN_RUN;
            }
        }
    }

    #[inline]
    pub fn first(&self) -> Option<Due<T>> {
        let first = match (self.heap[..self.length].first(), self.run.first()) {
            (Some(of_heap), Some(of_run)) if precedes(of_run, of_heap) => of_run,
            (of_heap, of_run) => of_heap.or(of_run)?,
        };
        Some(self.due(*first))
    }

    /// Now and then, the balls of about the next `count` meetings.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn foresee(
        &mut self,
        count: usize,
    ) -> Option<impl Iterator<Item = BallIx> + Clone + use<'a, T>> {
        self.run.foresee(count).inspect(|coming| {
            coming.clone().for_each(|ball| _ = black_box(self.words[ball.slot()][0]))
        })
    }

    #[inline]
    pub fn due_for(&self, ball: BallIx) -> Option<Due<T>> {
        Some(self.due(match self.place_of(ball)? {
            Place::Heap(place) => self.heap[place],
            Place::Run(place) => self.run.at(place),
        }))
    }

    /// Makes this a ball's next meeting, unless it has an earlier one.
    #[inline(never)]
    pub fn offer(&mut self, ball: BallIx, other: Other, time: T) {
        let mut tied = false;
        if let Some(due) = self.due_for(ball) {
            let close = (time - due.time).abs() <= self.window;
            tied = close && (due.tied || other != due.other);
            if (time, other) >= (due.time, due.other) {
                self.words[ball.slot()][1] |= if tied { TIED } else { 0 };
                return;
            }
        }
        self.words[ball.slot()][1] = other.to_word() | if tied { TIED } else { 0 };
        let old = self.place_of(ball);
        let place = if let Some(Place::Heap(place)) = old { place } else { self.length };
        self.length = self.length.max(place + 1);
        self.rise(place, Entry { time, ball });
        if let Some(Place::Run(_)) = old {
            self.skip_void();
        }
    }

    /// Drops a ball's meeting, if it has one. It must be offered none until it is taken back.
    #[inline]
    pub fn set_aside(&mut self, ball: BallIx) {
        let place = self.place_of(ball);
        if let Some(Place::Heap(place)) = place {
            self.remove(place);
        }
        let under = self.last_set_aside.replace(ball);
        self.words[ball.slot()] = [0, under.map_or(0, |under| under.number() + 1)];
        if let Some(Place::Run(_)) = place {
            self.skip_void();
        }
    }

    #[inline(always)]
    fn skip_void(&mut self) {
        // A ball leaves the run for good, so it can't have two entries there.
        self.run.skip_while(|entry| self.words[entry.ball.slot()][0] & IN_RUN == 0);
    }

    /// The balls that are set aside, latest first.
    #[inline]
    pub fn aside(&self) -> impl Iterator<Item = BallIx> {
        core::iter::successors(self.last_set_aside, |&ball| self.under(ball))
    }

    /// Takes back the ball that was set aside last.
    #[inline]
    pub fn take_back(&mut self) -> Option<BallIx> {
        let ball = self.last_set_aside?;
        self.last_set_aside = self.under(ball);
        self.words[ball.slot()][1] = 0;
        Some(ball)
    }

    #[inline(always)]
    fn under(&self, ball: BallIx) -> Option<BallIx> {
        self.words[ball.slot()][1].checked_sub(1).map(BallIx::new)
    }

    #[inline(always)]
    fn place_of(&self, ball: BallIx) -> Option<Place> {
        let place = self.words[ball.slot()][0].checked_sub(1)?;
        let in_run = cfg!(feature = "alloc") && place & IN_RUN != 0;
        Some(if in_run {
            Place::Run((place & !IN_RUN) as usize)
        } else {
            Place::Heap(place as usize)
        })
    }

    #[inline]
    fn due(&self, Entry { time, ball }: Entry<T>) -> Due<T> {
        let word = self.words[ball.slot()][1];
        Due { time, ball, other: Other::from_word(word), tied: word & TIED != 0 }
    }

    #[inline(never)]
    fn remove(&mut self, mut place: usize) {
        self.length -= 1;
        let length = self.length;
        if place == length {
            return;
        }
        // The last entry nearly always belongs at the bottom, so the hole goes all the way down first.
        // The last entry is still in its slot, so every left child has a right one to compare with.
        while let Some([left, right]) =
            self.heap[..=length].get(2 * place + 1..).and_then(<[_]>::first_chunk)
        {
            let child =
                2 * place + 1 + usize::from(precedes(right, left) & (2 * place + 2 < length));
            self.put(place, self.heap[child]);
            place = child;
        }
        self.rise(place, self.heap[length]);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn rise(&mut self, mut place: usize, entry: Entry<T>) {
        while place > 0 && precedes(&entry, &self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn put(&mut self, place: usize, entry: Entry<T>) {
        self.heap[place] = entry;
        self.words[entry.ball.slot()][0] = place as u32 + 1;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::state::ScratchArrays;

    fn ball(number: u32) -> BallIx {
        BallIx::new(number)
    }

    /// Runs a test, and gives what it left in the queue, in the order in which it comes out.
    fn drained(test: impl FnOnce(&mut Queue<'_, f32>)) -> Vec<Due<f32>> {
        let mut memory = ScratchArrays::<f32, 64, 64>::EMPTY;
        let (mut scratch, _) = memory.lend();
        let mut queue = Queue::new(&mut scratch, Buffer::Array(&mut []), 0.01);
        test(&mut queue);
        let dues = core::iter::from_fn(|| queue.first().inspect(|due| queue.set_aside(due.ball)));
        let dues = dues.collect();
        while queue.take_back().is_some() {}
        scratch.validate();
        dues
    }

    #[test]
    fn meetings_come_out_by_time_and_then_by_ball() {
        let time = |number: u32| (number * 7 % 10) as f32;
        let dues = drained(|queue| {
            (0..64)
                .map(|n| n * 27 % 64)
                .for_each(|n| queue.offer(ball(n), ball(0).into(), time(n)));
            (0..64).step_by(3).for_each(|n| queue.set_aside(ball(n)));
        });
        let mut expected: Vec<u32> = (0..64).filter(|n| n % 3 != 0).collect();
        expected.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
        assert_eq!(dues.iter().map(|due| due.ball.number()).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_ball_keeps_its_earliest_meeting_and_knows_of_a_tie() {
        let kept = |offers: &[(u32, f32)]| {
            let dues = drained(|queue| {
                offers
                    .iter()
                    .for_each(|&(other, time)| queue.offer(ball(0), ball(other).into(), time));
            });
            (dues.len(), dues[0].other.as_ball().unwrap().number(), dues[0].tied)
        };
        assert_eq!(kept(&[(1, 2.0), (2, 1.0), (3, 3.0)]), (1, 2, false));
        assert_eq!(kept(&[(2, 1.0), (1, 1.005)]), (1, 2, true));
        assert_eq!(kept(&[(2, 1.0), (1, 1.0)]), (1, 1, true));
        assert_eq!(kept(&[(2, 1.0), (2, 1.0)]), (1, 2, false));
        assert_eq!(kept(&[(2, 1.0), (1, 1.0), (3, 0.5)]), (1, 3, false));
    }

    #[test]
    fn balls_are_taken_back_latest_first() {
        drained(|queue| {
            [4, 0, 9].into_iter().for_each(|n| queue.set_aside(ball(n)));
            assert!(queue.aside().eq([9, 0, 4].map(ball)));
            assert_eq!((queue.take_back(), queue.due_for(ball(0))), (Some(ball(9)), None));
        });
    }
}
