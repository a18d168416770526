//! The fixed-point scalar, from its arithmetic up to whole worlds.

#[allow(dead_code, reason = "the float tests use the rest")]
#[path = "../world/rig.rs"]
mod rig;
#[path = "../scenes/mod.rs"]
mod scenes;
#[path = "../scenes/seeded.rs"]
mod seeded;

mod arithmetic;
mod pairs;
mod world;

use carom::{Fixed, Scalar, Vec2};

/// The gap between one value and the next.
const STEP: f64 = 1.0 / (1u64 << 32) as f64;

fn floats(vector: Vec2<Fixed>) -> Vec2<f64> {
    Vec2::new(vector.x.as_f64(), vector.y.as_f64())
}

fn distance(found: Vec2<Fixed>, exact: Vec2<f64>) -> f64 {
    floats(found).distance(exact)
}
