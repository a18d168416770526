//! What every impact does, alone or in a group.

use super::budget::{ALLOWANCE, Budget};
use crate::state::{
    BallIx, BallsMut, FixturesMut, Flags, Log, Mark, PairKey, PairsMut, Queue, Settings, wake,
};
use crate::step::crowd;
use crate::step::part::Part;
use crate::step::scene::{Manifold, Scene, waivers};
use crate::step::tuning::SLOW;
use crate::{Body, Contact, Hit, Hooks, Scalar, Vec2};

/// The share of each lossy impact's speed that its pair will absorb from then on. More makes a lossy
/// cradle's outcome depend on its speed; less takes more impacts to bring a pile to rest.
const CALM_GAIN: f64 = 0.125;

/// What impacts may change. One value serves every round of a part.
pub(super) struct Round<'a, T> {
    pub balls: BallsMut<'a, T>,
    pub pairs: PairsMut<'a, T>,
    pub fixtures: FixturesMut<'a, T>,
    pub log: Log<'a, T>,
    pub queue: Queue<'a, T>,
    pub budget: &'a mut Budget,
    pub hooks: Option<&'a mut dyn Hooks<T>>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
}

impl<T: Scalar> Round<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn scene(&self) -> Scene<'_, T> {
        Scene::new(
            self.balls.read(),
            self.pairs.read(),
            self.fixtures.read(),
            self.settings,
            self.part,
        )
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn manifold(&self, key: PairKey, now: T) -> Manifold<T> {
        self.scene().manifold(key, now)
    }

    /// Takes a ball out of the queue until the round ends.
    #[inline]
    pub fn enlist(&mut self, ball: BallIx) {
        if !self.balls[ball].is(Flags::IN_ROUND) {
            self.queue.set_aside(ball);
            self.balls.mark(ball, Mark::IN_ROUND);
        }
    }

    /// Brings a ball to the instant of its impact.
    #[inline]
    pub fn arrive(&mut self, ball: BallIx, now: T) {
        self.enlist(ball);
        // A ball in free flight has no stillness to restart, and for one that is losing energy `redirect` decides.
        let record = &self.balls[ball];
        if !record.is(Flags::LOSSY)
            && (record.is(Flags::PAIRED) || record.body().velocity == Vec2::ZERO)
        {
            wake(&mut self.balls, self.pairs.read(), ball);
        }
        self.balls.path(ball).advance(now);
        self.balls.mark(ball, Mark::DEFLECTED | Mark::STRUCK);
    }

    /// Gives a ball that has arrived the velocity and spin of `new`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn redirect(&mut self, ball: BallIx, new: &Body<T>, now: T) {
        self.balls.path(ball).redirect(new, now, self.part.dt, self.settings);
        // Somewhere in a large pile there is always a slow tap, so the sleep phase judges what comes of those.
        if self.balls[ball].is(Flags::LOSSY)
            && new.velocity.taxicab() * self.part.tick > new.radius * T::of(SLOW)
        {
            self.balls.set_stillness(ball, T::ZERO);
        }
    }

    /// Pays for an impact of balls that have arrived. If that can't be done, they wait where they are.
    #[inline]
    pub fn charge(&mut self, a: BallIx, b: Option<BallIx>) {
        if !self.budget.pay(&mut self.balls, a, b) {
            self.log.report.budget_exhausted = true;
            for ball in [Some(a), b].into_iter().flatten() {
                self.balls.path(ball).wait(self.part.dt, self.settings);
            }
        }
    }

    /// Two that have an impact have parted since any waiver.
    #[cold]
    fn end_waivers(&mut self, key: PairKey) {
        let mut walk = self.pairs.walk(key.a);
        while let Some(index) = walk.next(&self.pairs) {
            if waivers::is_one(self.fixtures.read(), self.pairs[index].key().partner(key.a), key.b)
            {
                self.pairs.set_waived(index, false);
            }
        }
    }

    /// Tells the game of a hit, and notes on the pair what it has learned from the impact.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn record(&mut self, key: PairKey, touch: &Manifold<T>, contact: Contact<T>, now: T) {
        if self.pairs.read().any_waived() {
            self.end_waivers(key);
        }
        let scene = self.scene();
        let pulls = [scene.pull(key.a), key.b.as_ball().map_or(Vec2::ZERO, |b| scene.pull(b))];
        let (slow, speed) =
            (touch.slow(pulls, self.part), contact.speed.at_least(touch.chord_approach));
        let flags = scene.balls.flags_of(key);
        let lossy = touch.is_lossy(self.settings)
            || flags.has(Flags::HELD | Flags::NUDGED)
            || (speed <= slow && flags.has(Flags::LOSSY | Flags::WAS_LOSSY));
        let known = scene.find_pair(key).map(|(index, _)| index);
        let steered = flags.has(Flags::FORCED) && crowd::is_steered_in(scene.balls, key, touch);
        let loss =
            if steered { T::ONE } else { crowd::loss(touch, speed, self.settings, self.part) };
        let rattles = crowd::is_rattle(
            self.balls.read(),
            scene.pairs,
            key,
            speed * self.part.tick / touch.radius,
            loss,
        );
        let heat = if rattles { T::of(crowd::HOT) } else { loss };
        if contact.impulse > T::ZERO {
            let [a, b] = scene.parties(key);
            self.log.hit(Hit { a, b, time: self.part.start + now, contact });
        }

        if heat > T::ZERO {
            [Some(key.a), self.balls.read().free(key.b)]
                .into_iter()
                .flatten()
                .for_each(|ball| self.balls.warm(ball, heat));
        }

        let may_be_jammed = touch.b.is_driven() && flags.impacts() >= ALLOWANCE - 1;
        let worth_a_pair = may_be_jammed
            || steered
            || lossy
            || speed <= slow
            || touch.bend > T::ZERO
            || touch.line.gap < -touch.noise;
        let new = || worth_a_pair.then(|| self.pairs.add(key, &mut self.balls)).flatten();
        let Some(index) = known.or_else(new) else { return };
        let pair = &mut self.pairs[index];
        pair.note_hit(touch.rebound(contact.speed));
        pair.normal = touch.line.normal;
        if lossy {
            pair.calm = (pair.calm + speed.at_least(T::ZERO) * T::of(CALM_GAIN)).at_most(slow);
            self.balls.mark_both(key, Mark::LOSSY);
        }
    }
}
