//! Queries among many edits, against a plain scan. A heap world finds the edited balls in an index of their own.

use carom::{Body, BodyId, Fixed, Region, Scalar, Vec2, Wall, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::scenes::Random;

const SIDE: f64 = 40.0;
/// Answers that are within this of a boundary may go either way.
const EDGE: f64 = 1e-3;

/// A world that is measured in `unit`s, and is told and asked everything in those.
struct Game<T> {
    world: World<T>,
    unit: f64,
    random: Random,
}

impl<T: Scalar + Serialize + DeserializeOwned> Game<T> {
    fn place(&mut self) -> Vec2<f64> {
        Vec2::new(self.random.between(-SIDE, SIDE), self.random.between(-SIDE, SIDE)) * 0.5
    }

    fn scaled(&self, point: Vec2<f64>) -> Vec2<T> {
        Vec2::new(T::of(point.x * self.unit), T::of(point.y * self.unit))
    }

    /// Most are alike, and some are from 25 times smaller to 6 times larger.
    fn radius(&mut self) -> T {
        let odd = self.random.unit() < 0.15;
        T::of(self.unit * if odd { 0.02 * 150_f64.powf(self.random.unit()) } else { 0.5 })
    }

    fn edit(&mut self) {
        let (place, radius, kind) = (self.place(), self.radius(), self.random.unit());
        let (place, count) = (self.scaled(place), self.world.body_count());
        let pick = (self.random.unit() * count as f64) as usize;
        let id = self.world.bodies().nth(pick).map(|ball| ball.id());
        let world = &mut self.world;
        match id {
            Some(id) if kind < 0.1 || count > 200 => _ = world.remove(id),
            Some(id) if kind < 0.2 => world.try_update(id, |ball| ball.set_radius(radius)).unwrap(),
            Some(id) if kind < 0.7 => world.update(id, |ball| ball.position = place).unwrap(),
            _ => _ = world.add(Body::new(place, radius).with_mass(T::ONE)).unwrap(),
        }
    }

    fn discs(&self) -> Vec<(BodyId, Vec2<f64>, f64)> {
        let plain = |x: T| x.as_f64() / self.unit;
        let centre = |body: &Body<T>| Vec2::new(plain(body.position.x), plain(body.position.y));
        self.world.bodies().map(|ball| (ball.id(), centre(&ball), plain(ball.radius()))).collect()
    }

    fn check(&mut self) {
        let (at, to, size) = (self.place(), self.place(), 0.1 * 300_f64.powf(self.random.unit()));
        let (discs, world) = (self.discs(), &self.world);

        let region = Region::circle(self.scaled(at), T::of(size * self.unit));
        let found: Vec<_> = world.bodies_in(region).map(|ball| ball.id()).collect();
        assert!(found.is_sorted_by(|a, b| a.index() < b.index()));
        for &(id, centre, radius) in &discs {
            let gap = centre.distance(at) - radius - size;
            assert!(gap.abs() < EDGE || found.contains(&id) == (gap < 0.0), "{id:?} at {gap}");
        }

        for &(id, centre, radius) in discs.iter().step_by(7) {
            let rim = centre + at.normalize() * (radius * 0.9);
            let under = world.body_at(self.scaled(rim)).expect("a ball is missed").id();
            let other = discs.iter().find(|disc| disc.0 == under).unwrap();
            assert!(other.1.distance(rim) < radius * 0.9 + EDGE, "{under:?} hides {id:?}");
        }

        // How far along the ray each ball is entered, if it is clear whether it is.
        let (heading, length) = ((to - at).normalize(), to.distance(at));
        let entry = |&(id, centre, radius): &(BodyId, Vec2<f64>, f64)| {
            let (along, off) = ((centre - at).dot(heading), (centre - at).perp_dot(heading).abs());
            let gone = along - (radius * radius - off * off).sqrt();
            (off < radius * 0.9 && gone > EDGE && gone < length - EDGE).then_some((id, gone))
        };
        let entries: Vec<_> = discs.iter().filter_map(entry).collect();
        let wanted = |party| entries.iter().any(|&(id, _)| party == id);
        let hit = world.cast_ray(self.scaled(at), self.scaled(to), wanted).unwrap();
        let first = entries.iter().map(|entry| entry.1).reduce(f64::min);
        assert_eq!(hit.is_some(), first.is_some());
        if let Some((hit, first)) = hit.zip(first) {
            assert!((hit.fraction.as_f64() * length - first).abs() < 0.02, "{hit:?} or {first}");
        }
    }

    fn play(unit: f64) {
        let mut game = Self { world: World::new(), unit, random: Random::new(5) };
        let mut spare = World::new();
        for round in 0..24 {
            for _ in 0..[300, 1, 5, 40, 150][round % 5] {
                game.edit();
                game.check();
            }
            match round % 6 {
                0 => game.world = game.world.clone(),
                1 | 2 => {
                    spare.clone_from(&game.world);
                    std::mem::swap(&mut spare, &mut game.world);
                }
                3 => {
                    let saved = postcard::to_allocvec(&game.world).unwrap();
                    game.world = postcard::from_bytes(&saved).unwrap();
                }
                _ => _ = game.world.step(T::ZERO).unwrap(),
            }
            (0..5).for_each(|_| game.check());
            if round % 4 != 1 {
                game.world.step(T::of(1.0 / 60.0)).unwrap();
                game.check();
            }
        }
    }
}

#[test]
fn queries_among_edits_clones_and_loads_equal_a_scan() {
    Game::<f32>::play(1.0);
    Game::<f32>::play(50.0);
    Game::<f64>::play(0.001);
    Game::<Fixed>::play(1.0);
}

fn row_of_balls() -> World {
    let mut world = World::new();
    (0..100_u8).for_each(|n| _ = world.add(Body::new([f32::from(n) * 2.0, 0.0], 0.5)).unwrap());
    world
}

#[test]
fn a_query_far_beyond_the_range_finds_what_it_should() {
    let world = row_of_balls();
    assert!(world.body_at([f32::MAX, f32::MIN]).is_none());
    assert_eq!(world.bodies_in(Region::circle([0.0, 0.0], 1e30)).count(), 100);
    assert_eq!(world.bodies_in(Region::circle([1e20, 0.0], 1.0)).count(), 0);
}

#[test]
fn rolling_back_to_before_the_first_step_allocates_nothing() {
    let start = row_of_balls();
    let mut world = start.clone();
    world.step(1.0).unwrap();
    assert_eq!(allocation_counter::measure(|| world.clone_from(&start)).count_total, 0);
    assert_eq!(world.bodies_in(Region::circle([100.0, 0.0], 2.0)).count(), 3);
}

#[test]
fn a_wall_put_on_a_sleeper_just_before_a_save_wakes_it_after_the_load() {
    let mut world = row_of_balls();
    world.step(1.0).unwrap();
    world.add_wall(Wall::segment([-0.3, -1.0], [-0.3, 1.0])).unwrap();
    let mut loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    assert!(loaded.bodies().all(|ball| ball.is_asleep()));
    loaded.step(0.5).unwrap();
    assert!(loaded.bodies().next().unwrap().position.x > 0.15);
}
