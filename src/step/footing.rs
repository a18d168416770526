//! Looking ahead for one ball that may lie on walls, with no change to the world.
//!
//! It takes copies of the ball's pairs through what a part would do with them, by the same rules.

use super::contacts::{Circumstances, review};
use super::scene::{Manifold, Scene, seams, waivers};
use super::shortlist::Shortlist;
use super::solver::solve_alone;
use super::tuning::{GUARD, NEAR};
use crate::geometry::Aabb;
use crate::state::{BallIx, Course, Flags, Pair, PairFlags, PairKey, PieceIx, Side, Trees};
use crate::{Body, Scalar, Vec2};

/// The most pieces that a ball is followed on at once. It meets any other as if for the first time.
const MOST_PAIRS: usize = 6;

/// A ball's pairs with walls, as they will be.
pub(crate) struct Footing<'a, T> {
    scene: Scene<'a, T>,
    trees: Trees<'a, T>,
    ball: BallIx,
    pairs: [Option<Pair<T>>; MOST_PAIRS],
    /// It may touch walls that it has no pair with.
    fresh: bool,
}

impl<'a, T: Scalar> Footing<'a, T> {
    pub fn new(scene: Scene<'a, T>, trees: Trees<'a, T>, ball: BallIx) -> Self {
        let own = scene.pairs.side(ball, Side::A).map(|(_, pair)| *pair);
        let mut walls = own.filter(|pair| {
            pair.key().b.as_piece().is_some_and(|piece| scene.fixtures.is_wall(piece))
                && !waivers::exists(&scene, pair.key())
        });
        let pairs = core::array::from_fn(|_| walls.next());
        let mut footing = Self { scene, trees, ball, pairs, fresh: false };
        let (mut put_on, own) = (false, &scene.balls[ball]);
        footing.for_new_touches(own.body(), &mut |piece, _| {
            put_on |= scene.fixtures.of(piece).is_fresh();
        });
        footing.fresh = put_on || own.is(Flags::FRESH);
        footing
    }

    /// The course that the walls allow a ball through one part, in place of its `free` one. It changes the spin.
    pub fn carry(&mut self, body: &mut Body<T>, free: Course<T>) -> Course<T> {
        if self.fresh {
            self.admit(body);
        }
        (0..MOST_PAIRS).for_each(|slot| self.follow_seam(slot, body));
        (0..MOST_PAIRS).for_each(|slot| self.update(slot, body, &free));
        let solved = solve_alone(&self.scene, &mut self.pairs, body, free.acceleration);
        let (course, spin) = solved.unwrap_or((free, body.spin));
        body.spin = spin;
        course
    }

    /// How deep a ball on this chord may go into a piece that it will touch; `None` if that lets it through.
    pub fn leeway(&self, piece: PieceIx, touch: &Manifold<T>, chord: Vec2<T>) -> Option<T> {
        let key = PairKey::with_piece(self.ball, piece);
        if self.find(key).is_some_and(Pair::is_resting) {
            return Some(touch.radius * T::of(GUARD));
        }
        let pairs = self.pairs.iter().flatten();
        seams::leeway(&self.scene, self.trees, pairs, (key, touch), chord, T::ZERO)
    }

    /// If a touch is no hit, but the start of going along that piece, gives the ball as it goes on.
    pub fn glance(&mut self, piece: PieceIx, touch: &Manifold<T>) -> Option<Body<T>> {
        let (part, normal, velocity) = (self.scene.part, touch.line.normal, touch.a.velocity);
        let gentle = touch.approach() <= touch.speed_noise() || touch.follows_bend(part.tick);
        if !gentle || !touch.may_rest() || self.scene.fixtures.of(piece).is_moving() {
            return None;
        }
        let pair = self.find_or_add(piece)?;
        pair.note_hit(T::ZERO);
        pair.calm = touch.slow([Vec2::ZERO; 2], part);
        let along = (normal.perp() * normal.perp_dot(velocity)).normalize_or_zero();
        let turned = if touch.approach() > T::ZERO { along * velocity.length() } else { velocity };
        Some(Body { velocity: turned, ..touch.a })
    }

    fn admit(&mut self, body: &Body<T>) {
        let (mut chosen, mut left_out) = (Shortlist::<MOST_PAIRS>::new(self.ball), false);
        self.for_new_touches(body, &mut |piece, touch| {
            left_out |= touch.is_emerging() || !chosen.offer(piece.into());
        });
        for piece in chosen.iter().filter_map(|other| other.as_piece()) {
            left_out |= self.find_or_add(piece).is_none();
        }
        self.fresh = left_out;
    }

    /// Visits the pieces that the ball is against and has no pair with.
    fn for_new_touches(&self, body: &Body<T>, visit: &mut dyn FnMut(PieceIx, &Manifold<T>)) {
        let (scene, around) = (&self.scene, body.radius * T::of(1.0 + NEAR));
        self.trees.search(scene.fixtures, &Aabb::around(body.position, around), &mut |piece| {
            let key = PairKey::with_piece(self.ball, piece);
            if scene.fixtures.is_wall(piece) && scene.layers_meet(key.a, key.b) {
                let touch = scene.wall_manifold(*body, body.velocity, piece, T::ZERO);
                if touch.is_against() && self.find(key).is_none() && !waivers::exists(scene, key) {
                    visit(piece, &touch);
                }
            }
        });
    }

    fn follow_seam(&mut self, slot: usize, body: &Body<T>) {
        let Some(old) = self.pairs[slot] else { return };
        if let Some(piece) = seams::successor(&self.scene, self.trees, old.key(), body) {
            self.pairs[slot] = None;
            self.find_or_add(piece).into_iter().for_each(|heir| heir.take_over(&old));
        }
    }

    /// Decides whether a pair rests, and forgets one that has parted.
    fn update(&mut self, slot: usize, body: &Body<T>, free: &Course<T>) {
        let (scene, Some(pair)) = (&self.scene, &mut self.pairs[slot]) else { return };
        let Some(piece) = pair.key().b.as_piece() else { return };
        let touch = scene.manifold_if(*body, free.chord, self.ball, piece.into(), T::ZERO);
        let (pulls, carried) = ([free.acceleration; 2], touch.is_conveyed());
        let circumstances = Circumstances { flags: Flags::NONE, pulls, carried, claim: None };
        if review(pair, &touch, circumstances, scene.part) && !scene.fixtures.of(piece).is_moving()
        {
            return pair.set(PairFlags::RESTING, true);
        }
        pair.leave_solver();
        if !pair.is(PairFlags::TOUCHING | PairFlags::WAS_HIT) {
            self.pairs[slot] = None;
        }
    }

    fn find(&self, key: PairKey) -> Option<&Pair<T>> {
        self.pairs.iter().flatten().find(|pair| pair.key() == key)
    }

    fn find_or_add(&mut self, piece: PieceIx) -> Option<&mut Pair<T>> {
        let key = PairKey::with_piece(self.ball, piece);
        let known = self.pairs.iter().position(|pair| pair.is_some_and(|pair| pair.key() == key));
        let slot = known.or_else(|| self.pairs.iter().position(Option::is_none))?;
        Some(self.pairs[slot].get_or_insert(Pair::new(key)))
    }
}
