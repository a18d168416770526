//! What has to follow when the game changes something between steps.

use super::{Details, Flags, NONE, Other, State, Track};
use crate::{Scalar, Vec2};

impl<T: Scalar> State<'_, T> {
    /// A ball's details, for changing its tag or layers.
    pub fn label(&mut self, ball: u32) -> &mut Details<T> {
        self.balls[ball as usize].flags.remove(Flags::UNLABELLED);
        &mut self.details[ball as usize]
    }

    /// Puts a ball somewhere else, with no path from where it was.
    pub fn teleport(&mut self, ball: u32, position: Vec2<T>) {
        self.balls[ball as usize].body.position = position;
        self.tracks[ball as usize] = Track { previous: position, clearance: T::ZERO };
        self.update_cells(ball, T::ZERO);
        self.refresh(ball);
    }

    /// Wakes a ball that may touch things it has no pair with, and has the next step look.
    pub fn refresh(&mut self, ball: u32) {
        self.wake(ball);
        self.balls[ball as usize].flags.add(Flags::FRESH);
        self.core.any_fresh_ball = true;
    }

    pub fn refresh_all(&mut self) {
        for ball in 0..self.core.ball_slots.used {
            if self.balls[ball as usize].flags.has(Flags::ALIVE) {
                self.refresh(ball);
            }
        }
    }

    /// Wakes what touched a fixture, and has the next step look for what touches it now.
    pub fn refresh_fixture(&mut self, fixture: u32) {
        self.core.any_fresh_fixture = true;
        let already = core::mem::replace(&mut self.fixtures[fixture as usize].fresh, true);
        if !already {
            self.for_pairs_with(fixture, &mut |state, index| state.wake(state.pair(index).a));
        }
    }

    /// Wakes a ball and all that it has pairs with. A driven ball is in no island, so `wake` alone
    /// would leave what rests on it asleep.
    pub fn wake_with_partners(&mut self, ball: u32) {
        self.wake(ball);
        self.for_pairs_of(ball, &mut |state, index| {
            if let Some(partner) = state.pair(index).partner(ball).as_ball() {
                state.wake(partner);
            }
        });
    }

    /// Severs those of a ball's pairs whose other side `unwanted` picks.
    pub fn sever_pairs_of(&mut self, ball: u32, unwanted: impl Fn(&Self, Other) -> bool) {
        // Waking follows the pairs, so it has to come first.
        self.wake(ball);
        self.for_pairs_of(ball, &mut |state, index| {
            if unwanted(state, state.pair(index).partner(ball)) {
                state.sever(index);
            }
        });
    }

    /// Severs those of a fixture's pairs whose ball `unwanted` picks.
    pub fn sever_pairs_with(&mut self, fixture: u32, unwanted: impl Fn(&Self, u32) -> bool) {
        self.for_pairs_with(fixture, &mut |state, index| {
            if unwanted(state, state.pair(index).a) {
                state.sever(index);
            }
        });
    }

    /// Visits a ball's pairs. The visit may remove the one it is given.
    pub fn for_pairs_of(&mut self, ball: u32, visit: &mut dyn FnMut(&mut Self, u32)) {
        for side in 0..2 {
            let mut index = self.details[ball as usize].first_pair[side];
            while index != NONE {
                let next = self.pair(index).next[side];
                visit(self, index);
                index = next;
            }
        }
    }

    /// Visits a fixture's pairs, ball by ball. The visit may remove the one it is given.
    fn for_pairs_with(&mut self, fixture: u32, visit: &mut dyn FnMut(&mut Self, u32)) {
        let balls = if self.core.table.live == 0 { 0 } else { self.core.ball_slots.used };
        for ball in 0..balls {
            let paired = self.balls[ball as usize].flags.has(Flags::PAIRED);
            let mut index = if paired { self.details[ball as usize].first_pair[0] } else { NONE };
            while index != NONE {
                let (b, next) = (self.pair(index).b, self.pair(index).next[0]);
                if b.as_piece().is_some_and(|piece| self.pieces[piece as usize].fixture == fixture)
                {
                    visit(self, index);
                }
                index = next;
            }
        }
    }
}
