//! Copying a polyline's points out of its wall.

use super::{Points, Wall};
use crate::{Scalar, Vec2};

/// A wall of any shape that owns its points, for lists and files that mix polylines with other
/// walls. Needs the feature `alloc`.
///
/// ```
/// use carom::Wall;
///
/// let level = [
///     Wall::ring([0.0, 0.0], 9.0).to_owned_wall(),
///     Wall::polyline([[-2.0, 2.0], [0.0, 0.0], [2.0, 2.0]]).to_owned_wall(),
/// ];
/// assert_eq!(level.iter().flat_map(|wall| wall.pieces()).count(), 3);
/// ```
#[cfg(feature = "alloc")]
pub type OwnedWall<T = f32> = Wall<T, alloc::vec::Vec<Vec2<T>>>;

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// A copy that owns its points. Needs the feature `alloc`.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn to_owned_wall(&self) -> OwnedWall<T> {
        self.with_points(self.own_points().collect())
    }

    /// A polyline's points, in its own coordinates.
    pub(crate) fn own_points(&self) -> impl Iterator<Item = Vec2<T>> {
        (0..).map_while(|index| self.points.point(index))
    }
}
