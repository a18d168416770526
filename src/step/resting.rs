//! The rules for one pair: whether it rests, and what its spring starts from.
//!
//! A pile runs these for every contact, so they use `&` and `|` where a branch would be a guess.

use super::Part;
use super::site::{NEAR, Site};
use super::solver::LEVELS;
use crate::Scalar;
use crate::state::{Backing, Flags, Pair, PairFlags};
use crate::wall::Feature;

/// An overlap of this many radii that no spring accounts for is nudged away.
const NUDGE_FROM: f64 = 0.01;
/// The same where the spring has no room to take it up. It has to be above what a nudge leaves.
const NUDGE_FROM_IF_FULL: f64 = 0.006;
/// How many radii of other overlap a loaded spring takes on in a tick. More would turn overlap into
/// speed; with none, a pile would creep together.
const SPRING_UPTAKE: f64 = 0.002;
/// A calm below this many radii a tick has faded away.
const FAINTEST_CALM: f64 = 1e-6;
/// Touching balls that are losing energy keep a calm of this many radii a tick. With none, a pile
/// that creeps would tap for ever at a contact that carries no load.
pub(super) const LEAST_CALM: f64 = 5e-4;

/// Brings a pair's calm and contact up to date, and says whether it rests in this part. `flags` are
/// its free balls', and `slow` gives the speed below which it counts as slow.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn review<T: Scalar>(
    pair: &mut Pair<T>,
    site: &Site<T>,
    flags: Flags,
    part: &Part<T>,
    slow: impl FnOnce() -> T,
) -> bool {
    let (gap, approach, loaded) = (site.line.gap, site.approach(), pair.force[0] > T::ZERO);
    let was_hit = pair.flags.has(PairFlags::HIT) & site.blocks;
    pair.flags.set(PairFlags::HIT, false);
    pair.flags.set(PairFlags::WAS_HIT, was_hit);

    let unit = site.radius * part.per_tick;
    let faded = pair.calm * (T::ONE - part.ticks * T::of(0.5));
    let faded =
        if pair.is_resting() & (faded > unit * T::of(FAINTEST_CALM)) { faded } else { T::ZERO };
    let in_a_pile = flags.has(Flags::WAS_LOSSY) & (was_hit | pair.is_resting());
    let close = gap < site.radius * T::of(LEAST_CALM) + site.noise;
    let least = if in_a_pile & close { unit * T::of(LEAST_CALM) } else { T::ZERO };
    pair.calm = if was_hit | loaded { pair.calm } else { faded }.at_least(least);

    let near = site.blocks & (gap < (site.radius * T::of(NEAR)).at_least(site.noise + site.noise));
    let (limit, awake) = (pair.limit(part.tick), !flags.has(Flags::ASLEEP));
    if near {
        pair.normal = site.line.normal;
    }
    // Nearly every pair of a pile is settled here.
    let absorbs = near & awake & site.may_rest() & (limit > T::ZERO) & (approach <= limit);
    let touching = pair.flags.has(PairFlags::TOUCHING);
    if absorbs & (touching | (!loaded & (gap > site.noise))) {
        return true;
    }

    let lies = gap <= site.noise && approach.abs() <= site.speed_noise() * T::of(2.0);
    let rests = absorbs
        || near && awake && (site.may_rest() && lies || site.is_embedded() && approach <= slow());
    let lasting = rests && (loaded || lies) || gap < -site.noise;
    pair.flags.set(PairFlags::TOUCHING, near && (lasting || touching));
    rests
}

/// Readies a resting pair for the solver. `on_mover` says that its `b` is immovable and moving.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn load_spring<T: Scalar>(
    pair: &mut Pair<T>,
    site: &Site<T>,
    part: &Part<T>,
    on_mover: bool,
) {
    let (gap, radius) = (site.line.gap, site.radius);
    let own = pair.separation.at_most(T::ZERO);
    // Past any sag that weight explains, a jam would wind its springs up and shoot balls out.
    let room = (own + part.deepest_sag[usize::from(pair.level) % LEVELS]).at_least(T::ZERO);
    let uptake = radius * (part.ticks * T::of(SPRING_UPTAKE));
    let taken = if pair.force[0] > T::ZERO { uptake.at_most(room) } else { T::ZERO };
    // A spring sees only the compression that it made, so overlapping spawns don't fly apart.
    pair.separation = gap.at_least(own - taken);
    let tolerated =
        radius * if room < uptake { T::of(NUDGE_FROM_IF_FULL) } else { T::of(NUDGE_FROM) };
    pair.flags.set(PairFlags::EMBEDDED, pair.separation - gap > tolerated.at_least(site.noise));

    let (a, b) = (site.a.mass, site.b.mass);
    pair.share = a.at_most(b) / (a + b);
    pair.backing = match site.b.is_driven() {
        false if b < a => Backing::Lighter,
        false => Backing::Heavier,
        true if on_mover || site.feature == Feature::Concave => Backing::Shifting,
        true => Backing::Ground,
    };
}
