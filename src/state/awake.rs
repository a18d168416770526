//! The list of the balls that a step has to look at, and waking those that aren't on it.

use super::{Flags, State};
use crate::Scalar;

impl<T: Scalar> State<'_, T> {
    /// Puts a slot on the awake list, once.
    pub fn list(&mut self, ball: u32) {
        let flags = &mut self.balls[ball as usize].flags;
        flags.remove(Flags::ASLEEP);
        if !flags.has(Flags::LISTED) {
            flags.add(Flags::LISTED);
            self.awake[self.core.awake_count as usize] = ball;
            self.core.awake_count += 1;
        }
        self.core.awake_is_tidy = false;
    }

    /// Wakes a ball and all that rest on it or under it, and restarts its wait for sleep.
    #[inline]
    pub fn wake(&mut self, ball: u32) {
        self.details[ball as usize].stillness = T::ZERO;
        if self.balls[ball as usize].flags.has(Flags::ASLEEP) {
            self.wake_island(ball);
        }
    }

    #[cold]
    fn wake_island(&mut self, first: u32) {
        // No sleeper is on the list, so its tail serves as the queue of a flood fill.
        let mut next = self.core.awake_count;
        self.list(first);
        while next < self.core.awake_count {
            let ball = self.awake[next as usize];
            next += 1;
            self.details[ball as usize].stillness = T::ZERO;
            let mut walk = self.walk(ball);
            while let Some(pair) = walk.next(self).map(|index| self.pair(index)) {
                let asleep = |&other: &u32| {
                    let other = &self.balls[other as usize];
                    other.flags.has(Flags::ASLEEP) && !other.body.is_driven()
                };
                let partner = pair.partner(ball).as_ball().filter(asleep);
                if let Some(partner) = partner.filter(|_| pair.is_resting()) {
                    self.list(partner);
                }
            }
        }
    }

    pub fn wake_all(&mut self) {
        for ball in 0..self.core.ball_end {
            self.wake(ball);
        }
    }

    /// Leaves just the live, awake balls on the list, in order.
    pub fn tidy_awake_list(&mut self) {
        if core::mem::replace(&mut self.core.awake_is_tidy, true) {
            return;
        }
        self.core.awake_count = 0;
        for (index, ball) in
            (0..core::mem::take(&mut self.core.ball_end)).zip(self.balls.iter_mut())
        {
            if ball.flags.has(Flags::ALIVE) {
                self.core.ball_end = index + 1;
            }
            let awake = ball.flags.has(Flags::ALIVE) && !ball.flags.has(Flags::ASLEEP);
            ball.flags.set(Flags::LISTED, awake);
            if awake {
                self.awake[self.core.awake_count as usize] = index;
                self.core.awake_count += 1;
            }
        }
    }
}
