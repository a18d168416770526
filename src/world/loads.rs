//! Keeping the solver's memory of forces in step with a change of mass.
//!
//! The solver starts from the last forces and compressions. Left as they were when a heavy ball has
//! gone, they would throw the light balls that carried it.

use crate::Scalar;
use crate::state::{BallIx, BallList, State};

/// Balls are relieved of a weight until they add up to this share of it; the rest hardly notice it go.
/// With more, the removal of an ordinary ball would unsettle its neighbours.
const RELIEVED: f64 = 0.25;

/// Sees to the contacts round a ball whose mass is about to be `mass`: zero if it is taken off them.
pub(super) fn reweigh<T: Scalar>(state: &mut State<'_, T>, ball: BallIx, mass: T) {
    let old = state.balls[ball].body().mass;
    if mass < old {
        relieve(state, ball, (old - mass) * T::of(RELIEVED));
    } else if mass > old {
        // A pair's force is kept for each unit of mass.
        let mut walk = state.pairs.walk(ball);
        while let Some(index) = walk.next(&state.pairs) {
            state.pairs[index].scale_load(old / mass);
        }
    }
}

/// Forgets the loads on the nearest balls whose masses add up to `allowance`.
fn relieve<T: Scalar>(state: &mut State<'_, T>, first: BallIx, mut allowance: T) {
    let (mut relieved, mut next) = (BallList::new(&mut state.indices), 0);
    relieved.push(first);
    while let Some(ball) = relieved.get(next) {
        let mut walk = state.pairs.walk(ball);
        while let Some(index) = walk.next(&state.pairs) {
            let pair = &mut state.pairs[index];
            if let Some(other) = state.balls.read().free(pair.key().partner(ball))
                && pair.is_loaded()
                && !relieved.contains(other)
                && state.balls[other].body().mass <= allowance
            {
                allowance -= state.balls[other].body().mass;
                relieved.push(other);
            }
            if ball != first {
                pair.scale_load(T::ZERO);
            }
        }
        next += 1;
    }
}
