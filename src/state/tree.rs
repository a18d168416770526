//! Finding the wall pieces near a place: a tree of boxes, laid out in one slice with no links.
//!
//! The middle node of a range holds one piece and the box round the whole range; the halves on
//! either side of it are its children.

use super::{Aabb, NONE};
use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch<T> {
    pub bounds: Aabb<T>,
    /// [`NONE`] once the piece has left the tree.
    pub piece: u32,
}

impl<T: Scalar> Branch<T> {
    pub const BLANK: Self = Self { bounds: Aabb { min: Vec2::ZERO, max: Vec2::ZERO }, piece: 0 };
}

/// Arranges branches that each hold their own piece's box into a tree, and gives the box round all.
pub(super) fn build<T: Scalar>(branches: &mut [Branch<T>]) -> Option<Aabb<T>> {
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
        if branch.piece != NONE {
            visit(branch.piece);
        }
        search(&branches[..branches.len() / 2], region, visit);
        branches = &branches[branches.len() / 2 + 1..];
    }
}
