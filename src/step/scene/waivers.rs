//! Two things that a hook has let pass ignore each other until they have parted. Their pair is *waived*, and
//! for a wall that goes for all its pieces.

use super::Scene;
use crate::Scalar;
use crate::state::{Fixtures, Other, PairKey, Side, View};
use crate::wall::{Location, locate};

/// Whether two things are the same ball, or pieces of the same wall.
pub fn is_one<T: Scalar>(fixtures: Fixtures<'_, T>, a: Other, b: Other) -> bool {
    a == b
        || a.as_piece()
            .zip(b.as_piece())
            .is_some_and(|(a, b)| fixtures.owner(a) == fixtures.owner(b))
}

/// Whether the two have a waiver, which may have run out.
#[inline(always)]
pub fn exists<T: Scalar>(view: &View<'_, T>, key: PairKey) -> bool {
    view.pairs.any_waived() && find(view, key)
}

#[cold]
fn find<T: Scalar>(view: &View<'_, T>, key: PairKey) -> bool {
    let mut pairs = view.pairs.side(key.a, Side::A);
    pairs.any(|(_, pair)| pair.is_waived() && is_one(view.fixtures, pair.key().b, key.b))
}

/// Whether the two ignore each other at `time`, given that their paths have been straight since `start`.
#[inline(always)]
pub fn holds<T: Scalar>(scene: &Scene<'_, T>, key: PairKey, start: T, time: T) -> bool {
    exists(scene, key) && !have_parted(scene, key, start, time)
}

#[cold]
fn have_parted<T: Scalar>(scene: &Scene<'_, T>, key: PairKey, start: T, time: T) -> bool {
    let is_together = |other: Other| {
        let [before, now] = [start, time].map(|time| scene.manifold_from(key.a, other, time));
        let reach = now.reach(time);
        now.line.gap < -reach || now.line.gap.at_least(before.line.gap) <= reach
    };
    let Some(piece) = key.b.as_piece() else { return !is_together(key.b) };
    let (fixtures, placed) = (scene.fixtures, scene.fixtures.wall_of(piece));
    let pieces = || fixtures.pieces_of(fixtures.owner(piece));
    let outline = pieces().map(|piece| placed.place(fixtures.shape(piece), time));
    let (wall, centre) = (placed.wall(), scene.balls[key.a].position_at(time));
    let is_buried = (wall.is_solid_inside() || wall.is_solid_outside())
        && (locate(outline, centre) == Location::Outside) == wall.is_solid_outside();
    !is_buried && !pieces().any(|piece| is_together(piece.into()))
}
