//! A world that hashes all that can be seen of it after every step.

use core::ops::{Deref, DerefMut};

use carom::{AnyWorld, Body, Contact, Error, Event, Id, Party, Region, Scalar, Vec2, Wall};

use super::Outcome;
use crate::scene::Bits;

pub const TICK: f64 = 1.0 / 60.0;

pub fn v<T: Scalar>(x: f64, y: f64) -> Vec2<T> {
    Vec2::new(T::of(x), T::of(y))
}

/// A smooth, elastic ball.
pub fn elastic<T: Scalar>(x: f64, y: f64, radius: f64) -> Body<T> {
    Body::new(v(x, y), T::of(radius)).with_restitution(T::ONE).with_friction(T::ZERO)
}

/// A rough ball that soon stops bouncing.
pub fn dull<T: Scalar>(x: f64, y: f64, radius: f64) -> Body<T> {
    elastic(x, y, radius).with_restitution(T::of(0.2)).with_friction(T::of(0.4))
}

pub fn segment<T: Scalar>(from: [f64; 2], to: [f64; 2]) -> Wall<T> {
    Wall::segment(from.map(T::of), to.map(T::of))
}

pub struct Stage<'a, T: 'static> {
    world: &'a mut AnyWorld<T>,
    hash: Hash,
    steps: usize,
}

impl<T> Deref for Stage<'_, T> {
    type Target = AnyWorld<T>;

    fn deref(&self) -> &AnyWorld<T> {
        self.world
    }
}

impl<T> DerefMut for Stage<'_, T> {
    fn deref_mut(&mut self) -> &mut AnyWorld<T> {
        self.world
    }
}

impl<'a, T: Bits> Stage<'a, T> {
    pub fn new(world: &'a mut AnyWorld<T>) -> Self {
        Self { world, hash: Hash(1), steps: 0 }
    }

    pub fn hash(&self) -> u64 {
        self.hash.0
    }

    /// Hashes whether a call that may be refused was.
    pub fn note<V>(&mut self, answer: Result<V, Error>) {
        self.hash.word(answer.is_ok().into());
    }

    /// Turns gravity on, in a box that stands on the x axis.
    pub fn room(&mut self, half_width: f64, height: f64) -> Result<carom::WallId, Error> {
        self.set_gravity(v(0.0, -10.0))?;
        self.add_box(v(-half_width, 0.0), v(half_width, height))
    }

    /// Removes every ball, wall and sensor. The settings stay.
    pub fn clear(&mut self) {
        self.retain(|_| false);
        while let Some(wall) = { self.walls().map(|wall| wall.id()).next() } {
            self.remove_wall(wall);
        }
        while let Some((sensor, _)) = { self.sensors().next() } {
            self.remove_sensor(sensor);
        }
    }

    pub fn run(&mut self, ticks: u32) -> Outcome {
        (0..ticks).try_for_each(|_| self.advance(TICK))
    }

    pub fn advance(&mut self, dt: f64) -> Outcome {
        self.advance_with(dt, None)
    }

    pub fn advance_with(&mut self, dt: f64, hooks: Option<&mut dyn carom::Hooks<T>>) -> Outcome {
        self.hash.word(self.world.is_at_rest().into());
        // Edits leave caches stale, and a query has to do without them.
        self.hash_query();
        let report = match hooks {
            Some(hooks) => self.world.step_with(T::of(dt), hooks)?,
            None => self.world.step(T::of(dt))?,
        };
        self.hash.words([report.impacts, report.dropped_hits]);
        self.hash.words([report.budget_exhausted, report.stalled, report.out_of_range]);
        self.hash.words([report.pairs_full, report.events_delayed]);
        self.world.events().iter().for_each(|event| self.hash.event(event));
        self.hash_balls();
        for wall in self.world.walls() {
            self.hash.vectors([wall.position, wall.velocity, Vec2::new(wall.angle, wall.spin)]);
        }
        self.steps += 1;
        Ok(())
    }

    fn hash_balls(&mut self) {
        for ball in self.world.bodies() {
            self.hash.id(ball.id().into());
            self.hash.vectors([ball.position, ball.velocity, Vec2::new(ball.angle, ball.spin)]);
            self.hash.vectors([ball.interpolated(T::ZERO).position, ball.force()]);
            self.hash.words([ball.is_asleep(), ball.is_held()]);
            for touch in self.world.contacts(ball.id()) {
                self.hash.party(touch.other);
                self.hash.vectors([touch.point, touch.normal]);
                self.hash.word(touch.force.bits());
            }
        }
    }

    /// One query, near each ball and of each kind in turn. Near the edge of the range it may be refused.
    fn hash_query(&mut self) {
        let (world, hash) = (&*self.world, &mut self.hash);
        let Some(ball) = world.bodies().nth(self.steps % world.body_count().max(1)) else { return };
        let (id, from, way) = (ball.id(), ball.position, v::<T>(3.0, -4.0) * ball.radius());
        match self.steps % 7 {
            0 | 1 => {
                let radius = if self.steps.is_multiple_of(7) { T::ZERO } else { ball.radius() };
                let cast = world.cast_circle(from, from + way, radius, |other| other != id);
                if let Ok(Some(hit)) = cast {
                    hash.party(hit.other);
                    hash.vectors([hit.position, hit.point, hit.normal]);
                }
            }
            2 => {
                if let Ok(Some(shot)) = world.preview(id, way * T::of(6.0), T::of(0.04)) {
                    hash.party(shot.other);
                    hash.vectors([shot.position, shot.velocity, shot.other_velocity]);
                    hash.contact(shot.contact);
                }
            }
            3 | 4 => {
                if let Ok(region) = Region::try_circle(from + way, ball.radius() * T::of(4.0)) {
                    // A sum, because they come in no promised order.
                    let bits = world.bodies_in(region).map(|ball| 1 << (ball.id().index() % 32));
                    hash.word(bits.sum());
                }
            }
            _ => hash.word(world.body_at(from + way * T::of(0.3)).is_some().into()),
        }
    }
}

struct Hash(u64);

impl Hash {
    /// Each stage can be undone, so a change to one word always changes the hash.
    fn word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = (mixed ^ (mixed >> 32)).wrapping_add(1);
    }

    fn words<const N: usize>(&mut self, words: [impl Into<u64>; N]) {
        words.into_iter().for_each(|word| self.word(word.into()));
    }

    fn vectors<T: Bits, const N: usize>(&mut self, vectors: [Vec2<T>; N]) {
        vectors.into_iter().for_each(|vector| self.words([vector.x.bits(), vector.y.bits()]));
    }

    fn id(&mut self, id: Id) {
        self.word(match id {
            Id::Body(id) => 4 * id.index(),
            Id::Wall(id) => 4 * id.index() + 1,
            Id::Sensor(id) => 4 * id.index() + 2,
            _ => 3,
        } as u64);
    }

    fn party(&mut self, party: Party) {
        self.id(party.id());
        self.word(party.tag);
    }

    fn contact<T: Bits>(&mut self, contact: Contact<T>) {
        self.vectors([contact.point, contact.normal]);
        self.words([contact.depth, contact.speed, contact.impulse].map(T::bits));
    }

    fn event<T: Bits>(&mut self, event: &Event<T>) {
        let meeting = event.meeting();
        self.party(meeting.a);
        self.party(meeting.b);
        self.word(meeting.time.bits());
        match event {
            Event::Hit(hit) => self.contact(hit.contact),
            Event::Began(_) => self.word(1),
            Event::Ended(_) => self.word(2),
            Event::Entered(_) => self.word(3),
            _ => self.word(4),
        }
    }
}
