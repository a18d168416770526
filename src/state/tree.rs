//! Finding the wall pieces near a place: a tree of boxes, laid out in one slice with no links.
//!
//! The middle node of a range holds one piece and the box round the whole range; the halves on
//! either side of it are its children.

use super::{Role, State, View, noise};
use crate::broadphase::cells::Disc;
use crate::{Piece, Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb<T> {
    pub min: Vec2<T>,
    pub max: Vec2<T>,
}

impl<T: Scalar> Aabb<T> {
    #[inline]
    pub fn between(a: Vec2<T>, b: Vec2<T>) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn around(centre: Vec2<T>, radius: T) -> Self {
        Self { min: centre, max: centre }.widened(radius)
    }

    pub fn of_piece(piece: &Piece<T>) -> Self {
        match *piece {
            Piece::Segment { start, end } => Self::between(start, end),
            Piece::Arc { centre, radius, .. } => Self::around(centre, radius),
        }
    }

    #[inline]
    pub fn widened(&self, margin: T) -> Self {
        Self { min: self.min - Vec2::splat(margin), max: self.max + Vec2::splat(margin) }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// A disc round the box.
    pub fn disc(&self) -> Disc<T> {
        let half = (self.max - self.min) * T::of(0.5);
        let (centre, radius) = (self.min + half, half.length());
        Disc { centre, radius: radius + noise(centre, radius) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch<T> {
    pub bounds: Aabb<T>,
    pub piece: u32,
}

impl<T: Scalar> Branch<T> {
    pub const BLANK: Self = Self { bounds: Aabb { min: Vec2::ZERO, max: Vec2::ZERO }, piece: 0 };
}

/// How the slice of branches is shared: first the fixed pieces, then those that have ever moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trees {
    fixed: u32,
    total: u32,
    /// Whether the branches hold the right pieces, and the fixed ones the right boxes.
    pub planted: bool,
    /// Whether the mobile branches' boxes still hold their pieces.
    pub mobile_fits: bool,
}

impl Trees {
    pub const EMPTY: Self = Self { fixed: 0, total: 0, planted: false, mobile_fits: false };

    pub fn fixed(&self) -> core::ops::Range<usize> {
        0..self.fixed as usize
    }

    pub fn mobile(&self) -> core::ops::Range<usize> {
        self.fixed as usize..self.total as usize
    }
}

/// Arranges branches that each hold their own piece's box into a tree, and gives the box round all.
fn build<T: Scalar>(branches: &mut [Branch<T>]) -> Option<Aabb<T>> {
    let all = branches.iter().map(|branch| branch.bounds).reduce(|a, b| a.union(&b))?;
    let (size, middle) = (all.max - all.min, branches.len() / 2);
    select(branches, middle, |Branch { bounds, .. }| {
        if size.x > size.y { bounds.min.x + bounds.max.x } else { bounds.min.y + bounds.max.y }
    });
    build(&mut branches[..middle]);
    build(&mut branches[middle + 1..]);
    branches[middle].bounds = all;
    Some(all)
}

/// Puts the item of rank `nth` in its place, smaller keys before it and larger after. `core` has
/// this too, in ten times the flash.
fn select<X, T: Scalar>(mut items: &mut [X], mut nth: usize, key: impl Fn(&X) -> T) {
    let mut seed = 0x9e37_79b9_u32;
    while items.len() > 1 {
        seed = seed.wrapping_mul(747_796_405).wrapping_add(1);
        let pivot = key(&items[(seed >> 8) as usize % items.len()]);
        let (mut below, mut next, mut above) = (0, 0, items.len());
        while next < above {
            let value = key(&items[next]);
            if value > pivot {
                above -= 1;
                items.swap(next, above);
            } else {
                if value < pivot {
                    items.swap(next, below);
                    below += 1;
                }
                next += 1;
            }
        }
        if nth < below {
            items = &mut items[..below];
        } else if nth >= above {
            (items, nth) = (&mut items[above..], nth - above);
        } else {
            return;
        }
    }
}

/// Visits every piece whose box overlaps `region`, and a few others.
pub(crate) fn search<T: Scalar>(
    mut branches: &[Branch<T>],
    region: &Aabb<T>,
    visit: &mut dyn FnMut(u32),
) {
    while let Some(branch) = branches.get(branches.len() / 2) {
        if !branch.bounds.overlaps(region) {
            return;
        }
        visit(branch.piece);
        search(&branches[..branches.len() / 2], region, visit);
        branches = &branches[branches.len() / 2 + 1..];
    }
}

impl<T: Scalar> State<'_, T> {
    /// Sorts the pieces into the two trees again, if any were added, removed or set moving.
    pub fn plant_trees(&mut self) {
        if self.core.trees.planted {
            return;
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
        self.core.trees =
            Trees { fixed: ends[0], total: ends[1], planted: true, mobile_fits: false };
        build(&mut self.branches[self.core.trees.fixed()]);
        for track in self.tracks.iter_mut() {
            track.clearance = T::ZERO;
        }
    }

    /// Fits the mobile tree round where its pieces go in the next `time` seconds.
    pub fn fit_mobile_tree(&mut self, time: T) {
        let branches = &mut self.branches[self.core.trees.mobile()];
        for branch in branches.iter_mut() {
            let slot = &self.pieces[branch.piece as usize];
            branch.bounds = self.fixtures[slot.fixture as usize].sweep(slot.piece, time);
        }
        build(branches);
        self.core.trees.mobile_fits = true;
    }

    /// Visits each wall that has ever moved, once, in no fixed order.
    pub fn for_mobile_walls(&mut self, mut visit: impl FnMut(&mut super::Fixture<T>)) {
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
