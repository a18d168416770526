//! A fixed-point scalar.
//!
//! The `fixed` crate rounds products down, which would break mirror symmetry and drain energy.

mod number;
mod parse;
mod real;
mod rounding;
mod series;
mod traits;

pub use number::Fixed;
pub use parse::ParseFixedError;
