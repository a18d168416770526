//! Resolving every pair in a slice.

use crate::broadphase::Broadphase;
use crate::broadphase::cells::Disc;
use crate::contact::parting_direction;
use crate::impulse::Split;
use crate::resolve::resolve_pair;
use crate::{Body, Contact, Scalar, Vec2, contact};

/// [`resolve_collision`](crate::resolve_collision) for every pair of balls that touch.
///
/// The pairs are those that touch when it is called, in the grid's order. After each one that
/// still touches when its turn comes, it calls `on_contact((i, a), (j, b), contact)` with `i < j`.
/// Pushing one pair apart can make another overlap, so a crowd settles over several calls.
/// Coincident centres part in a direction that varies with their indices.
///
/// With a `Grid` it returns `()`. With an [`ArrayGrid`](crate::broadphase::ArrayGrid) it returns a
/// `Result`, which is [`Error::Full`](crate::Error::Full) if the balls don't fit; then none of them
/// has changed.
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
    let (cells, outcome) = grid.refill(balls.iter_mut().map(|ball| Disc::of(ball.as_mut())));
    if let Some(cells) = cells {
        cells.ordered_pairs(|i, j| {
            let (before, from_j) = balls.split_at_mut(j);
            let (a, b) = (&mut before[i], &mut from_j[0]);
            let fallback = || parting_direction(i as u32, j as u32);
            if cells.centre(i) == cells.centre(j) {
                step_aside(a.as_mut(), b.as_mut(), fallback());
            }
            if let Some(contact) = resolve_pair(a.as_mut(), b.as_mut(), fallback) {
                on_contact((i, a), (j, b), contact);
            }
        });
    }
    outcome
}

/// For two balls that began the call on one spot. Once the first pair of a heap has parted, the
/// rest no longer coincide with them, and would all be pushed out along that one line.
#[cold]
fn step_aside<T: Scalar>(a: &mut Body<T>, b: &mut Body<T>, direction: Vec2<T>) {
    if let Some(contact) = contact(a, b).filter(|_| a.position != b.position) {
        let shift = direction * (contact.depth * T::of(0.5));
        Split::by_mass(a.mass, b.mass).part(&mut a.position, &mut b.position, shift);
    }
}
