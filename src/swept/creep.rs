//! Getting past rounding on the way to a touch.

use crate::Scalar;

/// Advancing by an exact time of impact leaves two things a rounding apart as often as not. This
/// gives ever longer steps, from the shortest that can move them.
pub(super) struct Creep<T> {
    roundings: T,
}

impl<T: Scalar> Creep<T> {
    pub fn new() -> Self {
        Self { roundings: T::of(0.25) }
    }

    /// The step to take at `time` in place of `step`, for coordinates as large as `size` that change
    /// at `speed`.
    pub fn lengthen(&mut self, step: T, time: T, size: T, speed: T) -> T {
        let least = (size.rounding() / speed * self.roundings)
            .at_least(time.rounding() * self.roundings.at_least(T::ONE));
        if step >= least {
            return step;
        }
        self.roundings += self.roundings;
        least
    }
}
