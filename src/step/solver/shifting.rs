//! Contacts with what moves or curves, whose normals change from one substep to the next.

use super::rows::Rows;
use crate::state::{PairIx, Settings, Support};
use crate::step::part::Part;
use crate::step::scene::Scene;
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

/// After the move of a substep that began at `time`, looks again at what a pair's ball rests on.
pub(super) fn follow_support<T: Scalar>(
    rows: &mut Rows<'_, T>,
    index: PairIx,
    time: T,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    let (pair, substep) = (&rows.pairs[index], rows.substeps.length);
    if pair.support() != Support::Shifting {
        return;
    }
    let (key, impulse) = (pair.key(), pair.impulses());
    let (start, mut body) = (*rows.balls[key.a].body(), rows.bodies.get(key.a));
    let scene = Scene::new(rows.balls, rows.pairs.read(), rows.fixtures, settings, part);
    let touch = |shift: Vec2<T>, time: T| {
        scene.manifold_if(
            Body { position: start.position + shift, ..start },
            Vec2::ZERO,
            key.a,
            key.b,
            time,
        )
    };
    let before = body.velocity();
    let (old, new) =
        (touch(body.shift - before * substep, time), touch(body.shift, time + substep));
    let (normal, turn) = (new.line.normal, new.line.normal - pair.normal);
    if normal.dot(pair.normal) <= T::ZERO {
        return;
    }
    let own = before.dot(pair.normal) * substep;
    body.accelerate(-(turn * impulse[0] + turn.perp() * impulse[1]));
    let moved = new.line.gap - old.line.gap + body.shift.dot(turn);
    if let Some(piece) =
        key.b.as_piece().filter(|_| new.feature == Feature::Concave && impulse[0] > T::ZERO)
    {
        // Going round a bend costs no speed, but projecting on each new tangent would.
        let drift = rows.fixtures.wall_of(piece).velocity();
        let kept = pair.normal.perp_dot(before - drift);
        let lost = normal.perp() * (kept - normal.perp_dot(body.velocity() - drift));
        body.accelerate(lost);
        body.before[0] += lost.x;
        body.before[1] += lost.y;
        // Nor does it take the ball into the wall, but a straight move would, and the spring is slow to undo that.
        body.shift -= normal * (turn.dot(before - drift) * substep * T::of(0.5));
    }
    rows.bodies.set(key.a, body);

    let pair = &mut rows.pairs[index];
    (pair.normal, pair.separation) = (normal, pair.separation + moved + own);
}
