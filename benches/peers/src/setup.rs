//! What every engine is given to simulate.

use carom::{Body, Vec2};

use crate::scenes::Scene;

pub const DT: f64 = 1.0 / 60.0;
pub const STEPS_PER_SECOND: usize = 60;

/// Solid and thick, so that the peers' discs aren't pressed through.
const WALL_THICKNESS: f64 = 4.0;

#[derive(Clone, Copy)]
pub enum Walls {
    None,
    /// From the origin to (`side`, `side`).
    Box {
        side: f64,
    },
    /// A segment with no thickness.
    Sheet([Vec2<f64>; 2]),
}

pub struct Setup {
    pub discs: Vec<Body<f64>>,
    pub walls: Walls,
    pub gravity: Vec2<f64>,
    /// Of every disc and wall.
    pub restitution: f64,
    /// Of every disc and wall.
    pub friction: f64,
    /// The first disc is very fast, which some engines must be told.
    pub bullet: bool,
    /// There will be thousands of impacts in a step, which carom must be told.
    pub many_impacts: bool,
}

impl Setup {
    /// Smooth, elastic and weightless.
    pub fn elastic(discs: Vec<Body<f64>>, walls: Walls) -> Self {
        Self {
            discs,
            walls,
            gravity: Vec2::ZERO,
            restitution: 1.0,
            friction: 0.0,
            bullet: false,
            many_impacts: false,
        }
    }
}

impl From<Scene<f64>> for Setup {
    fn from(Scene { bodies, side, gravity, restitution, friction }: Scene<f64>) -> Self {
        Self { gravity, restitution, friction, ..Self::elastic(bodies, Walls::Box { side }) }
    }
}

/// A rectangle along the axes.
pub struct Slab {
    pub centre: Vec2<f64>,
    pub half_size: Vec2<f64>,
}

/// The four solid walls round a box.
pub fn slabs(side: f64) -> [Slab; 4] {
    [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|outward: Vec2<f64>| {
        let (across, along) = (WALL_THICKNESS / 2.0, side / 2.0 + WALL_THICKNESS);
        Slab {
            centre: Vec2::splat(side / 2.0) + outward * (side / 2.0 + across),
            half_size: if outward.y == 0.0 { [across, along] } else { [along, across] }.into(),
        }
    })
}
