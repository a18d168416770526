//! rapier2d, in `f32` with eight lanes: its default four substeps, and continuous collision on.

use carom::{Body, Vec2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};

struct Rapier {
    world: PhysicsWorld,
    discs: Vec<RigidBodyHandle>,
}

pub fn start(setup: &Setup) -> Box<dyn Engine> {
    let mut world = PhysicsWorld::new();
    world.gravity = vector(setup.gravity);
    world.integration_parameters.dt = DT as f32;
    // The default would slow a bullet to 400.
    world.integration_parameters.normalized_max_linear_velocity = 1e6;

    let surface = |collider: ColliderBuilder| {
        collider.restitution(setup.restitution as f32).friction(setup.friction as f32)
    };
    let cuboid = |Slab { centre, half_size }| {
        ColliderBuilder::cuboid(half_size.x as f32, half_size.y as f32).translation(vector(centre))
    };
    let walls = match setup.walls {
        Walls::None => vec![],
        Walls::Box { side } => slabs(side).map(cuboid).into(),
        Walls::Sheet([start, end]) => vec![ColliderBuilder::segment(vector(start), vector(end))],
    };
    for wall in walls {
        world.insert_collider(surface(wall), None);
    }

    let add = |(index, disc): (usize, &Body<f64>)| {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(disc.position))
            .linvel(vector(disc.velocity))
            .can_sleep(false)
            .ccd_enabled(setup.bullet && index == 0);
        let ball = ColliderBuilder::ball(disc.radius() as f32).mass(disc.mass() as f32);
        world.insert(body, surface(ball)).0
    };
    let discs = setup.discs.iter().enumerate().map(add).collect();
    Box::new(Rapier { world, discs })
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let body = &self.world.bodies[self.discs[index]];
        [body.translation(), body.linvel()].map(|v| Vec2::new(v.x.into(), v.y.into()))
    }
}

fn vector(vector: Vec2<f64>) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}
