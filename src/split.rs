//! Sharing a change between two bodies by their masses.

use crate::{Scalar, Vec2};

/// How two bodies share a change in their relative motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split<T> {
    pub a: T,
    pub b: T,
    /// The reduced mass: the impulse for each unit of change.
    pub mass: T,
}

impl<T: Scalar> Split<T> {
    /// A mass of zero is immovable. If both are, nothing moves.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn by_mass(a: T, b: T) -> Self {
        let movable = |mass: T| if mass > T::ZERO { T::ONE } else { T::ZERO };
        if a > T::ZERO && b > T::ZERO {
            let (share_a, share_b) = (b / (a + b), a / (a + b));
            // The lighter body's share is the larger, and so the more precise in fixed point.
            Self { a: share_a, b: share_b, mass: a.at_most(b) * share_a.at_least(share_b) }
        } else {
            Self { a: movable(a), b: movable(b), mass: a + b }
        }
    }

    /// Adds `change` to `b - a`, and keeps the mean weighted by mass.
    #[inline]
    pub fn part(&self, a: &mut Vec2<T>, b: &mut Vec2<T>, change: Vec2<T>) {
        *a -= change * self.a;
        *b += change * self.b;
    }
}
