//! Whether a pair absorbs an approach: the one test, which contacts and impacts share. A pair also rests if
//! a crowd claims it, it lies still, or it is being eased apart; `contacts::resting::review` has those.

use super::part::Part;
use super::scene::Manifold;
use super::tuning::FASTEST_ABSORBED;
use crate::Scalar;
use crate::scalar::simd::Lane;
use crate::state::{Flags, Pair, limit_of};

/// Whether a pair takes an approach without an impact. `speeds` are that approach, and how fast its balls,
/// which have these `flags`, close.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn absorbs<T: Scalar>(
    pair: &Pair<T>,
    touch: &Manifold<T>,
    speeds: [T; 2],
    flags: Flags,
    part: &Part<T>,
) -> bool {
    let gentle = is_gentle([pair.force[0], pair.calm], touch.radius, speeds, part);
    gentle & touch.may_rest() & !flags.has(Flags::ASLEEP)
}

/// The part of [`absorbs`] that is a matter of speed, for one pair or a row of them.
#[inline(always)]
pub(super) fn is_gentle<T: Scalar, L: Lane<Number = T>>(
    [force, calm]: [L; 2],
    radius: L,
    [approach, closing]: [L; 2],
    part: &Part<T>,
) -> L::Mask {
    let limit = limit_of(force, calm, part.tick);
    // Springs push the overlap out again against the load, which adds energy, so a pair under a
    // heavy one takes less. Otherwise a deep pile would feed its own shaking.
    let loaded_radius = radius + force.scaled(part.tick).scaled(part.tick);
    limit.is_positive()
        & approach.is_at_most(limit)
        & (radius * radius)
            .times(FASTEST_ABSORBED)
            .is_above(closing.scaled(part.tick) * loaded_radius)
}
