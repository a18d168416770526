//! An index of discs, over borrowed memory.

use crate::{Scalar, Vec2};

pub(crate) const SCALARS_PER_DISC: usize = 3;
pub(crate) const WORDS_PER_DISC: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc<T> {
    pub centre: Vec2<T>,
    pub radius: T,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<T> {
    capacity: usize,
    count: usize,
    scalar: core::marker::PhantomData<T>,
}

impl<T: Scalar> Layout<T> {
    pub const EMPTY: Self = Self { capacity: 0, count: 0, scalar: core::marker::PhantomData };
}

pub(crate) struct Cells<'a, T> {
    pub layout: &'a mut Layout<T>,
    pub scalars: &'a mut [T],
    pub words: &'a mut [u32],
}

#[derive(Clone, Copy)]
pub(crate) struct CellsRef<'a, T> {
    pub layout: &'a Layout<T>,
    pub scalars: &'a [T],
    pub words: &'a [u32],
}

impl<T: Scalar> Cells<'_, T> {
    pub fn rebuild(&mut self, count: usize, disc: impl Fn(u32) -> Option<Disc<T>>) {
        (self.layout.capacity, self.layout.count) = (self.words.len(), count);
        for id in 0..count as u32 {
            self.words[id as usize] = disc(id).is_some().into();
            disc(id).map(|disc| self.update(id, disc));
        }
    }

    pub fn update(&mut self, id: u32, disc: Disc<T>) -> bool {
        let id = id as usize;
        let known = self.layout.capacity == self.words.len()
            && id < self.layout.count
            && self.words[id] == 1;
        if known {
            self.scalars[3 * id..][..3].copy_from_slice(&[
                disc.centre.x,
                disc.centre.y,
                disc.radius,
            ]);
        }
        known
    }

    pub fn as_ref(&self) -> CellsRef<'_, T> {
        CellsRef { layout: self.layout, scalars: self.scalars, words: self.words }
    }
}

impl<T: Scalar> CellsRef<'_, T> {
    pub fn pairs(self, mut visit: impl FnMut(u32, u32)) {
        for id in (0..self.layout.count).filter(|&id| self.words[id] == 1) {
            self.query(self.disc(id), |other| {
                if other > id as u32 {
                    visit(id as u32, other);
                }
            });
        }
    }

    pub fn query(self, disc: Disc<T>, mut visit: impl FnMut(u32)) {
        for id in (0..self.layout.count).filter(|&id| self.words[id] == 1) {
            let other = self.disc(id);
            let reach = disc.radius + other.radius;
            if disc.centre.distance_squared(other.centre) <= reach * reach {
                visit(id as u32);
            }
        }
    }

    fn disc(self, id: usize) -> Disc<T> {
        let values = &self.scalars[3 * id..];
        Disc { centre: Vec2::new(values[0], values[1]), radius: values[2] }
    }
}
