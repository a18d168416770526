//! Where the balls are. All of it is a cache: no result depends on it.

#[cfg(feature = "alloc")]
mod chains;
#[cfg(feature = "alloc")]
mod leashes;
#[cfg(feature = "alloc")]
mod links;
#[cfg(feature = "alloc")]
mod moved;
mod store;

pub(crate) use store::*;
#[cfg(feature = "alloc")]
pub(crate) use {leashes::Leashes, links::Links, moved::Moved};
