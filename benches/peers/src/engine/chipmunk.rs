//! The system's Chipmunk 7, in `f64` with its default ten iterations and its tree of boxes. Its
//! spatial hash is about as fast on these scenes.

use std::ffi::c_void;

use carom::Vec2;

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};

/// The overlap it leaves alone. The default, 0.1, is meant for pixels and would be a fifth of a radius.
const SLOP: f64 = 0.002;

type Space = *mut c_void;
type Body = *mut c_void;
type Shape = *mut c_void;
/// `Vec2` is `repr(C)`, and so laid out as `cpVect`.
type Vect = Vec2<f64>;

#[repr(C)]
struct Bounds {
    min: Vect,
    max: Vect,
}

#[link(name = "chipmunk")]
unsafe extern "C" {
    fn cpSpaceNew() -> Space;
    fn cpSpaceFree(space: Space);
    fn cpSpaceSetGravity(space: Space, gravity: Vect);
    fn cpSpaceSetCollisionSlop(space: Space, slop: f64);
    fn cpSpaceGetStaticBody(space: Space) -> Body;
    fn cpSpaceAddBody(space: Space, body: Body) -> Body;
    fn cpSpaceAddShape(space: Space, shape: Shape) -> Shape;
    fn cpSpaceStep(space: Space, dt: f64);
    fn cpBodyNew(mass: f64, moment: f64) -> Body;
    fn cpBodyFree(body: Body);
    fn cpBodySetPosition(body: Body, position: Vect);
    fn cpBodySetVelocity(body: Body, velocity: Vect);
    fn cpBodyGetPosition(body: Body) -> Vect;
    fn cpBodyGetVelocity(body: Body) -> Vect;
    fn cpCircleShapeNew(body: Body, radius: f64, offset: Vect) -> Shape;
    fn cpSegmentShapeNew(body: Body, start: Vect, end: Vect, radius: f64) -> Shape;
    fn cpBoxShapeNew2(body: Body, bounds: Bounds, radius: f64) -> Shape;
    fn cpShapeFree(shape: Shape);
    fn cpShapeSetElasticity(shape: Shape, elasticity: f64);
    fn cpShapeSetFriction(shape: Shape, friction: f64);
}

/// Owns everything it points to.
struct Chipmunk {
    space: Space,
    discs: Vec<Body>,
    shapes: Vec<Shape>,
}

pub fn start(setup: &Setup) -> Box<dyn Engine> {
    // SAFETY: the declarations follow Chipmunk's headers, and nothing is freed before `drop`.
    unsafe {
        let space = cpSpaceNew();
        cpSpaceSetGravity(space, setup.gravity);
        cpSpaceSetCollisionSlop(space, SLOP);

        let ground = cpSpaceGetStaticBody(space);
        let slab = |Slab { centre, half_size }| {
            cpBoxShapeNew2(ground, Bounds { min: centre - half_size, max: centre + half_size }, 0.0)
        };
        let mut shapes = match setup.walls {
            Walls::None => vec![],
            Walls::Box { side } => slabs(side).map(slab).into(),
            Walls::Sheet([start, end]) => vec![cpSegmentShapeNew(ground, start, end, 0.0)],
        };
        let mut discs = Vec::new();
        for disc in &setup.discs {
            let body = cpSpaceAddBody(space, cpBodyNew(disc.mass(), disc.inertia()));
            cpBodySetPosition(body, disc.position);
            cpBodySetVelocity(body, disc.velocity);
            shapes.push(cpCircleShapeNew(body, disc.radius(), Vec2::ZERO));
            discs.push(body);
        }
        for &shape in &shapes {
            // Chipmunk multiplies the coefficients of the two sides.
            cpShapeSetElasticity(shape, setup.restitution.sqrt());
            cpShapeSetFriction(shape, setup.friction.sqrt());
            cpSpaceAddShape(space, shape);
        }
        Box::new(Chipmunk { space, discs, shapes })
    }
}

impl Engine for Chipmunk {
    fn step(&mut self) {
        // SAFETY: the space is alive.
        unsafe { cpSpaceStep(self.space, DT) }
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        // SAFETY: the body is alive.
        unsafe { [cpBodyGetPosition(self.discs[index]), cpBodyGetVelocity(self.discs[index])] }
    }
}

impl Drop for Chipmunk {
    fn drop(&mut self) {
        // SAFETY: each is freed once, and the space first because it visits its bodies as it goes.
        unsafe {
            cpSpaceFree(self.space);
            self.shapes.iter().for_each(|&shape| cpShapeFree(shape));
            self.discs.iter().for_each(|&body| cpBodyFree(body));
        }
    }
}
