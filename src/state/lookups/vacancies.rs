//! A priority queue of vacant slots, which spares the search from one to the next.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use crate::state::Slots;

/// So few slots are searched as quickly, and with no allocation.
const FEW_SLOTS: u32 = 64;

/// It has either all the vacant slots or none, and is filled when it is found wanting.
#[derive(Debug)]
pub(crate) struct Vacancies {
    queue: BinaryHeap<Reverse<u32>>,
}

impl Vacancies {
    pub const EMPTY: Self = Self { queue: BinaryHeap::new() };

    pub fn forget(&mut self) {
        self.queue.clear();
    }

    /// The lowest vacant slot, if that is known.
    pub fn lowest(&self) -> Option<u32> {
        self.queue.peek().map(|lowest| lowest.0)
    }

    /// Notes a slot that has just been released.
    pub fn note_released(&mut self, slot: u32, slots: Slots) {
        if self.queue.len() + 1 == vacant(slots) && self.make_room(1, slots) {
            self.queue.push(Reverse(slot));
        } else {
            self.queue.clear();
        }
    }

    /// Notes a slot that has just been taken.
    pub fn note_taken(&mut self, slot: u32, slots: Slots, is_taken: impl Fn(u32) -> bool) {
        if self.queue.pop() != Some(Reverse(slot)) {
            self.queue.clear();
            if vacant(slots) > 0 && self.make_room(vacant(slots), slots) {
                self.queue.extend((0..slots.used()).filter(|&slot| !is_taken(slot)).map(Reverse));
            }
        }
    }

    fn make_room(&mut self, more: usize, slots: Slots) -> bool {
        slots.used() > FEW_SLOTS && self.queue.try_reserve(more).is_ok()
    }

    pub fn validate(&self, slots: Slots, is_taken: impl Fn(u32) -> bool) {
        assert!(self.queue.is_empty() || self.queue.len() == vacant(slots), "a vacancy is missing");
        assert!(self.queue.iter().all(|slot| slot.0 < slots.used() && !is_taken(slot.0)));
    }
}

fn vacant(slots: Slots) -> usize {
    (slots.used() - slots.live()) as usize
}
