//! Deciding which pairs rest, and telling the game when a lasting contact begins or ends.

use super::Step;
use super::site::Site;
use crate::impulse::Split;
use crate::state::{Backing, Flags, NONE, Other, PairFlags, Role};
use crate::wall::Feature;
use crate::{Scalar, Vec2};

/// A pair with a gap of this many radii is forgotten. Less makes contacts in a pile flicker; more
/// gives the solver pairs that never touch.
pub(super) const NEAR: f64 = 0.05;
/// A slow pair that overlaps by this many radii goes to the solver to be eased apart, even if it is
/// lossless. Less would damp elastic scenes for the sake of overlaps that can't be seen.
const EMBEDDED: f64 = 0.02;
/// An overlap of this many radii that no spring accounts for is nudged away.
const NUDGE_FROM: f64 = 0.01;
/// How many radii of other overlap a loaded spring takes on in a tick. More would turn overlap into
/// speed; with none, a pile would creep together.
const SPRING_UPTAKE: f64 = 0.002;
/// A driver stalls when it has compressed a contact by this many radii. Any load that the solver
/// can carry stays well under it.
const CRUSHED: f64 = 0.2;
/// A calm below this many radii a tick has faded away.
const FAINTEST_CALM: f64 = 1e-6;
/// Touching balls that are losing energy keep a calm of this many radii a tick. With none, a pile
/// that creeps would tap for ever at a contact that carries no load.
const LEAST_CALM: f64 = 5e-4;

pub(super) fn is_embedded<T: Scalar>(site: &Site<T>) -> bool {
    site.line.gap < -(site.radius * T::of(EMBEDDED)).at_least(site.noise)
}

impl<T: Scalar> Step<'_, T> {
    /// Looks at every pair of an awake ball, and gives the first of a list of those that rest.
    #[inline(never)]
    pub(super) fn classify_pairs(&mut self) -> Option<u32> {
        if self.state.core.table.used == 0 {
            return None;
        }
        let any_asleep = self.state.core.awake_count < self.state.core.ball_slots.live;
        let mut resting = NONE;
        for slot in 0..self.state.core.awake_count as usize {
            let ball = self.state.awake[slot];
            if !self.state.balls[ball as usize].flags.has(Flags::PAIRED) {
                continue;
            }
            let mut seams_mended = false;
            let mut index = self.state.details[ball as usize].first_pair[0];
            let mut previous = None;
            while index != NONE {
                let pair = self.state.pair(index);
                let next = pair.next[0];
                if pair.b.as_piece().is_some() && !core::mem::replace(&mut seams_mended, true) {
                    // Walls come last on the list, and mending may change which of them are there.
                    self.mend_seams(ball, index);
                    let first = self.state.details[ball as usize].first_pair[0];
                    index = previous.map_or(first, |previous| self.state.pair(previous).next[0]);
                    continue;
                }
                if self.classify(index, &mut resting) {
                    previous = Some(index);
                }
                index = next;
            }
            // A sleeper doesn't look at its own pairs.
            let mut index =
                if any_asleep { self.state.details[ball as usize].first_pair[1] } else { NONE };
            while index != NONE {
                let (a, next) = (self.state.pair(index).a, self.state.pair(index).next[1]);
                if self.state.balls[a as usize].flags.has(Flags::ASLEEP) {
                    self.classify(index, &mut resting);
                }
                index = next;
            }
        }
        (resting != NONE).then_some(resting)
    }

    /// Classifies one pair, and says whether it is still in the table.
    #[inline(always)]
    fn classify(&mut self, index: u32, resting: &mut u32) -> bool {
        let (oracle, mut pair) = (self.oracle(), *self.state.pair(index));
        if pair.b.as_piece().is_some_and(|piece| oracle.view.fixture_of(piece).role == Role::Sensor)
        {
            return self.check_sensor(index);
        }
        let site = oracle.site(pair.a, pair.b, T::ZERO);
        let (gap, approach, flags) =
            (site.line.gap, site.approach(), oracle.flags_of(pair.a, pair.b));
        let was_hit = pair.flags.has(PairFlags::HIT) && site.blocks;
        pair.flags.set(PairFlags::HIT, false);
        pair.flags.set(PairFlags::WAS_HIT, was_hit);

        if !was_hit && pair.force[0] == T::ZERO {
            let faded = pair.calm * (T::ONE - self.part.dt * self.part.per_tick * T::of(0.5));
            let lasts =
                pair.is_resting() && faded * self.part.tick > site.radius * T::of(FAINTEST_CALM);
            pair.calm = if lasts { faded } else { T::ZERO };
        }
        let in_a_pile = flags.has(Flags::WAS_LOSSY) && (was_hit || pair.is_resting());
        if in_a_pile && gap < site.radius * T::of(LEAST_CALM) + site.noise {
            pair.calm = pair.calm.at_least(site.radius * self.part.per_tick * T::of(LEAST_CALM));
        }
        let near =
            site.blocks && gap < (site.radius * T::of(NEAR)).at_least(site.noise + site.noise);
        let limit = pair.limit(self.part.tick);
        let absorbs = || limit > T::ZERO && approach <= limit;
        let lies = || gap <= site.noise && approach.abs() <= site.speed_noise() * T::of(2.0);
        let stuck = || is_embedded(&site) && approach <= oracle.slow(pair.a, pair.b, &site);
        let rests = near
            && !flags.has(Flags::ASLEEP)
            && (site.may_rest() && (absorbs() || lies()) || stuck());

        let lasting = rests && (pair.force[0] > T::ZERO || lies()) || gap < -site.noise;
        let touching = near && (lasting || pair.flags.has(PairFlags::TOUCHING));
        pair.flags.set(PairFlags::TOUCHING, touching);
        if rests {
            pair.next_row = core::mem::replace(resting, index);
        } else {
            pair.leave_solver();
        }
        if near {
            pair.normal = site.line.normal;
        }
        *self.state.pair_mut(index) = pair;
        if rests {
            self.enter_solver(index, &site, flags);
        }

        let told = touching == pair.flags.has(PairFlags::ANNOUNCED) || self.announce(index);
        let kept = rests || touching || was_hit || !told;
        if !kept {
            self.state.remove_pair(index);
        }
        kept
    }

    #[inline(always)]
    fn enter_solver(&mut self, index: u32, site: &Site<T>, flags: Flags) {
        let (gap, radius) = (site.line.gap, site.radius);
        let uptake = radius * self.part.dt * self.part.per_tick * T::of(SPRING_UPTAKE);
        let pair = self.state.pair_mut(index);
        let loaded = pair.force[0] > T::ZERO;
        // A spring sees only the compression that it made, so overlapping spawns don't fly apart.
        pair.separation =
            gap.at_least(pair.separation.at_most(T::ZERO) - if loaded { uptake } else { T::ZERO });
        let unaccounted = pair.separation - gap;
        pair.flags.set(
            PairFlags::EMBEDDED,
            unaccounted > (radius * T::of(NUDGE_FROM)).at_least(site.noise),
        );

        let split = Split::by_mass(site.a.mass, site.b.mass);
        pair.share = split.a.at_most(split.b);
        let moving =
            site.b.is_driven() && (site.b.velocity != Vec2::ZERO || site.b.spin != T::ZERO);
        pair.backing = match site.b.is_driven() {
            false if split.b > split.a => Backing::Lighter,
            false => Backing::Heavier,
            true if moving || site.feature == Feature::Concave => Backing::Shifting,
            true => Backing::Ground,
        };
        let (a, b, compression) = (pair.a, pair.b, -pair.separation);

        // Loss spreads by contact, or the lossless half of a pile would never stop the other half.
        let lossy = loaded && (site.is_lossy() || flags.has(Flags::WAS_LOSSY | Flags::HELD));
        self.flag(a, b, if lossy { Flags::RESTING | Flags::LOSSY } else { Flags::RESTING });
        self.join_island(index, site, moving);
        if moving
            && compression > radius * T::of(CRUSHED)
            && site.b.velocity.dot(site.line.normal) < T::ZERO
        {
            self.stall(b, T::ZERO);
        }
    }

    /// Sets flags on `a`, and on `b` if that is a free ball.
    #[inline(always)]
    pub(super) fn flag(&mut self, a: u32, b: Other, flags: Flags) {
        self.state.balls[a as usize].flags.add(flags);
        if let Some(b) = self.oracle().free_ball(b) {
            self.state.balls[b as usize].flags.add(flags);
        }
    }

    /// Brings what the game was told of a pair up to date. False if there was no room to tell it.
    ///
    /// A ball may touch several pieces of one wall, but has one contact with it: one of the pairs
    /// speaks for all, and hands that on when it parts.
    #[cold]
    pub(super) fn announce(&mut self, index: u32) -> bool {
        let (view, pair) = (self.state.view(), *self.state.pair(index));
        let touching = pair.flags.has(PairFlags::TOUCHING);
        let wall_of =
            |other: Other| other.as_piece().map(|piece| view.pieces[piece as usize].fixture);
        let wanted = if touching { PairFlags::ANNOUNCED } else { PairFlags::TOUCHING };
        let sibling = wall_of(pair.b).and_then(|wall| {
            view.side(pair.a, 0)
                .find(|(_, other)| other.flags.has(wanted) && wall_of(other.b) == Some(wall))
        });
        match sibling.map(|(sibling, _)| sibling) {
            Some(_) if touching => return true,
            Some(sibling) => self.state.pair_mut(sibling).flags.set(PairFlags::ANNOUNCED, true),
            None if self.state.log_touch(pair.a, pair.b, touching, self.part.start) => {}
            None => {
                for ball in [Some(pair.a), pair.b.as_ball()].into_iter().flatten() {
                    let flags = &mut self.state.balls[ball as usize].flags;
                    flags.set(Flags::MUTED, !flags.has(Flags::ASLEEP));
                }
                return false;
            }
        }
        self.state.pair_mut(index).flags.set(PairFlags::ANNOUNCED, touching);
        true
    }
}
