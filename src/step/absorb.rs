//! Whether a pair absorbs an approach: the one test, which contacts and impacts share. A pair also rests if
//! a crowd claims it, it lies still, or it is being eased apart; `contacts::resting::review` has those.

use super::part::Part;
use super::scene::Manifold;
use super::tuning::FASTEST_ABSORBED;
use crate::Scalar;
use crate::state::{Flags, Pair};

/// Whether a pair takes an `approach` without an impact, while its balls, which have these `flags`, close
/// at the speed `closing`. A pile runs this for every contact, so it has no branch.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn absorbs<T: Scalar>(
    pair: &Pair<T>,
    touch: &Manifold<T>,
    [approach, closing]: [T; 2],
    flags: Flags,
    part: &Part<T>,
) -> bool {
    let (limit, radius) = (pair.limit(part.tick), touch.radius);
    // Springs push the overlap out again against the load, which adds energy, so a pair under a
    // heavy one takes less. Otherwise a deep pile would feed its own shaking.
    let loaded_radius = radius + pair.force[0] * part.tick * part.tick;
    (limit > T::ZERO)
        & touch.may_rest()
        & !flags.has(Flags::ASLEEP)
        & (approach <= limit)
        & (closing * part.tick * loaded_radius < radius * radius * T::of(FASTEST_ABSORBED))
}
