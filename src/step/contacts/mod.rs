//! The phase that brings the pairs up to date: which rest, which have parted, and what the game is
//! told of that. It gathers those that rest into islands.

mod announce;
mod block;
mod floors;
mod formulas;
mod lanes;
mod resting;
mod sides;
mod update;

pub(super) use resting::{Circumstances, review};
pub(super) use update::Contacts;
