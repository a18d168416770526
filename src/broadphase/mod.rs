//! Finding the pairs that touch.

#[allow(dead_code)]
pub(crate) mod cells;
