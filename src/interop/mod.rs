//! Other crates' traits for our types, each behind its feature.

#[cfg(any(feature = "approx-05", feature = "approx-07"))]
mod approx;
#[cfg(any(feature = "glam-027", feature = "glam-032", feature = "glam-033", feature = "glam-034"))]
mod glam;
#[cfg(feature = "serde")]
pub(crate) mod lists;
#[cfg(feature = "mint-05")]
mod mint;
#[cfg(feature = "serde")]
pub(crate) mod serde;
