//! rapier2d, in `f32` with eight lanes.

use carom::{Body, Vec2};
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
    SpringCoefficients, Vector,
};

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};
use crate::tuning::Knob::{self, *};
use crate::tuning::Tuning;

pub const KNOBS: &[Knob] =
    &[Steps, Substeps, Iterations, Relax, Hertz, Damping, Push, Ccd, Margin, Recycle, Warm, Metre];

struct Rapier {
    world: PhysicsWorld,
    discs: Vec<RigidBodyHandle>,
    steps: usize,
}

pub fn start(setup: &Setup, tuning: &Tuning) -> Box<dyn Engine> {
    let mut world = PhysicsWorld::new();
    world.gravity = vector(setup.gravity);
    let steps = tuning.count(Steps, 1);
    let p = &mut world.integration_parameters;
    p.dt = DT as f32 / steps as f32;
    p.length_unit = tuning.get(Metre, setup.metre as f32);
    // The default would slow a bullet to 400.
    p.normalized_max_linear_velocity = 1e6;
    p.num_solver_iterations = tuning.count(Substeps, p.num_solver_iterations);
    p.num_internal_pgs_iterations = tuning.count(Iterations, p.num_internal_pgs_iterations);
    p.num_internal_stabilization_iterations =
        tuning.count(Relax, p.num_internal_stabilization_iterations);
    p.max_ccd_substeps = tuning.count(Ccd, p.max_ccd_substeps);
    p.normalized_max_corrective_velocity = tuning.get(Push, p.normalized_max_corrective_velocity);
    p.normalized_prediction_distance = tuning.get(Margin, p.normalized_prediction_distance);
    p.normalized_contact_recycle_distance =
        tuning.get(Recycle, p.normalized_contact_recycle_distance);
    p.contact_recycling = p.normalized_contact_recycle_distance > 0.0;
    p.warmstart_coefficient = tuning.get(Warm, p.warmstart_coefficient);
    let hertz = tuning.get(Hertz, p.contact_softness.natural_frequency);
    let damping = tuning.get(Damping, p.contact_softness.damping_ratio);
    p.contact_softness = SpringCoefficients::new(hertz, damping);
    // Twice as much against walls, as in its defaults.
    p.static_contact_softness = SpringCoefficients::new(2.0 * hertz, damping);

    let surface = |collider: ColliderBuilder| {
        collider.restitution(setup.restitution as f32).friction(setup.friction as f32)
    };
    let cuboid = |Slab { centre, half_size }| {
        ColliderBuilder::cuboid(half_size.x as f32, half_size.y as f32).translation(vector(centre))
    };
    let walls = match setup.walls {
        Walls::None => vec![],
        Walls::Box { side } => slabs(side, setup.metre).map(cuboid).into(),
        Walls::Sheet([start, end]) => vec![ColliderBuilder::segment(vector(start), vector(end))],
    };
    for wall in walls {
        world.insert_collider(surface(wall), None);
    }

    let add = |(index, disc): (usize, &Body<f64>)| {
        let ball = ColliderBuilder::ball(disc.radius() as f32);
        let (kind, ball) = if disc.is_driven() {
            (RigidBodyType::KinematicVelocityBased, ball)
        } else {
            (RigidBodyType::Dynamic, ball.mass(disc.mass() as f32))
        };
        let body = RigidBodyBuilder::new(kind)
            .translation(vector(disc.position))
            .linvel(vector(disc.velocity))
            .can_sleep(false)
            .ccd_enabled(setup.bullet && index == 0);
        world.insert(body, surface(ball)).0
    };
    let discs = setup.discs.iter().enumerate().map(add).collect();
    Box::new(Rapier { world, discs, steps })
}

impl Engine for Rapier {
    fn step(&mut self) {
        (0..self.steps).for_each(|_| self.world.step());
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let body = &self.world.bodies[self.discs[index]];
        [body.translation(), body.linvel()].map(|v| Vec2::new(v.x.into(), v.y.into()))
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>) {
        // Nothing sleeps, so nothing needs waking.
        self.world.bodies[self.discs[index]].set_linvel(vector(velocity), false);
    }
}

fn vector(vector: Vec2<f64>) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}
