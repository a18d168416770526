//! `resolve_collision` against the least that a game could write by hand, and against `BallLike`;
//! `resolve_all` against resolving only the pairs that touch beforehand.
//!
//! Run `cargo bench --bench resolve`, and compare the fastest times: `carom` with `bare`,
//! `own_struct` with `carom`, and `gas_by_resolve_all` with `gas_by_pairs`.

use std::f32::consts::TAU;

use carom::broadphase::Grid;
use carom::{BallLike, Body, Vec2, resolve_all, resolve_collision};
use divan::Bencher;
use divan::counter::ItemsCount;

#[path = "../tests/scenes/mod.rs"]
mod scenes;

const PAIRS: usize = 2048;

#[derive(Clone, Copy, Debug)]
enum Mix {
    /// Every pair overlaps and approaches: the worst case.
    AllHit,
    /// Every pair overlaps, and half approach: what an exact pair finder passes on.
    AllTouch,
    /// One pair in five overlaps: what a coarse grid passes on.
    Neighbours,
    /// One pair in a hundred overlaps: a loop over all pairs.
    MostlyApart,
}

const MIXES: [Mix; 4] = [Mix::AllHit, Mix::AllTouch, Mix::Neighbours, Mix::MostlyApart];

fn pairs(mix: Mix) -> Vec<[Body; 2]> {
    let (touching, aim) = match mix {
        Mix::AllHit => (1.0, 0.24 * TAU),
        Mix::AllTouch => (1.0, 0.5 * TAU),
        Mix::Neighbours => (0.2, 0.5 * TAU),
        Mix::MostlyApart => (0.01, 0.5 * TAU),
    };
    let mut random = scenes::Random::new(1);
    let mut between = |low: f32, high: f32| random.between(low.into(), high.into()) as f32;
    let pair = |_| {
        let (radii, bearing) = ([between(0.5, 1.5), between(0.5, 1.5)], between(0.0, TAU));
        let spacing = if between(0.0, 1.0) < touching { between(0.9, 0.999) } else { 1.5 };
        let centre = Vec2::new(between(0.0, 100.0), between(0.0, 100.0));
        let offset = Vec2::from_angle(bearing) * (radii[0] + radii[1]) * spacing;
        let drift = Vec2::new(between(-5.0, 5.0), between(-5.0, 5.0));
        let approach = Vec2::from_angle(bearing + between(-aim, aim)) * between(1.0, 10.0);
        [
            Body::new(centre, radii[0]).with_velocity(drift + approach).with_restitution(0.9),
            Body::new(centre + offset, radii[1]).with_velocity(drift).with_restitution(0.9),
        ]
    };
    (0..PAIRS).map(pair).collect()
}

/// The test, the impulse and the push apart, with no guard of any kind. Gives the impulse.
#[inline(always)]
fn by_hand(a: &mut Body, b: &mut Body) -> f32 {
    let (offset, reach) = (b.position - a.position, a.radius() + b.radius());
    let squared = offset.length_squared();
    if squared > reach * reach {
        return 0.0;
    }
    let distance = squared.sqrt();
    let normal = offset / distance;
    let total = a.mass() + b.mass();
    let (share_a, share_b) = (b.mass() / total, a.mass() / total);
    let push = normal * (reach - distance);
    a.position -= push * share_a;
    b.position += push * share_b;
    let speed = (a.velocity - b.velocity).dot(normal);
    if speed <= 0.0 {
        return 0.0;
    }
    let change = speed * (1.0 + a.restitution().min(b.restitution()));
    a.velocity -= normal * (change * share_a);
    b.velocity += normal * (change * share_b);
    change * share_a * a.mass()
}

#[inline(always)]
fn by_carom(a: &mut Body, b: &mut Body) -> f32 {
    resolve_collision(a, b).map_or(0.0, |contact| contact.impulse)
}

/// A game's own ball, with a mass and a restitution of its own as the bodies have.
#[derive(Clone, Copy)]
struct Puck {
    motion: [[f32; 2]; 2],
    radius: f32,
    mass: f32,
    restitution: f32,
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

    fn mass(&self) -> f32 {
        self.mass
    }

    fn restitution(&self) -> f32 {
        self.restitution
    }
}

fn puck_pairs(mix: Mix) -> Vec<[Puck; 2]> {
    let puck = |body: Body| Puck {
        motion: [body.position.into(), body.velocity.into()],
        radius: body.radius(),
        mass: body.mass(),
        restitution: body.restitution(),
    };
    pairs(mix).into_iter().map(|pair| pair.map(puck)).collect()
}

#[inline(always)]
fn by_trait(a: &mut Puck, b: &mut Puck) -> f32 {
    a.resolve_collision(b).map_or(0.0, |contact| contact.impulse)
}

fn total_impulse<B>(pairs: &mut [[B; 2]], resolve: impl Fn(&mut B, &mut B) -> f32) -> f32 {
    pairs.iter_mut().map(|[a, b]| resolve(a, b)).sum()
}

fn time<B: Copy>(
    bencher: Bencher,
    pairs: Vec<[B; 2]>,
    resolve: impl Fn(&mut B, &mut B) -> f32 + Copy,
) {
    bencher
        .counter(ItemsCount::new(PAIRS))
        .with_inputs(|| pairs.clone())
        .bench_local_refs(|pairs| total_impulse(pairs, resolve));
}

#[divan::bench(args = MIXES, sample_count = 4000, sample_size = 1)]
fn bare(bencher: Bencher, mix: Mix) {
    time(bencher, pairs(mix), by_hand);
}

#[divan::bench(args = MIXES, sample_count = 4000, sample_size = 1)]
fn carom(bencher: Bencher, mix: Mix) {
    time(bencher, pairs(mix), by_carom);
}

#[divan::bench(args = MIXES, sample_count = 4000, sample_size = 1)]
fn own_struct(bencher: Bencher, mix: Mix) {
    time(bencher, puck_pairs(mix), by_trait);
}

/// Times `resolve` on a gas that it has already stirred for a second.
fn time_gas(bencher: Bencher, count: usize, resolve: impl Fn(&mut [Body], &mut Grid)) {
    let (mut gas, mut grid) = (scenes::gas::<f32>(count).bodies, Grid::new());
    for _ in 0..60 {
        resolve(&mut gas, &mut grid);
        gas.iter_mut().for_each(|ball| ball.advance(1.0 / 60.0));
    }
    let bencher = bencher.counter(count).with_inputs(|| gas.clone());
    bencher.bench_local_refs(|gas| resolve(gas, &mut grid));
}

#[divan::bench(args = [1_000, 10_000], sample_count = 1000, sample_size = 1)]
fn gas_by_pairs(bencher: Bencher, count: usize) {
    time_gas(bencher, count, |gas, grid| {
        for &(i, j) in grid.pairs(&*gas) {
            let [a, b] = gas.get_disjoint_mut([i, j]).unwrap();
            resolve_collision(a, b);
        }
    });
}

#[divan::bench(args = [1_000, 10_000], sample_count = 1000, sample_size = 1)]
fn gas_by_resolve_all(bencher: Bencher, count: usize) {
    time_gas(bencher, count, |gas, grid| resolve_all(gas, grid, |_, _, _| {}));
}

fn main() {
    for mix in MIXES {
        let bare = total_impulse(&mut pairs(mix), by_hand);
        let carom = total_impulse(&mut pairs(mix), by_carom);
        assert!((carom / bare - 1.0).abs() < 1e-4, "both must do the same work");
        assert_eq!(total_impulse(&mut puck_pairs(mix), by_trait), carom);
    }
    divan::main();
}
