//! The solver's passes over several pairs at once. The arithmetic and its order are those of the
//! passes over one pair at a time, so a world with no room for batches gets the same bits.

use super::rows::Rows;
use super::substeps::{Pass, Substeps, shares_of};
use crate::Scalar;
use crate::scalar::simd::{Lanes, WIDTH, Wide, with_lanes};
use crate::state::{BallIx, Batch, Buffer, Half, PairIx, SolverBodies};
use crate::step::row::Row;

/// With fewer resting balls than this, most lanes would be empty.
const FEWEST_MEMBERS: usize = 24;

/// Copies the coloured pairs into batches, and gives those. `None` if it can't or needn't.
#[inline(never)]
pub(super) fn fill<'b, T: Scalar>(
    batches: &'b mut Buffer<'_, Batch<T>>,
    rows: &mut Rows<'_, T>,
    colours: &[Option<PairIx>],
    members: usize,
) -> Option<&'b mut [Batch<T>]> {
    let ground = rows.bodies.ground().filter(|_| members >= FEWEST_MEMBERS)?;
    let (pairs, balls, fixtures, substeps) =
        (rows.pairs.read(), rows.balls, rows.fixtures, rows.substeps);
    // A pile goes straight to about the size it will need.
    let wanted = (balls.live() as usize).min(members * 4) * 5 / 2 / WIDTH + colours.len();
    let mut count = 0;
    for &first in colours {
        let mut next = first;
        while next.is_some() {
            if !batches.make_room(count, wanted.max(count + count / 8), usize::MAX, Batch::BLANK) {
                return None;
            }
            let batch = &mut batches[count];
            *batch = Batch { bodies: [[ground; WIDTH]; 2], ..Batch::BLANK };
            for lane in 0..WIDTH {
                let Some(index) = next else { break };
                let pair = &pairs[index];
                (batch.pairs[lane], next) = (next, pair.next_row);
                batch.bodies[0][lane] = pair.key().a;
                batch.bodies[1][lane] = pair.moved_b().unwrap_or(ground);
                [batch.normal[0][lane], batch.normal[1][lane]] = pair.normal.to_array();
                [batch.shares[0][lane], batch.shares[1][lane]] = shares_of(pair, balls);
                [batch.impulse[0][lane], batch.impulse[1][lane]] = pair.force;
                [batch.separation[0][lane], batch.separation[1][lane]] = [pair.separation; 2];
                (batch.friction[lane], batch.fastest[lane]) =
                    substeps.limits(pair, balls, fixtures);
            }
            count += 1;
        }
    }
    Some(&mut batches[..count])
}

#[inline(never)]
pub(super) fn pass<T: Scalar>(batches: &mut [Batch<T>], rows: &mut Rows<'_, T>, pass: Pass) {
    let substeps = rows.substeps;
    with_lanes!(lanes => match pass {
        Pass::WarmStart => pass_in_lanes(lanes, batches, rows.bodies.reborrow(), Pass::WarmStart, substeps),
        Pass::Push => pass_in_lanes(lanes, batches, rows.bodies.reborrow(), Pass::Push, substeps),
        Pass::Relax => pass_in_lanes(lanes, batches, rows.bodies.reborrow(), Pass::Relax, substeps),
    });
}

/// Keeps in the pairs what the last substep found, for the next part.
#[inline(never)]
pub(super) fn finish<T: Scalar>(batches: &[Batch<T>], rows: &mut Rows<'_, T>) {
    for batch in batches {
        for (lane, index) in batch.pairs.into_iter().map_while(|index| index).enumerate() {
            let impulse = [batch.impulse[0][lane], batch.impulse[1][lane]];
            rows.substeps.keep_forces(&mut rows.pairs[index], batch.separation[1][lane], impulse);
        }
    }
}

#[inline(always)]
fn pass_in_lanes<T: Scalar>(
    lanes: impl Lanes,
    batches: &mut [Batch<T>],
    mut bodies: SolverBodies<'_, T>,
    pass: Pass,
    substeps: &Substeps<T>,
) {
    let wide = |row: [T; WIDTH]| Wide(row, lanes);
    let both = |rows: [[T; WIDTH]; 2]| [wide(rows[0]), wide(rows[1])];
    let spring = substeps.spring.map(|value| wide([value; WIDTH]));
    for batch in batches {
        let (normal, impulse) = (both(batch.normal), both(batch.impulse));
        let [indices_a, indices_b] = batch.bodies;
        if pass == Pass::Relax {
            let ([_, _, ax, ay], [_, _, bx, by]) = (
                gather(lanes, &bodies, &indices_a, Half::Shift),
                gather(lanes, &bodies, &indices_b, Half::Shift),
            );
            let moved = (bx - ax) * normal[0] + (by - ay) * normal[1];
            batch.separation[1] = (wide(batch.separation[0]) + moved).0;
        }
        let [ax, ay, a_rim, a_spare] = gather(lanes, &bodies, &indices_a, Half::Motion);
        let [bx, by, b_rim, b_spare] = gather(lanes, &bodies, &indices_b, Half::Motion);
        let (mut a, mut b) = ([ax, ay, a_rim], [bx, by, b_rim]);
        let mut row = Row {
            normal,
            shares: both(batch.shares),
            separation: wide(batch.separation[1]),
            impulse,
        };
        match pass {
            Pass::WarmStart => {
                row.warm_start(&mut a, &mut b, impulse, wide([substeps.length; WIDTH]))
            }
            Pass::Push => row.push(&mut a, &mut b, &spring, wide(batch.fastest)),
            Pass::Relax => row.relax(&mut a, &mut b, &spring, wide(batch.friction)),
        }
        batch.impulse = [row.impulse[0].0, row.impulse[1].0];
        scatter(lanes, &mut bodies, &indices_a, [a[0].0, a[1].0, a[2].0, a_spare.0]);
        scatter(lanes, &mut bodies, &indices_b, [b[0].0, b[1].0, b[2].0, b_spare.0]);
    }
}

/// One half of each of some bodies, with a row for each of its numbers.
#[inline(always)]
fn gather<T: Scalar, L: Lanes>(
    lanes: L,
    bodies: &SolverBodies<'_, T>,
    indices: &[BallIx; WIDTH],
    half: Half,
) -> [Wide<T, L>; 4] {
    let mut records = [bodies.half(indices[0], half); WIDTH];
    for (record, &index) in records.iter_mut().zip(indices) {
        *record = bodies.half(index, half);
    }
    let rows = match T::to_rows(lanes, records) {
        Some(rows) => rows,
        None => core::array::from_fn(|field| records.map(|record| record[field])),
    };
    [Wide(rows[0], lanes), Wide(rows[1], lanes), Wide(rows[2], lanes), Wide(rows[3], lanes)]
}

#[inline(always)]
fn scatter<T: Scalar>(
    lanes: impl Lanes,
    bodies: &mut SolverBodies<'_, T>,
    indices: &[BallIx; WIDTH],
    rows: [[T; WIDTH]; 4],
) {
    let records = T::to_records(lanes, rows);
    for (lane, &index) in indices.iter().enumerate() {
        let numbers = match &records {
            Some(records) => records[lane],
            None => [rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]],
        };
        bodies.set_half(index, Half::Motion, numbers);
    }
}
