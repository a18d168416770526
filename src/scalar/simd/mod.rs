//! Vector instructions: picking them, and the few operations that differ between scalars.
//!
//! Every vector operation here does in each lane just what its scalar twin does, so the choice of
//! instructions never changes a result.

mod floats;
mod lanes;
mod op;
#[cfg(all(feature = "simd", target_feature = "sse2"))]
mod transpose;
mod vectorised;
mod wide;

pub(crate) use lanes::{Lanes, WIDTH, with_lanes};
#[cfg(all(feature = "simd", target_feature = "sse2"))]
pub(crate) use lanes::{best_x86, enter};
pub(crate) use op::Op;
pub(crate) use vectorised::{Vectorised, has_vectors};
pub(crate) use wide::{Lane, Wide};
