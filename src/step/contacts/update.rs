//! Going through the pairs of the awake balls.

use super::announce::announce;
use super::block::load_to_move;
use super::lanes::ShortWay;
use super::resting::{Circumstances, is_crushing, load_spring, review};
use crate::state::{
    BallIx, BallsMut, Batches, FixturesMut, Flags, IndexScratch, Log, PairFlags, PairIx, PairKey,
    PairsMut, PieceIx, Settings, Side, Trees, stall, winners,
};
use crate::step::crowd;
use crate::step::islands::{Bond, IslandBuilder, Islands};
use crate::step::part::Part;
use crate::step::scene::{Scene, seams, waivers};
use crate::step::stiffness::{LEVELS, level_above, level_for, sags};
use crate::step::visits::{cross, exit_reach};
use crate::{Scalar, Vec2};

/// Changes, adds and removes pairs, marks their balls, reheats crowded ones, and logs what begins and
/// ends. Of all motion it changes only that of a driver that is crushing a ball.
pub struct Contacts<'a, T> {
    pub balls: BallsMut<'a, T>,
    pub pairs: PairsMut<'a, T>,
    pub fixtures: FixturesMut<'a, T>,
    pub log: Log<'a, T>,
    pub trees: Trees<'a, T>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
}

/// Where the pairs that rest are gathered.
struct Resting<'s, T> {
    islands: IslandBuilder<'s, T>,
    /// A spring's compression at each level with every awake ball stacked on it, if all are alike.
    deepest_sag: [T; LEVELS],
}

impl<T: Scalar> Contacts<'_, T> {
    /// Looks at every pair of an awake ball, and gives the islands of those that rest, if any do.
    #[inline(never)]
    pub fn update<'s>(
        mut self,
        scratch: &'s mut IndexScratch<'_, T>,
        mut batches: Option<&mut Batches<'_, T>>,
    ) -> Option<Islands<'s, T>> {
        let Self { settings, part, .. } = self;
        let (mut awake, live) = (self.balls.walk_awake(), self.balls.read().live() as usize);
        let count = awake.remaining();
        let deepest_sag = sags(settings.gravity.taxicab(), 2 * count as u32, part.tick);
        let mut resting = Resting { islands: IslandBuilder::new(scratch), deepest_sag };

        // The short way looks at the sleepers' pairs too.
        let short_way = batches
            .as_deref_mut()
            .filter(|_| cfg!(feature = "alloc") && T::IS_FLOAT && count * 2 > live);
        let only_left_over = short_way.is_some();
        if let Some(batches) = short_way {
            let (pairs, balls, islands) =
                (self.pairs.reborrow(), self.balls.reborrow(), &mut resting.islands);
            let fixtures = self.fixtures.read();
            ShortWay { pairs, balls, fixtures, islands, batches, settings, part, deepest_sag }
                .run();
        }
        while let Some(ball) = awake.find(&self.balls, |ball| match only_left_over {
            true => resting.islands.take_left_over(ball),
            false => self.balls[ball].is(Flags::PAIRED),
        }) {
            self.update_own_pairs(ball, &mut resting);
            if count < live {
                self.update_sleepers_pairs(ball, &mut resting);
            }
        }
        resting.islands.finish(&mut self.balls, &mut self.pairs, batches)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn scene(&self) -> Scene<'_, T> {
        Scene::new(
            self.balls.read(),
            self.pairs.read(),
            self.fixtures.read(),
            self.settings,
            self.part,
        )
    }

    #[inline(always)]
    fn update_own_pairs(&mut self, ball: BallIx, resting: &mut Resting<'_, T>) {
        let mut next = self.pairs.first(ball, Side::A);
        while let Some(index) = next {
            next = self.pairs.after(index, Side::A);
            match (self.pairs[index].is(PairFlags::BATCHED), self.pairs[index].key().b.as_ball()) {
                (true, _) => {}
                (false, Some(_)) => self.update_pair(index, resting),
                (false, None) => return self.update_fixture_pairs(ball, index, resting),
            }
        }
    }

    /// Sees to a ball's pairs with walls and sensors, which are `first` and all after it.
    #[inline(never)]
    fn update_fixture_pairs(&mut self, ball: BallIx, first: PairIx, resting: &mut Resting<'_, T>) {
        let several = self.pairs.after(first, Side::A).is_some();
        let mut next = Some(first);
        while let Some(index) = next {
            next = self.follow_seam(index);
        }
        if several && let Some(([to, from], force)) = load_to_move(&self.scene(), ball) {
            self.pairs[to].force[0] += force;
            self.pairs[from].force[0] -= force;
        }
        let mut next = self.pairs.first(ball, Side::A);
        while let Some(index) = next {
            next = self.pairs.after(index, Side::A);
            match self.pairs[index].key().b.as_piece() {
                Some(piece) if self.fixtures.read().is_wall(piece) => {
                    self.update_pair(index, resting)
                }
                Some(piece) => self.update_visit(ball, piece),
                None => {}
            }
        }
    }

    /// Hands a pair over to the next piece of wall if its ball has rolled on to that, and gives the
    /// pair after it.
    fn follow_seam(&mut self, index: PairIx) -> Option<PairIx> {
        let old = self.pairs[index];
        let body = self.balls[old.key().a].body();
        let successor = seams::successor(&self.scene(), self.trees, old.key(), body);
        let heir = successor.filter(|_| !old.is_waived()).and_then(|piece| {
            let key = PairKey::with_piece(old.key().a, piece);
            self.pairs.find_or_add(key, &mut self.balls)
        });
        let next = self.pairs.after(index, Side::A);
        if let Some(heir) = heir {
            self.pairs[heir].take_over(&old);
            self.pairs[index].leave_solver();
            self.pairs[index].set(PairFlags::TOUCHING, false);
            if !old.is(PairFlags::ANNOUNCED) || self.announce(index) {
                self.pairs.remove(index, &mut self.balls);
            }
        }
        next
    }

    /// Notices that a ball was moved out of a sensor.
    fn update_visit(&mut self, ball: BallIx, piece: PieceIx) {
        let (fixtures, visitor) = (self.fixtures.read(), &self.balls[ball]);
        let inside = fixtures.of(piece).as_sensor().is_some_and(|sensor| {
            sensor.distance(visitor.body().position) <= exit_reach(visitor, sensor, self.part.dt)
        });
        if !inside {
            cross(
                &mut self.balls,
                &mut self.pairs,
                &mut self.log,
                fixtures,
                (ball, piece),
                self.part.start,
            );
        }
    }

    /// A sleeper doesn't look at its own pairs, so the ball on their other side does.
    #[inline(never)]
    fn update_sleepers_pairs(&mut self, ball: BallIx, resting: &mut Resting<'_, T>) {
        let mut next = self.pairs.first(ball, Side::B);
        while let Some(index) = next {
            next = self.pairs.after(index, Side::B);
            if self.balls[self.pairs[index].key().a].is(Flags::ASLEEP) {
                self.update_pair(index, resting);
            }
        }
    }

    /// The general way, for any pair but a visit to a sensor.
    #[inline(never)]
    fn update_pair(&mut self, index: PairIx, resting: &mut Resting<'_, T>) {
        if self.pairs.read().any_waived() && self.renew_waiver(index) {
            return;
        }
        let (scene, key, part) = (self.scene(), self.pairs[index].key(), self.part);
        let (touch, free) = (&scene.manifold(key, T::ZERO), scene.balls.free(key.b));
        let claim = crowd::claim(
            scene.balls,
            key,
            touch,
            self.pairs[index].is_loaded(),
            self.settings,
            part,
        );
        let (pair, balls) = (&mut self.pairs[index], &mut self.balls);
        let (a, b) = (key.a, free.unwrap_or(key.a));
        let flags = balls[a].flags() | balls[b].flags();
        let pulls = [balls[a].acceleration(), balls[b].acceleration()];
        let carried = free.is_none()
            && (touch.b.velocity != Vec2::ZERO || touch.b.spin != T::ZERO || touch.is_conveyed());
        let rests = review(pair, touch, Circumstances { flags, pulls, carried, claim }, part);
        let told = pair.is_told();
        if !rests {
            pair.leave_solver();
            return self.keep_or_drop(index, told);
        }

        load_spring(pair, touch, carried, &resting.deepest_sag, part);
        // Loss spreads by contact, or the lossless half of a pile would never stop the other half.
        let lossy = pair.is_loaded()
            && (flags.has(Flags::WAS_LOSSY | Flags::HELD)
                || touch.is_lossy(self.settings)
                || claim.is_some());
        let level = level_for(pair, touch, pulls, claim.is_some_and(|claim| claim.steered), part)
            .max(claim.map_or(0, |claim| level_above(claim.too_soft)));
        if claim.is_some_and(|claim| claim.reheats) {
            [a, b].into_iter().for_each(|ball| balls.warm(ball, T::of(crowd::HOT)));
        }
        let bond = Bond::new(level, pair.is_loaded(), lossy, pair.is(PairFlags::EMBEDDED));
        resting.islands.join(
            a,
            free,
            if free.is_some() { bond } else { bond.on_immovable(carried) },
        );

        if carried && is_crushing(pair, touch) {
            stall(balls, &mut self.fixtures, &mut self.log, key.b, T::ZERO);
        }
        // A batch knows nothing of its balls' own rules.
        let (balls, fixtures) = (self.balls.read(), self.fixtures.read());
        let batchable = !balls.any_rules()
            || (touch.locked == [false; 2]
                && (free.is_none() || winners(balls, fixtures, [a.into(), key.b]) == [false; 2]));
        resting.islands.list(&mut self.pairs, index, batchable);
        if !told {
            self.announce(index);
        }
    }

    /// Says whether the two of a pair still ignore each other.
    #[cold]
    fn renew_waiver(&mut self, index: PairIx) -> bool {
        let holds = waivers::holds(&self.scene(), self.pairs[index].key(), T::ZERO, T::ZERO);
        self.pairs.set_waived(index, holds);
        if holds && !self.pairs[index].is_told() {
            self.announce(index);
        }
        holds
    }

    /// Removes a pair that doesn't rest, unless there is still something to remember about it.
    #[inline(never)]
    fn keep_or_drop(&mut self, index: PairIx, told: bool) {
        let told = told || self.announce(index);
        if told && !self.pairs[index].is(PairFlags::TOUCHING | PairFlags::WAS_HIT) {
            self.pairs.remove(index, &mut self.balls);
        }
    }

    #[cold]
    fn announce(&mut self, index: PairIx) -> bool {
        let Self { pairs, balls, log, fixtures, settings, part, .. } = self;
        announce(pairs, balls, log, fixtures.read(), settings, index, part.start)
    }
}
