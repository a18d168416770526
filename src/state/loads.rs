//! Keeping the solver's memory of forces in step with a change of mass.
//!
//! The solver starts from the last forces and compressions. Left as they were when a heavy ball has
//! gone, they would throw the light balls that carried it.

use super::{Pair, State};
use crate::Scalar;

/// Balls are relieved of a weight until they add up to this share of it; the rest hardly notice it go.
/// With more, the removal of an ordinary ball would unsettle its neighbours.
const RELIEVED: f64 = 0.25;

impl<T: Scalar> Pair<T> {
    fn scale_load(&mut self, factor: T) {
        (self.force, self.rolling) =
            (self.force.map(|force| force * factor), self.rolling * factor);
        self.separation = self.separation.at_least(self.separation * factor);
    }
}

impl<T: Scalar> State<'_, T> {
    /// Sees to the contacts round a ball whose mass is about to be `mass`: zero if it is taken off them.
    pub fn reweigh(&mut self, ball: u32, mass: T) {
        let old = self.balls[ball as usize].body.mass;
        if mass < old {
            self.relieve(ball, (old - mass) * T::of(RELIEVED));
        } else if mass > old {
            // A pair's force is kept for each unit of mass.
            let mut walk = self.walk(ball);
            while let Some(index) = walk.next(self) {
                self.pair_mut(index).scale_load(old / mass);
            }
        }
    }

    /// Forgets the loads on the nearest balls that add up to `allowance`. The step's entries and marks
    /// are idle, and hold the flood fill.
    fn relieve(&mut self, first: u32, mut allowance: T) {
        (self.entries[0].ball, self.marks[first as usize][0]) = (first, 1);
        let (mut next, mut count) = (0, 1);
        while next < count {
            let ball = self.entries[next].ball;
            let mut walk = self.walk(ball);
            while let Some(index) = walk.next(self) {
                let pair = self.pair(index);
                let carries = |&other: &u32| {
                    let mass = self.balls[other as usize].body.mass;
                    let new = self.marks[other as usize][0] == 0;
                    new && pair.force[0] > T::ZERO && mass > T::ZERO && mass <= allowance
                };
                if let Some(other) = pair.partner(ball).as_ball().filter(carries) {
                    allowance -= self.balls[other as usize].body.mass;
                    (self.entries[count].ball, self.marks[other as usize][0]) = (other, 1);
                    count += 1;
                }
                if ball != first {
                    self.pair_mut(index).scale_load(T::ZERO);
                }
            }
            next += 1;
        }
        for entry in &self.entries[..count] {
            self.marks[entry.ball as usize][0] = 0;
        }
    }
}
