//! A list with no heap.

use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::Error;

/// Has room for `N × EACH` items, since a const parameter can't be multiplied in a type.
#[derive(Clone)]
pub(super) struct List<X, const N: usize, const EACH: usize = 1> {
    items: [[X; EACH]; N],
    len: usize,
}

impl<X: Copy + Default, const N: usize, const EACH: usize> List<X, N, EACH> {
    pub fn new() -> Self {
        Self { items: [[X::default(); EACH]; N], len: 0 }
    }

    /// `buffer` names the items in the error.
    pub fn push(&mut self, item: X, buffer: &'static str) -> Result<(), Error> {
        let room = self.items.as_flattened_mut().get_mut(self.len);
        *room.ok_or(Error::Full { buffer, capacity: N * EACH })? = item;
        self.len += 1;
        Ok(())
    }

    pub fn pop(&mut self) -> Option<X> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// Takes as many items as there is room for.
impl<X: Copy + Default, const N: usize, const EACH: usize> FromIterator<X> for List<X, N, EACH> {
    fn from_iter<I: IntoIterator<Item = X>>(items: I) -> Self {
        let mut list = Self::new();
        for (room, item) in list.items.as_flattened_mut().iter_mut().zip(items) {
            *room = item;
            list.len += 1;
        }
        list
    }
}

impl<X, const N: usize, const EACH: usize> Deref for List<X, N, EACH> {
    type Target = [X];

    fn deref(&self) -> &[X] {
        &self.items.as_flattened()[..self.len]
    }
}

impl<X, const N: usize, const EACH: usize> DerefMut for List<X, N, EACH> {
    fn deref_mut(&mut self) -> &mut [X] {
        &mut self.items.as_flattened_mut()[..self.len]
    }
}

impl<X: fmt::Debug, const N: usize, const EACH: usize> fmt::Debug for List<X, N, EACH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
