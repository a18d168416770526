//! Telling the game when a lasting contact begins or ends.

use crate::Scalar;
use crate::state::{
    BallsMut, Fixtures, Flags, Log, Mark, Other, PairFlags, PairIx, PairsMut, Settings, Side, View,
};

/// Brings what the game was told of a pair up to date. False if there was no room to tell it.
///
/// A ball may touch several pieces of one wall, but has one contact with it: one of the pairs
/// speaks for all, and hands that on when it parts.
#[cold]
pub(super) fn announce<T: Scalar>(
    pairs: &mut PairsMut<'_, T>,
    balls: &mut BallsMut<'_, T>,
    log: &mut Log<'_, T>,
    fixtures: Fixtures<'_, T>,
    settings: &Settings<T>,
    index: PairIx,
    time: T,
) -> bool {
    let view = View { settings, balls: balls.read(), pairs: pairs.read(), fixtures };
    let (key, touching) = (pairs[index].key(), pairs[index].is(PairFlags::TOUCHING));
    let wall_of = |other: Other| other.as_piece().map(|piece| fixtures.owner(piece));
    let wanted = if touching { PairFlags::ANNOUNCED } else { PairFlags::TOUCHING };
    let sibling = wall_of(key.b).and_then(|wall| {
        let mut list = view.pairs.side(key.a, Side::A);
        list.find(|(_, other)| other.is(wanted) && wall_of(other.key().b) == Some(wall))
    });
    match sibling.map(|(sibling, _)| sibling) {
        Some(_) if touching => return true,
        Some(sibling) => pairs[sibling].set(PairFlags::ANNOUNCED, true),
        None if log.change(view.parties(key), touching, time) => {}
        None => {
            for ball in key.balls() {
                if !balls[ball].is(Flags::ASLEEP) {
                    balls.mark(ball, Mark::MUTED);
                }
            }
            return false;
        }
    }
    pairs[index].set(PairFlags::ANNOUNCED, touching);
    true
}
