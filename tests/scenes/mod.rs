//! The scenes that tests, benchmarks and examples share, as plain data.
//!
//! Each is computed in `f64` from the same random numbers and then rounded, so it is the same
//! scene in every scalar. Mass is area.

#![allow(dead_code, reason = "each program that includes this file uses a part of it")]

use core::f64::consts::PI;

use carom::{AnyWorld, Body, Scalar, Vec2, Wall};

const SMALL_RADIUS: f64 = 0.5;
const LARGE_RADIUS: f64 = 10.0;
/// The share of a gas's box that its discs cover.
const GAS_COVER: f64 = 0.3;
const GRAVITY: [f64; 2] = [0.0, -10.0];

/// Repeatable random numbers, by splitmix64.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }
}

/// Discs in the box from the origin to (`side`, `side`).
#[derive(Clone, Debug)]
pub struct Scene<T = f32> {
    pub bodies: Vec<Body<T>>,
    pub side: T,
    pub gravity: Vec2<T>,
    /// Of the walls. The bodies have the same.
    pub restitution: T,
    /// Of the walls. The bodies have the same.
    pub friction: T,
}

impl<T: Scalar> Scene<T> {
    /// Adds the box and the discs to a world, and turns its sleeping off.
    pub fn fill(&self, world: &mut AnyWorld<T>) {
        world.set_sleeping(false);
        world.set_gravity(self.gravity).expect("the gravity is valid");
        let walls = Wall::rect(Vec2::ZERO, Vec2::splat(self.side));
        let walls = walls.with_restitution(self.restitution).with_friction(self.friction);
        world.add_wall(walls).expect("there is room for a box");
        for &body in &self.bodies {
            world.add(body).expect("there is room for every disc");
        }
    }
}

/// `n` elastic discs of radius 0.5 that start on a lattice, at up to 5 a second along each axis.
pub fn gas<T: Scalar>(n: usize) -> Scene<T> {
    let side = gas_side(n);
    elastic(side, lattice(n, side, SMALL_RADIUS, &mut Random::new(1)))
}

/// A gas of 500 under gravity.
pub fn gas_gravity<T: Scalar>() -> Scene<T> {
    Scene { gravity: vector(GRAVITY), ..gas(500) }
}

/// A gas in which one disc in a thousand has radius 10. Those come first, and the small discs
/// that they would overlap are left out.
pub fn mixed<T: Scalar>(n: usize) -> Scene<T> {
    let (side, mut random) = (gas_side(n), Random::new(1));
    let large = lattice(n / 1000, side, LARGE_RADIUS, &mut random);
    let mut small = lattice(n, side, SMALL_RADIUS, &mut random);
    small.truncate(n - large.len());
    let reach = LARGE_RADIUS + SMALL_RADIUS;
    small.retain(|disc| large.iter().all(|other| disc.position.distance(other.position) >= reach));
    elastic(side, [large, small].concat())
}

/// `n` rough, lossy discs of radius 0.4 to 0.6, at rest in rows and about to fall into a pile.
pub fn pile<T: Scalar>(n: usize) -> Scene<T> {
    let (columns, mut random) = (2 * lattice_columns(n), Random::new(1));
    let (restitution, friction) = (T::of(0.2), T::of(0.4));
    let disc = |i: usize| {
        let radius = 0.4 + 0.2 * random.unit();
        let x = 0.71 + 1.3 * (i % columns) as f64 + 0.08 * random.unit();
        let y = 0.75 + 1.3 * (i / columns) as f64;
        Body::new(vector([x, y]), T::of(radius))
            .with_restitution(restitution)
            .with_friction(friction)
    };
    let side = T::of(1.3 * columns as f64 + 0.2);
    Scene {
        bodies: (0..n).map(disc).collect(),
        side,
        gravity: vector(GRAVITY),
        restitution,
        friction,
    }
}

/// `n` discs at rest at random places in the box of `gas(n)`, overlapping as they fall. The first
/// `large` of them have radius 10, and the rest 0.5.
pub fn scattered<T: Scalar>(n: usize, large: usize) -> Scene<T> {
    let (side, mut random) = (gas_side(n), Random::new(1));
    let disc = |i: usize| {
        let radius = if i < large { LARGE_RADIUS } else { SMALL_RADIUS };
        Body::new([side * random.unit(), side * random.unit()], radius)
    };
    elastic(side, (0..n).map(disc).collect())
}

fn gas_side(n: usize) -> f64 {
    (n as f64 * PI * SMALL_RADIUS * SMALL_RADIUS / GAS_COVER).sqrt()
}

fn lattice_columns(n: usize) -> usize {
    (n as f64).sqrt().ceil() as usize
}

fn lattice(n: usize, side: f64, radius: f64, random: &mut Random) -> Vec<Body<f64>> {
    let columns = lattice_columns(n);
    let place = |site: usize| (site as f64 + 0.5) * side / columns as f64;
    let disc = |i: usize| {
        let velocity = [random.between(-5.0, 5.0), random.between(-5.0, 5.0)];
        Body::new([place(i % columns), place(i / columns)], radius).with_velocity(velocity)
    };
    (0..n).map(disc).collect()
}

fn elastic<T: Scalar>(side: f64, discs: Vec<Body<f64>>) -> Scene<T> {
    let round = |disc: &Body<f64>| {
        Body::new(vector(disc.position.to_array()), T::of(disc.radius()))
            .with_velocity(vector(disc.velocity.to_array()))
    };
    let bodies = discs.iter().map(round).collect();
    Scene { bodies, side: T::of(side), gravity: Vec2::ZERO, restitution: T::ONE, friction: T::ZERO }
}

fn vector<T: Scalar>(coordinates: [f64; 2]) -> Vec2<T> {
    coordinates.map(T::of).into()
}
