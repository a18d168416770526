//! The solver's passes over several pairs at once. The arithmetic and its order are those of the
//! passes over one pair at a time, so a world with no room for batches gets the same bits.

use super::Step;
use super::row::Row;
use super::solver::Substeps;
use super::substeps::{Pass, keep_forces, row_limits};
use crate::Scalar;
use crate::scalar::simd::{Lanes, WIDTH, Wide, with_lanes};
use crate::state::{Batch, NONE, Node, view_of};

/// With fewer resting balls than this, most lanes would be empty.
const FEWEST_MEMBERS: usize = 24;

impl<T: Scalar> Step<'_, T> {
    /// Copies the coloured pairs into batches, and says how many. `None` if it can't or needn't.
    #[inline(never)]
    pub(super) fn fill_batches(
        &mut self,
        colours: &[u32],
        members: usize,
        substeps: &Substeps<T>,
    ) -> Option<usize> {
        let plain = substeps.warm && self.state.core.settings.rolling_resistance == T::ZERO;
        if !self.state.batches.is_on_heap() || !plain || members < FEWEST_MEMBERS {
            return None;
        }
        let ground = self.state.nodes.len() as u32 - 1;
        self.state.nodes[ground as usize] = Node::BLANK;
        let mut count = 0;
        for &first in colours {
            let mut index = first;
            while index != NONE {
                // A pile goes straight to about the size it will need.
                let wanted =
                    (self.state.core.ball_slots.live as usize).min(members * 4) * 5 / 2 / WIDTH
                        + colours.len();
                if !self.state.batches.make_room(
                    count,
                    wanted.max(count + count / 8),
                    usize::MAX,
                    Batch::BLANK,
                ) {
                    return None;
                }
                let view = view_of!(self.state.core, self.state);
                let batch = &mut self.state.batches[count];
                *batch =
                    Batch { nodes: [[ground; WIDTH]; 2], pairs: [NONE; WIDTH], ..Batch::BLANK };
                for lane in 0..WIDTH {
                    if index == NONE {
                        break;
                    }
                    let pair = view.pairs[index as usize].pair();
                    batch.pairs[lane] = core::mem::replace(&mut index, pair.next_row);
                    batch.nodes[0][lane] = pair.a;
                    batch.nodes[1][lane] = if pair.moves_both() { pair.b.0 } else { ground };
                    [batch.normal[0][lane], batch.normal[1][lane]] = pair.normal.to_array();
                    [batch.shares[0][lane], batch.shares[1][lane]] = pair.shares();
                    [batch.impulse[0][lane], batch.impulse[1][lane]] = pair.force;
                    (batch.separation[0][lane], batch.separation[1][lane]) =
                        (pair.separation, pair.separation);
                    (batch.friction[lane], batch.fastest[lane]) = row_limits(view, pair, substeps);
                }

                count += 1;
            }
        }
        Some(count)
    }

    #[inline(never)]
    pub(super) fn pass_batches(&mut self, count: usize, pass: Pass, substeps: &Substeps<T>) {
        let (batches, nodes) = (&mut self.state.batches[..count], &mut *self.state.nodes);
        with_lanes!(lanes => match pass {
            Pass::WarmStart => sweep(lanes, batches, nodes, Pass::WarmStart, substeps),
            Pass::Push => sweep(lanes, batches, nodes, Pass::Push, substeps),
            Pass::Relax => sweep(lanes, batches, nodes, Pass::Relax, substeps),
        });
    }

    #[inline(never)]
    pub(super) fn empty_batches(&mut self, count: usize, substeps: &Substeps<T>) {
        let pairs = &mut *self.state.pairs;
        for batch in &self.state.batches[..count] {
            for (lane, &index) in
                batch.pairs.iter().enumerate().take_while(|&(_, &index)| index != NONE)
            {
                let impulse = [batch.impulse[0][lane], batch.impulse[1][lane]];
                keep_forces(
                    pairs[index as usize].pair_mut(),
                    batch.separation[1][lane],
                    impulse,
                    substeps,
                );
            }
        }
    }
}

#[inline(always)]
fn sweep<T: Scalar>(
    lanes: impl Lanes,
    batches: &mut [Batch<T>],
    nodes: &mut [Node<T>],
    pass: Pass,
    substeps: &Substeps<T>,
) {
    let wide = |row: [T; WIDTH]| Wide(row, lanes);
    let both = |rows: [[T; WIDTH]; 2]| [wide(rows[0]), wide(rows[1])];
    let spring = substeps.spring.map(|value| wide([value; WIDTH]));
    for batch in batches {
        let (normal, impulse) = (both(batch.normal), both(batch.impulse));
        let [indices_a, indices_b] = batch.nodes;
        if pass == Pass::Relax {
            let ([_, _, ax, ay], [_, _, bx, by]) =
                (gather(lanes, nodes, &indices_a, 1), gather(lanes, nodes, &indices_b, 1));
            let moved = (bx - ax) * normal[0] + (by - ay) * normal[1];
            batch.separation[1] = (wide(batch.separation[0]) + moved).0;
        }
        let [ax, ay, a_rim, a_spare] = gather(lanes, nodes, &indices_a, 0);
        let [bx, by, b_rim, b_spare] = gather(lanes, nodes, &indices_b, 0);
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
        scatter(lanes, nodes, &indices_a, [a[0].0, a[1].0, a[2].0, a_spare.0]);
        scatter(lanes, nodes, &indices_b, [b[0].0, b[1].0, b[2].0, b_spare.0]);
    }
}

/// The first or the second half of each of some nodes.
#[inline(always)]
fn gather<T: Scalar, L: Lanes>(
    lanes: L,
    nodes: &[Node<T>],
    indices: &[u32; WIDTH],
    half: usize,
) -> [Wide<T, L>; 4] {
    let mut records = [&nodes[0].0[half]; WIDTH];
    for (record, &index) in records.iter_mut().zip(indices) {
        *record = &nodes[index as usize].0[half];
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
    nodes: &mut [Node<T>],
    indices: &[u32; WIDTH],
    rows: [[T; WIDTH]; 4],
) {
    let records = T::to_records(lanes, rows);
    for (lane, &index) in indices.iter().enumerate() {
        nodes[index as usize].0[0] = match &records {
            Some(records) => records[lane],
            None => [rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]],
        };
    }
}
