//! Random worlds, as plain data. The soak names worlds by their seeds, so the draws must not change.

use std::f64::consts::TAU;

use carom::{AnyWorld, Body, Scalar, Vec2};

use super::walls::{Duty, Outline};
use crate::scenes::Random;

pub type Point = Vec2<f64>;

pub const TICK: f64 = 1.0 / 60.0;

/// What a random world may have in it.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub walls: bool,
    pub gravity: bool,
    pub lossy: bool,
    /// Drag, table friction and rolling resistance.
    pub resistance: bool,
    /// Balls that start in each other or in walls.
    pub overlaps: bool,
    /// Driven balls, moving walls, bumpers and a held ball.
    pub drivers: bool,
    /// Scenes of any size and speed, far from the origin, with very unequal balls.
    pub extremes: bool,
}

#[derive(Clone, Debug)]
pub struct Plan<T> {
    pub recipe: Recipe,
    pub centre: Point,
    /// The radius of a circle that fits in the container, which fits in one twice as large.
    pub size: f64,
    /// The largest radius of a ball.
    pub unit: f64,
    /// How fast balls start, at most.
    pub speed: f64,
    /// How fast drivers go, at most.
    pub drive: f64,
    pub gravity: Point,
    /// Drag, table friction and rolling resistance.
    pub resistance: [f64; 3],
    pub holds_a_ball: bool,
    pub walls: Vec<(Outline<T>, Duty)>,
    pub balls: Vec<Body<T>>,
    pub steps: Vec<f64>,
}

impl Random {
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn pick<V: Copy>(&mut self, values: &[V]) -> V {
        values[(self.unit() * values.len() as f64) as usize]
    }

    /// Ten to a power between the two.
    pub fn power(&mut self, low: f64, high: f64) -> f64 {
        10_f64.powf(self.between(low, high))
    }

    pub fn heading(&mut self) -> Point {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    pub fn in_disc(&mut self, radius: f64) -> Point {
        self.heading() * (radius * self.unit().sqrt())
    }

    /// A restitution and a friction.
    pub fn material<T: Scalar>(&mut self, lossy: bool) -> [T; 2] {
        let (restitution, friction) = (self.unit(), self.power(-2.0, 0.5));
        let any = [self.pick(&[0.0, 1.0, restitution, restitution]), self.pick(&[0.0, friction])];
        if lossy { any.map(T::of) } else { [T::ONE, T::ZERO] }
    }
}

pub fn narrow<T: Scalar>(point: Point) -> Vec2<T> {
    point.to_array().map(T::of).into()
}

pub fn widen<T: Scalar>(point: Vec2<T>) -> Point {
    point.to_array().map(T::as_f64).into()
}

impl<T: Scalar> Plan<T> {
    pub fn new(recipe: Recipe, random: &mut Random) -> Self {
        let wide = if recipe.extremes { 1.0 } else { 0.0 };
        let unit = random.power(-0.3 - 1.7 * wide, 1.5 * wide);
        let radius_decades = random.pick(&[0.0, 0.3, 0.5 + 0.5 * wide, 1.0 + 2.0 * wide]);
        let smallest = unit / 10_f64.powf(radius_decades);
        // At the farthest, a position is rounded by a hundredth of the smallest radius.
        let far = smallest / T::EPSILON.as_f64() * random.power(-5.0, -2.0);
        let down = [Vec2::new(0.0, -1.0), random.heading()];
        let pull = if recipe.gravity { unit * random.power(0.0, 1.5 + wide) } else { 0.0 };
        let resistance = [random.power(-2.0, 1.5), unit * random.power(-1.0, 2.0), 0.05];
        let mut plan = Self {
            recipe,
            centre: random.heading() * if random.chance(0.2 * wide) { far } else { 0.0 },
            size: unit * random.between(2.0, 8.0),
            unit,
            speed: unit * random.power(-3.0 * wide, 2.0 + 1.5 * wide),
            drive: if recipe.drivers { unit * random.power(-0.5, 2.5) } else { 0.0 },
            gravity: random.pick(&down) * pull,
            resistance: resistance
                .map(|value| if recipe.resistance && random.chance(0.5) { value } else { 0.0 }),
            holds_a_ball: recipe.drivers && random.chance(0.25),
            walls: Vec::new(),
            balls: Vec::new(),
            steps: Vec::new(),
        };
        if recipe.walls {
            plan.add_walls(random);
        }
        plan.add_balls(radius_decades, random);
        plan.add_steps(random);
        plan
    }

    fn add_balls(&mut self, radius_decades: f64, random: &mut Random) {
        let Recipe { lossy, overlaps, drivers, extremes, .. } = self.recipe;
        let (unit, centre) = (self.unit, self.centre);
        let thousand = overlaps && random.chance(0.002);
        let count = if thousand { 1000 } else { random.power(0.0, 1.5) as usize + 1 };
        let (packed, spot) = (random.chance(0.25), random.in_disc(self.size * 0.5));
        let at_one_point = thousand || (overlaps && random.chance(0.3));
        let mass_decades = random.pick(&[0.0, 1.0, if extremes { 6.0 } else { 2.0 }]);
        let (shared, alike) = (random.material(lossy), random.chance(0.6));
        let (spacing, at_rest) = (random.pick(&[1.0, 1.000_001, 1.01]), random.chance(0.1));
        for index in 0..count {
            let between = random.unit();
            let shrink = if packed { 0.0 } else { random.pick(&[0.0, 1.0, between, between]) };
            let radius = unit / 10_f64.powf(radius_decades * shrink);
            let place = if at_one_point {
                spot
            } else if packed {
                let (column, row) = ((index % 5) as f64 - 2.0, (index / 5) as f64 - 1.0);
                let stagger = (index / 5 % 2) as f64;
                Vec2::new(2.0 * column + stagger, row * 3_f64.sqrt()) * (unit * spacing)
            } else {
                random.in_disc(self.size * 0.95)
            };
            let speed = if at_rest && index > 0 { 0.0 } else { self.speed };
            let [restitution, friction] = if alike { shared } else { random.material(lossy) };
            let ball = Body::new(narrow(centre + place), T::of(radius))
                .with_mass(T::of(random.power(0.0, mass_decades)))
                .with_velocity(narrow(random.in_disc(speed)))
                .with_spin(T::of(random.pick(&[0.0, 0.0, speed / unit])))
                .with_restitution(restitution)
                .with_friction(friction);
            let apart = |other: &Body<T>| {
                let reach = (ball.radius() + other.radius()).as_f64();
                widen(ball.position).distance(widen(other.position)) >= reach * (1.0 - 1e-6)
            };
            let room = if overlaps { radius * 0.1 } else { radius };
            if place.length() < self.size * 0.95
                && self.distance_to_walls(widen(ball.position)) >= room
                && (overlaps || self.balls.iter().all(apart))
            {
                self.balls.push(ball);
            }
        }
        for _ in 0..if drivers { random.pick(&[0, 0, 1, 2]) } else { 0 } {
            let (way, radius) = (random.heading(), unit * random.power(-0.5, 0.7));
            let place = centre - way * (self.size + radius) + random.in_disc(unit);
            let driver = Body::driven(narrow(place), T::of(radius));
            self.balls.push(driver.with_velocity(narrow(way * self.drive)));
        }
    }

    fn add_steps(&mut self, random: &mut Random) {
        let (steady, style) = (random.power(-3.0, -1.0), random.pick(&[0, 0, 0, 1, 2, 3]));
        let long = self.recipe.extremes && self.balls.len() < 8 && random.chance(0.1);
        let step = |index: usize| match style {
            _ if long && index == 3 => random.pick(&[1.0, 3.0, 10.0]),
            0 => TICK,
            1 => steady,
            2 => [1e-5, TICK][index % 2],
            _ => random.power(-6.0, -0.5),
        };
        self.steps = (0..120).map(step).collect();
        if self.balls.len() > 100 {
            // A crowd overfills its container many times, so a step of many parts takes seconds.
            let longest = TICK.min(self.unit / self.speed);
            self.steps.iter_mut().for_each(|dt| *dt = dt.min(longest));
        }
    }

    /// Whether it may. Driven balls are placed with no regard for the others.
    pub fn starts_overlapping(&self) -> bool {
        let covers_a_ball = |driver: &Body<T>| {
            self.balls.iter().filter(|ball| !ball.is_driven()).any(|ball| {
                let reach = (ball.radius() + driver.radius()).as_f64();
                widen(ball.position).distance(widen(driver.position)) < reach
            })
        };
        self.recipe.overlaps || self.balls.iter().filter(|ball| ball.is_driven()).any(covers_a_ball)
    }

    /// Sets up an empty world. Balls that it has no room for are left out.
    pub fn fill(&self, world: &mut AnyWorld<T>) {
        let [drag, table_friction, rolling_resistance] = self.resistance.map(T::of);
        world.set_gravity(narrow(self.gravity)).unwrap();
        world.set_drag(drag).unwrap();
        world.set_table_friction(table_friction).unwrap();
        world.set_rolling_resistance(rolling_resistance).unwrap();
        for (outline, _) in self.walls.clone() {
            match outline {
                Outline::Plain(wall) => world.add_wall(wall).unwrap(),
                Outline::Polyline(wall) => world.add_wall(wall).unwrap(),
            };
        }
        for &ball in self.balls.iter().rev() {
            let added = world.add(ball);
            assert!(matches!(added, Ok(_) | Err(carom::Error::Full { .. })), "{added:?}");
        }
    }
}
