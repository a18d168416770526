//! Resolving every pair in a slice.

use super::order::for_each_touching;
use super::pair::resolve_pair;
use crate::broadphase::Broadphase;
use crate::contact::parting_direction;
use crate::geometry::Disc;
use crate::split::Split;
use crate::{Body, Contact, Scalar, Vec2, contact, correction};

/// [`resolve_collision`](crate::resolve_collision) for every pair of balls that touch.
///
/// It does what a loop over all pairs `i < j` does, in the same order, without testing them all: a
/// ball that one pair pushes into a later one is resolved there too, which keeps a heap quiet. After
/// each pair it calls `on_contact((i, a), (j, b), contact)`. An overlap that is left, or that comes
/// of a push of several radii, waits for the next call.
/// Coincident centres part in a direction that varies with their indices.
///
/// With a `Grid` it returns `()`. With an [`ArrayGrid`](crate::broadphase::ArrayGrid) it returns a
/// `Result`, which is [`Error::Full`](crate::Error::Full) if the balls don't fit; then none of them
/// has changed. For a struct with no `Body` in it, see [`BallLike::resolve_all`](crate::BallLike::resolve_all).
///
/// ```
/// use carom::{Body, broadphase::ArrayGrid, resolve_all};
///
/// struct Ship {
///     body: Body,
///     health: f32,
/// }
/// impl AsMut<Body> for Ship {
///     fn as_mut(&mut self) -> &mut Body {
///         &mut self.body
///     }
/// }
///
/// let ship = |x| Ship { body: Body::new([x, 0.0], 1.0).with_mass(1.0), health: 10.0 };
/// let mut ships = [ship(0.0), ship(2.0), ship(9.0)];
/// ships[0].body.velocity.x = 3.0;
/// let mut grid = ArrayGrid::<f32, 8>::new();
/// resolve_all(&mut ships, &mut grid, |_, (_, struck), contact| struck.health -= contact.impulse)?;
/// assert_eq!(ships.map(|ship| ship.health), [10.0, 7.0, 10.0]);
/// # Ok::<(), carom::Error>(())
/// ```
pub fn resolve_all<T: Scalar, B: AsMut<Body<T>>, G: Broadphase<T>>(
    balls: &mut [B],
    grid: &mut G,
    mut on_contact: impl FnMut((usize, &mut B), (usize, &mut B), Contact<T>),
) -> G::Outcome {
    let disc = |ball: &mut B| Disc::of(ball.as_mut());
    for_each_touching(balls, grid, disc, |(i, a), (j, b), shared_a_spot| {
        if let Some(contact) = resolve_numbered((i, a.as_mut()), (j, b.as_mut()), shared_a_spot) {
            on_contact((i, a), (j, b), contact);
        }
    })
}

/// Resolves two balls of a slice, whose indices choose the way that coincident centres part.
#[inline(always)]
pub(crate) fn resolve_numbered<T: Scalar>(
    (i, a): (usize, &mut Body<T>),
    (j, b): (usize, &mut Body<T>),
    shared_a_spot: bool,
) -> Option<Contact<T>> {
    let fallback = || parting_direction(i as u32, j as u32);
    if shared_a_spot {
        step_aside(a, b, fallback());
    }
    resolve_pair(a, b, fallback)
}

/// For two balls that began the call on one spot. Once the first pair of a heap has parted, the
/// rest no longer coincide with them, and would all be pushed out along that one line.
#[cold]
fn step_aside<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>, direction: Vec2<T>) {
    if let Some(contact) = contact(a, b).filter(|_| a.position != b.position) {
        let split = Split::by_mass(a.mass, b.mass);
        correction::push(a, b, &split, direction, contact.depth * T::of(0.5));
    }
}
