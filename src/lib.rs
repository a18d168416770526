//! Colliding circles in 2D.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod body;
mod error;
mod material;
mod motion;
mod scalar;
mod vec2;
mod wall;

pub mod broadphase;
pub mod conserved;
mod contact;
pub mod correction;
mod impulse;
pub mod one_d;
mod resolve;
mod sweep;
pub mod two_d;

mod interop;

pub use body::Body;
pub use contact::{Contact, contact};
pub use error::Error;
pub use resolve::{bounce, resolve_collision, resolve_wall, try_resolve_collision};
#[cfg(feature = "fixed")]
pub use scalar::Fixed;
pub use scalar::Scalar;
pub use sweep::time_of_impact;
pub use vec2::Vec2;
pub use wall::{Piece, Points, Wall};
