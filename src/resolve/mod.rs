//! Resolving what touches at one instant.

pub(crate) mod all;
pub(crate) mod order;
pub(crate) mod pair;
pub(crate) mod wall;
