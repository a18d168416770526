//! What a game's edits cost: many of them in each step, and the queries that come after a few.
//!
//! Run `cargo bench --bench edits`, with part of a table's name to pick it.

#[path = "../tests/scenes/mod.rs"]
mod scenes;

use std::hint::black_box;
use std::time::Instant;

use carom::{Body, BodyId, Id, Region, Vec2, Wall, World};
use scenes::{Random, gas};

const DT: f32 = 1.0 / 60.0;
/// Each figure is the least of this many times, which leaves out the machine's hiccups.
const RUNS: usize = 10;
const SIZES: [usize; 2] = [1_000, 10_000];
const QUERIES: usize = 1_000;

/// What each ball has for its own.
#[derive(Clone, Copy)]
enum Follower {
    Sensor,
    DistantSensor,
    Wall,
    DistantSolid,
}

#[derive(Clone, Copy)]
enum Edit {
    Move,
    AddAgain,
}

#[derive(Clone, Copy, PartialEq)]
enum Balls {
    Asleep,
    Steered,
    Teleported,
}

const GAMES: &[(&str, Follower, Edit, Balls)] = &[
    ("sensors move, balls asleep", Follower::Sensor, Edit::Move, Balls::Asleep),
    ("sensors move, balls steered", Follower::Sensor, Edit::Move, Balls::Steered),
    ("sensors move, balls teleported", Follower::Sensor, Edit::Move, Balls::Teleported),
    ("the same, touching no ball", Follower::DistantSensor, Edit::Move, Balls::Teleported),
    ("sensors added again, balls steered", Follower::Sensor, Edit::AddAgain, Balls::Steered),
    ("walls move, balls steered", Follower::Wall, Edit::Move, Balls::Steered),
    ("walls added again, balls teleported", Follower::Wall, Edit::AddAgain, Balls::Teleported),
    ("solids move, balls teleported", Follower::DistantSolid, Edit::Move, Balls::Teleported),
];

/// A name, and what is done to a world that has just taken a step.
type Before = (&'static str, fn(&mut World));

/// Ratios are against the first.
const BEFORE_QUERIES: &[Before] = &[
    ("after a step", |_| {}),
    ("after one add", |world| _ = world.add(Body::new([1.0, 1.0], 0.5)).unwrap()),
    ("after 40 teleports", |world| {
        let ids: Vec<_> = world.bodies().take(40).map(|ball| ball.id()).collect();
        ids.into_iter().for_each(|id| world.update(id, |ball| ball.position.y += 80.0).unwrap());
    }),
    ("after teleporting every ball", |world| {
        let ids: Vec<_> = world.bodies().map(|ball| ball.id()).collect();
        let mirror = |ball: &mut Body| ball.position = Vec2::new(ball.position.y, ball.position.x);
        ids.into_iter().for_each(|id| world.update(id, mirror).unwrap());
    }),
    ("after moving a wall", |world| {
        let id = world.walls().next().unwrap().id();
        world.update_wall(id, |wall| wall.position.x += 0.01).unwrap();
    }),
    ("before the first step", |world| {
        *world = World::new();
        gas::<f32>(10_000).fill(world);
    }),
    ("after loading a snapshot", |world| {
        *world = postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap();
    }),
];

/// A point, a circle and a ray.
const KINDS_OF_QUERY: [fn(&World, Vec2) -> usize; 3] = [
    |world, at| world.body_at(at).into_iter().count(),
    |world, at| world.bodies_in(Region::circle(at, 2.0)).count(),
    |world, at| world.cast_ray(at, at + Vec2::new(8.0, 6.0), |_| true).unwrap().iter().count(),
];

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_picked = |name: &str| filter.as_ref().is_none_or(|filter| name.contains(filter));
    if is_picked("followers") {
        println!("\n{:38}     1,000    10,000  ratio", "followers, ns/ball/step");
        for &(name, follower, edit, balls) in GAMES {
            let [few, many] = SIZES.map(|count| Game::new(count, follower, edit, balls).time());
            println!("  {name:36} {few:9.0} {many:9.0} {:6.2}", many / few);
        }
    }
    if is_picked("queries") {
        let name = "1,000 queries among 10,000 balls";
        println!("\n{name:38}  point µs  ratio circle µs  ratio    ray µs  ratio");
        time_queries();
    }
}

/// Balls on a lattice in a room, each with a wall or a sensor that is edited in every step.
struct Game {
    world: World,
    pairs: Vec<(BodyId, Id)>,
    follower: Follower,
    edit: Edit,
    balls: Balls,
    /// 1 and −1 by turns, so that every edit is a change.
    sign: f32,
}

impl Game {
    fn new(count: usize, follower: Follower, edit: Edit, balls: Balls) -> Self {
        let mut world = World::new();
        world.add_wall(Wall::rect([-50.0; 2], [1000.0; 2]).with_solid_outside()).unwrap();
        let mut add = |n: usize| {
            let at = Vec2::new((n % count.isqrt()) as f32, (n / count.isqrt()) as f32) * 5.0;
            (world.add(Body::new(at, 0.5)).unwrap(), follower.add(&mut world, at))
        };
        let pairs = (0..count).map(&mut add).collect();
        (0..40).for_each(|_| _ = world.step(DT).unwrap());
        Self { world, pairs, follower, edit, balls, sign: 1.0 }
    }

    /// Nanoseconds for each ball, for the edits and the step together.
    fn time(&mut self) -> f64 {
        let least = (0..RUNS).map(|_| seconds(|| self.play())).fold(f64::INFINITY, f64::min);
        least * 1e9 / self.pairs.len() as f64
    }

    fn play(&mut self) {
        let (world, follower, sign) = (&mut self.world, self.follower, self.sign);
        for (ball, own) in &mut self.pairs {
            match self.balls {
                Balls::Asleep => {}
                Balls::Steered => world.update(*ball, |ball| ball.velocity.x = sign).unwrap(),
                Balls::Teleported => world.update(*ball, |b| b.position.x += 10.0 * sign).unwrap(),
            }
            let at = world.body(*ball).unwrap().position + Vec2::X * (0.01 * sign);
            match (self.edit, *own) {
                (Edit::Move, Id::Sensor(id)) => world.set_sensor(id, follower.region(at)).unwrap(),
                (Edit::Move, Id::Wall(id)) => {
                    world.update_wall(id, |wall| wall.position = follower.centre(at)).unwrap();
                }
                (Edit::AddAgain, Id::Sensor(id)) => {
                    world.remove_sensor(id).unwrap();
                    *own = follower.add(world, at);
                }
                (Edit::AddAgain, Id::Wall(id)) => {
                    world.remove_wall(id).unwrap();
                    *own = follower.add(world, at);
                }
                _ => unreachable!("a follower is a wall or a sensor"),
            }
        }
        world.step(DT).unwrap();
        self.sign = -sign;
    }
}

impl Follower {
    fn centre(self, ball: Vec2) -> Vec2 {
        match self {
            Self::Sensor => ball,
            Self::Wall => ball - Vec2::Y * 0.499,
            Self::DistantSensor | Self::DistantSolid => ball + Vec2::splat(2.0),
        }
    }

    fn region(self, ball: Vec2) -> Region {
        Region::circle(self.centre(ball), 0.8)
    }

    fn add(self, world: &mut World, ball: Vec2) -> Id {
        let mut wall = match self {
            Self::Sensor | Self::DistantSensor => {
                return world.add_sensor(self.region(ball)).unwrap().into();
            }
            Self::Wall => Wall::segment([-1.0, 0.0], [1.0, 0.0]),
            Self::DistantSolid => Wall::rect([-0.5; 2], [0.5; 2]).with_solid_inside(),
        };
        wall.position = self.centre(ball);
        world.add_wall(wall).unwrap().into()
    }
}

fn time_queries() {
    let (scene, mut stepped, mut random) = (gas::<f32>(10_000), World::new(), Random::new(2));
    scene.fill(&mut stepped);
    (0..60).for_each(|_| _ = stepped.step(DT).unwrap());
    let mut along = || random.unit() as f32 * scene.side;
    let points: Vec<_> = (0..QUERIES).map(|_| Vec2::new(along(), along())).collect();

    let mut first = None;
    for (name, before) in BEFORE_QUERIES {
        let times = KINDS_OF_QUERY.map(|query| {
            let run = |_| {
                let mut world = stepped.clone();
                before(&mut world);
                seconds(|| points.iter().for_each(|&at| _ = black_box(query(&world, at))))
            };
            (0..RUNS).map(run).fold(f64::INFINITY, f64::min) * 1e6
        });
        print!("  {name:36}");
        for (time, first) in times.into_iter().zip(*first.get_or_insert(times)) {
            print!(" {time:9.0} {:6.1}", time / first);
        }
        println!();
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
