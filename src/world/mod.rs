//! A world of balls and walls that steps itself.

mod arrays;
mod bodies;
mod body_ref;
mod cast;
mod checks;
mod clock;
mod edits;
mod errands;
mod fixtures;
mod forces;
#[cfg(feature = "alloc")]
mod heap;
mod in_order;
mod labels;
mod loads;
mod preview;
mod queries;
mod rules;
mod sensors;
mod settings;
#[cfg(feature = "serde")]
mod snapshot;
mod storage;
mod wall_ref;
mod world_of;

pub use arrays::{ArrayWorld, Arrays};
pub use body_ref::{BodyRef, Touch};
pub use cast::CastHit;
pub use clock::FixedStep;
#[cfg(feature = "alloc")]
pub use heap::{Heap, World};
pub use preview::Preview;
pub use storage::Storage;
pub use wall_ref::WallRef;
pub use world_of::{AnyWorld, WorldOf};
