//! Which impacts are simultaneous, and finding those that are tied to one that is due.

use super::predict::ball_impact;
use super::predict_wall::wall_impact;
use crate::Scalar;
use crate::geometry::noise;
use crate::state::{BallIx, Flags, Nearby, Other, PairKey, Trees, Which};
use crate::step::scene::{Scene, seams};
use crate::step::tuning::{NEAR, SIMULTANEOUS};

/// Impacts nearer in time than this share of a part may be simultaneous. It only has to cover
/// rounding; more sends more of them through the slower search for a group.
pub(super) const WINDOW: f64 = 0.002;

/// Whether a meeting that is due at `time` may as well be at `now`.
#[inline]
pub(super) fn is_simultaneous<T: Scalar>(
    scene: &Scene<'_, T>,
    ball: BallIx,
    other: Other,
    time: T,
    now: T,
) -> bool {
    let wait = time - now;
    if wait > scene.part.dt * T::of(WINDOW) {
        return false;
    }
    let (chord, body) = (scene.balls[ball].chord(), scene.balls[ball].body());
    let (relative, reach) = match other.which() {
        Which::Ball(other) => {
            (chord - scene.balls[other].chord(), body.radius + scene.balls[other].body().radius)
        }
        Which::Piece(piece) => match scene.fixtures.of(piece).as_wall() {
            Some(wall) => (chord - wall.surface(body.position, now).velocity, body.radius),
            None => return wait <= T::ZERO,
        },
    };
    (wait - now.rounding() * T::of(4.0)) * relative.taxicab()
        <= noise(body.position, reach) * T::of(SIMULTANEOUS)
}

/// Whether an impact is an ordinary approach, with nothing about it that needs its own handling.
pub(super) fn is_plain<T: Scalar>(scene: &Scene<'_, T>, key: PairKey, now: T) -> bool {
    let (touch, squeezed) = (scene.manifold(key, now), scene.balls[key.a].flags().squeezes() > 0);
    touch.may_rest()
        && !touch.scrapes()
        && touch.approach() > touch.speed_noise()
        && touch.line.gap <= touch.radius * T::of(NEAR) + touch.noise * T::of(2.0 * SIMULTANEOUS)
        && !scene.balls.flags_of(key).has(Flags::STRUCK | Flags::WAITING | Flags::HELD)
        && !(squeezed && touch.b.is_driven())
}

/// Fills `keys`, whose first is due `now`, with the plain impacts that are due then too and are linked to
/// it by free balls, in an order that no cache decides. Gives how many there are.
pub(super) fn collect<T: Scalar>(
    scene: &Scene<'_, T>,
    nearby: Nearby<'_, T>,
    keys: &mut [PairKey],
    now: T,
) -> usize {
    let (mut next, mut count) = (0, 1);
    while next < 2 * count {
        let key = keys[next / 2];
        let member = if next % 2 == 0 { Some(key.a) } else { scene.balls.free(key.b) };
        let seen =
            |ball: BallIx| keys[..next / 2].iter().any(|key| key.a == ball || key.b == ball.into());
        let member = member.filter(|&ball| !seen(ball));
        next += 1;
        let Some(ball) = member else { continue };

        let known = count;
        nearby.obstacles(
            scene,
            ball,
            scene.balls[ball].swept_box(scene.part.dt).disc(),
            &mut |other| {
                let key = scene.balls.key(ball, other);
                if !keys[..known].contains(&key)
                    && is_due(scene, nearby.trees, key, now)
                    && is_plain(scene, key, now)
                {
                    // An insertion sort, in which the last falls off the end if there is no room.
                    let mut carried = key;
                    for held in keys[known..count].iter_mut().filter(|held| **held > key) {
                        core::mem::swap(held, &mut carried);
                    }
                    if let Some(end) = keys.get_mut(count) {
                        (*end, count) = (carried, count + 1);
                    }
                }
            },
        );
    }
    drop_seam_twins(scene, &mut keys[..count], now)
}

fn is_due<T: Scalar>(scene: &Scene<'_, T>, trees: Trees<'_, T>, key: PairKey, now: T) -> bool {
    let time = match key.b.which() {
        Which::Ball(b) => ball_impact(scene, key.a, b),
        Which::Piece(piece) => wall_impact(scene, trees, key.a, piece, now),
    };
    time.is_some_and(|time| is_simultaneous(scene, key.a, key.b, time, now))
}

/// A ball that lands on a seam or beside it meets two pieces of one surface, which is one impact. Gives
/// how many are left.
fn drop_seam_twins<T: Scalar>(scene: &Scene<'_, T>, keys: &mut [PairKey], now: T) -> usize {
    let mut kept = 0;
    for place in 0..keys.len() {
        let key = keys[place];
        let twin = |&other: &PairKey| {
            other.b.as_piece().filter(|_| other.a == key.a).is_some_and(|piece| {
                let under = scene.manifold(other, now).spot();
                seams::is_hidden(scene, &scene.manifold(key, now), (piece, &under), now)
            })
        };
        if key.b.as_ball().is_some() || !keys[..kept].iter().any(twin) {
            keys[kept] = key;
            kept += 1;
        }
    }
    kept
}
