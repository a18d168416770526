//! What collisions keep, as seeded property tests in every scalar.
//!
//! Whole worlds take far longer to compile, and are in `world_conservation`.
//! Set `PROPTEST_CASES` for a longer run.

#[macro_use]
#[path = "../scenes/every_scalar.rs"]
mod every_scalar;
mod draw;
mod measure;
#[path = "../scenes/seeded.rs"]
mod seeded;

mod correction;
mod formulas;
mod laws;
mod symmetry;
