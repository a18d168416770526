//! The slots that hold the balls, and the list of those that are awake.

use core::ops::Index;

use super::path::Track;
use super::pull::OwnPull;
use super::rules::RuleSlot;
use super::{Ball, Clearances, Details, Flags, Mark, Path, PathRow, Pull, Rules};
use crate::scalar::simd::WIDTH;
use crate::state::columns::columns;
use crate::state::{BallIx, LAST_GENERATION, Other, PairKey, Slots};
use crate::{Body, BodyId, Layers, Party, Scalar, Vec2};

/// The part of the store whose size doesn't depend on its capacity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BallCounts {
    slots: Slots,
    /// No ball from this slot on is alive or listed, so loops cost nothing for a crowd that has gone.
    end: u32,
    listed: u32,
    /// Whether the list has just the awake balls, in order.
    tidy: bool,
    any_fresh: bool,
    /// Whether any ball has ever had rules of its own.
    any_rules: bool,
    /// Whether any may have a field.
    any_field: bool,
}

impl BallCounts {
    pub const EMPTY: Self = Self {
        slots: Slots::EMPTY,
        end: 0,
        listed: 0,
        tidy: false,
        any_fresh: false,
        any_rules: false,
        any_field: false,
    };
}

columns! {
    BallArrays<BALLS, RULES> or BallHeap {
        rules: [RuleSlot<T>; RULES] = RuleSlot::BLANK,
        details: [Details<T>; BALLS] = Details::BLANK,
        tracks: [Track<T>; BALLS] = Track::BLANK,
        awake: [BallIx; BALLS] = BallIx::new(0),
        records: [Ball<T>; BALLS] = Ball::BLANK,
    }
    impl {
        pub fn read<'a>(&'a self, counts: &'a BallCounts) -> Balls<'a, T> {
            Balls { counts, records: &self.records, details: &self.details, rules: &self.rules }
        }

        pub fn write<'a>(&'a mut self, counts: &'a mut BallCounts) -> BallsMut<'a, T> {
            let Self { records, details, tracks, awake, rules, .. } = self;
            BallsMut { counts, records, details, tracks, awake, rules }
        }

        pub fn capacity(&self) -> usize {
            self.records.len()
        }

        pub fn capacity_for_rules(&self) -> usize {
            self.rules.len()
        }

        pub fn previous_position(&self, ball: BallIx) -> &Vec2<T> {
            &self.tracks[ball.slot()].previous
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Balls<'a, T> {
    counts: &'a BallCounts,
    records: &'a [Ball<T>],
    details: &'a [Details<T>],
    /// Slots past its end have none.
    rules: &'a [RuleSlot<T>],
}

impl<T> Index<BallIx> for Balls<'_, T> {
    type Output = Ball<T>;

    #[inline(always)]
    fn index(&self, ball: BallIx) -> &Ball<T> {
        &self.records[ball.slot()]
    }
}

impl<'a, T: Scalar> Balls<'a, T> {
    /// How many slots have ever been taken.
    pub fn used(&self) -> u32 {
        self.counts.slots.used()
    }

    pub fn live(&self) -> u32 {
        self.counts.slots.live()
    }

    /// How many slots there is room for.
    #[cfg(feature = "alloc")]
    pub fn capacity(&self) -> usize {
        self.records.len()
    }

    /// A slot number above that of every live ball.
    pub fn end(&self) -> u32 {
        self.counts.end
    }

    /// The slots below [`end`](Self::end), vacant or not.
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = BallIx> + Clone + use<T> {
        (0..self.counts.end).map(BallIx::new)
    }

    /// The same, with what is in them.
    #[inline(always)]
    pub fn records(&self) -> &'a [Ball<T>] {
        &self.records[..self.counts.end as usize]
    }

    /// As indexing, for as long as the loan lasts.
    #[inline(always)]
    pub fn record(&self, ball: BallIx) -> &'a Ball<T> {
        &self.records[ball.slot()]
    }

    /// The ball in a slot, if there is such a slot and it isn't vacant.
    #[inline]
    pub fn get(&self, ball: BallIx) -> Option<&'a Ball<T>> {
        self.records.get(ball.slot()).filter(|ball| ball.is(Flags::ALIVE))
    }

    /// The slot that the next ball will take.
    pub fn next_slot(&self) -> BallIx {
        BallIx::new(self.counts.slots.next(|slot| {
            let ball = BallIx::new(slot);
            !self[ball].is(Flags::ALIVE) && self.generation(ball) < LAST_GENERATION
        }))
    }

    /// A ball and something else, in the order that their pair has them.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn key(&self, ball: BallIx, other: Other) -> PairKey {
        let rank = |ball: BallIx| (self[ball].body().is_driven(), ball);
        match other.as_ball() {
            Some(other) if rank(other) < rank(ball) => PairKey::in_order(other, ball.into()),
            _ => PairKey::in_order(ball, other),
        }
    }

    /// `other`, if it is a ball that impacts can move.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn free(&self, other: Other) -> Option<BallIx> {
        other.as_ball().filter(|&ball| !self[ball].body().is_driven())
    }

    /// The flags of `a`, together with those of `b` if that is a free ball.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn flags_of(&self, key: PairKey) -> Flags {
        self[key.a].flags | self.free(key.b).map_or(Flags::NONE, |b| self[b].flags)
    }

    #[inline]
    pub fn details(&self, ball: BallIx) -> &'a Details<T> {
        &self.details[ball.slot()]
    }

    pub fn generation(&self, ball: BallIx) -> u32 {
        self.details[ball.slot()].generation
    }

    #[inline]
    pub fn party(&self, ball: BallIx) -> Party {
        let index = ball.number();
        if self[ball].is(Flags::UNLABELLED) {
            return Party::new(BodyId { index, generation: 0 }, 0);
        }
        let details = &self.details[ball.slot()];
        Party::new(BodyId { index, generation: details.generation }, details.tag())
    }

    #[inline]
    pub fn layers(&self, ball: BallIx) -> Layers {
        if self[ball].is(Flags::UNLABELLED) {
            return Layers::default();
        }
        self.details[ball.slot()].layers
    }

    pub fn own_pull(&self, ball: BallIx) -> Pull<T> {
        self.details[ball.slot()].own.pull(self[ball].flags)
    }

    pub fn gravity_scale(&self, ball: BallIx) -> T {
        self.details[ball.slot()].own.gravity_scale()
    }

    /// The acceleration that gravity, its own force and the field give a ball: none if it is held or driven.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pull(&self, ball: BallIx, gravity: Vec2<T>) -> Vec2<T> {
        let (record, own) = (&self[ball], &self.details[ball.slot()].own);
        own.acceleration(record.body(), record.flags, gravity, self.rules.get(ball.slot()))
    }

    /// False if no ball has rules of its own.
    #[inline(always)]
    pub fn any_rules(&self) -> bool {
        self.counts.any_rules
    }

    /// A ball's rules, unless they are the defaults.
    #[inline(always)]
    pub fn own_rules(&self, ball: BallIx) -> Option<Rules<T>> {
        self.rules.get(ball.slot())?.get()
    }

    pub fn rules(&self, ball: BallIx) -> Rules<T> {
        self.own_rules(ball).unwrap_or(Rules::DEFAULT)
    }

    /// Whether each side of a pair is a free ball whose spin is locked.
    pub fn locks(&self, key: PairKey) -> [bool; 2] {
        [Some(key.a), self.free(key.b)]
            .map(|ball| ball.is_some_and(|ball| self.rules(ball).spin_locked))
    }

    /// For how many seconds it has been still.
    pub fn stillness(&self, ball: BallIx) -> T {
        self.details[ball.slot()].stillness
    }

    pub fn heat(&self, ball: BallIx) -> T {
        self.details[ball.slot()].heat
    }

    /// What the game has added to its velocity for this step.
    #[inline]
    pub fn steering(&self, ball: BallIx) -> Vec2<T> {
        if self[ball].is(Flags::FORCED) {
            self.details[ball.slot()].own.steering(self[ball].flags)
        } else {
            Vec2::ZERO
        }
    }

    /// The [stride](crate::state::Pace) of the pointer that holds it.
    pub fn stride(&self, ball: BallIx) -> Vec2<T> {
        self.details[ball.slot()].own.stride(self[ball].flags)
    }

    #[cfg(feature = "serde")]
    pub fn debt(&self, ball: BallIx) -> T {
        self.details[ball.slot()].debt.amount()
    }
}

pub(crate) struct BallsMut<'a, T> {
    counts: &'a mut BallCounts,
    records: &'a mut [Ball<T>],
    details: &'a mut [Details<T>],
    tracks: &'a mut [Track<T>],
    awake: &'a mut [BallIx],
    rules: &'a mut [RuleSlot<T>],
}

impl<T> Index<BallIx> for BallsMut<'_, T> {
    type Output = Ball<T>;

    #[inline(always)]
    fn index(&self, ball: BallIx) -> &Ball<T> {
        &self.records[ball.slot()]
    }
}

impl<T: Scalar> BallsMut<'_, T> {
    #[inline(always)]
    pub fn read(&self) -> Balls<'_, T> {
        Balls {
            counts: self.counts,
            records: self.records,
            details: self.details,
            rules: self.rules,
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn reborrow(&mut self) -> BallsMut<'_, T> {
        let Self { counts, records, details, tracks, awake, rules } = self;
        BallsMut { counts, records, details, tracks, awake, rules }
    }

    #[inline(always)]
    pub fn path(&mut self, ball: BallIx) -> Path<'_, T> {
        let slot = ball.slot();
        let Details { debt, own, .. } = &mut self.details[slot];
        let rules = self.rules.get(slot);
        Path { ball: &mut self.records[slot], track: &mut self.tracks[slot], debt, own, rules }
    }

    /// Those of two different balls that have no rules of their own.
    #[inline(always)]
    pub fn paths(&mut self, balls: [BallIx; 2]) -> [Path<'_, T>; 2] {
        debug_assert!(balls.iter().all(|&ball| self.read().own_rules(ball).is_none()));
        let (slots, length) = (balls.map(BallIx::slot), self.records.len());
        let records = self.records.get_disjoint_mut(slots);
        let (tracks, details) = (
            self.tracks[..length].get_disjoint_mut(slots),
            self.details[..length].get_disjoint_mut(slots),
        );
        let (Ok([a, b]), Ok([track_a, track_b]), Ok([of_a, of_b])) = (records, tracks, details)
        else {
            unreachable!("a ball is paired with itself")
        };
        [
            Path { ball: a, track: track_a, debt: &mut of_a.debt, own: &mut of_a.own, rules: None },
            Path { ball: b, track: track_b, debt: &mut of_b.debt, own: &mut of_b.own, rules: None },
        ]
    }

    /// Puts a ball in the [next slot](Balls::next_slot), awake.
    pub fn insert(&mut self, ball: BallIx, body: Body<T>) {
        self.counts.slots.take(ball.number());
        self.fill(ball, body);
        self.list(ball);
    }

    fn fill(&mut self, ball: BallIx, body: Body<T>) {
        self.counts.end = self.counts.end.max(ball.number() + 1);
        let (record, details) = (&mut self.records[ball.slot()], &mut self.details[ball.slot()]);
        let (generation, layers) = (details.generation, Layers::default());
        *details = Details { generation, layers, own: OwnPull::PLAIN, ..Details::BLANK };
        *record = Ball::new(body, record.flags | Flags::ALIVE);
        record.flags.set(Flags::UNLABELLED, generation == 0);
    }

    /// Empties the slot of a ball that is in no pair.
    pub fn remove(&mut self, ball: BallIx) {
        let record = &mut self.records[ball.slot()];
        debug_assert!(!record.is(Flags::PAIRED), "a ball is removed before its pairs");
        let listed = record.is(Flags::LISTED);
        *record = Ball::BLANK;
        record.flags.set(Flags::LISTED, listed);
        self.details[ball.slot()].generation += 1;
        self.rules.get_mut(ball.slot()).into_iter().for_each(|rules| *rules = RuleSlot::BLANK);
        self.counts.slots.release(ball.number());
        self.counts.tidy = false;
    }

    pub fn set_tag(&mut self, ball: BallIx, tag: u64) {
        self.set_flags(ball, Flags::UNLABELLED, false);
        self.details[ball.slot()].tag = [tag as u32, (tag >> 32) as u32];
    }

    pub fn set_layers(&mut self, ball: BallIx, layers: Layers) {
        self.set_flags(ball, Flags::UNLABELLED, false);
        self.details[ball.slot()].layers = layers;
    }

    pub fn set_pull(&mut self, ball: BallIx, pull: Pull<T>, gravity_scale: T) {
        let flags = &mut self.records[ball.slot()].flags;
        self.details[ball.slot()].own.set(pull, gravity_scale, flags);
    }

    /// There has to be room for them.
    pub fn set_rules(&mut self, ball: BallIx, rules: Rules<T>) {
        self.rules[ball.slot()] = RuleSlot::new(rules);
        self.counts.any_rules = true;
        self.counts.any_field |= rules.field != Vec2::ZERO;
    }

    /// Whether any ball has been given a field since this was last asked.
    pub fn take_any_field(&mut self) -> bool {
        core::mem::take(&mut self.counts.any_field)
    }

    pub fn set_stride(&mut self, ball: BallIx, stride: Vec2<T>) {
        self.details[ball.slot()].own.set_stride(stride, self.records[ball.slot()].flags);
    }

    #[inline(always)]
    pub fn set_stillness(&mut self, ball: BallIx, seconds: T) {
        self.details[ball.slot()].stillness = seconds;
    }

    /// Adds heat, which counts from the next part.
    #[inline]
    pub fn warm(&mut self, ball: BallIx, heat: T) {
        self.details[ball.slot()].heat += heat;
        self.set_flags(ball, Flags::UNSETTLED, true);
    }

    pub fn set_heat(&mut self, ball: BallIx, heat: T, crowded: bool) {
        self.details[ball.slot()].heat = heat;
        self.set_flags(ball, Flags::CROWDED, crowded);
        self.set_flags(ball, Flags::UNSETTLED, heat > T::ZERO || self[ball].is(Flags::UNSETTLED));
    }

    /// Forgets a ball's heat and steering.
    pub fn leave_crowd(&mut self, ball: BallIx) {
        self.set_heat(ball, T::ZERO, false);
        self.path(ball).set_steering(Vec2::ZERO);
    }

    #[inline(always)]
    fn set_flags(&mut self, ball: BallIx, flags: Flags, on: bool) {
        self.records[ball.slot()].flags.set(flags, on);
    }

    #[inline(always)]
    pub fn mark(&mut self, ball: BallIx, mark: Mark) {
        self.set_flags(ball, mark.0, true);
    }

    /// Marks `a`, and `b` if that is a free ball.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn mark_both(&mut self, key: PairKey, mark: Mark) {
        self.mark(key.a, mark);
        if let Some(b) = self.read().free(key.b) {
            self.mark(b, mark);
        }
    }

    #[inline(always)]
    pub fn unmark(&mut self, ball: BallIx, mark: Mark) {
        self.set_flags(ball, mark.0, false);
    }

    #[inline]
    pub fn count_impact(&mut self, ball: BallIx) {
        self.records[ball.slot()].flags.count_impact();
    }

    /// Counts one more, or one fewer for an impact that shows the ball to have room.
    pub fn count_squeeze(&mut self, ball: BallIx, more: bool) {
        self.records[ball.slot()].flags.count_squeeze(more);
    }

    /// A ball that has left its last pair starts its wait for sleep anew, since nothing counts that in flight.
    pub(in crate::state) fn set_paired(&mut self, ball: BallIx, paired: bool) {
        if !paired {
            self.set_stillness(ball, T::ZERO);
        }
        self.set_flags(ball, Flags::PAIRED, paired);
    }

    pub(in crate::state) fn set_fresh(&mut self, ball: BallIx) {
        self.set_flags(ball, Flags::FRESH, true);
        self.counts.any_fresh = true;
    }

    /// Whether any ball has become fresh since this was last asked.
    pub fn take_any_fresh(&mut self) -> bool {
        core::mem::take(&mut self.counts.any_fresh)
    }

    /// Whether a ball was fresh. It no longer is.
    pub fn take_fresh(&mut self, ball: BallIx) -> bool {
        let fresh = self[ball].is(Flags::FRESH);
        self.set_flags(ball, Flags::FRESH, false);
        fresh
    }

    /// The balls for reading, beside their clearances for writing.
    #[inline(always)]
    pub fn with_clearances(&mut self) -> (Balls<'_, T>, Clearances<'_, T>) {
        let balls = Balls {
            counts: self.counts,
            records: self.records,
            details: self.details,
            rules: self.rules,
        };
        (balls, Clearances(self.tracks))
    }

    /// Has every ball look for fixed walls again.
    pub fn forget_clearances(&mut self) {
        for track in &mut self.tracks[..self.counts.slots.used() as usize] {
            track.clearance = T::ZERO;
        }
    }
}

/// The list of awake balls. Every way to read it tidies it first, so it is always seen in order.
impl<T: Scalar> BallsMut<'_, T> {
    /// Wakes one ball, whatever rests on it.
    pub(in crate::state) fn list(&mut self, ball: BallIx) {
        self.set_flags(ball, Flags::ASLEEP, false);
        if !self[ball].is(Flags::LISTED) {
            self.set_flags(ball, Flags::LISTED, true);
            self.awake[self.counts.listed as usize] = ball;
            self.counts.listed += 1;
        }
        self.counts.tidy = false;
    }

    /// Wakes a sleeper, and calls `spread` once for it and for each ball that `spread` goes on to
    /// [list](Self::list).
    pub(in crate::state) fn flood(
        &mut self,
        first: BallIx,
        mut spread: impl FnMut(&mut Self, BallIx),
    ) {
        // A tidy list has no sleeper, so its tail serves as the queue.
        if self[first].is(Flags::LISTED) {
            self.tidy();
        }
        let mut next = self.counts.listed as usize;
        self.list(first);
        while next < self.counts.listed as usize {
            spread(self, self.awake[next]);
            next += 1;
        }
    }

    pub fn fall_asleep(&mut self, ball: BallIx) {
        self.leave_crowd(ball);
        let mut path = self.path(ball);
        path.end_part();
        path.lie_still();
        self.set_flags(ball, Flags::ASLEEP, true);
        self.counts.tidy = false;
    }

    /// The balls for reading, and those of them that are awake.
    pub fn awake(&mut self) -> (Balls<'_, T>, &[BallIx]) {
        self.tidy();
        (self.read(), &self.awake[..self.counts.listed as usize])
    }

    /// Starts through the balls that are awake now. It borrows nothing, so others may be woken.
    pub fn walk_awake(&mut self) -> AwakeWalk {
        AwakeWalk(0..self.awake().1.len())
    }

    /// Goes on through the awake balls until `stops` picks one, and gives that.
    #[inline(always)]
    pub fn find_path(
        &mut self,
        walk: &mut AwakeWalk,
        mut stops: impl FnMut(Path<'_, T>) -> bool,
    ) -> Option<BallIx> {
        // With equal lengths, one bounds check does for all three.
        let length = self.records.len();
        let (details, tracks) = (&mut self.details[..length], &mut self.tracks[..length]);
        let (records, rest) = (&mut *self.records, &self.awake[walk.0.clone()]);
        let place = rest.iter().position(|ball| {
            let (record, slot) = (&mut records[ball.slot()], ball.slot());
            let Details { debt, own, .. } = &mut details[slot];
            stops(Path {
                ball: record,
                track: &mut tracks[slot],
                debt,
                own,
                rules: self.rules.get(slot),
            })
        })?;
        walk.0.start += place + 1;
        Some(rest[place])
    }

    /// Goes on through the awake balls a row at a time, while they are in consecutive slots and `takes` says that
    /// it has seen to them.
    #[inline(always)]
    pub fn take_rows(
        &mut self,
        walk: &mut AwakeWalk,
        mut takes: impl FnMut(PathRow<'_, T>) -> bool,
    ) {
        let length = self.records.len();
        let (details, tracks) = (&mut self.details[..length], &mut self.tracks[..length]);
        let (records, rows) =
            (&mut *self.records, self.awake[walk.0.clone()].as_chunks::<WIDTH>().0);
        let taken = rows.iter().position(
            #[inline(always)]
            |row| {
                let slots = row[0].slot()..row[WIDTH - 1].slot() + 1;
                match (
                    (&mut records[slots.clone()]).try_into(),
                    (&mut tracks[slots.clone()]).try_into(),
                    (&mut details[slots]).try_into(),
                ) {
                    (Ok(balls), Ok(tracks), Ok(details)) => {
                        !takes(PathRow { balls, tracks, details })
                    }
                    _ => true,
                }
            },
        );
        walk.0.start += taken.unwrap_or(rows.len()) * WIDTH;
    }

    fn tidy(&mut self) {
        if core::mem::replace(&mut self.counts.tidy, true) {
            return;
        }
        let (mut listed, mut end) = (0, 0);
        for (number, ball) in (0..self.counts.end).zip(self.records.iter_mut()) {
            if ball.is(Flags::ALIVE) {
                end = number + 1;
            }
            ball.flags.set(Flags::LISTED, ball.is_awake());
            if ball.is_awake() {
                self.awake[listed as usize] = BallIx::new(number);
                listed += 1;
            }
        }
        (self.counts.listed, self.counts.end) = (listed, end);
    }

    pub fn validate(&self) {
        let (balls, counts) = (self.read(), &*self.counts);
        counts.slots.validate(|slot| balls[BallIx::new(slot)].is(Flags::ALIVE));
        let listed = &self.awake[..counts.listed as usize];
        assert!(listed.iter().all(|&ball| balls[ball].is(Flags::LISTED)));
        assert!(!counts.tidy || listed.is_sorted() && listed.iter().all(|&b| balls[b].is_awake()));
        let mut flagged = 0;
        for ball in (0..balls.used()).map(BallIx::new) {
            let (record, details) = (&balls[ball], &self.details[ball.slot()]);
            flagged += usize::from(record.is(Flags::LISTED));
            assert!(ball.number() < counts.end || record.flags == Flags::NONE);
            assert!(record.flags.are_all_lasting() && record.since() == T::ZERO, "{record:?}");
            assert!(record.body().is_finite(), "{record:?}");
            assert!(record.is(Flags::LISTED) || !record.is_awake(), "an awake ball is not listed");
            assert!(counts.any_fresh || !record.is(Flags::FRESH), "a fresh ball would be missed");
            assert!(record.is_awake() || !record.is(Flags::FRESH | Flags::HELD));
            assert!(!record.is(Flags::ASLEEP) || record.body().velocity == Vec2::ZERO);
            assert!(record.is_awake() || record.acceleration() == Vec2::ZERO, "{record:?}");
            assert!(record.body().is_driven() || !record.is(Flags::STALLED));
            let settled = (details.debt.amount(), details.heat) == (T::ZERO, T::ZERO)
                && details.own.steering(record.flags) == Vec2::ZERO;
            assert!(
                settled || record.is(Flags::UNSETTLED) || !record.is(Flags::ALIVE),
                "{details:?}"
            );
            let may_crowd =
                record.is_awake() && !record.body().is_driven() && details.heat > T::ZERO;
            assert!(may_crowd || !record.is(Flags::CROWDED), "{record:?} can't be crowded");
            let rules = balls.own_rules(ball);
            assert!(rules.is_none() || (counts.any_rules && record.is_alive()), "rules are astray");
            let plain =
                (details.generation, details.tag(), details.layers) == (0, 0, Layers::default());
            assert!(plain || !record.is(Flags::UNLABELLED), "a ball's labels would be ignored");
        }
        assert_eq!(flagged, listed.len(), "a ball is on the awake list twice, or not at all");
    }
}

/// Loading a snapshot, one slot after another.
#[cfg(feature = "serde")]
impl<T: Scalar> BallsMut<'_, T> {
    pub fn append(&mut self, generation: u32, body: Option<Body<T>>) -> BallIx {
        let ball = BallIx::new(self.counts.slots.append(body.is_some()));
        self.details[ball.slot()].generation = generation;
        if let Some(body) = body {
            self.fill(ball, body);
        }
        ball
    }

    /// `flags` are those of `ASLEEP`, `FRESH`, `WAS_LOSSY` and `STALLED` that it has.
    pub fn restore(&mut self, ball: BallIx, flags: Flags, previous: Vec2<T>, debt: T) {
        if !flags.has(Flags::ASLEEP) {
            self.list(ball);
        }
        self.set_flags(ball, flags, true);
        self.counts.any_fresh |= flags.has(Flags::FRESH);
        self.tracks[ball.slot()].previous = previous;
        self.path(ball).owe(debt);
    }
}

/// A place on the list of awake balls.
#[derive(Clone)]
pub(crate) struct AwakeWalk(core::ops::Range<usize>);

impl AwakeWalk {
    #[inline(always)]
    pub fn next<T>(&mut self, balls: &BallsMut<'_, T>) -> Option<BallIx> {
        self.0.next().map(|place| balls.awake[place])
    }

    /// The next ball that `wanted` picks.
    #[inline(always)]
    pub fn find<T>(
        &mut self,
        balls: &BallsMut<'_, T>,
        mut wanted: impl FnMut(BallIx) -> bool,
    ) -> Option<BallIx> {
        let rest = &balls.awake[self.0.clone()];
        let place = rest.iter().position(|&ball| wanted(ball))?;
        self.0.start += place + 1;
        Some(rest[place])
    }

    /// How many balls it has yet to give.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }

    /// Splits off the next `count` balls, or all that are left.
    pub fn take(&mut self, count: usize) -> Self {
        let count = count.min(self.remaining());
        self.0.start += count;
        Self(self.0.start - count..self.0.start)
    }
}
