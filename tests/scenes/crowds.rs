//! Scenes in which balls are pressed together fast. They are laid out in pixels with y down, and can be
//! played in other units and at any rate.

#![allow(dead_code, reason = "each program that includes this file uses a part of it")]

use carom::{Body, BodyId, Scalar, StepReport, Vec2, Wall, World};

use crate::scenes::Random;

pub type Point = Vec2<f64>;

const GRAVITY: f64 = 980.0;
/// The side of the box that [`Crowd::landing`] falls in.
pub const LANDING_SIDE: f64 = 800.0;

/// How a scene is played.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// What a pixel along each axis is in the world's units.
    pub pixel: Point,
    /// Steps a second.
    pub rate: f64,
}

impl Setting {
    pub const PIXELS: Self = Self { pixel: Vec2::new(1.0, 1.0), rate: 60.0 };
    /// With y up.
    pub const METRES: Self = Self { pixel: Vec2::new(0.01, -0.01), rate: 60.0 };

    pub fn vector<T: Scalar>(&self, pixels: impl Into<Point>) -> Vec2<T> {
        let pixels = pixels.into();
        Vec2::new(T::of(pixels.x * self.pixel.x), T::of(pixels.y * self.pixel.y))
    }

    pub fn pixels<T: Scalar>(&self, vector: Vec2<T>) -> Point {
        Vec2::new(vector.x.as_f64() / self.pixel.x, vector.y.as_f64() / self.pixel.y)
    }

    pub fn length<T: Scalar>(&self, pixels: f64) -> T {
        T::of(pixels * self.pixel.x)
    }
}

/// How a game makes a ball go at the velocity that it wants.
#[derive(Clone, Copy, Debug)]
pub enum Steering {
    Velocity,
    Impulse,
    /// A force that closes the difference in a tenth of a second.
    Force,
}

/// What the game does before each step, given the time.
type Game<T> = Box<dyn FnMut(&mut World<T>, &[BodyId], f64)>;

pub struct Crowd<T: Scalar> {
    pub world: World<T>,
    pub setting: Setting,
    /// The free balls.
    pub balls: Vec<BodyId>,
    pub time: f64,
    game: Game<T>,
}

impl<T: Scalar> Crowd<T> {
    pub fn new(setting: Setting) -> Self {
        Self {
            world: World::new(),
            setting,
            balls: Vec::new(),
            time: 0.0,
            game: Box::new(|_, _, _| ()),
        }
    }

    pub fn step(&mut self) -> StepReport {
        (self.game)(&mut self.world, &self.balls, self.time);
        self.time += 1.0 / self.setting.rate;
        self.world.step(T::of(1.0 / self.setting.rate)).expect("the step is valid")
    }

    pub fn steps_in(&self, seconds: f64) -> usize {
        (seconds * self.setting.rate).round() as usize
    }

    /// `material` is a restitution and a friction.
    pub fn add(&mut self, place: impl Into<Point>, radius: f64, material: [f64; 2]) -> BodyId {
        let body = Body::new(self.setting.vector(place), self.setting.length(radius));
        let body = body.with_restitution(T::of(material[0])).with_friction(T::of(material[1]));
        let id = self.world.add(body).expect("the ball is valid");
        self.balls.push(id);
        id
    }

    pub fn position(&self, id: BodyId) -> Point {
        self.setting.pixels(self.world.body(id).expect("the ball is there").position)
    }

    /// The deepest overlap of two balls, in the smaller one's radii.
    pub fn worst_overlap(&self) -> f64 {
        let bodies: Vec<_> = self.world.bodies().map(|ball| *ball).collect();
        let depth = |&(i, j): &(usize, usize)| {
            let (a, b): (&Body<T>, &Body<T>) = (&bodies[i], &bodies[j]);
            let radii = [a.radius().as_f64(), b.radius().as_f64()];
            (radii[0] + radii[1] - a.position.distance(b.position).as_f64())
                / radii[0].min(radii[1])
        };
        carom::broadphase::Grid::new().pairs(&bodies).iter().map(depth).fold(0.0, f64::max)
    }

    pub fn is_asleep(&self) -> bool {
        self.world.bodies().all(|ball| ball.is_asleep())
    }

    /// A box from the origin, under gravity.
    fn jar(setting: Setting, width: f64, height: f64, gravity: f64) -> Self {
        let mut crowd = Self::new(setting);
        let (a, b) = (Vec2::ZERO, setting.vector([width, height]));
        crowd.world.add_box(a.min(b), a.max(b)).expect("the box is valid");
        crowd.world.set_gravity(setting.vector([0.0, gravity])).expect("the gravity is valid");
        crowd
    }

    /// A wall along x = 0.
    fn at_a_wall(setting: Setting) -> Self {
        let mut crowd = Self::new(setting);
        let wall = Wall::segment(setting.vector([0.0, -500.0]), setting.vector([0.0, 500.0]));
        crowd.world.add_wall(wall).expect("the wall is valid");
        crowd
    }

    /// Rows of balls from a floor upwards, each a little out of line.
    fn add_rows(
        &mut self,
        count: usize,
        floor: Point,
        spacing: f64,
        seed: u64,
        mut ball: impl FnMut(&mut Random) -> (f64, [f64; 2]),
    ) {
        let (columns, mut random) = ((floor.x / spacing) as usize, Random::new(seed));
        for n in 0..count {
            let (radius, material) = ball(&mut random);
            let slack = spacing / 2.0 - radius;
            let x = ((n % columns) as f64 + 0.5) * spacing + random.between(-slack, slack) * 0.9;
            self.add([x, floor.y - ((n / columns) as f64 + 0.5) * spacing], radius, material);
        }
    }

    /// Ten balls in a line, all steered at a wall.
    pub fn queue(setting: Setting, restitution: f64, steering: Steering) -> Self {
        let mut crowd = Self::at_a_wall(setting);
        (0..10).for_each(|n| {
            _ = crowd.add([15.0 + 25.0 * f64::from(n), 0.0], 10.0, [restitution, 0.0])
        });
        crowd.game = Box::new(move |world, balls, _| {
            balls.iter().for_each(|&id| steer(world, id, setting.vector([-50.0, 0.0]), steering));
        });
        crowd
    }

    /// A small ball at a wall, and a large one that is steered at it.
    pub fn ram(setting: Setting) -> Self {
        let mut crowd = Self::at_a_wall(setting);
        crowd.add([10.0, 0.0], 10.0, [0.5, 0.0]);
        let large = crowd.add([100.0, 0.0], 40.0, [0.5, 0.0]);
        crowd.game = Box::new(move |world, _, _| {
            steer(world, large, setting.vector([-200.0, 0.0]), Steering::Velocity);
        });
        crowd
    }

    /// Balls that chase a driven one, which walks about more slowly.
    pub fn horde(setting: Setting, count: usize, restitution: f64, steering: Steering) -> Self {
        let mut crowd = Self::new(setting);
        for n in 0..count {
            let place = Vec2::from_angle(n as f64 * 2.399_963) * (15.0 * (n as f64 + 16.0).sqrt());
            crowd.add(place, 10.0, [restitution, 0.0]);
        }
        let player = Body::driven(Vec2::ZERO, setting.length(12.0));
        let player = crowd.world.add(player).expect("the ball is valid");
        crowd.game = Box::new(move |world, balls, time| {
            let walk = setting.vector(walk(time));
            world.update(player, |player| player.velocity = walk).expect("the player is there");
            let place = |world: &World<T>, id| {
                setting.pixels(world.body(id).expect("it is there").position)
            };
            for &id in balls {
                let wanted = chase(place(world, id), place(world, player));
                steer(world, id, setting.vector(wanted), steering);
            }
        });
        crowd
    }

    /// Small balls that fall from a loose grid just above the floor.
    pub fn landing(setting: Setting, count: usize) -> Self {
        let mut crowd = Self::jar(setting, LANDING_SIDE, LANDING_SIDE, GRAVITY);
        crowd.add_rows(count, Vec2::new(LANDING_SIDE, LANDING_SIDE - 2.0), 12.5, 1, |_| {
            (5.0, [0.3, 0.5])
        });
        crowd
    }

    /// A pile of 300 that, after two seconds, a driven ball or a paddle goes to and fro in at 200 a second.
    pub fn stirred(setting: Setting, by_paddle: bool) -> Self {
        let mut crowd = Self::jar(setting, 600.0, 800.0, GRAVITY);
        crowd.add_rows(300, Vec2::new(600.0, 800.0), 22.0, 1, |_| (10.0, [0.3, 0.3]));
        // It comes down from above the pile, and keeps well clear of the jar.
        let velocity = move |time: f64| match time - 2.0 {
            ..0.0 => Vec2::ZERO,
            ..1.5 => setting.vector([0.0, 200.0]),
            time => setting.vector([if (time - 1.5) % 3.0 < 1.5 { 200.0 } else { -200.0 }, 0.0]),
        };
        let at = |y: f64| setting.vector([150.0, y]);
        if by_paddle {
            let paddle = Wall::segment(at(340.0), at(420.0)).with_thickness(setting.length(8.0));
            let id = crowd.world.add_wall(paddle).expect("the paddle is valid");
            crowd.game = Box::new(move |world, _, time| {
                world
                    .update_wall(id, |paddle| paddle.velocity = velocity(time))
                    .expect("it is there");
            });
        } else {
            let id = crowd
                .world
                .add(Body::driven(at(400.0), setting.length(30.0)))
                .expect("it is valid");
            crowd.game = Box::new(move |world, _, time| {
                world.update(id, |spoon| spoon.velocity = velocity(time)).expect("it is there");
            });
        }
        crowd
    }

    /// Elastic, smooth balls, which only drag slows. `gravity` is in their radii a second squared.
    pub fn settling(setting: Setting, count: usize, gravity: f64, seed: u64) -> Self {
        let side = 26.0 * (count as f64).sqrt().ceil() + 1.0;
        let mut crowd = Self::jar(setting, side, side, gravity * 5.0);
        crowd.world.set_drag(T::of(0.5)).expect("the drag is valid");
        let floor = Vec2::splat(side);
        crowd.add_rows(count, floor, 13.0, seed, |random| (random.between(4.0, 6.0), [1.0, 0.0]));
        crowd
    }

    /// Four fruit that overlap deeply, the smallest in a corner under a large one.
    pub fn fruit(setting: Setting) -> Self {
        let mut crowd = Self::jar(setting, 440.0, 600.0, 1500.0);
        let places = [[269.4, 461.2], [79.5, 425.4], [424.4, 584.5], [396.3, 551.8]];
        for (place, radius) in places.into_iter().zip([115.0, 80.0, 16.0, 44.0]) {
            crowd.add(place, radius, [0.1, 0.3]);
        }
        crowd
    }

    /// 300 lossy balls with radii from 2.7 to 40, the small ones the commoner.
    pub fn gravel(setting: Setting, seed: u64) -> Self {
        let mut crowd = Self::jar(setting, 820.0, 2500.0, GRAVITY);
        let radius = |random: &mut Random| 2.7 * (40.0_f64 / 2.7).powf(random.unit());
        crowd.add_rows(300, Vec2::new(820.0, 2500.0), 82.0, seed, |random| {
            (radius(random), [0.3, 0.4])
        });
        crowd
    }

    /// A jar of balls in any units and at any rate, which may fall, be steered, be stirred, or all three.
    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut pick = |count: usize| (random.unit() * count as f64) as usize;
        let units = [Setting::PIXELS, Setting::METRES][pick(2)];
        let setting = Setting { rate: [30.0, 50.0, 60.0, 144.0][pick(4)], ..units };
        let gravity = [0.0, GRAVITY, 2000.0][pick(3)];
        let ways = [Steering::Velocity, Steering::Impulse, Steering::Force];
        let steering = ways.get(pick(if gravity > 0.0 { 5 } else { 3 })).copied();
        let material = [[0.0, 0.3, 0.7, 1.0][pick(4)], [0.0, 0.5][pick(2)]];
        let (count, is_stirred) = (10 + pick(60), pick(3) == 0);
        let speed = random.between(40.0, 250.0);
        let goal = Vec2::new(random.between(-50.0, 450.0), random.between(200.0, 450.0));

        let mut crowd = Self::jar(setting, 400.0, 400.0, gravity);
        crowd.add_rows(count, Vec2::new(400.0, 380.0), 30.0, seed, |random| {
            (random.between(7.0, 14.0), material)
        });
        let spoon = Body::driven(setting.vector([200.0, 100.0]), setting.length(25.0));
        let spoon = is_stirred.then(|| crowd.world.add(spoon).expect("the spoon is valid"));
        crowd.game = Box::new(move |world, balls, time| {
            if let Some(spoon) = spoon {
                // A circle that stays clear of the jar.
                let velocity = setting.vector(Vec2::from_angle(2.0 * time) * 220.0);
                world.update(spoon, |spoon| spoon.velocity = velocity).expect("it is there");
            }
            for (&id, steering) in balls.iter().zip(steering.into_iter().cycle()) {
                let place = setting.pixels(world.body(id).expect("it is there").position);
                let wanted = (goal - place).normalize_or_zero() * speed;
                steer(world, id, setting.vector(wanted), steering);
            }
        });
        crowd
    }
}

/// The velocity of the ball that a horde chases.
pub fn walk(time: f64) -> Point {
    Vec2::new((0.5 * time).cos(), (0.8 * time).sin()) * 40.0
}

/// The velocity that a ball of a horde wants.
pub fn chase(ball: Point, player: Point) -> Point {
    (player - ball).normalize_or_zero() * 80.0
}

fn steer<T: Scalar>(world: &mut World<T>, id: BodyId, wanted: Vec2<T>, steering: Steering) {
    let ball = *world.body(id).expect("the ball is there");
    let lack = (wanted - ball.velocity) * ball.mass();
    match steering {
        Steering::Velocity => world.update(id, |ball| ball.velocity = wanted),
        Steering::Impulse => world.apply_impulse(id, lack),
        Steering::Force => world.set_force(id, lack * T::of(10.0)),
    }
    .expect("the steering is valid");
}
