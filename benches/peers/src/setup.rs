//! What every engine is given to simulate.

use carom::{Body, Vec2};

use crate::crowds::{Crowd, LANDING_SIDE, Setting, Steering};
use crate::scenes::{self, Scene};

pub const DT: f64 = 1.0 / 60.0;
pub const STEPS_PER_SECOND: usize = 60;

/// In metres. Solid and thick, so that the peers' discs aren't pressed through.
const WALL_THICKNESS: f64 = 4.0;
/// What rapier's manual suggests for pixels, and what makes a gravity of 980 the Earth's.
const PIXELS_PER_METRE: f64 = 100.0;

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
    /// A metre in the scene's units.
    pub metre: f64,
    /// The last disc is driven, and the others are steered at it before each step.
    pub chase: bool,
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
            metre: 1.0,
            chase: false,
            bullet: false,
            many_impacts: false,
        }
    }

    /// One of the scenes that carom's tests and benchmarks share.
    pub fn shared(scene: &str) -> Option<Self> {
        Some(match name_and_size(scene) {
            ("gas", Some(size @ 1..)) => scenes::gas(size).into(),
            ("mixed", Some(size @ 1..)) => scenes::mixed(size).into(),
            ("pile", Some(size @ 1..)) => scenes::pile(size).into(),
            ("gas-gravity", None) => scenes::gas_gravity().into(),
            ("steered", None) => {
                let crowd = Crowd::horde(Setting::PIXELS, 500, 0.0, Steering::Velocity);
                Self { chase: true, ..Self::crowd(&crowd, Walls::None) }
            }
            ("landing", None) => {
                let crowd = Crowd::landing(Setting::PIXELS, 3000);
                Self::crowd(&crowd, Walls::Box { side: LANDING_SIDE })
            }
            _ => return None,
        })
    }

    fn crowd(crowd: &Crowd<f64>, walls: Walls) -> Self {
        let discs: Vec<Body<f64>> = crowd.world.bodies().map(|ball| *ball).collect();
        Self {
            gravity: crowd.world.gravity(),
            restitution: discs[0].restitution(),
            friction: discs[0].friction(),
            metre: PIXELS_PER_METRE,
            ..Self::elastic(discs, walls)
        }
    }
}

/// Splits `gas:1000`. Anything else is all name.
pub fn name_and_size(scene: &str) -> (&str, Option<usize>) {
    let sized = scene.split_once(':').and_then(|(name, size)| Some((name, size.parse().ok()?)));
    sized.map_or((scene, None), |(name, size)| (name, Some(size)))
}

/// The steps that a crowd is played for, as in carom's own benchmark, or `None` for another scene.
pub fn crowd_steps(scene: &str) -> Option<usize> {
    match scene {
        "steered" => Some(10 * STEPS_PER_SECOND),
        "landing" => Some(3 * STEPS_PER_SECOND),
        _ => None,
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
pub fn slabs(side: f64, metre: f64) -> [Slab; 4] {
    let thickness = WALL_THICKNESS * metre;
    [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|outward: Vec2<f64>| {
        let (across, along) = (thickness / 2.0, side / 2.0 + thickness);
        Slab {
            centre: Vec2::splat(side / 2.0) + outward * (side / 2.0 + across),
            half_size: if outward.y == 0.0 { [across, along] } else { [along, across] }.into(),
        }
    })
}
