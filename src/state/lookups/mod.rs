//! The caches that keep an edit, or a query after one, from looking through the whole world.
//!
//! Only a heap world has them, and it fills each only once its edits call for that. No result depends
//! on them.

#[cfg(feature = "alloc")]
mod heap;
mod loan;
#[cfg(feature = "alloc")]
mod vacancies;

#[cfg(feature = "alloc")]
pub(crate) use heap::LookupHeap;
pub(crate) use loan::Lookups;
