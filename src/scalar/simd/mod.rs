//! Vector instructions: picking them, and the few operations that differ between scalars.
//!
//! Every vector operation here does in each lane just what its scalar twin does, so the choice of
//! instructions never changes a result.

mod bits;
mod floats;
mod in_arrays;
#[cfg(feature = "simd")]
mod in_vectors;
mod instructions;
mod lane;
mod packing;
#[cfg(feature = "simd")]
mod transpose;
mod vectorised;
mod wide;

pub(crate) use bits::{bits_of, each_lane, lanes_of, lanes_where, lanes_with};
pub(crate) use instructions::{Lanes, WIDTH, with_lanes};
#[cfg(all(feature = "simd", target_feature = "sse2"))]
pub(crate) use instructions::{best_x86, enter};
pub(crate) use lane::{Lane, Mask};
pub(crate) use packing::Packing;
pub(crate) use vectorised::{Packed, Records, Vectorised, has_vectors, pays_in_rows};
pub(crate) use wide::Wide;
