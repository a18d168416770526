//! Seeded random worlds, for the soak test and the conservation properties.

#![allow(dead_code, reason = "each program that includes this uses a part of it")]

pub mod crowds;
pub mod plan;
pub mod sides;
pub mod totals;
pub mod walls;
