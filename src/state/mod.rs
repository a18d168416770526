//! What a world holds. Each store has one owner, keeps its fields to itself, and has a `validate`
//! that checks what it promises.
//!
//! | Store | Holds |
//! |---|---|
//! | [`Balls`] | Each ball, what the game set on it, and the list of those awake. Only a [`Path`] changes its motion |
//! | [`Pairs`] | What is remembered about things that touch |
//! | [`Fixtures`] | Walls and sensors, and their pieces |
//! | [`Events`] | What the last step has to tell |
//! | [`Cells`], [`Trees`] | Where the balls and the pieces are. They are caches: no result depends on them |
//! | [`Lookups`] | More caches, which only a heap world has, for edits and the queries that follow them |
//! | [`IndexScratch`], [`NumberScratch`] | Working memory, lent to one use at a time |
//!
//! A store's name alone is a loan for reading, and with `Mut` it is one for writing. Either is a few
//! slices, so that neither the step nor a query knows whether the world is on the heap.

mod balls;
mod buffer;
mod cells;
mod changes;
mod columns;
mod errand;
mod events;
mod fixtures;
mod index;
mod lookups;
mod nearby;
mod pace;
mod pairs;
mod range;
mod scratch;
mod settings;
mod slots;
mod solids;
mod stores;
mod view;

pub(crate) use balls::*;
pub(crate) use buffer::*;
pub(crate) use cells::*;
pub(crate) use changes::*;
pub(crate) use columns::clone_by_field;
pub(crate) use events::*;
pub(crate) use fixtures::*;
pub(crate) use index::*;
pub(crate) use lookups::*;
pub(crate) use nearby::*;
pub(crate) use pace::*;
pub(crate) use pairs::*;
pub(crate) use range::clamp_both;
pub(crate) use scratch::*;
pub(crate) use settings::*;
pub(crate) use slots::*;
pub(crate) use solids::*;
pub(crate) use stores::*;
pub(crate) use view::*;
