//! A buffer that can grow in the middle of a step, if its storage allows.

use core::ops::{Deref, DerefMut};

pub(crate) enum Buffer<'a, X> {
    Array(&'a mut [X]),
    #[cfg(feature = "alloc")]
    Heap(&'a mut alloc::vec::Vec<X>),
}

impl<X: Copy> Buffer<'_, X> {
    pub fn is_on_heap(&self) -> bool {
        // Without a heap this folds to a constant, and the code that needs one goes with it.
        !matches!(self, Self::Array(_))
    }

    /// Grows by at least one `blank`, towards `wanted` but never past `limit`. False if it can't.
    #[cold]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub fn grow(&mut self, wanted: usize, limit: usize, blank: X) -> bool {
        match self {
            Self::Array(_) => false,
            #[cfg(feature = "alloc")]
            Self::Heap(items) => {
                items.len() < limit && extend(items, wanted.clamp(items.len() + 1, limit), blank)
            }
        }
    }
}

/// Makes `items` at least `length` long, with no spare capacity. False if memory ran out.
#[cfg(feature = "alloc")]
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
