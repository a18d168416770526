//! One contact constraint, or several side by side: sequential impulses with a soft step.
//!
//! Each substep has a pass before the move, in which an overlap acts as a damped spring and a gap as a
//! speculative contact, and a *relaxing* pass after it, which takes back the speed that the spring added.

use crate::scalar::simd::Lane;

/// A damped spring, as it acts over one substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness<L> {
    pub per_substep: L,
    /// The speed at which it pushes apart, for each unit of compression.
    pub rate: L,
    /// The share of the impulse so far that it gives way by.
    pub give: L,
}

impl<L> Softness<L> {
    #[inline(always)]
    pub fn map<M>(self, convert: impl Fn(L) -> M) -> Softness<M> {
        let Self { per_substep, rate, give } = self;
        Softness { per_substep: convert(per_substep), rate: convert(rate), give: convert(give) }
    }
}

/// Each side's share of a change in their relative velocity. A mass of zero is immovable.
#[inline(always)]
pub(super) fn shares<L: Lane>([a, b]: [L; 2]) -> [L; 2] {
    // One division, for the smaller share, which is the one that needs the precision.
    let small = a.cap_at(b) / (a + b);
    let (large, b_moves_more) = (a.alike(1.0) - small, a.is_above(b) & b.is_positive());
    [small.or_else(b_moves_more, large), large.or_else(b_moves_more, small)]
}

/// The share of a slip that the centres take when a solid disc grips.
pub(super) const GRIP_SHARE: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<L> {
    pub normal: [L; 2],
    pub shares: [L; 2],
    /// The same, but zero for a side that can't turn.
    pub turning: [L; 2],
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
        a[2] = a[2] - (change + change) * self.turning[0];
        b[2] = b[2] - (change + change) * self.turning[1];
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
    fn press_on(&mut self, a: &mut [L; 3], b: &mut [L; 3], wanted: L) {
        let total = (self.impulse[0] + wanted).floor_at(wanted.alike(0.0));
        self.press(a, b, total - self.impulse[0]);
        self.impulse[0] = total;
    }

    /// The pass before the move: a spring that parts them no faster than `fastest`. Across a gap it
    /// only stops them from closing more than that.
    #[inline(always)]
    pub fn push(&mut self, a: &mut [L; 3], b: &mut [L; 3], spring: &Softness<L>, fastest: L) {
        let parting = self.parting(a, b);
        let across = -(parting + self.separation * spring.per_substep);
        let lack = -(parting + (self.separation * spring.rate).floor_at(-fastest));
        let sprung = lack - (lack + self.impulse[0]) * spring.give;
        self.press_on(a, b, self.separation.if_above(lack.alike(0.0), across, sprung));
    }

    /// The pass after the move: takes back the speed that the spring added, and applies friction. `grip_share`
    /// is [`GRIP_SHARE`] if both sides can turn.
    #[inline(always)]
    pub fn relax(
        &mut self,
        a: &mut [L; 3],
        b: &mut [L; 3],
        spring: &Softness<L>,
        [friction, grip_share]: [L; 2],
    ) {
        let room = self.separation.floor_at(friction.alike(0.0)) * spring.per_substep;
        self.press_on(a, b, -(self.parting(a, b) + room));

        let grip = friction * self.impulse[0];
        let total = (self.impulse[1] + self.slip(a, b) * grip_share).cap_at(grip).floor_at(-grip);
        self.rub(a, b, total - self.impulse[1]);
        self.impulse[1] = total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGID: Softness<f64> = Softness { per_substep: 100.0, rate: 0.0, give: 0.0 };

    /// Along x, between masses of 3 and 1.
    fn row(separation: f64) -> Row<f64> {
        let shares = [0.25, 0.75];
        Row { normal: [1.0, 0.0], shares, turning: shares, separation, impulse: [0.0; 2] }
    }

    /// The velocities along x after a push, if the heavy ball had this one and the light one none.
    fn pushed(mut row: Row<f64>, speed: f64, spring: Softness<f64>) -> [f64; 2] {
        let (mut a, mut b) = ([speed, 0.0, 0.0], [0.0; 3]);
        row.push(&mut a, &mut b, &spring, 2.0);
        [a[0], b[0]]
    }

    #[test]
    fn a_contact_stops_an_approach_keeps_momentum_and_never_pulls() {
        assert_eq!(pushed(row(0.0), 4.0, RIGID), [3.0, 3.0]);
        assert_eq!(pushed(row(0.0), -4.0, RIGID), [-4.0, 0.0]);
    }

    #[test]
    fn across_a_gap_they_may_close_just_that_in_a_substep() {
        assert_eq!(pushed(row(0.05), 4.0, RIGID), [4.0, 0.0]);
        assert_eq!(pushed(row(0.02), 4.0, RIGID), [3.5, 1.5]);
    }

    #[test]
    fn a_spring_parts_them_no_faster_than_allowed_and_relaxing_takes_that_back() {
        let spring = Softness { rate: 10.0, ..RIGID };
        assert_eq!(pushed(row(-0.1), 0.0, spring), [-0.25, 0.75]);
        assert_eq!(pushed(row(-9.0), 0.0, spring), [-0.5, 1.5]);

        let (mut row, mut a, mut b) = (row(-0.1), [0.0; 3], [0.0; 3]);
        row.push(&mut a, &mut b, &spring, 2.0);
        row.relax(&mut a, &mut b, &spring, [0.0, GRIP_SHARE]);
        assert_eq!((a, b, row.impulse), ([0.0; 3], [0.0; 3], [0.0; 2]));
    }

    #[test]
    fn friction_sets_a_disc_rolling_at_two_thirds_of_its_speed_if_it_can_grip() {
        let landed = |friction: f64| {
            let (mut row, mut disc) =
                (Row { shares: [1.0, 0.0], turning: [1.0, 0.0], ..row(0.0) }, [2.0, 3.0, 0.0]);
            row.relax(&mut disc, &mut [0.0; 3], &RIGID, [friction, GRIP_SHARE]);
            disc
        };
        assert_eq!([1.0, 0.25].map(landed), [[0.0, 2.0, -2.0], [0.0, 2.5, -1.0]]);
    }
}
