//! A buffer that can grow in the middle of a step, if its storage allows.

use core::ops::{Deref, DerefMut};

pub(crate) enum Buffer<'a, X> {
    Array(&'a mut [X]),
    #[cfg(feature = "alloc")]
    Heap(&'a mut alloc::vec::Vec<X>),
}

impl<'a, X: Copy> Buffer<'a, X> {
    pub fn into_slice(self) -> &'a mut [X] {
        match self {
            Self::Array(items) => items,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items,
        }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Buffer<'_, X> {
        match self {
            Self::Array(items) => Buffer::Array(items),
            #[cfg(feature = "alloc")]
            Self::Heap(items) => Buffer::Heap(items),
        }
    }

    pub fn is_on_heap(&self) -> bool {
        // Without a heap this folds to a constant, and the code that needs one goes with it.
        !matches!(self, Self::Array(_))
    }

    /// Sees that there is an item at `index`. On the heap it grows towards `wanted` if need be, and
    /// has `limit` items at most, whatever room its past has left it.
    #[inline]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub fn make_room(&mut self, index: usize, wanted: usize, limit: usize, blank: X) -> bool {
        match self {
            Self::Array(items) => index < items.len(),
            #[cfg(feature = "alloc")]
            Self::Heap(items) => {
                index < limit
                    && (index < items.len() || extend(items, wanted.clamp(index + 1, limit), blank))
            }
        }
    }
}

/// Makes `items` at least `length` long, with no spare capacity. False if memory ran out.
#[cfg(feature = "alloc")]
#[cold]
pub(crate) fn extend<X: Copy>(items: &mut alloc::vec::Vec<X>, length: usize, blank: X) -> bool {
    let length = length.max(items.len());
    let reserved = items.try_reserve_exact(length - items.len()).is_ok();
    if reserved {
        items.resize(length, blank);
    }
    reserved
}

impl<X> Deref for Buffer<'_, X> {
    type Target = [X];

    #[inline(always)]
    fn deref(&self) -> &[X] {
        match self {
            Self::Array(items) => items,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items,
        }
    }
}

impl<X> DerefMut for Buffer<'_, X> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [X] {
        match self {
            Self::Array(items) => items,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => items,
        }
    }
}
