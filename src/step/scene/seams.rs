//! Finding the surface that a ball is on, which may be of another wall, for [the rule of seams](Spot).

use super::{Manifold, Scene};
use crate::geometry::Aabb;
use crate::scalar::simd::pays_in_rows;
use crate::state::{BallIx, Pair, PairFlags, PairKey, PieceIx, Trees};
use crate::step::tuning::{GUARD, NEAR, SEAM_DEPTH};
use crate::wall::{Feature, Spot};
use crate::{Body, Scalar, Vec2};

/// Whether the point of wall that a ball touches is hidden by another piece, on which its spot is `under`.
pub fn is_hidden<T: Scalar>(
    scene: &Scene<'_, T>,
    touch: &Manifold<T>,
    (piece, under): (PieceIx, &Spot<T>),
    time: T,
) -> bool {
    touch.spot().is_hidden_by(under, touch.noise, |position| {
        let probe = Body { position, radius: T::ZERO, ..touch.a };
        scene.wall_manifold(probe, Vec2::ZERO, piece, time).line.gap
    })
}

/// How deep a ball may go into a piece that is hidden by the surface at `under`.
fn depth_allowed<T: Scalar>(touch: &Manifold<T>, under: &Spot<T>) -> T {
    let depth = touch.radius - (under.point - touch.a.position).dot(under.normal);
    depth.at_least(T::ZERO) + touch.radius * T::of(SEAM_DEPTH)
}

/// How deep a ball on this chord may go into a piece that it is predicted to touch, given its `pairs`. That is
/// zero unless a wall that it is on hides the piece, and `None` if the piece lets it through.
pub fn leeway<'a, T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    pairs: impl Iterator<Item = &'a Pair<T>>,
    (key, touch): (PairKey, &Manifold<T>),
    chord: Vec2<T>,
    time: T,
) -> Option<T> {
    let (mut held, mut depth) = (false, None);
    for pair in pairs.filter(|pair| !pair.is_waived()) {
        held |= pair.key() == key;
        let wall = pair.key().b.as_piece().filter(|&piece| scene.fixtures.is_wall(piece));
        let Some(piece) = wall.filter(|_| pair.key() != key && depth.is_none()) else { continue };
        let under = scene.wall_manifold(touch.a, chord, piece, time);
        let (blocks, under) = (under.blocks, Spot { normal: pair.normal, ..under.spot() });
        let in_use = pair.is(PairFlags::RESTING | PairFlags::HIT | PairFlags::WAS_HIT);
        // If the ball is going further into a nearer piece, that has the impact.
        let nearer = blocks && touch.spot().yields_to(&under, touch.noise, false);
        if (in_use || nearer) && is_hidden(scene, touch, (piece, &under), time) {
            // However deep it is in a one-way piece, it came from the side and not from below.
            held |= !touch.slips_by;
            let sinking = (chord - touch.b.velocity).dot(pair.normal);
            let going_along = sinking <= pair.limit(scene.part.tick) + touch.speed_noise();
            if (going_along || nearer) && touch.kick == T::ZERO {
                depth = Some(depth_allowed(touch, &under).at_most(touch.radius * T::of(GUARD)));
            }
        }
    }
    let passes = || touch.is_passing() || passes_joint(scene, trees, key.a, touch, time);
    (touch.blocks && (held || !passes())).then(|| depth.unwrap_or(T::ZERO))
}

/// Whether a ball touches the end of a one-way piece that is hidden by another, which it is part way through.
fn passes_joint<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    ball: BallIx,
    touch: &Manifold<T>,
    time: T,
) -> bool {
    let mut passes = false;
    if touch.one_way && touch.feature == Feature::End {
        search_round(scene, trees, touch, &mut |piece| {
            let under = scene.wall_manifold(touch.a, Vec2::ZERO, piece, time);
            passes |= under.one_way
                && under.overlaps_visibly()
                && scene.layers_meet(ball, piece.into())
                && is_hidden(scene, touch, (piece, &under.spot()), time);
        });
    }
    passes
}

/// The [`leeway`] of a circle that has no pairs. Any piece that it `meets` and is going along may hide `piece`.
pub fn leeway_of_cast<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    (circle, way): (Body<T>, Vec2<T>),
    piece: PieceIx,
    meets: &dyn Fn(PieceIx) -> bool,
) -> T {
    let (touch, mut depth) = (scene.wall_manifold(circle, way, piece, T::ZERO), T::ZERO);
    // Rounding the ends of a short piece tilts it by about this much.
    let level = way.taxicab() * (touch.noise / circle.radius).at_most(T::of(SEAM_DEPTH));
    search_round(scene, trees, &touch, &mut |other| {
        let under = scene.wall_manifold(circle, way, other, T::ZERO);
        let going_along = under.line.gap <= under.noise && way.dot(under.line.normal) <= level;
        if other != piece
            && going_along
            && under.blocks
            && is_hidden(scene, &touch, (other, &under.spot()), T::ZERO)
            && meets(other)
        {
            depth = depth.at_least(depth_allowed(&touch, &under.spot()));
        }
    });
    depth
}

/// The piece that carries on from the end that a pair's ball is at, or has gone past, if the ball is `body`.
pub fn successor<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    old: PairKey,
    body: &Body<T>,
) -> Option<PieceIx> {
    let piece = old.b.as_piece()?;
    let placed = scene.fixtures.of(piece).as_wall()?;
    if pays_in_rows::<T>()
        && placed.place(scene.fixtures.shape(piece), T::ZERO).is_well_beside(body.position)
    {
        return None;
    }
    let end = scene.wall_manifold(*body, Vec2::ZERO, piece, T::ZERO);
    if end.feature != Feature::End {
        return None;
    }
    let mut best: Option<(T, PieceIx)> = None;
    search_round(scene, trees, &end, &mut |piece| {
        let new = PairKey::with_piece(old.a, piece);
        if new == old || !scene.layers_meet(new.a, new.b) {
            return;
        }
        let next = scene.wall_manifold(*body, Vec2::ZERO, piece, T::ZERO);
        let spot = next.spot();
        // Of two ends at one corner, the lower slot stands for both.
        if end.spot().yields_to(&spot, end.noise, new < old)
            && spot.gap < end.radius * T::of(NEAR)
            && next.blocks
            && is_hidden(scene, &end, (piece, &spot), T::ZERO)
            && best.is_none_or(|best| (spot.gap, piece) < best)
        {
            best = Some((spot.gap, piece));
        }
    });
    best.map(|(_, piece)| piece)
}

/// Visits the pieces of wall that may be near a manifold's ball.
#[inline(always)]
fn search_round<T: Scalar>(
    scene: &Scene<'_, T>,
    trees: Trees<'_, T>,
    touch: &Manifold<T>,
    visit: &mut impl FnMut(PieceIx),
) {
    let around = Aabb::around(touch.a.position, touch.radius + touch.radius * T::of(NEAR));
    trees.search(scene.fixtures, &around, &mut |piece| {
        if scene.fixtures.is_wall(piece) {
            visit(piece);
        }
    });
}
