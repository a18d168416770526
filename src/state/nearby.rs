//! Finding what is near a place.

use super::{BallIx, Cells, Fixtures, Other, PieceIx, Trees, View};
use crate::geometry::{Aabb, Disc};
use crate::sweep::reach_piece;
use crate::{Layers, Scalar, Vec2};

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

/// Whether a disc on these layers meets a wall if it moves straight by `offset`.
pub(crate) fn meets_wall<T: Scalar>(
    fixtures: Fixtures<'_, T>,
    trees: Trees<'_, T>,
    layers: Layers,
    Disc { centre, radius }: Disc<T>,
    offset: Vec2<T>,
) -> bool {
    let mut meets = false;
    trees.search(fixtures, &Aabb::between(centre, centre + offset).widened(radius), &mut |piece| {
        let fixture = fixtures.of(piece);
        if let Some(placed) = fixture.as_wall().filter(|_| !meets && fixture.layers().meets(layers))
        {
            let (piece, reach) = (
                placed.place(fixtures.shape(piece), T::ZERO),
                radius + placed.wall().half_thickness,
            );
            meets = reach_piece(&piece, centre, offset, reach).is_some_and(|share| share <= T::ONE);
        }
    });
    meets
}
