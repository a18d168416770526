//! What has to follow when the game changes something between steps.

use super::{Details, Flags, Other, State, Track};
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
        for ball in 0..self.core.ball_end {
            if self.balls[ball as usize].flags.has(Flags::ALIVE) {
                self.refresh(ball);
            }
        }
    }

    /// Wakes what rested on an edited wall or has left an edited sensor, and has the next step look
    /// for what touches it now.
    pub fn refresh_fixture(&mut self, fixture: u32) {
        // If the trees are about to be planted, it can go straight to the fixed one.
        if self.core.trees.planted {
            self.mobilise(fixture);
        }
        (self.core.any_fresh_fixture, self.fixtures[fixture as usize].fresh) = (true, true);
        let sensor = self.fixtures[fixture as usize].as_sensor();
        self.for_pairs_with(fixture, &mut |state, index| {
            let ball = state.pair(index).a;
            let body = &state.balls[ball as usize].body;
            if sensor.is_none_or(|sensor| sensor.distance(body.position) > body.radius) {
                state.wake(ball);
            }
        });
    }

    /// Wakes a ball and all that it has pairs with. A driven ball is in no island, so `wake` alone
    /// would leave what rests on it asleep.
    pub fn wake_with_partners(&mut self, ball: u32) {
        self.wake(ball);
        let mut walk = self.walk(ball);
        while let Some(index) = walk.next(self) {
            if let Some(partner) = self.pair(index).partner(ball).as_ball() {
                self.wake(partner);
            }
        }
    }

    /// Severs those of a ball's pairs whose other side `unwanted` picks.
    pub fn sever_pairs_of(&mut self, ball: u32, unwanted: impl Fn(&Self, Other) -> bool) {
        // Waking follows the pairs, so it has to come first.
        self.wake(ball);
        let mut walk = self.walk(ball);
        while let Some(index) = walk.next(self) {
            if unwanted(self, self.pair(index).partner(ball)) {
                self.sever(index);
            }
        }
    }

    /// Severs those of a fixture's pairs whose ball `unwanted` picks.
    pub fn sever_pairs_with(&mut self, fixture: u32, unwanted: impl Fn(&Self, u32) -> bool) {
        self.for_pairs_with(fixture, &mut |state, index| {
            if unwanted(state, state.pair(index).a) {
                state.sever(index);
            }
        });
    }

    /// Visits a fixture's pairs, ball by ball. The visit may remove the one it is given.
    fn for_pairs_with(&mut self, fixture: u32, visit: &mut dyn FnMut(&mut Self, u32)) {
        let mut left = self.fixtures[fixture as usize].pairs;
        for ball in 0..self.core.ball_end {
            if left == 0 {
                return;
            }
            if !self.balls[ball as usize].flags.has(Flags::PAIRED) {
                continue;
            }
            let mut walk = self.walk(ball);
            while let Some(index) = walk.next(self) {
                let piece = self.pair(index).b.as_piece();
                if piece.is_some_and(|piece| self.pieces[piece as usize].fixture == fixture) {
                    left -= 1;
                    visit(self, index);
                }
            }
        }
    }
}
