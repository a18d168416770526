//! The solver's passes over several pairs at once. The arithmetic and its order are those of the
//! passes over one pair at a time, so a world with no room for batches gets the same bits.

use super::rows::Rows;
use super::substeps::{Pass, Substeps};
use super::terms::Terms;
use crate::Scalar;
use crate::scalar::simd::{Lane, Lanes, WIDTH, Wide, with_lanes};
use crate::state::{BallIx, Batch, Batches, COLOURS, Chain, Half, PairFlags, PairIx, SolverBodies};
use crate::step::islands::Lists;
use crate::step::row::{GRIP_SHARE, Row};

/// The batches of one tier.
pub(super) struct Batched<'a, 'b, T> {
    batches: &'a mut Batches<'b, T>,
    chains: [Chain; COLOURS],
}

impl<'a, 'b, T: Scalar> Batched<'a, 'b, T> {
    /// Takes the kept batches if they are of this level, and moves the coloured pairs from `lists` to further ones.
    #[inline(never)]
    pub fn fill(
        batches: &'a mut Batches<'b, T>,
        level: u8,
        lists: &mut Lists,
        rows: &mut Rows<'_, T>,
    ) -> Self {
        let kept = batches.kept().filter(|&(kept, _)| kept == level);
        let (mut chains, ground) = (kept.unwrap_or_default().1, batches.ground());
        rows.bodies.ground();
        let pairs = rows.pairs.read();
        for (next, chain) in lists.iter_mut().zip(&mut chains) {
            while let Some(batch) = next.and_then(|_| batches.append_blank(chain)) {
                for lane in 0..WIDTH {
                    let Some(index) = *next else { break };
                    let pair = &pairs[index];
                    let Terms { shares, friction, radius, .. } = rows.terms(pair);
                    (batch.pairs[lane], *next) = (*next, pair.next_row());
                    batch.bodies[0][lane] = pair.key().a;
                    batch.bodies[1][lane] = pair.moved_b().unwrap_or(ground);
                    [batch.normal[0][lane], batch.normal[1][lane]] = pair.normal.to_array();
                    [batch.shares[0][lane], batch.shares[1][lane]] = shares;
                    [batch.impulse[0][lane], batch.impulse[1][lane]] = pair.force;
                    [batch.separation[0][lane], batch.separation[1][lane]] = [pair.separation; 2];
                    (batch.friction[lane], batch.radius[lane]) = (friction, radius);
                }
            }
        }
        Self { batches, chains }
    }

    /// One pass over the batches and over what is left on `lists`, colour by colour.
    #[inline(never)]
    pub fn pass(&mut self, rows: &mut Rows<'_, T>, lists: &[Option<PairIx>], pass: Pass, time: T) {
        let (batches, substeps) = (&mut *self.batches, rows.substeps);
        for (colour, &list) in lists.iter().enumerate() {
            if let Some(&chain) = self.chains.get(colour).filter(|chain| !chain.is_empty()) {
                let bodies = rows.bodies.reborrow();
                with_lanes!(lanes => pass_in_lanes(lanes, (batches, chain), bodies, pass, substeps, time));
            }
            if list.is_some() {
                rows.pass(&[list], pass, time);
            }
        }
    }

    /// Keeps in the pairs what the last substep found, for the next part.
    #[inline(never)]
    pub fn finish(self, rows: &mut Rows<'_, T>) {
        let (mut pairs, substeps) = (rows.pairs.reborrow(), *rows.substeps);
        for chain in self.chains {
            self.batches.for_each(chain, |batch| {
                for (lane, index) in batch.pairs.into_iter().enumerate() {
                    let Some(index) = index else { continue };
                    let pair = &mut pairs[index];
                    let impulse = [batch.impulse[0][lane], batch.impulse[1][lane]];
                    substeps.keep_forces(pair, batch.separation[1][lane], impulse);
                    pair.set(PairFlags::BATCHED, false);
                }
            });
        }
    }
}

#[inline(always)]
fn pass_in_lanes<T: Scalar>(
    lanes: impl Lanes,
    (batches, chain): (&mut Batches<'_, T>, Chain),
    mut bodies: SolverBodies<'_, T>,
    pass: Pass,
    substeps: &Substeps<T>,
    time: T,
) {
    let wide = |row: [T; WIDTH]| Wide::new(lanes, row);
    let spring = substeps.spring.map(|value| wide([value; WIDTH]));
    match pass {
        Pass::WarmStart => batches.for_each(
            chain,
            #[inline(always)]
            |batch| {
                change_row(
                    lanes,
                    batch,
                    &mut bodies,
                    #[inline(always)]
                    |row, a, b| {
                        row.warm_start(a, b, row.impulse, wide([substeps.length; WIDTH]));
                    },
                );
            },
        ),
        Pass::Push => batches.for_each(
            chain,
            #[inline(always)]
            |batch| {
                let fastest = substeps.fastest(wide(batch.radius));
                change_row(
                    lanes,
                    batch,
                    &mut bodies,
                    #[inline(always)]
                    |row, a, b| row.push(a, b, &spring, fastest),
                );
            },
        ),
        Pass::Relax => batches.for_each(
            chain,
            #[inline(always)]
            |batch| {
                let [_, _, ax, ay] = gather(lanes, &bodies, &batch.bodies[0], Half::Shift);
                let [_, _, bx, by] = gather(lanes, &bodies, &batch.bodies[1], Half::Shift);
                let moved = (bx - ax) * wide(batch.normal[0]) + (by - ay) * wide(batch.normal[1]);
                batch.separation[1] = (wide(batch.separation[0]) + moved).numbers();
                let grip = [wide(batch.friction), moved.alike(GRIP_SHARE)];
                change_row(
                    lanes,
                    batch,
                    &mut bodies,
                    #[inline(always)]
                    |row, a, b| {
                        let rubbing = row.impulse[1];
                        row.relax(a, b, &spring, grip);
                        row.impulse[1] = substeps.keep_rubbing(rubbing, row.impulse[1], time);
                    },
                );
            },
        ),
    }
}

/// Has `change` work on a batch as one row, with the motions of its two sides.
#[inline(always)]
fn change_row<T: Scalar, L: Lanes>(
    lanes: L,
    batch: &mut Batch<T>,
    bodies: &mut SolverBodies<'_, T>,
    change: impl FnOnce(&mut Row<Wide<T, L>>, &mut [Wide<T, L>; 3], &mut [Wide<T, L>; 3]),
) {
    let both = |rows: [[T; WIDTH]; 2]| [Wide::new(lanes, rows[0]), Wide::new(lanes, rows[1])];
    let [indices_a, indices_b] = batch.bodies;
    let [ax, ay, a_rim, a_spare] = gather(lanes, bodies, &indices_a, Half::Motion);
    let [bx, by, b_rim, b_spare] = gather(lanes, bodies, &indices_b, Half::Motion);
    let (mut a, mut b) = ([ax, ay, a_rim], [bx, by, b_rim]);
    let (normal, shares, impulse) = (both(batch.normal), both(batch.shares), both(batch.impulse));
    let separation = Wide::new(lanes, batch.separation[1]);
    let mut row = Row { normal, shares, turning: shares, separation, impulse };
    change(&mut row, &mut a, &mut b);
    batch.impulse = [row.impulse[0].numbers(), row.impulse[1].numbers()];
    Wide::scatter([a[0], a[1], a[2], a_spare], &mut bodies.motions_of(&indices_a));
    Wide::scatter([b[0], b[1], b[2], b_spare], &mut bodies.motions_of(&indices_b));
}

/// One half of each of some bodies, with a row for each of its numbers.
#[inline(always)]
fn gather<T: Scalar, L: Lanes>(
    lanes: L,
    bodies: &SolverBodies<'_, T>,
    indices: &[BallIx; WIDTH],
    half: Half,
) -> [Wide<T, L>; 4] {
    Wide::gather(lanes, indices, |&index| bodies.half(index, half))
}
