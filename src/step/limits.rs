//! Holding the outcome of an impact to its balls' speed limits.

use crate::split::Split;
use crate::state::{BallIx, Balls, Other};
use crate::step::scene::Manifold;
use crate::{Body, Scalar};

/// Slows the `new` bodies to their limits. False if there was no need.
#[cold]
pub(crate) fn keep_to_limits<T: Scalar>(
    balls: Balls<'_, T>,
    (ball, other): (BallIx, Other),
    touch: &Manifold<T>,
    new: &mut [Body<T>; 2],
) -> bool {
    let limits = [Some(ball), balls.free(other)].map(|ball| balls.rules(ball?).max_speed);
    let mut lowest = None;
    for (body, most) in new.iter_mut().zip(limits) {
        if let Some(most) = most.filter(|&most| body.velocity.length() > most) {
            body.velocity = body.velocity.clamp_length_max(most);
            lowest = limits.into_iter().flatten().reduce(T::at_most);
        }
    }
    let normal = touch.line.normal;
    let [a, b] = new.map(|body| body.velocity.dot(normal));
    let Some(lowest) = lowest.filter(|_| a > b && !touch.outruns) else { return lowest.is_some() };

    // Slowed, one can't get away from the other, and they would meet again and again. So they go on together.
    let together = a + (b - a) * Split::by_mass(new[0].mass, new[1].mass).a;
    let together = together.at_most(lowest).at_least(-lowest);
    for (body, most) in new.iter_mut().zip(limits).filter(|(body, _)| !body.is_driven()) {
        let mut sideways = normal.perp_dot(body.velocity);
        if let Some(most) = most {
            let room = (most - together).sqrt() * (most + together).sqrt();
            sideways = sideways.at_most(room).at_least(-room);
        }
        body.velocity = normal * together + normal.perp() * sideways;
    }
    true
}
