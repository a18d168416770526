//! Swapping large items without `memmove`, which takes 800 bytes of a small chip's flash.

/// As `items.swap(low, high)`, for a `low` that is not above `high`.
#[inline]
pub(crate) fn swap<X>(items: &mut [X], low: usize, high: usize) {
    debug_assert!(low <= high);
    let (before, from_high) = items.split_at_mut(high);
    if let Some(item) = before.get_mut(low) {
        core::mem::swap(item, &mut from_high[0]);
    }
}
