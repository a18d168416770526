//! The solver's passes over several pairs at once. The arithmetic and its order are those of the
//! passes over one pair at a time, so a world with no room for batches gets the same bits.

use super::Step;
use super::row::Row;
use super::solver::Substeps;
use super::substeps::{Pass, keep_forces};
use crate::Scalar;
use crate::simd::{Lanes, WIDTH, Wide, with_lanes};
use crate::state::{Batch, NONE, Node};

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
        if !self.state.batches.can_grow() || !plain || members < FEWEST_MEMBERS {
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
                if count == self.state.batches.len()
                    && !self.state.batches.grow(
                        wanted.max(count + count / 8),
                        usize::MAX,
                        Batch::BLANK,
                    )
                {
                    return None;
                }
                let mut batch =
                    Batch { nodes: [[ground; WIDTH]; 2], pairs: [NONE; WIDTH], ..Batch::BLANK };
                for lane in 0..WIDTH {
                    if index == NONE {
                        break;
                    }
                    let pair = self.state.pair(index);
                    batch.pairs[lane] = core::mem::replace(&mut index, pair.next_row);
                    batch.nodes[0][lane] = pair.a;
                    batch.nodes[1][lane] = if pair.moves_both() { pair.b.0 } else { ground };
                    [batch.normal[0].0[lane], batch.normal[1].0[lane]] = pair.normal.to_array();
                    [batch.shares[0].0[lane], batch.shares[1].0[lane]] = pair.shares();
                    [batch.impulse[0].0[lane], batch.impulse[1].0[lane]] = pair.force;
                    batch.separation[0].0[lane] = pair.separation;
                    (batch.friction.0[lane], batch.fastest.0[lane]) = self.row_limits(pair);
                }
                self.state.batches[count] = batch;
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
                let impulse = [batch.impulse[0].0[lane], batch.impulse[1].0[lane]];
                keep_forces(
                    pairs[index as usize].pair_mut(),
                    batch.separation[1].0[lane],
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
    let spring = substeps.spring.map(Wide::splat);
    for batch in batches {
        let [indices_a, indices_b] = batch.nodes;
        if pass != Pass::Push {
            let [_, _, ax, ay] = gather(lanes, nodes, &indices_a, 1);
            let [_, _, bx, by] = gather(lanes, nodes, &indices_b, 1);
            batch.separation[1] =
                batch.separation[0] + ((bx - ax) * batch.normal[0] + (by - ay) * batch.normal[1]);
        }
        let [ax, ay, a_rim, a_spare] = gather(lanes, nodes, &indices_a, 0);
        let [bx, by, b_rim, b_spare] = gather(lanes, nodes, &indices_b, 0);
        let (mut a, mut b) = ([ax, ay, a_rim], [bx, by, b_rim]);
        let Batch { normal, shares, impulse, .. } = *batch;
        let mut row = Row { normal, shares, separation: batch.separation[1], impulse };
        match pass {
            Pass::WarmStart => {
                row.warm_start(&mut a, &mut b, impulse, Wide::splat(substeps.length))
            }
            Pass::Push => row.push(&mut a, &mut b, &spring, batch.fastest),
            Pass::Relax => row.relax(&mut a, &mut b, &spring, batch.friction),
        }
        batch.impulse = row.impulse;
        scatter(lanes, nodes, &indices_a, [a[0], a[1], a[2], a_spare]);
        scatter(lanes, nodes, &indices_b, [b[0], b[1], b[2], b_spare]);
    }
}

/// The first or the second half of each of some nodes.
#[inline(always)]
fn gather<T: Scalar>(
    lanes: impl Lanes,
    nodes: &[Node<T>],
    indices: &[u32; WIDTH],
    half: usize,
) -> [Wide<T>; 4] {
    let mut records = [&nodes[0].0[half]; WIDTH];
    for (record, &index) in records.iter_mut().zip(indices) {
        *record = &nodes[index as usize].0[half];
    }
    match T::to_rows(lanes, records) {
        Some(rows) => rows,
        None => {
            let row = |field: usize| Wide::from_fn(|lane| records[lane][field]);
            [row(0), row(1), row(2), row(3)]
        }
    }
}

#[inline(always)]
fn scatter<T: Scalar>(
    lanes: impl Lanes,
    nodes: &mut [Node<T>],
    indices: &[u32; WIDTH],
    rows: [Wide<T>; 4],
) {
    let records = T::to_records(lanes, rows);
    for (lane, &index) in indices.iter().enumerate() {
        nodes[index as usize].0[0] = match &records {
            Some(records) => records[lane],
            None => [rows[0].0[lane], rows[1].0[lane], rows[2].0[lane], rows[3].0[lane]],
        };
    }
}
