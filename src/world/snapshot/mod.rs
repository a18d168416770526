//! Saving and loading a world with serde. `docs/snapshots.md` gives the format and its promise.
//!
//! Both ways go one record at a time between the serializer and the world's own storage, so neither
//! needs a heap, and no length that the input merely claims is ever allocated.

mod link;
mod list;
mod load;
mod read;
mod records;
mod refusal;
mod save;
mod version;
