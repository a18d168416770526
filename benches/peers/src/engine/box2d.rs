//! Box2D 3, in `f32` with AVX2 and no assertions. It is given every scene in metres.

use std::f64::consts::PI;

use boxdd_sys::ffi::*;
use carom::{Body, Vec2};

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};
use crate::tuning::Knob::{self, *};
use crate::tuning::Tuning;

pub const KNOBS: &[Knob] =
    &[Steps, Substeps, Hertz, Damping, Push, Ccd, Recycle, Warm, Metre, Threshold];

/// What Box2D's manual recommends, and rapier's default.
const SUBSTEPS: usize = 4;

/// The ids are valid until it is dropped.
struct Box2d {
    world: b2WorldId,
    discs: Vec<b2BodyId>,
    metre: f64,
    steps: usize,
    substeps: i32,
}

pub fn start(setup: &Setup, tuning: &Tuning) -> Box<dyn Engine> {
    let metre = tuning.get(Metre, setup.metre as f32).into();
    let vector = |vector| in_metres(vector, metre);
    let (steps, substeps) = (tuning.count(Steps, 1), tuning.count(Substeps, SUBSTEPS) as i32);
    // SAFETY: every definition starts from Box2D's default and is copied by the call it is passed to.
    unsafe {
        let mut settings = b2DefaultWorldDef();
        settings.gravity = vector(setup.gravity);
        settings.enableSleep = false;
        // The default would slow a bullet to 400.
        settings.maximumLinearSpeed = 1e6;
        if setup.restitution == 1.0 {
            // The default would make slow impacts dead. Piles need it.
            settings.restitutionThreshold = 0.0;
        }
        settings.restitutionThreshold = tuning.get(Threshold, settings.restitutionThreshold);
        settings.contactHertz = tuning.get(Hertz, settings.contactHertz);
        settings.contactDampingRatio = tuning.get(Damping, settings.contactDampingRatio);
        settings.contactSpeed = tuning.get(Push, settings.contactSpeed);
        settings.enableContinuous = tuning.count(Ccd, 1) > 0;
        let world = b2CreateWorld(&settings);
        b2World_EnableWarmStarting(world, tuning.count(Warm, 1) > 0);
        let recycle = tuning.get(Recycle, b2World_GetContactRecycleDistance(world));
        b2World_SetContactRecycleDistance(world, recycle);

        let mut shape = b2DefaultShapeDef();
        shape.material.restitution = setup.restitution as f32;
        shape.material.friction = setup.friction as f32;
        let ground = b2CreateBody(world, &b2DefaultBodyDef());
        match setup.walls {
            Walls::None => {}
            Walls::Box { side } => {
                for Slab { centre, half_size } in slabs(side, setup.metre) {
                    let (half, upright) = (vector(half_size), b2Rot { c: 1.0, s: 0.0 });
                    let slab = b2MakeOffsetBox(half.x, half.y, vector(centre), upright);
                    b2CreatePolygonShape(ground, &shape, &slab);
                }
            }
            Walls::Sheet(ends) => {
                let [point1, point2] = ends.map(vector);
                b2CreateSegmentShape(ground, &shape, &b2Segment { point1, point2 });
            }
        }

        let add = |(index, disc): (usize, &Body<f64>)| {
            let radius = disc.radius() / metre;
            let (type_, density) = if disc.is_driven() {
                (b2BodyType_b2_kinematicBody, 0.0)
            } else {
                (b2BodyType_b2_dynamicBody, disc.mass() / (PI * disc.radius().powi(2)))
            };
            let definition = b2BodyDef {
                type_,
                position: vector(disc.position),
                linearVelocity: vector(disc.velocity),
                isBullet: setup.bullet && index == 0,
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(world, &definition);
            shape.density = density as f32;
            let circle = b2Circle { center: vector(Vec2::ZERO), radius: radius as f32 };
            b2CreateCircleShape(body, &shape, &circle);
            body
        };
        let discs = setup.discs.iter().enumerate().map(add).collect();
        Box::new(Box2d { world, discs, metre, steps, substeps })
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        for _ in 0..self.steps {
            // SAFETY: the world is alive.
            unsafe { b2World_Step(self.world, DT as f32 / self.steps as f32, self.substeps) }
        }
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let body = self.discs[index];
        // SAFETY: the body lives as long as the world.
        unsafe { [b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)] }
            .map(|v| Vec2::new(v.x.into(), v.y.into()) * self.metre)
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>) {
        // SAFETY: the body lives as long as the world.
        unsafe { b2Body_SetLinearVelocity(self.discs[index], in_metres(velocity, self.metre)) }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its ids go with it.
        unsafe { b2DestroyWorld(self.world) }
    }
}

fn in_metres(vector: Vec2<f64>, metre: f64) -> b2Vec2 {
    b2Vec2 { x: (vector.x / metre) as f32, y: (vector.y / metre) as f32 }
}
