//! A list of balls in which none comes twice: a search's answers, or the queue of a flood fill.

use super::IndexScratch;
use super::memory::Entry;
use crate::state::BallIx;

pub(crate) struct BallList<'a, T> {
    /// The first word of a ball is 1 while it is on the list.
    words: &'a mut [[u32; 2]],
    entries: &'a mut [Entry<T>],
    length: usize,
}

impl<'a, T> BallList<'a, T> {
    pub fn new(scratch: &'a mut IndexScratch<'_, T>) -> Self {
        Self { words: scratch.words, entries: scratch.entries, length: 0 }
    }

    pub fn contains(&self, ball: BallIx) -> bool {
        self.words[ball.slot()][0] != 0
    }

    /// Adds a ball, unless it is there already.
    pub fn push(&mut self, ball: BallIx) {
        if core::mem::replace(&mut self.words[ball.slot()][0], 1) == 0 {
            self.entries[self.length].ball = ball;
            self.length += 1;
        }
    }

    pub fn get(&self, place: usize) -> Option<BallIx> {
        self.entries[..self.length].get(place).map(|entry| entry.ball)
    }

    pub fn iter(&self) -> impl Iterator<Item = BallIx> {
        self.entries[..self.length].iter().map(|entry| entry.ball)
    }
}

impl<T> Drop for BallList<'_, T> {
    fn drop(&mut self) {
        for entry in &self.entries[..self.length] {
            self.words[entry.ball.slot()][0] = 0;
        }
    }
}
