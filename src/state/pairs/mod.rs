//! What a world remembers about things that touch. Two that are in free flight have no record.

mod pair;
mod table;

pub(crate) use pair::{Pair, PairFlags, Support};
pub(crate) use table::*;
