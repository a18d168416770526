//! The game's say in an impact: asking its hooks, and making their answer safe.

use super::round::Round;
use crate::state::{PairKey, clamp_both};
use crate::step::scene::Manifold;
use crate::{Contact, Hit, Response, Scalar, Vec2};

/// What is left to do about an impact once the hooks have answered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Say<T> {
    Bounce,
    /// Nothing: the pair has been waived.
    Passed,
    /// Giving the ball this velocity, which is in range and not into what it hit.
    Leave(Vec2<T>),
}

/// Asks about the hit that balls that have arrived are about to have, if `contact` is one.
pub(super) fn ask<T: Scalar>(
    round: &mut Round<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    contact: Contact<T>,
    now: T,
) -> Say<T> {
    let [a, b] = round.scene().parties(key);
    let hit = Hit { a, b, time: round.part.start + now, contact };
    let hooks = round.hooks.as_mut().filter(|_| contact.impulse > T::ZERO);
    match hooks.map_or(Response::Bounce, |hooks| hooks.on_hit(&hit)) {
        Response::Pass => {
            round.pairs.find_or_add(key, &mut round.balls).map_or(Say::Bounce, |pair| {
                round.pairs.set_waived(pair, true);
                Say::Passed
            })
        }
        Response::Leave(velocity) if velocity != clamp_both(velocity) => {
            round.log.report.out_of_range = true;
            Say::Bounce
        }
        Response::Leave(velocity) if touch.b.is_driven() => {
            // One that doesn't get away is mirrored in the surface, or the same impact would come again.
            let approach = (velocity - touch.b.velocity).dot(touch.line.normal);
            Say::Leave(velocity - touch.line.normal * (approach + approach).at_least(T::ZERO))
        }
        Response::Bounce | Response::Leave(_) => Say::Bounce,
    }
}
