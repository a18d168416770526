//! Resting pairs laid side by side for the solver. Only a heap world has room for these copies.

use super::{NumberScratch, SolverBodies};
use crate::Scalar;
use crate::scalar::simd::WIDTH;
use crate::state::{BallIx, Buffer, COLOURS, PairIx};

/// With fewer pairs than this, most lanes would be empty.
const FEWEST_PAIRS: u32 = 40;
/// A chain takes up to this many batches in a row at a time. With fewer, a large pile's passes would jump
/// about in memory; more would leave more unused.
const LONGEST_RUN: u32 = 32;
/// A run has one batch for this many pairs of the world, until it is that long.
const PAIRS_FOR_A_BATCH: u32 = 512;

/// Up to [`WIDTH`] pairs that share no free ball. Spare lanes, like the `b` side of a pair on the
/// ground, use a solver body that never moves.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Batch<T> {
    pub bodies: [[BallIx; WIDTH]; 2],
    pub normal: [[T; WIDTH]; 2],
    pub shares: [[T; WIDTH]; 2],
    /// As it was at the start of the part, and after the last move.
    pub separation: [[T; WIDTH]; 2],
    /// Until the warm start, the last forces.
    pub impulse: [[T; WIDTH]; 2],
    pub friction: [T; WIDTH],
    /// The smaller of the two.
    pub radius: [T; WIDTH],
    /// `None` in the spare lanes.
    pub pairs: [Option<PairIx>; WIDTH],
    /// The one after it in its chain.
    next: u32,
}

impl<T: Scalar> Batch<T> {
    const BLANK: Self = Self {
        bodies: [[BallIx::new(0); WIDTH]; 2],
        normal: [[T::ZERO; WIDTH]; 2],
        shares: [[T::ZERO; WIDTH]; 2],
        separation: [[T::ZERO; WIDTH]; 2],
        impulse: [[T::ZERO; WIDTH]; 2],
        friction: [T::ZERO; WIDTH],
        radius: [T::ZERO; WIDTH],
        pairs: [None; WIDTH],
        next: 0,
    };

    /// Makes a lane a spare one.
    #[inline(always)]
    pub fn vacate(&mut self, lane: usize, ground: BallIx) {
        (self.pairs[lane], self.bodies[0][lane], self.bodies[1][lane]) = (None, ground, ground);
        (self.friction[lane], self.radius[lane]) = (T::ZERO, T::ZERO);
        for rows in [&mut self.normal, &mut self.shares, &mut self.separation, &mut self.impulse] {
            (rows[0][lane], rows[1][lane]) = (T::ZERO, T::ZERO);
        }
    }
}

/// The batches of one colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    first: u32,
    last: u32,
    length: u32,
}

impl Chain {
    pub fn is_empty(self) -> bool {
        self.length == 0
    }
}

/// The batches of one part.
pub(crate) struct Batches<'a, T> {
    memory: Buffer<'a, Batch<T>>,
    used: u32,
    run: u32,
    /// How many a pile of all the balls would need, so that it allocates only once.
    for_a_pile: usize,
    ground: BallIx,
    /// Those of the pairs that rested in the last part too, and their level of stiffness.
    kept: [Chain; COLOURS],
    kept_level: Option<u8>,
}

impl<'a, T: Scalar> Batches<'a, T> {
    /// `None` without a heap, where all the code for batches is then left out, or if they wouldn't pay.
    #[inline(always)]
    pub fn new(
        memory: Buffer<'a, Batch<T>>,
        numbers: &mut NumberScratch<'_, T>,
        balls: u32,
        pairs: u32,
    ) -> Option<Self> {
        if !cfg!(feature = "alloc") || !memory.is_on_heap() || pairs < FEWEST_PAIRS {
            return None;
        }
        let (ground, run) = (
            SolverBodies::new(numbers).ground()?,
            (pairs / PAIRS_FOR_A_BATCH).clamp(1, LONGEST_RUN),
        );
        let for_a_pile = balls.min(pairs * 4) as usize * 5 / 2 / WIDTH + 2 * COLOURS * run as usize;
        let kept = [Chain::default(); COLOURS];
        Some(Self { memory, used: 0, run, for_a_pile, ground, kept, kept_level: None })
    }

    /// The solver body that spare lanes use.
    pub fn ground(&self) -> BallIx {
        self.ground
    }

    /// A further batch for a chain, with anything in its lanes. `None` if memory ran out.
    #[inline]
    pub fn append(&mut self, chain: &mut Chain) -> Option<&mut Batch<T>> {
        let mut place = chain.last + 1;
        if chain.length.is_multiple_of(self.run) {
            let end = (self.used + self.run) as usize;
            self.memory
                .make_room(end - 1, self.for_a_pile.max(end + end / 8), usize::MAX, Batch::BLANK)
                .then_some(())?;
            place = core::mem::replace(&mut self.used, end as u32);
        }
        match chain.length {
            0 => chain.first = place,
            _ => self.memory[chain.last as usize].next = place,
        }
        (chain.last, chain.length) = (place, chain.length + 1);
        Some(&mut self.memory[place as usize])
    }

    /// The same, with every lane a spare one.
    pub fn append_blank(&mut self, chain: &mut Chain) -> Option<&mut Batch<T>> {
        let bodies = [[self.ground; WIDTH]; 2];
        let batch = self.append(chain)?;
        *batch = Batch { bodies, ..Batch::BLANK };
        Some(batch)
    }

    #[inline(always)]
    pub fn for_each(&mut self, chain: Chain, mut visit: impl FnMut(&mut Batch<T>)) {
        let (memory, mut place) = (&mut *self.memory, chain.first);
        for _ in 0..chain.length {
            let batch = &mut memory[place as usize];
            place = batch.next;
            visit(batch);
        }
    }

    pub fn keep_for(&mut self, level: u8) {
        self.kept_level = Some(level);
    }

    #[inline]
    pub fn append_kept(&mut self, colour: usize) -> Option<&mut Batch<T>> {
        let mut chain = self.kept[colour];
        self.append(&mut chain)?;
        self.kept[colour] = chain;
        Some(&mut self.memory[chain.last as usize])
    }

    pub fn free_all(&mut self) {
        (self.kept_level, self.used) = (None, 0);
    }

    /// The level of the kept pairs, and their chains.
    pub fn kept(&self) -> Option<(u8, [Chain; COLOURS])> {
        Some((self.kept_level?, self.kept))
    }
}
