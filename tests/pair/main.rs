//! One ball against another or against a wall, with answers worked out by hand.

#[macro_use]
#[path = "../scenes/every_scalar.rs"]
mod every_scalar;
#[path = "../scenes/mod.rs"]
mod scenes;
#[path = "../scenes/seeded.rs"]
mod seeded;
mod stage;

mod bad_input;
mod balls;
mod belts;
mod impact_times;
mod moving_walls;
mod own_struct;
#[cfg(feature = "serde")]
mod saved;
mod seams;
mod sided_walls;
mod slices;
mod sweeps;
mod walls;

use carom::{Body, Vec2};

/// An elastic, smooth ball of mass 1.
fn ball(position: [f32; 2], radius: f32, velocity: [f32; 2]) -> Body {
    Body::new(position, radius).with_mass(1.0).with_velocity(velocity)
}

#[track_caller]
fn assert_close(found: Vec2, expected: [f32; 2]) {
    approx::assert_abs_diff_eq!(found.to_array()[..], expected[..], epsilon = 1e-5);
}
