//! A world's two trees of pieces, and keeping them up to date at a cost in proportion to the edits.
//!
//! The tree of *fixed* pieces is built seldom. What moves, is edited or is added goes to the tree of
//! *mobile* ones, which is built again whenever it changes. When pieces that stand still have cost
//! as much there as planting both trees would, both are planted again.

use core::ops::Range;

use super::tree::{Branch, build, search};
use super::{Aabb, Fixture, NONE, Role, State, View};
use crate::Scalar;

/// About how many times as long it takes to put a piece in a tree as to check a ball against one.
const PIECE_COST: u32 = 16;

/// How the slice of branches is shared: first the fixed pieces, then the mobile ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trees {
    fixed: u32,
    total: u32,
    /// The work that has gone on idle pieces since the last planting.
    waste: u32,
    /// Whether the branches hold the right pieces, and the fixed ones the right boxes.
    pub planted: bool,
    /// Whether the mobile branches' boxes still hold their pieces.
    pub mobile_fits: bool,
}

impl Trees {
    pub const EMPTY: Self =
        Self { fixed: 0, total: 0, waste: 0, planted: false, mobile_fits: false };

    pub fn fixed(&self) -> Range<usize> {
        0..self.fixed as usize
    }

    pub fn mobile(&self) -> Range<usize> {
        self.fixed as usize..self.total as usize
    }
}

impl<T: Scalar> State<'_, T> {
    /// Sorts the pieces into the two trees, if that is needed or would pay. False if it didn't.
    pub fn plant_trees(&mut self) -> bool {
        if self.core.trees.planted && !self.planting_would_pay() {
            return false;
        }
        for fixture in &mut self.fixtures[..self.core.fixture_slots.used as usize] {
            fixture.mobile = !fixture.is_idle();
        }
        let mut ends = [0; 2];
        for mobile in [false, true] {
            let mut count = ends[0];
            for (piece, slot) in (0..self.core.piece_slots.used).zip(self.pieces.iter()) {
                let fixture = self.fixtures.get(slot.fixture as usize);
                if let Some(fixture) = fixture.filter(|fixture| fixture.mobile == mobile) {
                    let bounds = fixture.sweep(slot.piece, T::ZERO);
                    self.branches[count as usize] = Branch { bounds, piece };
                    count += 1;
                }
            }
            ends[usize::from(mobile)] = count;
        }
        let [fixed, total] = ends;
        self.core.trees = Trees { fixed, total, planted: true, ..Trees::EMPTY };
        build(&mut self.branches[..fixed as usize]);
        self.note_branches(0..total as usize);
        for track in &mut self.tracks[..self.core.ball_slots.used as usize] {
            track.clearance = T::ZERO;
        }
        true
    }

    /// Counts what idle pieces in the mobile tree will cost in this step, and compares the total.
    fn planting_would_pay(&mut self) -> bool {
        let (view, mobile) = (self.view(), self.core.trees.mobile());
        let idle = |branch: &&Branch<T>| view.fixture_of(branch.piece).is_idle();
        let idle = view.branches[mobile].iter().filter(idle).count() as u32;
        let core = &mut *self.core;
        if idle > 0 {
            core.trees.waste += idle * PIECE_COST + core.awake_count;
        }
        core.trees.waste > core.trees.total * PIECE_COST + core.ball_slots.used
    }

    /// Fits the mobile tree round where its pieces go in the next `time` seconds.
    pub fn fit_mobile_tree(&mut self, time: T) {
        let branches = &mut self.branches[self.core.trees.mobile()];
        for branch in branches.iter_mut() {
            let slot = &self.pieces[branch.piece as usize];
            branch.bounds = self.fixtures[slot.fixture as usize].sweep(slot.piece, time);
        }
        build(branches);
        self.note_branches(self.core.trees.mobile());
        self.core.trees.mobile_fits = true;
    }

    fn note_branches(&mut self, branches: Range<usize>) {
        for branch in branches {
            self.pieces[self.branches[branch].piece as usize].branch = branch as u32;
        }
    }

    /// Puts a piece that is in neither tree in the mobile one.
    pub fn graft(&mut self, piece: u32) {
        let trees = &mut self.core.trees;
        trees.planted &= (trees.total as usize) < self.branches.len();
        if trees.planted {
            self.branches[trees.total as usize].piece = piece;
            self.pieces[piece as usize].branch = trees.total;
            (trees.total, trees.mobile_fits) = (trees.total + 1, false);
        }
    }

    /// Takes a piece out of its tree.
    pub fn prune(&mut self, piece: u32) {
        let (trees, branch) = (&mut self.core.trees, self.pieces[piece as usize].branch);
        if !trees.planted {
            return;
        }
        if branch < trees.fixed {
            self.branches[branch as usize].piece = NONE;
            trees.waste += 2 * PIECE_COST;
        } else {
            (trees.total, trees.mobile_fits) = (trees.total - 1, false);
            self.branches[branch as usize] = self.branches[trees.total as usize];
            self.note_branches(branch as usize..branch as usize + 1);
        }
    }

    /// Puts a fixture that has been edited in the mobile tree.
    pub fn mobilise(&mut self, fixture: u32) {
        self.core.trees.mobile_fits = false;
        let fixture = &mut self.fixtures[fixture as usize];
        let was_mobile = core::mem::replace(&mut fixture.mobile, true);
        let mut piece = if was_mobile { NONE } else { fixture.first_piece };
        while piece != NONE {
            self.prune(piece);
            self.graft(piece);
            piece = self.pieces[piece as usize].next;
        }
    }

    /// Visits each wall in the mobile tree, once, in no fixed order.
    pub fn for_mobile_walls(&mut self, mut visit: impl FnMut(&mut Fixture<T>)) {
        for branch in &self.branches[self.core.trees.mobile()] {
            let fixture = &mut self.fixtures[self.pieces[branch.piece as usize].fixture as usize];
            if fixture.first_piece == branch.piece && fixture.role == Role::Wall {
                visit(fixture);
            }
        }
    }
}

impl<T: Scalar> View<'_, T> {
    /// Visits every piece that may reach into `region`, in no fixed order.
    pub fn pieces_near(&self, region: &Aabb<T>, visit: &mut dyn FnMut(u32)) {
        let trees = &self.core.trees;
        if !trees.planted {
            let live = |&piece: &u32| !self.pieces[piece as usize].is_vacant();
            return (0..self.core.piece_slots.used).filter(live).for_each(visit);
        }
        search(&self.branches[trees.fixed()], region, visit);
        if trees.mobile_fits {
            search(&self.branches[trees.mobile()], region, visit);
        } else {
            self.branches[trees.mobile()].iter().for_each(|branch| visit(branch.piece));
        }
    }
}
