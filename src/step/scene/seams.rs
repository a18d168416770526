//! Rolling from one piece of wall to the next with no snag: what other engines call ghost collisions.
//!
//! A resting ball sits a little below the surface, so it would catch on the end of the next piece.
//! Nothing is joined up in advance. The rule is that a ball ignores whatever doesn't stand out from
//! the surface that it is on, which holds across different walls too.

use super::{Manifold, Scene};
use crate::geometry::Aabb;
use crate::scalar::simd::pays_in_rows;
use crate::state::{Other, Pair, PairFlags, PairKey, PieceIx, Side, Trees};
use crate::step::tuning::NEAR;
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

/// The cosine of the largest angle between two normals of what is felt as one surface.
pub const ALIGNED: f64 = 0.9;

/// Whether the point of wall that a ball touches is hidden by another piece, which `hider` is the same ball's
/// manifold with. This is the one rule: the two face the same way, and the point doesn't stand out from the
/// other's surface, whose normal is `normal`.
pub fn is_hidden<T: Scalar>(
    scene: &Scene<'_, T>,
    touch: &Manifold<T>,
    (key, hider): (PairKey, &Manifold<T>),
    normal: Vec2<T>,
    time: T,
) -> bool {
    let behind = (touch.b.position - hider.b.position).dot(normal) >= -touch.noise;
    // An arc curves up from its tangent, and hides an end that lies on it all the same.
    let probe = Body { position: touch.b.position, radius: T::ZERO, ..touch.a };
    let on_it = || scene.manifold_if(probe, Vec2::ZERO, key.a, key.b, time).line.gap <= touch.noise;
    touch.line.normal.dot(normal) > T::of(ALIGNED)
        && (behind || (touch.feature == Feature::End && on_it()))
}

fn is_wall<T: Scalar>(scene: &Scene<'_, T>, other: Other) -> bool {
    other.as_piece().is_some_and(|piece| scene.fixtures.is_wall(piece))
}

/// If a predicted touch is hidden by a wall that the ball is going along, how deep it is in that.
pub fn depth_in_hider<T: Scalar>(
    scene: &Scene<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    time: T,
) -> Option<T> {
    scene.pairs.side(key.a, Side::A).find_map(|(_, pair)| {
        let in_use = pair.is(PairFlags::RESTING | PairFlags::HIT | PairFlags::WAS_HIT);
        if pair.key() == key || !is_wall(scene, pair.key().b) || !in_use {
            return None;
        }
        let under = scene.manifold(pair.key(), time);
        let sinking = (scene.balls[key.a].chord() - touch.b.velocity).dot(pair.normal);
        let going_along = sinking <= pair.limit(scene.part.tick) + touch.speed_noise();
        let depth = touch.radius - (under.b.position - touch.a.position).dot(pair.normal);
        (going_along && is_hidden(scene, touch, (pair.key(), &under), pair.normal, time))
            .then_some(depth.at_least(T::ZERO))
    })
}

/// The piece that carries on from the end that a pair's ball is at, or has gone past.
pub fn successor<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    pair: &Pair<T>,
) -> Option<PieceIx> {
    let old = pair.key();
    let piece = old.b.as_piece()?;
    let (placed, position) =
        (scene.fixtures.of(piece).as_wall()?, scene.balls[old.a].body().position);
    if pays_in_rows::<T>()
        && placed.place(scene.fixtures.shape(piece), T::ZERO).is_well_beside(position)
    {
        return None;
    }
    let end = scene.manifold(old, T::ZERO);
    if end.feature != Feature::End {
        return None;
    }
    let mut best: Option<(T, PieceIx)> = None;
    let near = end.radius * T::of(NEAR);
    trees.search(scene.fixtures, &Aabb::around(end.a.position, end.radius + near), &mut |piece| {
        let new = PairKey::with_piece(old.a, piece);
        if new == old || !scene.fixtures.is_wall(piece) || !scene.layers_meet(new.a, new.b) {
            return;
        }
        let next = scene.manifold(new, T::ZERO);
        let gap = next.line.gap;
        // Of two ends at one corner, the lower slot stands for both.
        let better = gap < end.line.gap - end.noise
            || (gap <= end.line.gap + end.noise && (next.feature != Feature::End || new < old));
        if better
            && gap < near
            && next.blocks
            && is_hidden(scene, &end, (new, &next), next.line.normal, T::ZERO)
            && best.is_none_or(|best| (gap, piece) < best)
        {
            best = Some((gap, piece));
        }
    });
    best.map(|(_, piece)| piece)
}
