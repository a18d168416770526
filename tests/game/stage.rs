//! Scenes that are written once in metres with y up, and played in any scalar, unit, rate and storage.

use carom::{AnyWorld, ArrayWorld, Body, BodyId, Event, Hit, Scalar, Vec2, Wall, WallId, World};

pub type Point = Vec2<f64>;

pub const RADIUS: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// What a metre along each axis is in the world's units.
    metre: Point,
    pub rate: u32,
    on_heap: bool,
}

/// Metres, and pixels with y down, at 30, 60 and 144 steps a second. Each is in both storages at some rate.
pub fn settings() -> impl Iterator<Item = Setting> {
    [Vec2::new(1.0, 1.0), Vec2::new(32.0, -32.0)].into_iter().flat_map(|metre| {
        [30, 60, 144].map(|rate| Setting { metre, rate, on_heap: (rate == 60) == (metre.y > 0.0) })
    })
}

/// An empty world in each setting, with this much gravity.
pub fn stages<T: Scalar>(gravity: f64) -> impl Iterator<Item = Stage<T>> {
    settings().map(move |setting| Stage::new(setting, gravity))
}

pub struct Stage<T: Scalar> {
    pub world: Box<AnyWorld<T>>,
    pub setting: Setting,
}

impl<T: Scalar> Stage<T> {
    pub fn new(setting: Setting, gravity: f64) -> Self {
        let world: Box<AnyWorld<T>> = match setting.on_heap {
            true => Box::new(World::new()),
            false => Box::new(ArrayWorld::<T, 48, 64, 128, 8, 512>::new()),
        };
        let mut stage = Self { world, setting };
        stage.world.set_gravity(stage.vector([0.0, -gravity])).unwrap();
        stage
    }

    pub fn length(&self, metres: f64) -> T {
        T::of(metres * self.setting.metre.x)
    }

    pub fn vector(&self, metres: impl Into<Point>) -> Vec2<T> {
        let (metres, metre) = (metres.into(), self.setting.metre);
        Vec2::new(T::of(metres.x * metre.x), T::of(metres.y * metre.y))
    }

    pub fn metres(&self, vector: Vec2<T>) -> Point {
        let metre = self.setting.metre;
        Vec2::new(vector.x.as_f64() / metre.x, vector.y.as_f64() / metre.y)
    }

    /// −1 if y is down, which turns every angle round.
    pub fn handedness(&self) -> f64 {
        self.setting.metre.y.signum()
    }

    pub fn ball(&self, at: impl Into<Point>, going: impl Into<Point>) -> Body<T> {
        Body::new(self.vector(at), self.length(RADIUS)).with_velocity(self.vector(going))
    }

    pub fn add(&mut self, at: impl Into<Point>, going: impl Into<Point>) -> BodyId {
        self.world.add(self.ball(at, going)).unwrap()
    }

    /// Adds a line through points, as one polyline or as a tile for each piece. `dress` gives each its properties.
    pub fn lay(
        &mut self,
        points: &[[f64; 2]],
        tiled: bool,
        dress: impl Fn(&mut Wall<T>),
    ) -> Vec<WallId> {
        let points: Vec<_> = points.iter().map(|&point| self.vector(point)).collect();
        let lines = points.windows(if tiled { 2 } else { points.len() });
        let add = |line| {
            let id = self.world.add_wall(Wall::polyline(line)).unwrap();
            self.world.update_wall(id, &dress).unwrap();
            id
        };
        lines.map(add).collect()
    }

    pub fn position(&self, id: BodyId) -> Point {
        self.metres(self.world.body(id).unwrap().position)
    }

    pub fn velocity(&self, id: BodyId) -> Point {
        self.metres(self.world.body(id).unwrap().velocity)
    }

    pub fn dt(&self) -> T {
        T::of(1.0 / f64::from(self.setting.rate))
    }

    /// Steps for some seconds, calling `before` ahead of each step. Gives the hits with their times from now.
    pub fn play(&mut self, seconds: f64, mut before: impl FnMut(&mut Self)) -> Vec<(f64, Hit<T>)> {
        let (rate, mut hits) = (f64::from(self.setting.rate), Vec::new());
        for step in 0..(seconds * rate).round() as u32 {
            before(self);
            self.world.step(self.dt()).unwrap();
            for event in self.world.events() {
                if let Event::Hit(hit) = event {
                    hits.push((f64::from(step) / rate + hit.time.as_f64(), *hit));
                }
            }
        }
        hits
    }

    pub fn run(&mut self, seconds: f64) -> Vec<(f64, Hit<T>)> {
        self.play(seconds, |_| ())
    }

    #[track_caller]
    pub fn assert_near(&self, found: Point, expected: impl Into<Point>, tolerance: f64) {
        let (expected, setting) = (expected.into(), self.setting);
        assert!(
            found.distance(expected) <= tolerance,
            "{found:?} is not {expected:?}: {setting:?}"
        );
    }
}

/// Makes a wall dead, with this friction.
pub fn dull<T: Scalar>(wall: &mut Wall<T>, friction: f64) {
    *wall = wall.with_restitution(T::ZERO).with_friction(T::of(friction));
}
