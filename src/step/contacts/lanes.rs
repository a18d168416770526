//! The short way for balls that go on resting on each other or on a floor, which is nearly all that happens in a pile.
//!
//! Such a pair keeps its colour, so it can go straight into one of the solver's batches, and a whole batch is
//! brought up to date at once. Any pair to which something else happens is left as it was, for the general way.
//! These pairs affect no other, so their order doesn't matter.

use super::floors::Floors;
use super::formulas::{Past, Space};
use super::sides::Sides;
use crate::Scalar;
use crate::geometry::noise_at;
use crate::scalar::simd::{Lane, Lanes, Mask, WIDTH, Wide, lanes_of, with_lanes};
use crate::state::{
    BallIx, Balls, BallsMut, Batch, Batches, COLOURS, Fixtures, Flags, Pair, PairFlags, PairIx,
    PairsMut, Settings, Support,
};
use crate::step::absorb::is_gentle;
use crate::step::crowd::{Claim, HOT};
use crate::step::islands::{Bond, IslandBuilder};
use crate::step::part::Part;
use crate::step::row::shares;
use crate::step::scene::Scene;
use crate::step::stiffness::{LEVELS, Load, level_above};

/// About this many pairs vote on the level of stiffness that the batches have.
const VOTERS: usize = 16;

/// Changes the pairs that it takes, reheats their crowded balls, and hands the pairs to the islands and the batches.
pub(super) struct ShortWay<'a, 'b, 's, T> {
    pub pairs: PairsMut<'a, T>,
    pub balls: BallsMut<'a, T>,
    pub fixtures: Fixtures<'a, T>,
    pub islands: &'a mut IslandBuilder<'s, T>,
    pub batches: &'a mut Batches<'b, T>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
    /// The most that weight can compress a spring of each level.
    pub deepest_sag: [T; LEVELS],
}

/// Pairs of one colour that wait for their batch to fill.
#[derive(Clone, Copy)]
struct Waiting<T> {
    count: usize,
    pairs: [PairIx; WIDTH],
    /// For a pair with a floor, both entries are its ball.
    balls: [[BallIx; WIDTH]; 2],
    floors: Floors<T>,
    /// The two forces, the separation and the calm.
    numbers: [[T; 4]; WIDTH],
    flags: [PairFlags; WIDTH],
}

/// A batch that has been brought up to date, in the lanes that `rests`.
struct Assessed<T> {
    rests: u8,
    claimed: u8,
    reheats: u8,
    /// The normal, the separation and the calm.
    numbers: [[T; 4]; WIDTH],
    bonds: [Bond; WIDTH],
}

impl<T: Scalar> ShortWay<'_, '_, '_, T> {
    /// Marks the pairs that it takes as batched, and tells the islands which balls have others.
    #[inline(never)]
    pub fn run(&mut self) {
        let level = self.commonest_level();
        self.batches.keep_for(level);
        let mut waiting = [Waiting::EMPTY; COLOURS];
        let mut rest = self.pairs.read().slots();
        while let Some(colour) = self.fill_one(&mut rest, &mut waiting, level) {
            self.update(&mut waiting[colour], colour, level);
        }
        for (colour, waiting) in waiting.iter_mut().enumerate().filter(|(_, some)| some.count > 0) {
            self.update(waiting, colour, level);
        }
    }

    fn commonest_level(&self) -> u8 {
        let (pairs, mut votes) = (self.pairs.read(), [0; LEVELS]);
        for slot in pairs.slots().step_by(pairs.slots().len() / VOTERS + 1) {
            if let Some(pair) = pairs.in_slot(slot).filter(|pair| pair.is_resting()) {
                votes[usize::from(pair.stiffness()) % LEVELS] += 1;
            }
        }
        (0..LEVELS as u8).rev().max_by_key(|&level| votes[usize::from(level)]).unwrap_or(0)
    }

    /// Goes on through the table until some colour has a batch's worth, and gives that.
    #[inline(always)]
    fn fill_one(
        &mut self,
        slots: &mut core::ops::Range<u32>,
        waiting: &mut [Waiting<T>; COLOURS],
        level: u8,
    ) -> Option<usize> {
        let (pairs, balls) = (self.pairs.read(), self.balls.read());
        let scene = Scene::new(balls, pairs, self.fixtures, self.settings, self.part);
        for slot in slots {
            let Some(pair) = pairs.in_slot(slot) else { continue };
            let waiting = pair.colour().and_then(|colour| waiting.get_mut(colour.index()));
            match waiting.and_then(|waiting| waiting.offer(PairIx::new(slot), pair, level, &scene))
            {
                Some(WIDTH) => return pair.colour().map(|colour| colour.index()),
                Some(_) => {}
                None => self.islands.leave_over(pair.key(), balls),
            }
        }
        None
    }

    #[inline(never)]
    fn update(&mut self, waiting: &mut Waiting<T>, colour: usize, level: u8) {
        let Self { pairs, balls, islands, batches, settings, part, deepest_sag, .. } = self;
        let (filled, ground) =
            (u8::MAX >> (WIDTH - core::mem::take(&mut waiting.count)), batches.ground());
        let mut left = filled;
        if let Some(batch) = batches.append_kept(colour) {
            let sag = deepest_sag[usize::from(level) % LEVELS];
            let assessed = with_lanes!(lanes => waiting.assess(lanes, batch, balls.read(), (level, sag), settings, part));
            left &= !assessed.rests;
            lanes_of(!(filled & assessed.rests)).for_each(|lane| batch.vacate(lane, ground));
            let floors = waiting.floors.taken;
            for lane in lanes_of(filled & assessed.rests & !floors) {
                let bond = assessed.keep(lane, &mut pairs[waiting.pairs[lane]]);
                islands.join(waiting.balls[0][lane], Some(waiting.balls[1][lane]), bond);
            }
            for lane in lanes_of(assessed.rests & floors) {
                let bond = assessed.keep(lane, &mut pairs[waiting.pairs[lane]]);
                islands.join(waiting.balls[0][lane], None, bond.on_immovable(false));
                batch.bodies[1][lane] = ground;
            }
            for lane in lanes_of(filled & assessed.rests & assessed.reheats) {
                waiting.balls.iter().for_each(|side| balls.warm(side[lane], T::of(HOT)));
            }
        }
        waiting.floors.taken = 0;
        lanes_of(left)
            .for_each(|lane| islands.leave_over(pairs[waiting.pairs[lane]].key(), balls.read()));
    }
}

impl<T: Scalar> Assessed<T> {
    /// Brings a lane's pair up to date, and gives its bond.
    #[inline(always)]
    fn keep(&self, lane: usize, pair: &mut Pair<T>) -> Bond {
        [pair.normal.x, pair.normal.y, pair.separation, pair.calm] = self.numbers[lane];
        pair.set(PairFlags::WAS_HIT, false);
        pair.set(PairFlags::EMBEDDED, self.bonds[lane].is_embedded());
        pair.set(PairFlags::CLAIMED, self.claimed & 1 << lane != 0);
        pair.set(PairFlags::BATCHED, true);
        self.bonds[lane]
    }
}

impl<T: Scalar> Waiting<T> {
    const EMPTY: Self = Self {
        count: 0,
        pairs: [PairIx::new(0); WIDTH],
        balls: [[BallIx::new(0); WIDTH]; 2],
        floors: Floors::NONE,
        numbers: [[T::ZERO; 4]; WIDTH],
        flags: [PairFlags::NONE; WIDTH],
    };

    /// Takes a pair if it is steady at this level, on a free ball or a floor, and gives how many it then has.
    #[inline(always)]
    fn offer(
        &mut self,
        index: PairIx,
        pair: &Pair<T>,
        level: u8,
        scene: &Scene<'_, T>,
    ) -> Option<usize> {
        let (lane, key) = (self.count % WIDTH, pair.key());
        let b = if pair.is_steady_on(Support::Ball, level) {
            key.b.as_ball()?
        } else {
            (pair.is_steady_on(Support::Ground, level) && self.floors.take(lane, scene, key))
                .then_some(key.a)?
        };
        (self.pairs[lane], self.flags[lane]) = (index, pair.flags());
        (self.balls[0][lane], self.balls[1][lane]) = (key.a, b);
        self.numbers[lane] = [pair.force[0], pair.force[1], pair.separation, pair.calm];
        self.count += 1;
        Some(self.count)
    }

    /// Does what `Contacts::update_pair` does for a steady pair, and fills every lane of `batch`.
    #[inline(always)]
    fn assess(
        &self,
        lanes: impl Lanes,
        batch: &mut Batch<T>,
        balls: Balls<'_, T>,
        (level, deepest_sag): (u8, T),
        settings: &Settings<T>,
        part: &Part<T>,
    ) -> Assessed<T> {
        let (a, mut b) =
            (Sides::of(lanes, balls, &self.balls[0]), Sides::of(lanes, balls, &self.balls[1]));
        let flags = core::array::from_fn(|lane| a.flags[lane] | b.flags[lane]);
        let any = |wanted| Flags::lanes_with(lanes, &flags, wanted);
        let [force, rubbing, separation, calm] =
            Wide::gather(lanes, &self.numbers, |numbers| numbers);

        let ([x, y, distance], has_direction) =
            Wide::unit(b.position[0] - a.position[0], b.position[1] - a.position[1]);
        let (reach, radius) = (a.radius + b.radius, a.radius.cap_at(b.radius));
        let mut space = Space { gap: distance - reach, radius, noise: noise_at(a.position, reach) };
        let (mut normal, floors) = ([x, y], self.floors.taken);
        if floors != u8::NONE {
            self.floors.measure(lanes, &mut normal, &mut space);
            b.stand_in_for(&self.floors);
        }
        let ([x, y], is_shallow) =
            (normal, floors | (has_direction & (distance + distance).is_above(reach)));
        let approach = (a.velocity[0] - b.velocity[0]) * x + (a.velocity[1] - b.velocity[1]) * y;

        let (loaded, was_lossy) = (force.is_positive(), any(Flags::WAS_LOSSY));
        let past = Past { was_hit: Mask::NONE, rested: Mask::ALL, loaded, lossy: was_lossy };
        let calm = space.calm(calm, past, [a.pull, b.pull], part);
        let touching = PairFlags::lanes_with(lanes, &self.flags, PairFlags::TOUCHING);
        let (near, restitution) = (space.is_near(), a.restitution.cap_at(b.restitution));
        let (mut declined, mut claimed, mut claim) = (any(Flags::ASLEEP), Mask::NONE, Claim::NONE);
        let crowded = any(Flags::CROWDED);
        if balls.any_rules() {
            // They may feel another drag.
            declined |= crowded;
        } else if crowded != u8::NONE {
            let encounter = Sides::encounter(
                [&a, &b],
                balls,
                [x, y],
                approach,
                (space, loaded),
                settings,
                part,
            );
            (claimed, claim) = encounter.claim(settings.gravity, part);
        }
        let absorbed = near
            & is_gentle([force, calm], radius, [approach; 2], part)
            & space.is_uneventful(touching, loaded);
        let touches_as_before =
            !(touching ^ space.touches_in_a_crowd(claim.meets, touching, loaded));
        let rests =
            !declined & is_shallow & ((claimed & touches_as_before) | (!claimed & absorbed));
        let (separation, embedded) = space.spring(separation, loaded, deepest_sag, part);

        let (shares, friction) = (shares([a.mass, b.mass]), a.friction.floor_at(b.friction));
        let weights =
            [(a.pull[0] * x + a.pull[1] * y).size(), (b.pull[0] * x + b.pull[1] * y).size()];
        let least_share = shares[0].or_else(floors, shares[0].cap_at(shares[1]));
        let load = Load { force, radius, weights, shares, least_share };
        let for_load = load.levels_too_soft(level, claim.steered, part.per_tick);
        let too_soft = core::array::from_fn(|level| for_load[level] | claim.too_soft[level]);
        let loses = radius.alike(1.0).is_above(restitution) | friction.is_positive();
        let lossy = loaded
            & if settings.resists() {
                Mask::ALL
            } else {
                was_lossy | any(Flags::HELD) | loses | claimed
            };

        (batch.bodies, batch.pairs) = (self.balls, self.pairs.map(Some));
        (batch.normal, batch.shares) =
            ([x.numbers(), y.numbers()], [shares[0].numbers(), shares[1].numbers()]);
        (batch.separation, batch.impulse) =
            ([separation.numbers(); 2], [force.numbers(), rubbing.numbers()]);
        (batch.friction, batch.radius) = (friction.numbers(), radius.numbers());
        let mut bonds = [Bond::default(); WIDTH];
        for (lane, bond) in bonds.iter_mut().enumerate() {
            let bit = |mask: u8| u32::from(mask) & 1 << lane != 0;
            let level = level_above(too_soft.map(bit));
            *bond = Bond::new(level, bit(loaded), bit(lossy), bit(embedded));
        }
        let mut numbers = self.numbers;
        Wide::scatter([x, y, separation, calm], &mut numbers);
        Assessed { rests, claimed, reheats: claim.reheats, numbers, bonds }
    }
}
