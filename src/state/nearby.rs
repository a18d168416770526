//! Finding what is near a place.

use super::{BallIx, Cells, Other, PieceIx, Trees, View};
use crate::Scalar;
use crate::geometry::{Aabb, Disc};

/// The broadphase of a world. Its answers come in an order that depends on its history, and include
/// some things that are not near, so a result must depend on neither.
#[derive(Clone, Copy)]
pub(crate) struct Nearby<'a, T> {
    pub cells: Cells<'a, T>,
    pub trees: Trees<'a, T>,
}

impl<T: Scalar> Nearby<'_, T> {
    /// Visits every live ball that may reach into `disc`.
    pub fn balls(&self, view: &View<'_, T>, disc: Disc<T>, visit: &mut dyn FnMut(BallIx)) {
        self.cells.search(view.balls, disc, visit);
    }

    /// Visits every piece of a wall or a sensor that may reach into `region`.
    pub fn pieces(&self, view: &View<'_, T>, region: &Aabb<T>, visit: &mut dyn FnMut(PieceIx)) {
        self.trees.search(view.fixtures, region, visit);
    }

    /// Visits the balls besides `ball`, and the pieces of wall, that may reach into `disc`.
    pub fn obstacles(
        &self,
        view: &View<'_, T>,
        ball: BallIx,
        disc: Disc<T>,
        visit: &mut dyn FnMut(Other),
    ) {
        self.balls(view, disc, &mut |other| {
            if other != ball {
                visit(other.into());
            }
        });
        self.pieces(view, &Aabb::around(disc.centre, disc.radius), &mut |piece| {
            if view.fixtures.is_wall(piece) {
                visit(piece.into());
            }
        });
    }
}
