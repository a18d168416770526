//! The system's Chipmunk 7, in `f64`.

use std::ffi::{c_int, c_void};

use carom::Vec2;

use super::Engine;
use crate::setup::{DT, Setup, Slab, Walls, slabs};
use crate::tuning::Knob::{self, *};
use crate::tuning::Tuning;

pub const KNOBS: &[Knob] = &[Steps, Iterations, Slop, Bias, Hash, Cells];

/// Its default slop, which is meant for pixels.
const SLOP_IN_PIXELS: f32 = 0.1;
/// In metres the default would be a fifth of a radius.
const SLOP_IN_METRES: f32 = 0.002;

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
    fn cpSpaceSetCollisionBias(space: Space, left_after_a_second: f64);
    fn cpSpaceSetIterations(space: Space, iterations: c_int);
    fn cpSpaceUseSpatialHash(space: Space, cell_size: f64, cells: c_int);
    fn cpSpaceGetStaticBody(space: Space) -> Body;
    fn cpSpaceAddBody(space: Space, body: Body) -> Body;
    fn cpSpaceAddShape(space: Space, shape: Shape) -> Shape;
    fn cpSpaceStep(space: Space, dt: f64);
    fn cpBodyNew(mass: f64, moment: f64) -> Body;
    fn cpBodyNewKinematic() -> Body;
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
    steps: usize,
}

pub fn start(setup: &Setup, tuning: &Tuning) -> Box<dyn Engine> {
    // SAFETY: the declarations follow Chipmunk's headers, and nothing is freed before `drop`.
    unsafe {
        let space = cpSpaceNew();
        cpSpaceSetGravity(space, setup.gravity);
        let slop = if setup.metre == 1.0 { SLOP_IN_METRES } else { SLOP_IN_PIXELS };
        cpSpaceSetCollisionSlop(space, tuning.get(Slop, slop).into());
        // The other values here are its defaults.
        cpSpaceSetCollisionBias(space, f64::from(1.0 - tuning.get(Bias, 0.1)).powf(DT.recip()));
        cpSpaceSetIterations(space, tuning.count(Iterations, 10) as c_int);
        let cell_size = tuning.get(Hash, 0.0);
        if cell_size > 0.0 {
            let cells = tuning.count(Cells, 10) * setup.discs.len();
            cpSpaceUseSpatialHash(space, cell_size.into(), cells as c_int);
        }

        let ground = cpSpaceGetStaticBody(space);
        let slab = |Slab { centre, half_size }| {
            cpBoxShapeNew2(ground, Bounds { min: centre - half_size, max: centre + half_size }, 0.0)
        };
        let mut shapes = match setup.walls {
            Walls::None => vec![],
            Walls::Box { side } => slabs(side, setup.metre).map(slab).into(),
            Walls::Sheet([start, end]) => vec![cpSegmentShapeNew(ground, start, end, 0.0)],
        };
        let mut discs = Vec::new();
        for disc in &setup.discs {
            let body = if disc.is_driven() {
                cpBodyNewKinematic()
            } else {
                cpBodyNew(disc.mass(), disc.inertia())
            };
            cpSpaceAddBody(space, body);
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
        Box::new(Chipmunk { space, discs, shapes, steps: tuning.count(Steps, 1) })
    }
}

impl Engine for Chipmunk {
    fn step(&mut self) {
        for _ in 0..self.steps {
            // SAFETY: the space is alive.
            unsafe { cpSpaceStep(self.space, DT / self.steps as f64) }
        }
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        // SAFETY: the body is alive.
        unsafe { [cpBodyGetPosition(self.discs[index]), cpBodyGetVelocity(self.discs[index])] }
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>) {
        // SAFETY: the body is alive.
        unsafe { cpBodySetVelocity(self.discs[index], velocity) }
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
