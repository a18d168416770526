//! Balls that were added or moved, or that something was put on.

use super::spread::Spreader;
use crate::Scalar;
use crate::geometry::Disc;
use crate::state::{
    BallIx, BallsMut, CellsMut, Fixtures, Flags, Nearby, NumberScratch, Other, Pair, PairsMut,
    Settings, Solids, Trees, refresh, teleport, wake,
};
use crate::step::part::Part;
use crate::step::scene::{Scene, waivers};
use crate::step::shortlist::Shortlist;
use crate::step::tuning::NEAR;

/// The pairs that one ball takes on in a part: a full ring of its equals. With more, the first few
/// balls of a heap spawned at one point would fill the table.
const MOST_NEW_PAIRS: usize = 6;
/// A ball with this many pairs that overlap visibly waits until it has worked free of some.
const MOST_OVERLAPPING_PAIRS: usize = 12;

/// Moves fresh balls out of solids and out of heaps, adds their pairs, and wakes what they touch.
pub struct Admit<'a, T> {
    pub balls: BallsMut<'a, T>,
    pub pairs: PairsMut<'a, T>,
    pub cells: CellsMut<'a, T>,
    pub fixtures: Fixtures<'a, T>,
    pub trees: Trees<'a, T>,
    pub settings: &'a Settings<T>,
    pub part: &'a Part<T>,
}

impl<T: Scalar> Admit<'_, T> {
    #[inline(never)]
    pub fn run(&mut self, numbers: &mut NumberScratch<'_, T>) {
        let mut awake = self.balls.walk_awake();
        let mut walk = awake.clone();
        while let Some(ball) = walk.next(&self.balls) {
            self.take_out_of_solids(ball);
        }
        let (balls, cells, pairs) = (&mut self.balls, &mut self.cells, self.pairs.read());
        Spreader { balls, cells, pairs, fixtures: self.fixtures, trees: self.trees }
            .spread_heaps(awake.clone());
        self.cells.mend(self.balls.read(), T::ZERO, numbers);
        while let Some(ball) = awake.next(&self.balls) {
            if self.balls.take_fresh(ball) {
                self.add_pairs(ball);
            }
        }
    }

    fn scene(&self) -> Scene<'_, T> {
        Scene::new(self.balls.read(), self.pairs.read(), self.fixtures, self.settings, self.part)
    }

    fn take_out_of_solids(&mut self, ball: BallIx) {
        let body = *self.balls[ball].body();
        if !self.balls[ball].is(Flags::FRESH) || body.is_driven() {
            return;
        }
        let goes_through = |(_, pair): (_, &Pair<T>)| {
            let key = pair.key();
            key.b.as_piece().is_some() && waivers::holds(&self.scene(), key, T::ZERO, T::ZERO)
        };
        if self.pairs.read().of(ball).any(goes_through) {
            return;
        }
        let solids = Solids { fixtures: self.fixtures, trees: self.trees };
        let clear = solids.clear(body.position, body.radius, self.balls.read().layers(ball));
        if clear != body.position {
            teleport(&mut self.balls, &mut self.cells, self.pairs.read(), ball, clear);
        }
    }

    /// A ball that has to leave some out stays fresh.
    fn add_pairs(&mut self, ball: BallIx) {
        let nearby = Nearby { cells: self.cells.read(), trees: self.trees };
        let (chosen, mut left_out) = choose_partners(&self.scene(), nearby, ball);
        for other in chosen.iter() {
            let key = self.balls.read().key(ball, other);
            match self.pairs.add(key, &mut self.balls) {
                Some(pair) => {
                    self.pairs[pair].normal = self.scene().manifold(key, T::ZERO).line.normal
                }
                None => left_out = true,
            }
            if let Some(other) = other.as_ball() {
                wake(&mut self.balls, self.pairs.read(), other);
            }
        }
        if left_out {
            refresh(&mut self.balls, self.pairs.read(), ball);
        }
    }
}

/// The first few things that a ball touches and has no pair with, and whether there are more.
fn choose_partners<T: Scalar>(
    scene: &Scene<'_, T>,
    nearby: Nearby<'_, T>,
    ball: BallIx,
) -> (Shortlist<MOST_NEW_PAIRS>, bool) {
    let overlapping = scene.pairs.of(ball).filter(|(_, pair)| {
        pair.key().b.as_ball().is_some() && scene.manifold(pair.key(), T::ZERO).overlaps_visibly()
    });
    let hemmed_in = overlapping.count() >= MOST_OVERLAPPING_PAIRS;

    let (mut chosen, mut left_out) = (Shortlist::new(ball), false);
    let mut consider = |other: Other| {
        let key = scene.balls.key(ball, other);
        if scene.balls[key.a].body().is_driven() || !scene.layers_meet(key.a, key.b) {
            return;
        }
        // It has no chord yet.
        let body = scene.balls[key.a].at(T::ZERO);
        let touch = scene.manifold_if(body, body.velocity, key.a, key.b, T::ZERO);
        if !touch.is_against() || scene.find_pair(key).is_some() {
            return;
        }
        // One that is rising out of a one-way wall is looked at again, in case it falls back.
        left_out |=
            touch.is_emerging() || (hemmed_in && other.as_ball().is_some()) || !chosen.offer(other);
    };
    let body = scene.balls[ball].body();
    let reach = Disc { centre: body.position, radius: body.radius * T::of(1.0 + NEAR) };
    nearby.obstacles(scene, ball, reach, &mut consider);
    (chosen, left_out)
}
