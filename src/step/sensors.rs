//! Entering and leaving sensors. A ball is in one while they have a pair, and a crossing waits in
//! the queue like an impact, so it follows the bounced path and comes in time order.

use super::Step;
use super::site::Oracle;
use crate::state::{Ball, Flags, Other, Pair, PairFlags, noise};
use crate::{Region, Scalar};

impl<T: Scalar> Oracle<'_, T> {
    /// How far from a sensor a ball's centre must be to have left. It is a little further than for
    /// entering, so that rounding can't make it flicker.
    fn exit_reach(&self, ball: &Ball<T>, sensor: &Region<T>) -> T {
        let size = sensor.rounded_size();
        let path = ball.chord.taxicab() * self.part.dt;
        ball.body.radius + noise(ball.body.position, ball.body.radius + size + path) * T::of(2.0)
    }

    /// When a ball next enters or leaves a sensor.
    pub(super) fn crossing(&self, a: u32, piece: Other, sensor: &Region<T>, now: T) -> Option<T> {
        let (ball, end) = (&self.view.balls[a as usize], self.part.dt);
        if ball.flags.has(Flags::MUTED) || !self.view.layers_meet(a, piece) {
            return None;
        }
        if self.view.find_pair(a, piece).is_none() {
            let time = now + sensor.entry(ball.position_at(now), ball.chord, ball.body.radius)?;
            return (time <= end).then_some(time);
        }
        // Sensors are convex, so the way out is the way in from the far end of the path.
        match sensor.entry(ball.position_at(end), -ball.chord, self.exit_reach(ball, sensor)) {
            Some(back) if back == T::ZERO => None,
            back => Some(back.map_or(now, |back| end - back)),
        }
    }
}

impl<T: Scalar> Step<'_, T> {
    /// Takes a ball into a sensor, or out if it is in.
    pub(super) fn cross(&mut self, a: u32, b: Other, now: T) {
        self.state.wake(a);
        let known = self.state.view().find_pair(a, b).map(|(index, _)| index);
        let mut flags = PairFlags::TOUCHING;
        flags.set(PairFlags::ANNOUNCED, true);
        let index = known.or_else(|| self.state.add_pair(Pair { a, b, flags, ..Pair::BLANK }));
        let told =
            index.is_some() && self.state.log_touch(a, b, known.is_none(), self.part.start + now);
        if !told {
            self.state.balls[a as usize].flags.add(Flags::MUTED);
        }
        let inside = told == known.is_none();
        if let Some(index) = index.filter(|_| !inside) {
            self.state.remove_pair(index);
        }
    }

    /// Notices that a ball was moved out of a sensor.
    pub(super) fn check_sensor(&mut self, index: u32) {
        let (oracle, Pair { a, b, .. }) = (self.oracle(), *self.state.pair(index));
        let (ball, sensor) =
            (&oracle.view.balls[a as usize], oracle.view.fixture_of(b.index()).as_sensor());
        let inside = |sensor: Region<T>| {
            sensor.distance(ball.body.position) <= oracle.exit_reach(ball, &sensor)
        };
        if !sensor.is_some_and(inside) {
            self.cross(a, b, T::ZERO);
        }
    }
}
