//! A large heap world takes short ways that an array world lacks: kept lists of near pairs, a sorted queue,
//! plain impacts, and contacts in lanes. And any world takes balls in rows where their slots have no gaps.
//! None of that may change a bit.

use carom::{AnyWorld, ArrayWorld, Body, BodyId, Event, Id, Region, Scalar, Vec2, Wall, World};
use proptest::prelude::*;

use crate::scenes::Random;
use crate::seeded::seeded;

/// One slot in this many is left vacant, so that no row is whole.
const GAP: usize = 5;

type Arrays<T> = ArrayWorld<T, 800, 8, 32, 6, 8192>;

#[derive(Clone, Copy, Debug)]
struct Plan {
    seed: u64,
    balls: usize,
    /// The length of a metre.
    unit: f64,
    dt: f64,
    /// From one centre to the next at the start, in metres.
    spacing: f64,
    speed: f64,
    gravity: f64,
    /// The share of the balls that lose energy.
    lossy: f64,
    /// The chance of an edit before each step.
    edits: f64,
    /// Whether edits give balls rules of their own. After the first, several short ways are never taken.
    own_rules: bool,
    /// Whether walls of every kind lie just above the floor.
    furnished: bool,
    drag: f64,
    /// The speed at which every ball is sent towards the middle before each step, if at all.
    steering: Option<f64>,
}

prop_compose! {
    fn plans()(
        seed in any::<u64>(),
        balls in 48..260_usize,
        [unit, rate] in [pick(&[1.0, 24.0]), pick(&[30.0, 60.0, 144.0])],
        spacing in 1.25..2.5,
        [speed, gravity] in [pick(&[0.0, 1.0, 5.0, 30.0]), pick(&[0.0, 10.0, 60.0])],
        [lossy, edits, drag] in [pick(&[0.0, 0.1, 1.0]), pick(&[0.0, 0.3]), pick(&[0.0, 0.0, 0.5])],
        [own_rules, furnished] in any::<[bool; 2]>(),
        steering in proptest::option::weighted(0.25, 2.0..8.0),
    ) -> Plan {
        let dt = 1.0 / rate;
        Plan { seed, balls, unit, dt, spacing, speed, gravity, lossy, edits, own_rules, furnished, drag, steering }
    }
}

fn pick(values: &'static [f64]) -> proptest::sample::Select<f64> {
    proptest::sample::select(values)
}

impl Plan {
    fn vector<T: Scalar>(&self, x: f64, y: f64) -> Vec2<T> {
        Vec2::new(T::of(x * self.unit), T::of(y * self.unit))
    }

    fn side(&self) -> f64 {
        (self.balls.isqrt() + 2) as f64 * self.spacing
    }

    /// Each ball is tagged with its place in the list that this gives.
    fn fill<T: Scalar>(&self, world: &mut AnyWorld<T>, with_gaps: bool) -> Vec<BodyId> {
        let (mut random, columns, side) =
            (Random::new(self.seed), self.balls.isqrt() + 1, self.side());
        world.set_gravity(self.vector(0.0, -self.gravity)).unwrap();
        world.set_drag(T::of(self.drag)).unwrap();
        let room = Wall::rect(Vec2::ZERO, self.vector(side, side)).with_solid_outside();
        world.add_wall(room.with_friction(T::of(0.4))).unwrap();
        if self.furnished {
            self.furnish(world);
        }
        let (mut ids, mut gaps) = (Vec::new(), Vec::new());
        for n in 0..self.balls {
            let [x, y] = [n % columns, n / columns].map(|site| (site + 1) as f64 * self.spacing);
            let [u, v] = [(); 2].map(|()| random.between(-self.speed, self.speed));
            let radius = T::of(random.between(0.4, 0.6) * self.unit);
            let mut ball = Body::new(self.vector(x, y), radius).with_velocity(self.vector(u, v));
            if random.unit() < self.lossy {
                ball = ball.with_restitution(T::of(0.2)).with_friction(T::of(0.4));
            }
            ids.push(world.add(ball).unwrap());
            world.set_tag(ids[n], n as u64 + 1).unwrap();
            if with_gaps && n % GAP == 0 {
                gaps.push(world.add(ball).unwrap());
            }
        }
        gaps.into_iter().for_each(|id| _ = world.remove(id));
        ids
    }

    fn furnish<T: Scalar>(&self, world: &mut AnyWorld<T>) {
        let (width, length) = (self.side() / 7.0, |metres: f64| T::of(metres * self.unit));
        let shelf = |place: f64, rise: f64| {
            let [left, right] = [place * width, (place + 1.0) * width];
            Wall::segment(self.vector(left, 0.3), self.vector(right, 0.3 + rise))
                .with_friction(T::of(0.5))
        };
        let shelves = [
            shelf(0.0, 0.0).with_one_way(Vec2::Y),
            shelf(1.0, 0.0).with_surface_speed(length(1.0)),
            shelf(2.0, 0.0).with_restitution(T::ZERO),
            shelf(3.0, 0.0).with_kick(length(1.0)),
            shelf(4.0, 0.0).with_velocity(self.vector(0.0, 0.1)),
            shelf(5.0, 0.2).with_thickness(length(0.1)),
        ];
        shelves.into_iter().for_each(|shelf| _ = world.add_wall(shelf).unwrap());
        world.add_sensor(Region::circle(self.vector(6.5 * width, 0.0), length(1.0))).unwrap();
    }

    fn edit<T: Scalar>(&self, world: &mut AnyWorld<T>, ids: &[BodyId], step: u64) {
        let mut random = Random::new(self.seed ^ step);
        let id = ids[(random.unit() * ids.len() as f64) as usize];
        let [x, y] = [(); 2].map(|()| random.between(1.0, self.side() - 1.0));
        if random.unit() < self.edits && world.body(id).is_some() {
            match step % 7 {
                0 => world.update(id, |ball| ball.position = self.vector(x, y)).unwrap(),
                1 => world.update(id, |ball| ball.velocity = self.vector(x, -y)).unwrap(),
                2 => world.set_force(id, self.vector(y, x)).unwrap(),
                3..=5 if !self.own_rules => {}
                3 => world.set_max_speed(id, T::of(0.2 * x * self.unit)).unwrap(),
                4 => world.set_spin_locked(id, true).unwrap(),
                5 => world.set_material_wins(id, true).unwrap(),
                _ => _ = world.remove(id),
            }
        }
    }

    fn steer<T: Scalar>(&self, world: &mut AnyWorld<T>) {
        let Some(speed) = self.steering else { return };
        let middle = self.vector::<T>(self.side() / 2.0, self.side() / 2.0);
        let speed = T::of(speed * self.unit);
        world
            .update_all(|_, ball| {
                ball.velocity = (middle - ball.position).normalize_or_zero() * speed
            })
            .unwrap();
    }

    /// Plays it in a heap world, in an array world, and in one of those with gaps.
    fn compare<T: Scalar>(self, steps: u64) {
        let mut heap = World::<T>::new();
        let mut arrays = [(); 2].map(|()| Box::new(Arrays::<T>::new()));
        let [dense, sparse] = &mut arrays;
        let worlds: [(&mut AnyWorld<T>, _); 3] =
            [(&mut heap, false), (&mut **dense, false), (&mut **sparse, true)];
        let mut games = worlds.map(|(world, gaps)| (self.fill(world, gaps), world));
        for step in 0..steps {
            let [fast, dense, sparse] = games.each_mut().map(|(ids, world)| {
                self.steer(world);
                self.edit(world, ids, step);
                let report = world.step(T::of(self.dt)).unwrap();
                let balls: Vec<_> =
                    world.bodies().map(|ball| (motion_bits(&ball), ball.is_asleep())).collect();
                (report, balls, world.events().iter().map(without_ids).collect::<Vec<_>>())
            });
            assert!(fast == dense, "the storages differ in step {step}");
            assert!(dense == sparse, "gaps make a difference in step {step}");
        }
    }
}

fn motion_bits<T: Scalar>(&Body { position, velocity, angle, spin, .. }: &Body<T>) -> [u64; 6] {
    [position.x, position.y, velocity.x, velocity.y, angle, spin]
        .map(|number| number.as_f64().to_bits())
}

fn without_ids<T: Scalar>(event: &Event<T>) -> impl PartialEq + use<T> {
    let meeting = event.meeting();
    let parties =
        [meeting.a, meeting.b].map(|party| (party.tag, matches!(party.id(), Id::Wall(_))));
    let contact = if let Event::Hit(hit) = event { Some(hit.contact) } else { None };
    (std::mem::discriminant(event), parties, meeting.time, contact)
}

/// An array world of this size is built on the stack.
fn on_a_large_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(work).unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    fn short_ways_give_the_same_bits_in_f32(plan in plans()) {
        on_a_large_stack(move || plan.compare::<f32>(70));
    }

    #[test]
    fn short_ways_give_the_same_bits_in_f64(plan in plans()) {
        on_a_large_stack(move || plan.compare::<f64>(40));
    }
}

/// It has enough pairs for the table to be sorted.
#[test]
fn a_large_pile_lands_alike_in_both_storages() {
    let plan = Plan {
        seed: 1,
        balls: 600,
        unit: 1.0,
        dt: 1.0 / 60.0,
        spacing: 1.25,
        speed: 1.0,
        gravity: 10.0,
        lossy: 1.0,
        edits: 0.1,
        own_rules: false,
        furnished: true,
        drag: 0.0,
        steering: None,
    };
    on_a_large_stack(move || plan.compare::<f32>(120));
}
