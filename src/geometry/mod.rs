//! Shapes that bound other things, and a tree of them. Nothing here knows of balls or worlds.

mod aabb;
mod disc;
pub(crate) mod tree;

pub(crate) use aabb::Aabb;
pub(crate) use disc::{Disc, noise, noise_at};
