//! A game's own struct, through `BallLike`.

use carom::broadphase::{ArrayGrid, Grid};
use carom::{BallLike, Body, Scalar, Wall};

use crate::scenes::Random;

in_every_scalar!(every_call_gives_the_same_bits_as_for_bodies);

/// Has only the methods that it must have.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Puck {
    motion: [[f32; 2]; 2],
    radius: f32,
}

impl BallLike for Puck {
    fn position(&self) -> [f32; 2] {
        self.motion[0]
    }

    fn velocity(&self) -> [f32; 2] {
        self.motion[1]
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn set_motion(&mut self, position: [f32; 2], velocity: [f32; 2]) {
        self.motion = [position, velocity];
    }
}

/// Has them all. Its numbers are position, velocity, spin, radius, mass, restitution and friction.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Marble<T>([T; 9]);

impl<T: Scalar> Marble<T> {
    fn like(body: Body<T>) -> Self {
        let Body { position: p, velocity: v, spin, .. } = body;
        Self([
            p.x,
            p.y,
            v.x,
            v.y,
            spin,
            body.radius(),
            body.mass(),
            body.restitution(),
            body.friction(),
        ])
    }
}

macro_rules! getters {
    ($($name:ident $index:literal)*) => {
        $(fn $name(&self) -> T { self.0[$index] })*
    };
}

impl<T: Scalar> BallLike<T> for Marble<T> {
    getters!(spin 4 radius 5 mass 6 restitution 7 friction 8);

    fn position(&self) -> [T; 2] {
        [self.0[0], self.0[1]]
    }

    fn velocity(&self) -> [T; 2] {
        [self.0[2], self.0[3]]
    }

    fn set_motion(&mut self, position: [T; 2], velocity: [T; 2]) {
        self.0[..4].copy_from_slice([position, velocity].as_flattened());
    }

    fn set_spin(&mut self, spin: T) {
        self.0[4] = spin;
    }
}

fn every_call_gives_the_same_bits_as_for_bodies<T: Scalar>() {
    let mut random = Random::new(1);
    let mut draw = |low, high| T::of(random.between(low, high));
    let (walls, dt) =
        ([Wall::rect([T::ZERO; 2], [T::of(12.0); 2]).with_solid_outside()], T::of(0.1));
    let (mut grid, mut array_grid, mut hits) = (Grid::new(), ArrayGrid::<T, 40>::new(), 0);
    for _ in 0..20 {
        let mut bodies: [_; 40] = std::array::from_fn(|n| {
            let ball = Body::driven([draw(0.0, 12.0), draw(0.0, 12.0)], draw(0.3, 1.0));
            let ball = if n % 10 == 0 { ball } else { ball.with_mass(draw(0.1, 9.0)) };
            let ball =
                ball.with_velocity([draw(-9.0, 9.0), draw(-9.0, 9.0)]).with_spin(draw(-9.0, 9.0));
            ball.with_restitution(draw(0.0, 1.0)).with_friction(draw(0.0, 1.0))
        });
        let mut marbles = bodies.map(Marble::like);
        for pair in (1..40).flat_map(|j| (0..j).map(move |i| [i, j])).step_by(7) {
            let [a, b] = bodies.get_disjoint_mut(pair).unwrap();
            let [c, d] = marbles.get_disjoint_mut(pair).unwrap();
            assert_eq!(c.time_of_impact(d), carom::time_of_impact(a, b));
            assert_eq!(c.time_of_wall_impact(&walls[0]), carom::time_of_wall_impact(a, &walls[0]));
            assert_eq!(c.resolve_collision(d), carom::resolve_collision(a, b));
            assert_eq!(c.sweep_collision(d, dt), carom::sweep_collision(a, b, dt));
            assert_eq!(c.resolve_wall(&walls[0]), carom::resolve_wall(a, &walls[0]));
            assert_eq!(
                d.sweep_walls(&walls, dt, |_, _| {}),
                carom::sweep_walls(b, &walls, dt, |_, _| {})
            );
        }
        carom::resolve_all(&mut bodies, &mut grid, |_, _, _| {});
        Marble::resolve_all(&mut marbles, &mut array_grid, |_, _, _| hits += 1).unwrap();
        assert_eq!(marbles, bodies.map(Marble::like));
    }
    assert!(hits > 100);
}

#[test]
fn the_defaults_are_those_of_a_new_body_and_types_can_mix() {
    let mut puck = Puck { motion: [[0.1, 0.2], [3.0, 1.0]], radius: 0.7 };
    let mut twin = Body::new([0.1, 0.2], 0.7).with_velocity([3.0, 1.0]);
    assert_eq!(puck.to_body(), Some(twin));

    let [mut by_method, mut by_function] = [Body::new([2.0, 0.0], 0.5).with_spin(2.0); 2];
    let hit = carom::sweep_collision(&mut twin, &mut by_function, 1.0).unwrap();
    assert_eq!(puck.sweep_collision(&mut by_method, 1.0), Some(hit));
    assert_eq!((puck.to_body(), by_method), (Some(twin), by_function));
}

#[test]
fn a_bad_value_gives_none_and_changes_nothing() {
    let good = Marble([0.0, 0.5, 1.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0]);
    let not_finite = (0..9).flat_map(|index| [(index, f32::NAN), (index, f32::INFINITY)]);
    let out_of_range = [(5, 0.0), (5, -0.1), (5, 1e30), (6, -1.0), (6, 1e30), (7, 1.5), (8, -1.0)];
    let walls = [crate::walls::floor()];
    for (index, value) in not_finite.chain(out_of_range) {
        let mut before = [good; 2];
        (before[0].0[0], before[0].0[2], before[0].0[index]) = (-0.5, 5.0, value);
        let [mut bad, mut other] = before;
        assert_eq!(
            [bad.resolve_collision(&mut other), other.resolve_collision(&mut bad)],
            [None; 2]
        );
        assert_eq!([bad.sweep_collision(&mut other, 1.0), bad.resolve_wall(&walls[0])], [None; 2]);
        assert_eq!([bad.time_of_impact(&other), bad.time_of_wall_impact(&walls[0])], [None; 2]);
        assert_eq!(bad.sweep_walls(&walls, 1.0, |_, _| panic!("a hit")), None);
        let mut after = [bad, other];
        Marble::resolve_all(&mut after, &mut Grid::new(), |_, _, _| panic!("a contact"));
        assert_eq!(format!("{after:?}"), format!("{before:?}"));
    }
    for dt in [-1.0, f32::NAN, f32::INFINITY] {
        let [mut a, mut b] = [good; 2];
        assert_eq!(
            (a.sweep_collision(&mut b, dt), a.sweep_walls(&walls, dt, |_, _| {})),
            (None, None)
        );
        assert_eq!([a, b], [good; 2]);
    }
}
