//! Using the kept links to rule out, with no search, most of what would have to be checked.

use super::predict::{may_close, may_meet_by};
use crate::Scalar;
use crate::scalar::simd::{Lane, WIDTH, Wide, bits_of, each_lane, with_lanes};
use crate::state::{BallIx, Balls, Clearances, Discs, Flags, Links, PairIx, Pairs, Trees};
use crate::step::scene::Scene;
use crate::step::tuning::GUARD;

/// How many links are sifted together: as many as a word has bits.
const RUN: usize = u64::BITS as usize;
/// The share of the guard's depth that is sure to be short of it, whatever the rounding.
const SURELY_SHORT: f64 = 0.9;

/// Calls `judge` for each two balls that [may meet](super::predict::may_meet) at the start of a part. It leaves out those
/// that rest on each other too lightly to reach the guard, which is the only impact that they can have as yet.
///
/// Each test is made on many links before the next, so that none waits for memory or for a guess at a branch.
#[inline(always)]
pub(super) fn for_each_that_may_meet<T: Scalar>(
    Links { balls: links, hints }: Links<'_>,
    discs: &Discs<'_, T>,
    scene: Scene<'_, T>,
    mut judge: impl FnMut(BallIx, BallIx),
) {
    let (mut candidates, mut count) = ([0; 2 * RUN], 0);
    for (first, run) in (0..).step_by(RUN).zip(links.chunks(RUN)) {
        let [touching, deep] = sift(run, discs);
        let resting =
            if hints.is_empty() { 0 } else { find_resting(run, &hints[first..], scene.pairs) };
        for bit in bits_of(touching & (deep | !resting)) {
            candidates[count % (2 * RUN)] = first as u32 + bit;
            count += 1;
        }
        while count >= RUN || (count > 0 && first + RUN >= links.len()) {
            let some = &candidates[count.saturating_sub(RUN)..count];
            for bit in bits_of(find_closing(some, links, scene.balls, scene.part.dt)) {
                let link = some[bit as usize] as usize;
                let [a, b] = links[link];
                judge(a, b);
                if let Some(hint) = hints.get_mut(link).filter(|_| scene.balls[a].is(Flags::PAIRED))
                {
                    *hint = scene.pairs.between(a, b);
                }
            }
            count -= some.len();
        }
    }
}

/// A bit for each link whose hint leads to a resting pair of its balls.
#[inline(never)]
fn find_resting<T: Scalar>(
    links: &[[BallIx; 2]],
    hints: &[Option<PairIx>],
    pairs: Pairs<'_, T>,
) -> u64 {
    let rests = links.iter().zip(hints).rev().map(|(&link, &hint)| pairs.rests_at(hint, link));
    rests.fold(0, |bits, rests| bits << 1 | u64::from(rests))
}

/// A bit for each of the `chosen` links whose balls may meet.
#[inline(never)]
fn find_closing<T: Scalar>(
    chosen: &[u32],
    links: &[[BallIx; 2]],
    balls: Balls<'_, T>,
    dt: T,
) -> u64 {
    let mut bits = [0; RUN / WIDTH];
    with_lanes!(lanes => for (chosen, bits) in chosen.chunks(WIDTH).zip(&mut bits) {
        let chosen: [u32; WIDTH] = core::array::from_fn(|lane| chosen[lane.min(chosen.len() - 1)]);
        let both = &each_lane(&chosen, |&link| {
            let [a, b] = links[link as usize];
            [balls.record(a), balls.record(b)]
        });
        let offset = Wide::gather_two(lanes, both, |[a, b]| (b.body().position - a.body().position).to_array());
        let relative = Wide::gather_two(lanes, both, |[a, b]| (a.chord() - b.chord()).to_array());
        let reach = Wide::new(lanes, each_lane(both, |[a, b]| a.body().radius + b.body().radius));
        *bits = may_close(offset, relative, reach, reach.spread(dt));
    });
    u64::from_le_bytes(bits) & u64::MAX >> (RUN - chosen.len())
}

/// Whether a ball that has just been deflected is sure to meet nothing more by `end`.
#[inline(always)]
pub(super) fn is_in_the_clear<T: Scalar>(
    index: BallIx,
    neighbours: &[BallIx],
    balls: Balls<'_, T>,
    clearances: &Clearances<'_, T>,
    trees: Trees<'_, T>,
    end: T,
) -> bool {
    let ball = &balls[index];
    let far_from_walls = ball.chord().taxicab() * (end - ball.since()) < clearances.of(index);
    let alone = far_from_walls & trees.mobile().is_empty() & !ball.is(Flags::PAIRED);
    neighbours.iter().fold(alone, |alone, &other| alone & !may_meet_by(ball, &balls[other], end))
}

/// A bit for each link whose discs touch, and one for each in which they overlap by nearly the guard's depth.
#[inline(never)]
fn sift<T: Scalar>(links: &[[BallIx; 2]], discs: &Discs<'_, T>) -> [u64; 2] {
    let (mut padded, mut bits) = (None, [[0; RUN / WIDTH]; 2]);
    let run: &[_; RUN] = links.first_chunk().unwrap_or_else(|| {
        padded.insert(core::array::from_fn(|place| links[place.min(links.len() - 1)]))
    });
    with_lanes!(lanes => for (group, links) in run.as_chunks::<WIDTH>().0.iter().enumerate() {
        let [ax, ay, a_reach, a_radius] = Wide::gather(lanes, links, |link| discs.numbers(link[0]));
        let [bx, by, b_reach, b_radius] = Wide::gather(lanes, links, |link| discs.numbers(link[1]));
        let (dx, dy, reach) = (bx - ax, by - ay, a_reach + b_reach);
        let (squared, guarded) = (dx * dx + dy * dy, reach - a_radius.cap_at(b_radius).times(GUARD * SURELY_SHORT));
        bits[0][group] = squared.is_at_most(reach * reach);
        bits[1][group] = squared.is_at_most(guarded * guarded);
    });
    bits.map(|bits| u64::from_le_bytes(bits) & u64::MAX >> (RUN - links.len()))
}
