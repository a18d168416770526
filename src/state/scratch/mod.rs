//! Working memory, which means nothing between one use and the next.
//!
//! A microcontroller has no RAM for a buffer for each use, so there are two, and each use has a type
//! that borrows one. The compiler then allows one use of each at a time.
//!
//! | Memory | Is lent as |
//! |---|---|
//! | [`IndexScratch`] | [`BallList`], [`Forest`] or [`Queue`] |
//! | [`NumberScratch`] | [`SolverBodies`], [`Shifts`], [`Sums`], [`Discs`] or [drafts](draft_all) |
//!
//! A world on the heap also has room for [`Batch`]es, and for the [`RunSlot`]s of a queue.

mod ball_list;
mod batch;
mod drafts;
mod forest;
mod memory;
mod numbers;
mod queue;
mod run;
mod solver_bodies;

pub(crate) use ball_list::BallList;
pub(crate) use batch::{Batch, Batches, Chain};
pub(crate) use drafts::{draft_all, take_draft};
pub(crate) use forest::{Forest, Traits};
pub(crate) use memory::*;
pub(crate) use numbers::{Discs, Shifts, Sums};
pub(crate) use queue::{Due, Queue};
pub(crate) use run::RunSlot;
pub(crate) use solver_bodies::{Half, SolverBodies, SolverBody};
