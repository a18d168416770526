//! The totals that collisions keep, for testing a game loop.
//!
//! With I = ½·m·r² for a solid disc, and ω for its spin:
//!
//! | Total | Sum over the bodies | Between free bodies |
//! |---|---|---|
//! | [`momentum`] | m·v | Always kept |
//! | [`kinetic_energy`] | ½·m·‖v‖² + ½·I·ω² | Kept if they are elastic and smooth; never rises |
//! | [`angular_momentum`] | m·(c × v) + I·ω | Kept by [`bounce`](crate::bounce); pushing overlapping balls apart shifts it |
//!
//! Walls and driven bodies count nothing, so a hit on one changes the totals.
//!
//! A mass of 3 at speed 4 has momentum 12 and energy 24. After it hits a resting mass of 1, they
//! have 3·2 + 1·6 = 12 and ½·3·2² + ½·1·6² = 24:
//!
//! ```
//! use carom::{Body, Vec2, conserved, resolve_collision};
//!
//! let mut a = Body::new([0.0, 0.0], 1.0).with_mass(3.0).with_velocity([4.0, 0.0]);
//! let mut b = Body::new([2.0, 0.0], 1.0).with_mass(1.0);
//! resolve_collision(&mut a, &mut b);
//! assert_eq!((a.velocity.x, b.velocity.x), (2.0, 6.0));
//! assert_eq!(conserved::momentum([a, b]), Vec2::new(12.0, 0.0));
//! assert_eq!(conserved::kinetic_energy([&a, &b]), 24.0);
//! ```
//!
//! The sums are compensated, so their rounding error doesn't grow with the number of bodies.

use core::borrow::Borrow;

use crate::{Body, Scalar, Vec2};

/// The total momentum.
#[must_use]
pub fn momentum<T: Scalar>(bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>) -> Vec2<T> {
    total(bodies, |body| (body.velocity * body.mass).to_array()).into()
}

/// The total kinetic energy, of motion and of spin.
#[must_use]
pub fn kinetic_energy<T: Scalar>(bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>) -> T {
    let half = T::of(0.5);
    let [energy] = total(bodies, |body| {
        let rim = body.spin * body.radius;
        [(body.velocity.length_squared() + rim * rim * half) * half * body.mass]
    });
    energy
}

/// The total angular momentum about the origin, spin included, positive from +x towards +y.
#[must_use]
pub fn angular_momentum<T: Scalar>(bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>) -> T {
    let [moment] = total(bodies, |body| {
        let turning = body.spin * body.radius * body.radius * T::of(0.5);
        [(body.position.perp_dot(body.velocity) + turning) * body.mass]
    });
    moment
}

/// Neumaier's summation of `terms` over the free bodies.
fn total<T: Scalar, const N: usize>(
    bodies: impl IntoIterator<Item = impl Borrow<Body<T>>>,
    terms: impl Fn(&Body<T>) -> [T; N],
) -> [T; N] {
    let mut sums = [(T::ZERO, T::ZERO); N];
    for body in bodies.into_iter().filter(|body| !body.borrow().is_driven()) {
        for ((sum, lost), term) in sums.iter_mut().zip(terms(body.borrow())) {
            let (large, small) = if sum.abs() >= term.abs() { (*sum, term) } else { (term, *sum) };
            *sum = large + small;
            *lost += (large - *sum) + small;
        }
    }
    sums.map(|(sum, lost)| if sum.is_finite() { sum + lost } else { sum })
}
