//! Entering and leaving sensors. A ball is in one while they have a pair, and a crossing waits in
//! the queue like an impact, so it follows the bounced path and comes in time order.

use super::scene::Scene;
use crate::geometry::noise;
use crate::state::{
    Ball, BallIx, BallsMut, Fixtures, Flags, Log, Mark, PairFlags, PairKey, PairsMut, PieceIx, wake,
};
use crate::{Region, Scalar};

/// How far from a sensor a ball's centre must be to have left, in a part of `dt` seconds. It is a little
/// further than for entering, so that rounding can't make it flicker.
pub(super) fn exit_reach<T: Scalar>(ball: &Ball<T>, sensor: &Region<T>, dt: T) -> T {
    let (body, path) = (ball.body(), ball.chord().taxicab() * dt);
    body.radius + noise(body.position, body.radius + sensor.rounded_size() + path) * T::of(2.0)
}

/// When a ball next enters or leaves a sensor.
pub(super) fn crossing<T: Scalar>(
    scene: &Scene<'_, T>,
    key: PairKey,
    sensor: &Region<T>,
    now: T,
) -> Option<T> {
    let (ball, end) = (&scene.balls[key.a], scene.part.dt);
    if ball.is(Flags::MUTED) || !scene.layers_meet(key.a, key.b) {
        return None;
    }
    if scene.find_pair(key).is_none() {
        let time = now + sensor.entry(ball.position_at(now), ball.chord(), ball.body().radius)?;
        return (time <= end).then_some(time);
    }
    // Sensors are convex, so the way out is the way in from the far end of the path.
    match sensor.entry(ball.position_at(end), -ball.chord(), exit_reach(ball, sensor, end)) {
        Some(back) if back == T::ZERO => None,
        back => Some(back.map_or(now, |back| end - back)),
    }
}

/// Takes a ball into a sensor, or out if it is in, and tells the game. With no room to tell it, the
/// ball stays on its side for now. `time` counts from the start of the step.
pub(super) fn cross<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    pairs: &mut PairsMut<'_, T>,
    log: &mut Log<'_, T>,
    fixtures: Fixtures<'_, T>,
    (ball, sensor): (BallIx, PieceIx),
    time: T,
) {
    wake(balls, pairs.read(), ball);
    let key = PairKey::with_piece(ball, sensor);
    let known = pairs.read().find(key, balls.read()).map(|(visit, _)| visit);
    let (entering, visit) = (known.is_none(), known.or_else(|| pairs.add(key, balls)));
    let parties = [balls.read().party(ball), fixtures.party(fixtures.owner(sensor))];
    let told = visit.is_some() && log.change(parties, entering, time);
    if !told {
        balls.mark(ball, Mark::MUTED);
    }
    match visit {
        Some(visit) if told == entering => {
            pairs[visit].set(PairFlags::TOUCHING | PairFlags::ANNOUNCED, true);
        }
        Some(visit) => pairs.remove(visit, balls),
        None => {}
    }
}
