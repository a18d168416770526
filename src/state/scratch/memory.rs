//! The memory itself. Only the types in this folder can reach it.

use crate::Scalar;
use crate::state::BallIx;
use crate::state::columns::columns;

/// Eight numbers, in two halves that each load as one vector.
pub(super) type Numbers<T> = [[T; 4]; 2];

/// One place in a list of balls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<T> {
    /// What the list is sorted by, if anything.
    pub time: T,
    pub ball: BallIx,
}

columns! {
    ScratchArrays<BALLS, BODIES> or ScratchHeap {
        numbers: [Numbers<T>; BODIES] = [[T::ZERO; 4]; 2],
        words: [[u32; 2]; BALLS] = [0; 2],
        entries: [Entry<T>; BALLS] = Entry { time: T::ZERO, ball: BallIx::new(0) },
    }
    impl {
        pub fn lend(&mut self) -> (IndexScratch<'_, T>, NumberScratch<'_, T>) {
            let Self { numbers, words, entries, .. } = self;
            let spare = numbers.len() > words.len();
            (IndexScratch { words, entries }, NumberScratch { numbers, spare })
        }
    }
}

/// Two words for each ball, which every use leaves zero, and room for a list of all the balls.
pub(crate) struct IndexScratch<'a, T> {
    pub(super) words: &'a mut [[u32; 2]],
    pub(super) entries: &'a mut [Entry<T>],
}

impl<T: Scalar> IndexScratch<'_, T> {
    pub fn validate(&self) {
        assert!(self.words.iter().all(|&words| words == [0; 2]), "a use of scratch left words set");
    }
}

/// Eight numbers for each ball, which every use sets before it reads them.
pub(crate) struct NumberScratch<'a, T> {
    pub(super) numbers: &'a mut [Numbers<T>],
    /// Whether there is one set more than there can be balls.
    pub(super) spare: bool,
}
