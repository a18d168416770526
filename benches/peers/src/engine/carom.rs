//! carom, with its default settings but for sleeping.

use carom::{Body, BodyId, Error, Scalar, Vec2, Wall, World};

use super::Engine;
use crate::setup::{DT, Setup, Walls};
use crate::tuning::Tuning;

struct Carom<T: Scalar> {
    world: World<T>,
    discs: Vec<BodyId>,
    impacts: u64,
}

pub fn start<T: Scalar>(setup: &Setup, _: &Tuning) -> Box<dyn Engine> {
    Box::new(build::<T>(setup).expect("every scene is valid"))
}

fn build<T: Scalar>(setup: &Setup) -> Result<Carom<T>, Error> {
    let vector = |vector: Vec2<f64>| vector.to_array().map(T::of);
    let mut world = World::<T>::new();
    world.set_sleeping(false);
    world.set_gravity(vector(setup.gravity))?;
    if setup.many_impacts {
        world.set_impact_budget(1_000_000)?;
    }
    // The lossier side wins, so the walls need no material of their own.
    match setup.walls {
        Walls::None => {}
        Walls::Box { side } => _ = world.add_box(Vec2::ZERO, Vec2::splat(T::of(side)))?,
        Walls::Sheet([start, end]) => {
            _ = world.add_wall(Wall::segment(vector(start), vector(end)))?
        }
    }
    let add = |disc: &Body<f64>| {
        let (position, radius) = (vector(disc.position), T::of(disc.radius()));
        let body = if disc.is_driven() {
            Body::driven(position, radius)
        } else {
            Body::new(position, radius).with_mass(T::of(disc.mass()))
        };
        world.add(
            body.with_velocity(vector(disc.velocity))
                .with_restitution(T::of(setup.restitution))
                .with_friction(T::of(setup.friction)),
        )
    };
    let discs = setup.discs.iter().map(add).collect::<Result<_, _>>()?;
    Ok(Carom { world, discs, impacts: 0 })
}

impl<T: Scalar> Engine for Carom<T> {
    fn step(&mut self) {
        self.impacts = self.world.step(T::of(DT)).expect("the step is valid").impacts as u64;
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let disc = self.world.body(self.discs[index]).expect("no disc is removed");
        [disc.position, disc.velocity].map(|vector| vector.to_array().map(T::as_f64).into())
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>) {
        let velocity = velocity.to_array().map(T::of).into();
        self.world.update(self.discs[index], |disc| disc.velocity = velocity).expect("it is valid");
    }

    fn impacts(&self) -> Option<u64> {
        Some(self.impacts)
    }
}
