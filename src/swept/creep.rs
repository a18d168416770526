//! Getting past rounding on the way to a touch.

use crate::Scalar;

/// Advancing by an exact time of impact leaves two things a rounding apart as often as not. This
/// gives ever longer steps, from the shortest that can move them.
pub(super) struct Creep<T, R> {
    /// The least change that counts in a value of a given size.
    rounding: R,
    roundings: T,
}

impl<T: Scalar, R: Fn(T) -> T> Creep<T, R> {
    pub fn new(rounding: R) -> Self {
        Self { rounding, roundings: T::of(0.25) }
    }

    /// The step to take at `time` in place of `step`, for coordinates as large as `size` that change
    /// at `speed`.
    pub fn lengthen(&mut self, step: T, time: T, size: T, speed: T) -> T {
        let least = ((self.rounding)(size) / speed * self.roundings)
            .at_least((self.rounding)(time) * self.roundings.at_least(T::ONE));
        if step >= least {
            return step;
        }
        self.roundings += self.roundings;
        least
    }
}
