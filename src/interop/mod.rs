//! Other crates' traits for our types, each behind its feature.

#[cfg(feature = "approx-07")]
mod approx;
#[cfg(feature = "serde")]
pub(crate) mod lists;
#[cfg(feature = "mint-05")]
mod mint;
#[cfg(feature = "serde")]
pub(crate) mod serde;
