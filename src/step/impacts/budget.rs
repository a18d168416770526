//! Keeping the work bounded: balls that run out of impacts wait, and drivers that would crush a ball
//! stall.

use crate::state::{BallIx, BallsMut, Fixtures, Flags, Pair, PairKey, Pairs, Side};
use crate::step::scene::{Manifold, Scene};
use crate::step::tuning::{CLOSE, SUNK};
use crate::{Scalar, Vec2};

/// The impacts that each ball may have in a part before it draws on the budget. Fewer would stop
/// balls in an ordinary collapse; more lets a jammed pile take longer before it gives up.
pub(super) const ALLOWANCE: u32 = 32;
/// A ball that drivers have knocked back this often in a part has nowhere to go.
const TRAPPED: u32 = 12;
/// So has one that comes back more than twice, at this many times the driver's speed. Each bounce in a
/// closing gap adds speed, and a higher limit would shoot the ball out.
const PUMPED: f64 = 8.0;
/// A ball that comes back with less than this share of its last speed is settling, not trapped. More
/// misses one that is being shot out of a wedge; less stalls a lift that a pile lands on.
const STEADY: f64 = 0.9;
/// A driver squeezes a ball that meets it with at least this share of the driver's own speed. One that is
/// slower is getting away.
const NO_ESCAPE: f64 = 0.9;

/// The cosine within which two walls face each other. In a wedge any wider, the bounces turn a ball out.
const FACING: f64 = 0.9999;

/// The impacts that a step has left, beyond each ball's allowance.
pub struct Budget(u32);

impl Budget {
    pub fn new(impacts: u32) -> Self {
        Self(impacts)
    }

    /// Charges an impact to whichever ball has had fewer, so that a large ball among small ones isn't
    /// the one to run out, or failing that to the budget. False if nothing can pay.
    #[inline]
    pub(super) fn pay<T: Scalar>(
        &mut self,
        balls: &mut BallsMut<'_, T>,
        a: BallIx,
        b: Option<BallIx>,
    ) -> bool {
        let used = |ball: BallIx| {
            let flags = balls[ball].flags();
            if flags.has(Flags::WAITING) { ALLOWANCE } else { flags.impacts() }
        };
        let payer = b.filter(|&b| used(b) < used(a)).unwrap_or(a);
        if used(payer) < ALLOWANCE {
            balls.count_impact(payer);
            return true;
        }
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}

/// Counts an impact on an immovable against the ball, and says whether the immovable has to stop for it.
pub(super) fn count_squeeze<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    pairs: Pairs<'_, T>,
    fixtures: Fixtures<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
) -> bool {
    let moving = key
        .b
        .as_piece()
        .map_or(touch.b.velocity != Vec2::ZERO, |piece| fixtures.of(piece).is_moving());
    let (closing, approach) = (-touch.b.velocity.dot(touch.line.normal), touch.approach());
    if closing > touch.speed_noise() && approach >= closing * T::of(NO_ESCAPE) {
        let last = pairs.find(key, balls.read()).and_then(|(_, pair)| pair.last_hit());
        // Balls that land on a driver also come back again and again, but more slowly each time.
        balls.count_squeeze(
            key.a,
            last.is_none_or(|last| touch.rebound(approach) >= last * T::of(STEADY)),
        );
        let squeezes = balls[key.a].flags().squeezes();
        if squeezes > TRAPPED || (squeezes > 2 && approach > closing * T::of(PUMPED)) {
            return true;
        }
    }
    let flags = balls[key.a].flags();
    let sinking = flags.impacts() > TRAPPED && touch.line.gap < -touch.radius * T::of(SUNK);
    moving && (flags.has(Flags::WAITING) || sinking)
}

/// Whether a ball has used its allowance, and is between this immovable and one that faces it with no room
/// to spare. Then it would bounce for ever at one instant, so its next impact is a dead one.
pub(super) fn is_jammed<T: Scalar>(
    scene: &Scene<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
) -> bool {
    let faces = |(_, pair): (_, &Pair<T>)| {
        let other = scene.manifold(pair.key(), scene.balls[key.a].since());
        other.b.is_driven()
            && other.line.normal.dot(touch.line.normal) < -T::of(FACING)
            && other.line.gap <= other.radius * T::of(CLOSE) + other.noise
    };
    let solid = |(_, pair): &(_, &Pair<T>)| !scene.is_sensor(pair.key().b) && !pair.is_waived();
    scene.balls[key.a].flags().impacts() >= ALLOWANCE
        && scene.pairs.side(key.a, Side::A).filter(solid).any(faces)
}
