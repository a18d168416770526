//! Box2D 3, in `f32` with AVX2 and no assertions: four substeps, and continuous collision on.

use std::f64::consts::PI;

use boxdd_sys::ffi::*;
use carom::{Body, Vec2};

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};

/// What Box2D's manual recommends, and rapier's default.
const SUBSTEPS: i32 = 4;

/// The ids are valid until it is dropped.
struct Box2d {
    world: b2WorldId,
    discs: Vec<b2BodyId>,
}

pub fn start(setup: &Setup) -> Box<dyn Engine> {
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
        let world = b2CreateWorld(&settings);

        let mut shape = b2DefaultShapeDef();
        shape.material.restitution = setup.restitution as f32;
        shape.material.friction = setup.friction as f32;
        let ground = b2CreateBody(world, &b2DefaultBodyDef());
        match setup.walls {
            Walls::None => {}
            Walls::Box { side } => {
                for Slab { centre, half_size } in slabs(side) {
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
            let definition = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: vector(disc.position),
                linearVelocity: vector(disc.velocity),
                isBullet: setup.bullet && index == 0,
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(world, &definition);
            shape.density = (disc.mass() / (PI * disc.radius().powi(2))) as f32;
            let circle = b2Circle { center: vector(Vec2::ZERO), radius: disc.radius() as f32 };
            b2CreateCircleShape(body, &shape, &circle);
            body
        };
        Box::new(Box2d { world, discs: setup.discs.iter().enumerate().map(add).collect() })
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, DT as f32, SUBSTEPS) }
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let body = self.discs[index];
        // SAFETY: the body lives as long as the world.
        unsafe { [b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)] }
            .map(|v| Vec2::new(v.x.into(), v.y.into()))
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its ids go with it.
        unsafe { b2DestroyWorld(self.world) }
    }
}

fn vector(vector: Vec2<f64>) -> b2Vec2 {
    b2Vec2 { x: vector.x as f32, y: vector.y as f32 }
}
