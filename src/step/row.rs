//! The solver's arithmetic for one resting pair, or for several side by side.

use crate::scalar::simd::Lane;

/// A damped spring, as it acts over one substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring<L> {
    pub zero: L,
    /// The share of a slip that the centres take when a solid disc grips.
    pub third: L,
    pub per_substep: L,
    /// The speed at which it pushes apart, for each unit of compression.
    pub rate: L,
    /// The share of the impulse so far that it gives way by.
    pub give: L,
}

impl<L> Spring<L> {
    #[inline(always)]
    pub fn map<M>(self, convert: impl Fn(L) -> M) -> Spring<M> {
        let Self { zero, third, per_substep, rate, give } = self;
        let [zero, third, per_substep, rate, give] =
            [zero, third, per_substep, rate, give].map(convert);
        Spring { zero, third, per_substep, rate, give }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<L> {
    pub normal: [L; 2],
    pub shares: [L; 2],
    /// The gap or minus the compression, now.
    pub separation: L,
    pub impulse: [L; 2],
}

impl<L: Lane> Row<L> {
    /// How fast the two sides part. A side is its velocity and the speed of its rim.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn parting(&self, a: &[L; 3], b: &[L; 3]) -> L {
        (b[0] - a[0]) * self.normal[0] + (b[1] - a[1]) * self.normal[1]
    }

    /// How fast `a`'s surface slides past `b`'s.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn slip(&self, a: &[L; 3], b: &[L; 3]) -> L {
        (a[1] - b[1]) * self.normal[0] - (a[0] - b[0]) * self.normal[1] + (a[2] + b[2])
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn shove(&self, a: &mut [L; 3], b: &mut [L; 3], x: L, y: L) {
        (a[0], a[1]) = (a[0] - x * self.shares[0], a[1] - y * self.shares[0]);
        (b[0], b[1]) = (b[0] + x * self.shares[1], b[1] + y * self.shares[1]);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn press(&self, a: &mut [L; 3], b: &mut [L; 3], change: L) {
        self.shove(a, b, self.normal[0] * change, self.normal[1] * change);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn rub(&self, a: &mut [L; 3], b: &mut [L; 3], change: L) {
        self.shove(a, b, -(self.normal[1] * change), self.normal[0] * change);
        a[2] = a[2] - (change + change) * self.shares[0];
        b[2] = b[2] - (change + change) * self.shares[1];
    }

    /// Applies what last time's forces come to in one substep.
    #[inline(always)]
    pub fn warm_start(&mut self, a: &mut [L; 3], b: &mut [L; 3], force: [L; 2], substep: L) {
        self.impulse = [force[0] * substep, force[1] * substep];
        self.press(a, b, self.impulse[0]);
        self.rub(a, b, self.impulse[1]);
    }

    /// Raises the normal impulse by `wanted`, as far as a contact that can't pull allows.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn press_on(&mut self, a: &mut [L; 3], b: &mut [L; 3], wanted: L, zero: L) {
        let total = (self.impulse[0] + wanted).floor_at(zero);
        self.press(a, b, total - self.impulse[0]);
        self.impulse[0] = total;
    }

    /// The pass before the move: a spring that parts them no faster than `fastest`. Across a gap it
    /// only stops them from closing more than that.
    #[inline(always)]
    pub fn push(&mut self, a: &mut [L; 3], b: &mut [L; 3], spring: &Spring<L>, fastest: L) {
        let parting = self.parting(a, b);
        let across = -(parting + self.separation * spring.per_substep);
        let lack = -(parting + (self.separation * spring.rate).floor_at(-fastest));
        let sprung = lack - (lack + self.impulse[0]) * spring.give;
        self.press_on(a, b, self.separation.if_above(spring.zero, across, sprung), spring.zero);
    }

    /// The pass after the move: takes back the speed that the spring added, and applies friction.
    #[inline(always)]
    pub fn relax(&mut self, a: &mut [L; 3], b: &mut [L; 3], spring: &Spring<L>, friction: L) {
        let room = self.separation.floor_at(spring.zero) * spring.per_substep;
        self.press_on(a, b, -(self.parting(a, b) + room), spring.zero);

        let grip = friction * self.impulse[0];
        let total = (self.impulse[1] + self.slip(a, b) * spring.third).cap_at(grip).floor_at(-grip);
        self.rub(a, b, total - self.impulse[1]);
        self.impulse[1] = total;
    }
}
