//! A bounding volume hierarchy: a tree of boxes, laid out in one slice with no links.
//!
//! The middle branch of a range holds one item and the box round the whole range; the halves on
//! either side of it are its children.

use super::Aabb;
use crate::swap::swap;
use crate::{Scalar, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch<T, X> {
    pub bounds: Aabb<T>,
    /// `None` once the item has left the tree.
    pub item: Option<X>,
}

impl<T: Scalar, X> Branch<T, X> {
    pub const BLANK: Self = Self { bounds: Aabb { min: Vec2::ZERO, max: Vec2::ZERO }, item: None };
}

/// Arranges branches that each hold their own item's box into a tree, and gives the box round all.
pub(crate) fn build<T: Scalar, X>(branches: &mut [Branch<T, X>]) -> Option<Aabb<T>> {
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
                swap(items, next, above);
            } else {
                if value < pivot {
                    swap(items, below, next);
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

/// The box round everything in a tree.
#[inline]
pub(crate) fn bounds<T: Scalar, X>(branches: &[Branch<T, X>]) -> Option<Aabb<T>> {
    branches.get(branches.len() / 2).map(|root| root.bounds)
}

/// Visits every item whose box overlaps `region`, and a few others.
pub(crate) fn search<T: Scalar, X: Copy>(
    mut branches: &[Branch<T, X>],
    region: &Aabb<T>,
    visit: &mut dyn FnMut(X),
) {
    while let Some(branch) = branches.get(branches.len() / 2) {
        if !branch.bounds.overlaps(region) {
            return;
        }
        if let Some(item) = branch.item {
            visit(item);
        }
        search(&branches[..branches.len() / 2], region, visit);
        branches = &branches[branches.len() / 2 + 1..];
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Boxes of side 1 on a lattice of 32 by 32, in a shuffled order.
    fn lattice() -> Vec<Branch<f32, u16>> {
        let branch = |item: u16| {
            let centre = Vec2::new(f32::from(item % 32), f32::from(item / 32)) * 2.0;
            Branch { bounds: Aabb::around(centre, 0.5), item: Some(item) }
        };
        (0..1024_u32).map(|n| branch((n * 389 % 1024) as u16)).collect()
    }

    fn found(branches: &[Branch<f32, u16>], region: Aabb<f32>) -> Vec<u16> {
        let mut items = Vec::new();
        search(branches, &region, &mut |item| items.push(item));
        items
    }

    #[test]
    fn a_search_finds_every_box_that_overlaps_and_few_others() {
        let (own, mut tree) = (lattice(), lattice());
        build(&mut tree);
        for branch in &own {
            let region = branch.bounds.widened(1.5);
            let items = found(&tree, region);
            let mut overlapping = own.iter().filter(|other| other.bounds.overlaps(&region));
            assert!(overlapping.all(|other| items.contains(&other.item.unwrap())));
            assert!(items.len() < 64, "{} of 1024 were visited", items.len());
        }
    }

    #[test]
    fn an_item_that_has_left_is_not_found_but_its_children_are() {
        let mut tree = lattice();
        let all = build(&mut tree).unwrap();
        let root = tree[512].item.take().unwrap();
        let items = found(&tree, all);
        assert_eq!((items.len(), items.contains(&root)), (1023, false));
    }

    #[test]
    fn equal_boxes_make_a_tree_too() {
        let mut tree = [Branch { bounds: Aabb::around(Vec2::X, 1.0), item: Some(7) }; 100];
        build(&mut tree);
        assert_eq!(found(&tree, Aabb::around(Vec2::ZERO, 0.0)).len(), 100);
        assert_eq!(found(&tree, Aabb::around(Vec2::Y * 5.0, 0.0)), []);
    }
}
