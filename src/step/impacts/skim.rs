//! An impact on a wall that bends too fast to rest on.

use crate::impulse::{friction, rub, strike};
use crate::split::Split;
use crate::step::scene::Manifold;
use crate::{Body, Scalar};

/// An impact stands in for sliding below this many times the speed at which a skimming ball leaves. At 1,
/// rounding would make half of them lossy.
const SLIDING: f64 = 1.5;

/// The small impacts that stand in for sliding lose nothing but friction and count as no hit, and the ball
/// always leaves fast enough to stay clear. `fall` is what its pull adds in a tick. Gives the impulse.
pub(super) fn skim<T: Scalar>(
    ball: &mut Body<T>,
    touch: &Manifold<T>,
    split: &Split<T>,
    fall: T,
) -> T {
    let (mut wall, normal, speed, clearing) =
        (touch.b, touch.line.normal, touch.approach(), touch.clearing_speed());
    let (material, sliding) =
        (ball.material.against(wall.material), clearing * T::of(SLIDING) + fall);
    let mut impulse = T::ZERO;
    if speed > touch.speed_noise() {
        let share = (sliding / speed).at_most(T::ONE);
        let lost = T::ONE - material.restitution * material.restitution;
        let restitution = (T::ONE - lost * (T::ONE - share * share)).sqrt();
        (ball.material.restitution, wall.material.restitution) = (restitution, restitution);
        impulse = strike(ball, &mut wall, split, &touch.line, speed, touch.kick);
    }
    let relative = ball.velocity - wall.velocity;
    let (leaving, length) = (-relative.dot(normal), relative.length());
    if leaving < clearing {
        let (leave, along) = (clearing.at_most(length), normal.perp_dot(relative));
        let kept = ((length - leave) * (length + leave)).sqrt();
        ball.velocity = wall.velocity - normal * leave
            + normal.perp() * if along < T::ZERO { -kept } else { kept };
        let change = friction(
            ball,
            &wall,
            &touch.line,
            material.friction * (leave - leaving).at_least(T::ZERO),
        );
        rub(ball, &mut wall, split, &touch.line, change);
    }
    if speed > sliding || touch.kick > T::ZERO { impulse } else { T::ZERO }
}
