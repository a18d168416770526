//! The number types the crate computes in.

#[cfg(feature = "fixed")]
mod fixed;
mod float;
mod real;
mod sealed;
pub(crate) mod simd;
mod sin_cos;

#[cfg(feature = "fixed")]
pub use fixed::{Fixed, ParseFixedError};
pub(crate) use real::Real;
pub use sealed::Scalar;
