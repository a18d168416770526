//! A scene that uses most of the step, and a hash of all that happens in it. It needs no `std`, so
//! that every target can run this one file.

use carom::{AnyWorld, ArrayWorld, Body, Error, Event, Id, Region, Scalar, Vec2, Wall, WallId};

/// Enough that the grid is used, and that the pile fills the solver's vectors many times over.
const BALLS: usize = 48;
/// The paddle turns for this many steps, and is then removed.
const STIRRED_STEPS: u32 = 150;
/// Rolling resistance starts late, because the solver uses no vectors once it is on.
const FREE_ROLLING_STEPS: u32 = 300;
/// Far more than the pile needs to fall asleep.
const MOST_STEPS: u32 = 3000;

/// Has room for everything, so that it must agree with a world on the heap.
type Roomy<T> = ArrayWorld<T, BALLS, 8, 16, 6, 2048>;

/// A scalar whose bits can be hashed.
pub trait Bits: Scalar {
    fn bits(self) -> u64;
}

impl Bits for f32 {
    fn bits(self) -> u64 {
        self.to_bits().into()
    }
}

impl Bits for f64 {
    fn bits(self) -> u64 {
        self.to_bits()
    }
}

#[cfg(feature = "fixed")]
impl Bits for carom::Fixed {
    fn bits(self) -> u64 {
        self.to_bits() as u64
    }
}

/// The hash of the scene, which is checked to be the same in every storage there is.
pub fn hash<T: Bits>() -> u64 {
    let hash = run(&mut Roomy::<T>::new()).expect("the scene is valid");
    #[cfg(feature = "alloc")]
    assert_eq!(run(&mut carom::World::<T>::new()), Ok(hash), "World differs from ArrayWorld");
    hash
}

fn v<T: Scalar>(x: f64, y: f64) -> Vec2<T> {
    Vec2::new(T::of(x), T::of(y))
}

/// Gives the id of the paddle.
fn fill<T: Scalar>(world: &mut AnyWorld<T>) -> Result<WallId, Error> {
    world.set_gravity(v(0.0, -10.0))?;
    world.set_drag(T::of(0.2))?;
    let paddle = world.add_wall(Wall::segment(v(2.5, 3.0), v(5.5, 3.0)).with_spin(T::of(2.0)))?;
    let scenery: [Id; 6] = [
        paddle.into(),
        world.add_box(v(0.0, 0.0), v(9.0, 20.0))?.into(),
        world.add_wall(Wall::arc(v(7.5, 5.5), T::ONE, T::of(3.5), T::of(2.0)))?.into(),
        world.add_sensor(Region::rect(v(0.0, 6.0), v(4.0, 7.0)))?.into(),
        world.add_sensor(Region::circle(v(6.0, 1.0), T::ONE))?.into(),
        world.add(Body::driven(v(1.5, 6.0), T::of(0.3)))?.into(),
    ];
    // Tags tell the parties of an event apart in the hash.
    for (id, tag) in scenery.into_iter().zip(100..) {
        world.set_tag(id, tag)?;
    }
    for n in 0..BALLS as u32 - 1 {
        let scatter = |stride: u32| f64::from(n * stride % 17) / 16.0;
        let position = v(0.75 + 1.25 * f64::from(n % 7), 10.5 + 1.25 * f64::from(n / 7));
        let ball = Body::new(position, T::of(0.3 + 0.25 * scatter(5)))
            .with_velocity(v(6.0 * scatter(3) - 3.0, -4.0 * scatter(7)))
            .with_restitution(T::of(0.5 + 0.5 * scatter(11)));
        let id = world.add(ball.with_friction(T::of(0.4)))?;
        world.set_tag(id, n.into())?;
    }
    Ok(paddle)
}

fn run<T: Bits>(world: &mut AnyWorld<T>) -> Result<u64, Error> {
    let paddle = fill(world)?;
    let (mut hash, mut seen) = (Hash::new(), Seen::default());
    let sideways = |world: &AnyWorld<T>| world.bodies().last().map(|ball| ball.velocity.x.as_f64());
    let thrown = sideways(world).expect("there are balls");
    for step in 0..MOST_STEPS {
        if step == 1 {
            // The last ball has touched nothing yet: e^(−0.2 × 0.025) is 0.99501.
            let kept = sideways(world).expect("there are balls") / thrown;
            assert!((0.995..0.9951).contains(&kept), "drag left {kept} of a speed");
        }
        if step == STIRRED_STEPS {
            let turned = world.remove_wall(paddle).expect("the paddle is there").angle;
            assert!(turned > T::of(4.0), "the paddle hardly turned");
            hash.scalars([turned]);
        }
        if step == FREE_ROLLING_STEPS {
            let wedged = world.bodies().filter(|ball| world.contacts(ball.id()).count() >= 2);
            assert!(wedged.filter(|ball| !ball.is_asleep()).count() > 32, "no pile is awake");
            world.set_rolling_resistance(T::of(0.02))?;
        }
        let report = world.step(T::of(if step % 7 == 0 { 0.025 } else { 1.0 / 60.0 }))?;
        assert!(!report.pairs_full && !report.events_delayed && report.dropped_hits == 0);
        hash.word(report.impacts.into());
        for event in world.events() {
            hash.event(event);
            seen.count(event, paddle.into());
        }
        for ball in world.bodies() {
            let Body { position, velocity, angle, spin, .. } = *ball;
            hash.scalars([position.x, position.y, velocity.x, velocity.y, angle, spin]);
            hash.word(ball.is_asleep().into());
        }
        if world.bodies().all(|ball| ball.is_driven() || ball.is_asleep()) {
            assert!(step > FREE_ROLLING_STEPS, "it slept too soon");
            seen.check(world);
            return Ok(hash.0);
        }
    }
    panic!("the pile never fell asleep");
}

/// Counts of what the scene is meant to exercise.
#[derive(Debug, Default)]
struct Seen {
    ball_hits: u32,
    paddle_hits: u32,
    began: u32,
    ended: u32,
    entered: u32,
    exited: u32,
}

impl Seen {
    fn count<T: Scalar>(&mut self, event: &Event<T>, paddle: Id) {
        match event {
            Event::Hit(hit) if hit.b.id() == paddle => self.paddle_hits += 1,
            Event::Hit(hit) if hit.b.body().is_some() => self.ball_hits += 1,
            Event::Began(_) => self.began += 1,
            Event::Ended(_) => self.ended += 1,
            Event::Entered(_) => self.entered += 1,
            Event::Exited(_) => self.exited += 1,
            _ => {}
        }
    }

    fn check<T: Scalar>(&self, world: &AnyWorld<T>) {
        let rarest = [self.paddle_hits, self.began, self.ended, self.entered, self.exited];
        assert!(self.ball_hits > 500 && rarest.iter().all(|&count| count >= 10), "{self:?}");
        // They began with no spin, and only friction gives any.
        let turned = world.bodies().filter(|ball| ball.angle != T::ZERO);
        assert!(turned.count() > 32, "friction did nothing");
    }
}

/// FNV-1a.
pub struct Hash(pub u64);

impl Hash {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn word(&mut self, word: u64) {
        for byte in word.to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn scalars<T: Bits, const N: usize>(&mut self, values: [T; N]) {
        values.into_iter().for_each(|value| self.word(value.bits()));
    }

    fn event<T: Bits>(&mut self, event: &Event<T>) {
        let meeting = event.meeting();
        self.word(meeting.a.tag);
        self.word(meeting.b.tag);
        self.scalars([meeting.time]);
        match event {
            Event::Hit(hit) => {
                let carom::Contact { point, normal, depth, speed, impulse, .. } = hit.contact;
                self.scalars([point.x, point.y, normal.x, normal.y, depth, speed, impulse]);
            }
            Event::Began(_) => self.word(1),
            Event::Ended(_) => self.word(2),
            Event::Entered(_) => self.word(3),
            _ => self.word(4),
        }
    }
}
