//! What a world remembers about things that touch. Two that are in free flight have no record.

mod colour;
mod header;
mod order;
mod pair;
#[cfg(feature = "alloc")]
mod rosters;
mod slot;
mod table;

pub(crate) use colour::{COLOURS, Colour};
pub(crate) use header::{MOST_PAIRS, PairFlags, Support};
pub(crate) use pair::{Pair, limit_of};
#[cfg(feature = "alloc")]
pub(crate) use rosters::Rosters;
pub(crate) use slot::PairSlot;
pub(crate) use table::*;
