//! The solid sides of a world's walls: what is in them, and where a ball comes out.

use super::{FixtureIx, Fixtures, Trees};
use crate::geometry::{Aabb, noise};
use crate::wall::{Exit, Location, locate};
use crate::{Layers, Scalar, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Solids<'a, T> {
    pub fixtures: Fixtures<'a, T>,
    pub trees: Trees<'a, T>,
}

impl<T: Scalar> Solids<'_, T> {
    /// Visits, perhaps more than once, each wall whose solid inside holds a point.
    #[inline(never)]
    pub fn at(&self, point: Vec2<T>, visit: &mut dyn FnMut(FixtureIx, Location)) {
        let (fixtures, widest) = (self.fixtures, self.fixtures.widest_solid());
        if widest == T::ZERO {
            return;
        }
        // An outline round the point crosses a line from it that is as long as the outline is wide.
        let line = Aabb::between(point, point + Vec2::X * widest).widened(noise(point, widest));
        self.trees.search(fixtures, &line, &mut |piece| {
            if fixtures.of(piece).as_wall().is_some_and(|placed| placed.wall().is_solid_inside()) {
                match self.locate(fixtures.owner(piece), point) {
                    Location::Outside => {}
                    location => visit(fixtures.owner(piece), location),
                }
            }
        });
    }

    /// Where a point is, for a wall with a closed outline.
    #[inline(never)]
    pub fn locate(&self, wall: FixtureIx, point: Vec2<T>) -> Location {
        locate(self.fixtures.outline(wall), point)
    }

    /// The unit vector from the nearest side of a wall to a point inside it.
    pub fn inward(&self, wall: FixtureIx, point: Vec2<T>) -> Vec2<T> {
        let sides = self.fixtures.outline(wall).map(|piece| piece.nearest(point));
        let nearest = sides.reduce(|a, b| if b.distance < a.distance { b } else { a });
        nearest.map_or(Vec2::X, |nearest| -nearest.normal)
    }

    /// The nearest place to `centre` where a ball is in no solid that its layers meet.
    pub fn clear(&self, centre: Vec2<T>, radius: T, layers: Layers) -> Vec2<T> {
        let centre = self.confine(centre, radius, layers);
        if !self.bury(centre, layers) {
            return centre;
        }
        // The nearest side may lead into the next brick, so the sides of every one are tried.
        let is_open =
            |point| !self.bury(point, layers) && self.confine(point, T::ZERO, layers) == point;
        let mut exit = Exit::new(centre, radius);
        for piece in self.fixtures.pieces() {
            let fixture = self.fixtures.of(piece);
            let solid = fixture.as_wall().filter(|placed| placed.wall().is_solid_inside());
            if let Some(placed) = solid.filter(|_| fixture.layers().meets(layers)) {
                let piece = placed.place(self.fixtures.shape(piece), T::ZERO);
                exit.try_piece(&piece, placed.wall().half_thickness, &is_open);
            }
        }
        exit.place()
    }

    /// Puts a ball inside every wall whose outside is solid.
    #[inline(never)]
    fn confine(&self, mut centre: Vec2<T>, radius: T, layers: Layers) -> Vec2<T> {
        for (_, fixture) in self.fixtures.iter().take_while(|_| self.fixtures.any_solid_outside()) {
            // A centre that is inside already is left to be eased out like any overlap.
            if let Some(room) = fixture.as_wall().map(|placed| placed.wall())
                && fixture.layers().meets(layers)
                && room.confine(centre, T::ZERO) != centre
            {
                centre = room.confine(centre, radius);
            }
        }
        centre
    }

    fn bury(&self, point: Vec2<T>, layers: Layers) -> bool {
        let mut buried = false;
        self.at(point, &mut |wall, _| buried |= self.fixtures[wall].layers().meets(layers));
        buried
    }
}
