//! Rolling resistance: equal and opposite torques against a resting pair's relative spin.

use super::Step;
use super::solver::Substeps;
use super::substeps::{Pass, row_limits};
use crate::Scalar;

impl<T: Scalar> Step<'_, T> {
    /// Applies last time's torques, or corrects them. False if the world has no rolling resistance.
    pub(super) fn resist_rolling(
        &mut self,
        rows: &[u32],
        pass: Pass,
        substeps: &Substeps<T>,
    ) -> bool {
        let resists = self.state.core.settings.rolling_resistance > T::ZERO;
        if resists {
            self.for_rows(rows, |step, index| step.brake(index, pass, substeps));
        }
        resists
    }

    fn brake(&mut self, index: u32, pass: Pass, substeps: &Substeps<T>) {
        let (view, pair) = (self.state.view(), *self.state.pair(index));
        let radius = view.balls[pair.a as usize].body.radius;
        let (arms, wall_roll) = match pair.b.as_ball().map(|b| view.balls[b as usize].body.radius) {
            Some(other) => {
                ([radius.at_most(other) / radius, radius.at_most(other) / other], T::ZERO)
            }
            None => ([T::ONE, T::ZERO], view.fixture_of(pair.b.index()).spin() * radius),
        };
        let (mut a, mut b) =
            (self.state.nodes[pair.a as usize].motion(), self.backing(&pair, T::ZERO).motion());
        let (shares, three) = (pair.shares(), T::of(3.0));
        let (before, total) = if pass == Pass::WarmStart {
            (T::ZERO, pair.rolling * substeps.length)
        } else {
            // A solid disc that grips the ground slows at a third of the rate at which its rim is braked.
            let grips =
                pair.impulse[1].abs() < row_limits(view, &pair, substeps).0 * pair.impulse[0];
            let roll = (a[2] * arms[0] - b[2] * arms[1] - wall_roll)
                * if grips && !pair.moves_both() { three } else { T::ONE };
            let give = shares[0] * arms[0] * arms[0] + shares[1] * arms[1] * arms[1];
            let most = three * view.core.settings.rolling_resistance * pair.impulse[0];
            (pair.rolling, (pair.rolling + roll / give).at_most(most).at_least(-most))
        };
        a[2] -= (total - before) * shares[0] * arms[0];
        b[2] += (total - before) * shares[1] * arms[1];
        self.state.pair_mut(index).rolling = total;
        self.state.nodes[pair.a as usize].set_motion(a);
        if pair.moves_both() {
            self.state.nodes[pair.b.0 as usize].set_motion(b);
        }
    }
}
