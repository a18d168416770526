//! A world in any scalar that is set up and read in `f64`.

use carom::broadphase::Grid;
use carom::{Body, BodyId, Event, Hit, Scalar, StepReport, Vec2, Wall, World, conserved};

use crate::scenes::Scene;

pub const DT: f64 = 1.0 / 60.0;
pub const G: f64 = 10.0;

pub fn v<T: Scalar>(x: f64, y: f64) -> Vec2<T> {
    Vec2::new(T::of(x), T::of(y))
}

pub fn wide<T: Scalar>(vector: Vec2<T>) -> Vec2<f64> {
    vector.to_array().map(T::as_f64).into()
}

/// A ball of mass 1.
pub fn ball<T: Scalar>(position: [f64; 2], radius: f64, velocity: [f64; 2]) -> Body<T> {
    let ball = Body::new(position.map(T::of), T::of(radius));
    ball.with_mass(T::ONE).with_velocity(velocity.map(T::of))
}

pub fn lossy<T: Scalar>(ball: Body<T>, restitution: f64, friction: f64) -> Body<T> {
    ball.with_restitution(T::of(restitution)).with_friction(T::of(friction))
}

pub fn segment<T: Scalar>(start: [f64; 2], end: [f64; 2]) -> Wall<T> {
    Wall::segment(start.map(T::of), end.map(T::of))
}

/// The first tolerance for `f32`, the second for `f64`.
pub fn by_scalar<T: Scalar>(single: f64, double: f64) -> f64 {
    if size_of::<T>() == 4 { single } else { double }
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{got} is not within {tolerance:e} of {want}");
}

#[track_caller]
pub fn assert_close(got: Vec2<f64>, want: [f64; 2], tolerance: f64) {
    assert!(got.distance(want) <= tolerance, "{got:?} is not within {tolerance:e} of {want:?}");
}

pub struct Rig<T: Scalar> {
    pub world: World<T>,
    /// The sum of every step's report.
    pub report: StepReport,
    pub time: f64,
}

impl<T: Scalar> Rig<T> {
    pub fn new() -> Self {
        Self { world: World::new(), report: StepReport::default(), time: 0.0 }
    }

    pub fn under_gravity() -> Self {
        let mut rig = Self::new();
        rig.world.set_gravity(v(0.0, -G)).unwrap();
        rig
    }

    /// Under gravity, with a floor along y = 0.
    pub fn on_a_floor() -> Self {
        let mut rig = Self::under_gravity();
        rig.wall(segment([-100.0, 0.0], [100.0, 0.0]));
        rig
    }

    pub fn of(scene: &Scene<T>) -> Self {
        let mut rig = Self::new();
        scene.fill(&mut rig.world);
        rig
    }

    pub fn add(&mut self, body: Body<T>) -> BodyId {
        self.world.add(body).unwrap()
    }

    pub fn wall(&mut self, wall: Wall<T>) -> carom::WallId {
        self.world.add_wall(wall).unwrap()
    }

    pub fn step_by(&mut self, dt: f64) {
        self.report += self.world.step(T::of(dt)).unwrap();
        self.time += dt;
    }

    pub fn step(&mut self) {
        self.step_by(DT);
    }

    /// Calls `watch` after each step.
    pub fn watch(&mut self, seconds: f64, mut watch: impl FnMut(&Self)) {
        for _ in 0..(seconds / DT).round() as usize {
            self.step();
            watch(self);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    /// The hits of the last step.
    pub fn hits(&self) -> impl Iterator<Item = &Hit<T>> {
        self.world
            .events()
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
    }

    /// Runs on, and gives each hit with its time since the start.
    pub fn collect_hits(&mut self, seconds: f64) -> Vec<(f64, Hit<T>)> {
        let mut hits = Vec::new();
        self.watch(seconds, |rig| {
            hits.extend(rig.hits().map(|&hit| (rig.time - DT + hit.time.as_f64(), hit)))
        });
        hits
    }

    pub fn position(&self, id: BodyId) -> Vec2<f64> {
        wide(self.world.body(id).unwrap().position)
    }

    pub fn velocity(&self, id: BodyId) -> Vec2<f64> {
        wide(self.world.body(id).unwrap().velocity)
    }

    pub fn spin(&self, id: BodyId) -> f64 {
        self.world.body(id).unwrap().spin.as_f64()
    }

    /// The free balls, in `f64`.
    pub fn bodies(&self) -> Vec<Body<f64>> {
        let widen = |body: carom::BodyRef<'_, T>| {
            Body::new(wide(body.position), body.radius().as_f64())
                .with_mass(body.mass().as_f64())
                .with_velocity(wide(body.velocity))
                .with_spin(body.spin.as_f64())
        };
        self.world.bodies().filter(|body| !body.is_driven()).map(widen).collect()
    }

    pub fn momentum(&self) -> Vec2<f64> {
        conserved::momentum(self.bodies())
    }

    /// Kinetic plus potential, which is zero at the origin.
    pub fn energy(&self) -> f64 {
        let (bodies, gravity) = (self.bodies(), wide(self.world.gravity()));
        let potential: f64 =
            bodies.iter().map(|body| -body.mass() * gravity.dot(body.position)).sum();
        conserved::kinetic_energy(bodies) + potential
    }

    pub fn rms_speed(&self) -> f64 {
        let bodies = self.bodies();
        (bodies.iter().map(|body| body.velocity.length_squared()).sum::<f64>()
            / bodies.len() as f64)
            .sqrt()
    }

    /// The mean and the worst overlap between balls, in the smaller one's radii.
    pub fn overlap(&self) -> (f64, f64) {
        let bodies = self.bodies();
        let depth = |&(i, j): &(usize, usize)| {
            let (a, b): (&Body<f64>, &Body<f64>) = (&bodies[i], &bodies[j]);
            (a.radius() + b.radius() - a.position.distance(b.position)) / a.radius().min(b.radius())
        };
        let depths: Vec<f64> =
            Grid::new().pairs(&bodies).iter().map(depth).filter(|&depth| depth > 0.0).collect();
        (
            depths.iter().sum::<f64>() / depths.len().max(1) as f64,
            depths.iter().copied().fold(0.0, f64::max),
        )
    }

    pub fn all_asleep(&self) -> bool {
        self.world.bodies().all(|body| body.is_asleep())
    }
}
