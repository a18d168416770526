//! The record of a ball's labels, and of what only some balls need in a step.

use super::path::Debt;
use super::pull::OwnPull;
use super::{Ball, Pull};
use crate::{Layers, Scalar};

/// What a ball in free flight doesn't need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details<T> {
    /// In halves, so that this record needs no padding.
    pub(super) tag: [u32; 2],
    pub(super) layers: Layers,
    pub(super) generation: u32,
    pub(super) own: OwnPull<T>,
    pub(super) debt: Debt<T>,
    /// For how many seconds it has been still.
    pub(super) stillness: T,
    /// How much its recent impacts have lost.
    pub(super) heat: T,
}

impl<T: Scalar> Details<T> {
    pub(super) const BLANK: Self = Self {
        tag: [0; 2],
        layers: Layers::NONE,
        generation: 0,
        own: OwnPull::BLANK,
        debt: Debt::NONE,
        stillness: T::ZERO,
        heat: T::ZERO,
    };

    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn tag(&self) -> u64 {
        u64::from(self.tag[1]) << 32 | u64::from(self.tag[0])
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// What the game has put on the ball whose details these are.
    pub fn pull(&self, ball: &Ball<T>) -> Pull<T> {
        self.own.pull(ball.flags)
    }

    pub fn gravity_scale(&self) -> T {
        self.own.gravity_scale()
    }
}
