//! Positional correction: moving overlapping balls apart.
//!
//! A game that moves its balls in steps finds them already overlapping, by a depth
//! d = r₁ + r₂ − ‖c₂ − c₁‖. Each ball goes back along the line of centres by the *other's* share of
//! the total mass,
//!
//! ```text
//! c₁' = c₁ − n · d · m₂ / (m₁ + m₂)        c₂' = c₂ + n · d · m₁ / (m₁ + m₂)
//! ```
//!
//! so the centre of mass stays put. Velocities don't change, so no kinetic energy is added.
//!
//! With masses 3 and 1 and a depth of 1, the heavy ball moves ¼ and the light one ¾:
//!
//! ```
//! use carom::{Body, correction};
//!
//! let mut heavy = Body::new([0.0, 0.0], 1.0).with_mass(3.0);
//! let mut light = Body::new([1.0, 0.0], 1.0).with_mass(1.0);
//! correction::separate(&mut heavy, &mut light);
//! assert_eq!((heavy.position.x, light.position.x), (-0.25, 1.75));
//! ```

use crate::error::{self, Error};
use crate::split::Split;
use crate::{Body, Contact, Scalar, Vec2, contact};

/// Moves two overlapping balls apart until they just touch, and gives their [`contact`] from
/// before. Coincident centres part along x, `b` towards +x.
pub fn separate<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>) -> Option<Contact<T>> {
    push_apart(a, b, T::ZERO, T::ONE)
}

/// Like [`separate`], but leaves an overlap of `slop` alone and removes only `fraction` of the rest.
/// In a heap, where parting one pair presses on others, that shakes less.
///
/// # Errors
/// If `slop` is negative or `fraction` is not from 0 to 1.
pub fn separate_softly<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    slop: T,
    fraction: T,
) -> Result<Option<Contact<T>>, Error> {
    Ok(push_apart(a, b, error::not_negative("slop", slop)?, error::fraction("fraction", fraction)?))
}

fn push_apart<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    slop: T,
    fraction: T,
) -> Option<Contact<T>> {
    let contact = contact(a, b)?;
    let distance = (contact.depth - slop).at_least(T::ZERO) * fraction;
    push(a, b, &Split::by_mass(a.mass, b.mass), contact.normal, distance);
    Some(contact)
}

/// The formula at the top of this page: parts the centres by `distance` along `normal`.
#[inline]
pub(crate) fn push<T: Scalar>(
    a: &mut Body<T>,
    b: &mut Body<T>,
    split: &Split<T>,
    normal: Vec2<T>,
    distance: T,
) {
    split.part(&mut a.position, &mut b.position, normal * distance);
}
