//! A k-d tree of the balls' centres, for finding what solid walls bury while the cells don't fit.
//!
//! Mending the cells would not do, because the game's next few teleports spoil them again. This tree
//! lasts until the next step: a ball that moves before then is fresh, and burying it changes nothing.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::geometry::Aabb;
use crate::state::{BallIx, Balls, Flags, extend};
use crate::{Scalar, Vec2};

/// Building the tree takes about as long as looking through the balls this many times.
const SCANS_PER_BUILD: u32 = 16;
/// Leaves with fewer balls would cost more to build than they save.
const SMALLEST_LEAF: usize = 8;

/// The line between the two halves of a node.
#[derive(Clone, Copy, Debug)]
struct Split<T> {
    in_x: bool,
    at: T,
}

#[derive(Debug)]
pub(crate) struct Places<T> {
    /// The first `count` are the root's balls. Each child of a node has half of that node's.
    order: Vec<BallIx>,
    count: usize,
    /// The children of node n are 2n + 1 and 2n + 2. Those from `nodes` on are leaves.
    splits: Vec<Split<T>>,
    /// `None` while there is no tree.
    nodes: Option<usize>,
    scans: u32,
}

impl<T> Places<T> {
    pub const EMPTY: Self =
        Self { order: Vec::new(), count: 0, splits: Vec::new(), nodes: None, scans: 0 };

    pub fn forget(&mut self) {
        (self.nodes, self.scans) = (None, 0);
    }
}

impl<T: Scalar> Places<T> {
    /// Visits, in no fixed order, the balls with centres in `region` that a refresh would change.
    pub fn search(
        &mut self,
        balls: Balls<'_, T>,
        fixtures: u32,
        region: &Aabb<T>,
        visit: &mut dyn FnMut(BallIx),
    ) {
        // With a leaf for each fixture, editing them all looks at each ball about once.
        let wanted = (fixtures as usize).min(balls.end() as usize / SMALLEST_LEAF);
        self.scans = self.scans.saturating_add(1);
        if self.scans > SCANS_PER_BUILD && self.nodes.is_none_or(|nodes| wanted > 2 * nodes) {
            self.build(balls, wanted);
        }
        let mut visit = |ball: BallIx| {
            let centre = balls[ball].body().position;
            if region.overlaps(&Aabb { min: centre, max: centre }) && needs_refresh(balls, ball) {
                visit(ball);
            }
        };
        match self.nodes {
            Some(nodes) => {
                descend(&self.splits[..nodes], 0, &self.order[..self.count], region, &mut visit);
            }
            None => balls.slots().for_each(visit),
        }
    }

    fn build(&mut self, balls: Balls<'_, T>, nodes: usize) {
        let filed = balls.slots().filter(|&ball| needs_refresh(balls, ball));
        let count = filed.clone().count();
        if extend(&mut self.order, count, BallIx::new(0))
            && extend(&mut self.splits, nodes, Split { in_x: false, at: T::ZERO })
        {
            self.order.iter_mut().zip(filed).for_each(|(place, ball)| *place = ball);
            divide(&mut self.splits[..nodes], 0, &mut self.order[..count], balls);
            (self.count, self.nodes) = (count, Some(nodes));
        }
    }

    pub fn validate(&self, balls: Balls<'_, T>) {
        let Some(nodes) = self.nodes else { return };
        for ball in balls.slots().filter(|&ball| needs_refresh(balls, ball)) {
            let (region, mut found) = (Aabb::around(balls[ball].body().position, T::ZERO), false);
            let order = &self.order[..self.count];
            descend(&self.splits[..nodes], 0, order, &region, &mut |other| found |= other == ball);
            assert!(found, "a ball is not where the k-d tree has it");
        }
    }
}

/// False for a vacant slot, and for a ball that is already as a refresh would leave it.
fn needs_refresh<T: Scalar>(balls: Balls<'_, T>, ball: BallIx) -> bool {
    let record = &balls[ball];
    let refreshed = record.is(Flags::FRESH) && record.is_awake();
    record.is(Flags::ALIVE) && !(refreshed && balls.stillness(ball) == T::ZERO)
}

fn along<T>(in_x: bool, point: Vec2<T>) -> T {
    if in_x { point.x } else { point.y }
}

/// Halves a node's balls across the longer side of the box round them, and so on down.
fn divide<T: Scalar>(
    splits: &mut [Split<T>],
    node: usize,
    order: &mut [BallIx],
    balls: Balls<'_, T>,
) {
    if node >= splits.len() || order.is_empty() {
        return;
    }
    let centre = |&ball: &BallIx| balls[ball].body().position;
    let ends = (centre(&order[0]), centre(&order[0]));
    let (min, max) = order.iter().map(centre).fold(ends, |(min, max), c| (min.min(c), max.max(c)));
    let (in_x, middle) = (max.x - min.x > max.y - min.y, order.len() / 2);
    let key = |ball: &BallIx| along(in_x, centre(ball));
    order.select_nth_unstable_by(middle, |a, b| {
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    });
    splits[node] = Split { in_x, at: key(&order[middle]) };
    divide(splits, 2 * node + 1, &mut order[..middle], balls);
    divide(splits, 2 * node + 2, &mut order[middle..], balls);
}

/// Visits the balls of each leaf under a node that reaches into `region`.
fn descend<T: Scalar>(
    splits: &[Split<T>],
    node: usize,
    order: &[BallIx],
    region: &Aabb<T>,
    visit: &mut impl FnMut(BallIx),
) {
    let Some(&Split { in_x, at }) = splits.get(node).filter(|_| !order.is_empty()) else {
        return order.iter().copied().for_each(visit);
    };
    let (below, above) = order.split_at(order.len() / 2);
    if along(in_x, region.min) <= at {
        descend(splits, 2 * node + 1, below, region, visit);
    }
    if along(in_x, region.max) >= at {
        descend(splits, 2 * node + 2, above, region, visit);
    }
}
