//! Filling the queue: which balls and pieces each ball has to be checked against.

use super::predict::{ball_impact, judge, may_meet};
use super::predict_wall::wall_impact;
use crate::Scalar;
use crate::geometry::{Aabb, noise, tree};
use crate::scalar::simd::{Lane, WIDTH, Wide, bits_of, pays_in_rows, with_lanes};
use crate::state::{
    BallIx, Balls, Cells, CellsMut, Clearances, Discs, Flags, PairKey, PieceIx, Queue,
    SPARE_RADIUS, Side, Trees,
};
use crate::step::scene::Scene;
use crate::step::visits::crossing;

/// A ball looks for fixed walls this many radii, plus this many times its path, beyond itself, and
/// then not again until it has gone that far. More finds more walls that it won't touch.
const LOOK_AHEAD: f64 = 4.0;
/// With no more pieces than this, looking further costs nothing, so a ball looks as far as it ever does.
const FEW_PIECES: usize = 8;

/// Changes the queue, and the caches that make filling it quick.
pub(super) struct Scheduler<'a, 'q, T> {
    pub scene: Scene<'a, T>,
    pub trees: Trees<'a, T>,
    pub queue: &'a mut Queue<'q, T>,
    pub clearances: Clearances<'a, T>,
    pub now: T,
}

impl<T: Scalar> Scheduler<'_, '_, T> {
    /// Checks everything against everything, at the start of a part, and makes the cells fit for that.
    #[inline(always)]
    pub fn check_all(&mut self, cells: &mut CellsMut<'_, T>, discs: &mut Discs<'_, T>) {
        let (balls, part, mut from) = (self.scene.balls, self.scene.part, 0);
        let mobile = tree::bounds(self.trees.mobile());
        if pays_in_rows::<T>() && mobile.is_none() {
            while let Some((count, near)) = note_rows(balls, &self.clearances, discs, from, part.dt)
            {
                for ball in bits_of(near)
                    .map(|bit| BallIx::new(from + bit))
                    .filter(|&ball| balls[ball].is_awake())
                {
                    self.check_walls(ball);
                }
                from += count;
            }
        }
        while let Some(ball) =
            note_discs_until_a_wall(balls, &self.clearances, mobile, discs, from, part.dt)
        {
            self.check_walls(ball);
            from = ball.number() + 1;
        }
        #[cfg(feature = "alloc")]
        if let Some(links) = cells.link(balls, discs, part.dt, self.scene.pairs.len()) {
            return self.check_links(links, discs);
        }
        cells.rebuild(balls, discs).pairs(|i, j| {
            let (a, b) = (&balls[i], &balls[j]);
            if may_meet(a, b, b.body().position - a.body().position, part.dt) {
                self.offer_to_both(i, j, judge(&self.scene, i, j));
            }
        });
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn check_links(&mut self, links: crate::state::Links<'_>, discs: &Discs<'_, T>) {
        super::links::for_each_that_may_meet(links, discs, self.scene, |i, j| {
            self.offer_to_both(i, j, judge(&self.scene, i, j));
        });
    }

    /// Checks a ball against all that is near its path, except any ball that will do its own checking.
    #[inline(never)]
    pub fn check(&mut self, ball: BallIx, cells: Cells<'_, T>) {
        cells.query(self.scene.balls[ball].swept_disc(self.scene.part.dt), |other| {
            self.check_ball(ball, other)
        });
        self.check_walls(ball);
    }

    /// The same, given all the balls that it may meet.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub fn check_among(&mut self, ball: BallIx, neighbours: &[BallIx]) {
        neighbours.iter().for_each(|&other| self.check_ball(ball, other));
        self.check_walls(ball);
    }

    #[inline(always)]
    fn check_ball(&mut self, ball: BallIx, other: BallIx) {
        if other != ball && !self.scene.balls[other].is(Flags::IN_ROUND) {
            self.offer_to_both(ball, other, ball_impact(&self.scene, ball, other));
        }
    }

    /// Checks a piece against those balls near its way whose flags `wanted` picks.
    pub fn check_balls_near(
        &mut self,
        piece: PieceIx,
        cells: Cells<'_, T>,
        wanted: fn(Flags) -> bool,
    ) {
        let (balls, end) = (self.scene.balls, self.scene.part.dt);
        let way = self.scene.fixtures.swept_box(piece, end);
        cells.search(balls, way.disc(), &mut |ball| {
            if wanted(balls[ball].flags()) && balls[ball].swept_box(end).overlaps(&way) {
                self.check_piece(ball, piece);
            }
        });
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn offer_to_both(&mut self, i: BallIx, j: BallIx, time: Option<T>) {
        if let Some(time) = time {
            for (ball, other) in [(i, j), (j, i)] {
                // Nothing changes a driven ball's path, so the free one holds the impact for both.
                if !self.scene.balls[ball].body().is_driven() {
                    self.queue.offer(ball, other.into(), time.at_least(self.now));
                }
            }
        }
    }

    fn check_piece(&mut self, ball: BallIx, piece: PieceIx) {
        let time = match self.scene.fixtures.of(piece).as_sensor() {
            Some(sensor) => {
                crossing(&self.scene, PairKey::with_piece(ball, piece), sensor, self.now)
            }
            None => wall_impact(&self.scene, self.trees, ball, piece, self.now),
        };
        if let Some(time) = time {
            self.queue.offer(ball, piece.into(), time.at_least(self.now));
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn check_walls(&mut self, index: BallIx) {
        let (view, end) = (self.scene.view, self.scene.part.dt);
        let ball = &view.balls[index];
        let travel = ball.chord().taxicab() * (end - ball.since());
        if travel >= self.clearances.of(index) {
            self.check_fixed_walls(index, travel);
        }
        let mobile = self.trees.mobile();
        if !mobile.is_empty() {
            tree::search(mobile, &ball.swept_box(end), &mut |piece| self.check_piece(index, piece));
        }
        // Rounding can leave a fast ball far from a sensor that it has yet to exit, and whether the
        // trees find that depends on their history.
        if view.fixtures.any_sensor() && ball.is(Flags::PAIRED) {
            let pieces =
                view.pairs.side(index, Side::A).filter_map(|(_, pair)| pair.key().b.as_piece());
            for piece in pieces.filter(|&piece| !view.fixtures.is_wall(piece)) {
                self.check_piece(index, piece);
            }
        }
    }

    #[inline(never)]
    fn check_fixed_walls(&mut self, index: BallIx, travel: T) {
        let (balls, fixtures) = (self.scene.balls, self.scene.fixtures);
        let (position, radius) = (balls[index].body().position, balls[index].body().radius);
        // A ball that is at a wall will be here again next time, so it gains nothing by looking far.
        let at_wall = self.clearances.of(index) < -travel;
        let (fixed, furthest) = (self.trees.fixed(), radius * T::of(LOOK_AHEAD * LOOK_AHEAD));
        let mut clearance = match at_wall {
            true => radius,
            false if fixed.len() <= FEW_PIECES => furthest,
            false => furthest.at_most((radius + travel) * T::of(LOOK_AHEAD)),
        };
        let region = Aabb::around(position, radius + clearance)
            .union(&balls[index].swept_box(self.scene.part.dt));
        tree::search(fixed, &region, &mut |piece| {
            let (fixture, own) = (fixtures.of(piece), fixtures.shape(piece));
            let room_at = |distance: T| {
                let scale = radius + distance + fixture.rounded_size();
                distance - radius * T::of(SPARE_RADIUS) - noise(position, scale) * T::of(4.0)
            };
            let mut room = room_at(fixture.least_distance(&own, position));
            if travel >= room {
                room = room_at(fixture.distance(own, position));
            }
            clearance = clearance.at_most(room);
            if travel >= room {
                self.check_piece(index, piece);
            }
        });
        self.clearances.set(index, clearance - noise(position, clearance.abs()));
    }
}

/// Notes the discs of some whole rows of slots from `from` on, if any are left. Gives how many slots that was, and a
/// bit for each whose ball may reach a fixed wall.
#[inline(never)]
fn note_rows<T: Scalar>(
    balls: Balls<'_, T>,
    clearances: &Clearances<'_, T>,
    discs: &mut Discs<'_, T>,
    from: u32,
    dt: T,
) -> Option<(u32, u64)> {
    let (mut near, mut count) = ([0; 8], 0);
    with_lanes!(lanes => for ((row, notes), near) in clearances.rows(lanes, balls.records(), from).zip(discs.rows(from)).zip(&mut near) {
        let ([x, y, reach], [across, down]) = (row.swept_discs(dt), row.chords());
        let reach = reach.or_else(row.with(Flags::ALIVE), reach.alike(-1.0));
        Wide::scatter([x, y, reach, row.radii()], notes);
        *near = row.clearances().is_at_most((across.size() + down.size()).scaled(dt));
        count += WIDTH as u32;
    });
    (count > 0).then_some((count, u64::from_le_bytes(near)))
}

/// Notes the disc of each slot from `from` on, and stops after the first awake ball that may reach a
/// wall. One pass does both because a large world's balls don't fit in the processor's caches.
#[inline(never)]
fn note_discs_until_a_wall<T: Scalar>(
    balls: Balls<'_, T>,
    clearances: &Clearances<'_, T>,
    mobile: Option<Aabb<T>>,
    discs: &mut Discs<'_, T>,
    from: u32,
    dt: T,
) -> Option<BallIx> {
    for (index, ball) in (from..).map(BallIx::new).zip(&balls.records()[from as usize..]) {
        discs.note(index, ball, dt);
        let near = ball.chord().taxicab() * dt >= clearances.of(index)
            || mobile.is_some_and(|mobile| mobile.overlaps(&ball.swept_box(dt)));
        if near && ball.is_awake() {
            return Some(index);
        }
    }
    None
}
