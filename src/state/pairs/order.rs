//! Keeping a large pair table in the order in which a step goes through it. Pairs take whatever slot is
//! vacant, so in time each step along a list would wait for memory.

use super::slot::{Content, pair_in, pair_in_mut};
use super::{Pair, PairSlot};
use crate::Scalar;
use crate::state::PairIx;

/// A table with fewer slots than this is in the processor's cache in any order.
const FEWEST_SLOTS: usize = 1024;
/// How many places are looked at to judge the order. More would cost a small pile time in every part.
const SAMPLES: usize = 32;
/// With more of them out of order than this, the table is sorted. Fewer sorts it in every part of a landing.
const MOST_BREAKS: usize = SAMPLES / 4;

pub(super) fn is_scattered<T: Scalar>(slots: &[PairSlot<T>]) -> bool {
    let in_order = |two: &[PairSlot<T>]| {
        two[0].pair().zip(two[1].pair()).is_some_and(|(first, second)| first.key() < second.key())
    };
    slots.len() >= FEWEST_SLOTS
        && slots.chunks_exact(slots.len() / SAMPLES).filter(|run| !in_order(run)).count()
            > MOST_BREAKS
}

/// Moves the pairs to the first slots, in the order of their keys, and mends the lists that start at `firsts`.
#[inline(never)]
pub(super) fn sort<T: Scalar>(slots: &mut [PairSlot<T>], firsts: &mut [[Option<PairIx>; 2]]) {
    // Between parts a pair is on none of the solver's lists, so that link can say where it is to go.
    let mut count = 0;
    for &mut [mut next, _] in &mut *firsts {
        while let Some(index) = next {
            let pair = pair_in_mut(slots, index);
            pair.set_next_row(Some(PairIx::new(count)));
            next = pair.next[0];
            count += 1;
        }
    }
    let moved = |slots: &[PairSlot<T>], links: [Option<PairIx>; 2]| {
        links.map(|link| pair_in(slots, link?).next_row())
    };
    firsts.iter_mut().for_each(|links| *links = moved(slots, *links));
    for place in 0..slots.len() {
        // A pair with a piece is on no list of side `B`, and that link may lead anywhere.
        let own = |pair: &Pair<T>| {
            [pair.next[0], pair.next[1].filter(|_| pair.key().b.as_ball().is_some())]
        };
        let links = slots[place].pair().map(|pair| moved(slots, own(pair)));
        if let (Content::Pair(pair), Some(links)) = (&mut slots[place].0, links) {
            pair.next = links;
        }
    }
    for place in 0..slots.len() {
        while let Some(home) =
            slots[place].pair().and_then(|pair| pair.next_row()).filter(|home| home.slot() != place)
        {
            slots.swap(place, home.slot());
        }
    }
}
