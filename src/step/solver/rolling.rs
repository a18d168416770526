//! Rolling resistance: equal and opposite torques against a resting pair's relative spin.

use super::rows::Rows;
use super::substeps::{Pass, flush};
use super::terms::Terms;
use crate::Scalar;
use crate::state::{PairIx, Which};

/// A solid disc that grips the ground slows at a third of the rate at which its rim is braked.
const RIM_FOR_CENTRE: f64 = 3.0;

/// Applies a pair's last torque in a warm start, and otherwise corrects it.
pub(super) fn brake<T: Scalar>(rows: &mut Rows<'_, T>, index: PairIx, pass: Pass, resistance: T) {
    let (pair, substeps) = (&rows.pairs[index], rows.substeps);
    let radius = rows.balls[pair.key().a].body().radius;
    let (arms, wall_roll) = match pair.key().b.which() {
        Which::Ball(b) => {
            let other = rows.balls[b].body().radius;
            ([radius.at_most(other) / radius, radius.at_most(other) / other], T::ZERO)
        }
        Which::Piece(piece) => {
            let spin = rows.fixtures.wall_of(piece).surface_spin(rows.fixtures.shape(piece));
            ([T::ONE, T::ZERO], spin * radius)
        }
    };
    let (mut a, mut b) = (rows.bodies.get(pair.key().a).motion, rows.support(pair, T::ZERO).motion);
    let Terms { turning: shares, friction, .. } = rows.terms(pair);
    let impulse = pair.rolling * substeps.length;
    if shares == [T::ZERO; 2] {
        return;
    }
    let (before, total) = if pass == Pass::WarmStart {
        (T::ZERO, impulse)
    } else {
        let roll = a[2] * arms[0] - b[2] * arms[1] - wall_roll;
        let give = shares[0] * arms[0] * arms[0] + shares[1] * arms[1] * arms[1];
        let grip = if pair.moves_both() { T::ZERO } else { friction };
        (impulse, corrected(impulse, [roll, give], pair.impulses(), grip, resistance))
    };
    a[2] -= (total - before) * shares[0] * arms[0];
    b[2] += (total - before) * shares[1] * arms[1];
    let pair = &mut rows.pairs[index];
    pair.rolling = flush(total, pair.impulses()[0]) * substeps.spring.per_substep;
    rows.set_motions(index, a, b);
}

/// The braking impulse that stops a `roll`, as far as the contact's impulses allow. `give` is what a unit of it
/// takes from the roll, and `grip` is the friction if the other side is immovable.
#[inline(always)]
pub(super) fn corrected<T: Scalar>(
    impulse: T,
    [roll, give]: [T; 2],
    [pressing, rubbing]: [T; 2],
    grip: T,
    resistance: T,
) -> T {
    let roll = roll * if rubbing.abs() < grip * pressing { T::of(RIM_FOR_CENTRE) } else { T::ONE };
    let most = T::of(RIM_FOR_CENTRE) * resistance * pressing;
    (impulse + roll / give).at_most(most).at_least(-most)
}
