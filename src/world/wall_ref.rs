//! Reading the walls that are in a world.

use core::ops::Deref;

use super::{Storage, WorldOf};
use crate::state::{FixtureIx, Fixtures, PlacedWall};
use crate::wall::Pose;
use crate::{Layers, Piece, Scalar, Wall, WallId};

/// A read-only view of a wall in a world. It derefs to its [`Wall`]; to change that, call
/// [`update_wall`](WorldOf::update_wall).
///
/// A world keeps a polyline's points itself, so the `Wall` has none, and nothing bounces off a copy
/// of it. [`pieces`](Self::pieces) and `to_owned_wall` give the whole outline.
///
/// ```
/// # use carom::{Wall, World};
/// # let mut world = World::<f32>::new();
/// let funnel = Wall::polyline([[-2.0, 2.0], [0.0, 0.0], [2.0, 2.0]]).with_friction(0.4);
/// let id = world.add_wall(funnel)?;
/// let wall = world.wall(id).unwrap();
/// assert_eq!((wall.friction(), wall.pieces().count()), (0.4, 2));
/// assert_eq!(wall.to_owned_wall(), funnel.to_owned_wall());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct WallRef<'a, T = f32> {
    pub(super) placed: &'a PlacedWall<T>,
    fixtures: Fixtures<'a, T>,
    slot: FixtureIx,
}

impl<'a, T: Scalar> WallRef<'a, T> {
    /// Its id.
    #[must_use]
    pub fn id(&self) -> WallId {
        WallId { index: self.slot.number(), generation: self.fixtures.generation(self.slot) }
    }

    /// Its [tag](WorldOf::set_tag).
    #[must_use]
    pub fn tag(&self) -> u64 {
        self.fixtures[self.slot].tag()
    }

    /// Its [layers](WorldOf::set_layers).
    #[must_use]
    pub fn layers(&self) -> Layers {
        self.fixtures[self.slot].layers()
    }

    /// Whether its [material wins](WorldOf::set_material_wins).
    #[must_use]
    pub fn material_wins(&self) -> bool {
        self.fixtures[self.slot].material_wins()
    }

    /// The segments and arcs of its centre line, where they are now.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<T>> + use<'a, T> {
        self.interpolated_pieces(T::ONE)
    }

    /// Its pieces as they should be drawn `alpha` of the way through the last step. See
    /// [`FixedStep`](crate::FixedStep).
    pub fn interpolated_pieces(&self, alpha: T) -> impl Iterator<Item = Piece<T>> + use<'a, T> {
        let (wall, (position, angle), back) =
            (self.placed.wall(), self.placed.previous(), T::ONE - alpha);
        let pose = Pose::new(
            wall.pivot,
            wall.position.lerp(position, back),
            wall.angle + (angle - wall.angle) * back,
        );
        self.fixtures.shapes_of(self.slot).map(move |shape| pose.place_piece(shape))
    }

    /// A whole copy, with a polyline's points. Needs the feature `alloc`.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn to_owned_wall(&self) -> crate::OwnedWall<T> {
        let mut points = alloc::vec::Vec::new();
        for piece in self.fixtures.shapes_of(self.slot) {
            if let (crate::wall::Shape::Polyline, Piece::Segment { start, end }) =
                (self.shape, piece)
            {
                points.pop();
                points.extend([start, end]);
            }
        }
        self.with_points(points)
    }
}

impl<T> Deref for WallRef<'_, T> {
    type Target = Wall<T>;

    fn deref(&self) -> &Wall<T> {
        self.placed.wall()
    }
}

impl<T: Scalar> core::fmt::Debug for WallRef<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("WallRef")
            .field("id", &self.id())
            .field("wall", &**self)
            .finish_non_exhaustive()
    }
}

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// A wall, unless the id is stale.
    #[must_use]
    pub fn wall(&self, id: WallId) -> Option<WallRef<'_, T>> {
        self.wall_in_slot(FixtureIx::new(id.index)).filter(|wall| wall.id() == id)
    }

    /// Every wall, in order of [index](WallId::index).
    pub fn walls(&self) -> impl Iterator<Item = WallRef<'_, T>> + Clone {
        self.view().fixtures.iter().filter_map(|(slot, _)| self.wall_in_slot(slot))
    }

    pub(super) fn wall_in_slot(&self, slot: FixtureIx) -> Option<WallRef<'_, T>> {
        let fixtures = self.view().fixtures;
        Some(WallRef { placed: fixtures.get(slot)?.as_wall()?, fixtures, slot })
    }
}
