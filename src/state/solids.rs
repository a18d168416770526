//! The solid sides of a world's walls: what is in them, and where a ball comes out.

use super::{FixtureIx, Fixtures, PieceIx, PlacedWall, Trees};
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
        #[cfg(feature = "alloc")]
        if let Some(place) = self.exit_nearby(centre, radius, layers, &is_open) {
            return place;
        }
        let mut exit = Exit::new(centre, radius);
        for piece in self.fixtures.pieces() {
            if let Some(placed) = self.solid_of(piece, layers) {
                let piece = placed.place(self.fixtures.shape(piece), T::ZERO);
                exit.try_piece(&piece, placed.wall().half_thickness, &is_open);
            }
        }
        exit.place()
    }

    /// The way out that trying every piece in order would find, from searches of a growing box. `None`
    /// once they have visited as many pieces as that would.
    #[cfg(feature = "alloc")]
    fn exit_nearby(
        &self,
        centre: Vec2<T>,
        radius: T,
        layers: Layers,
        is_open: &dyn Fn(Vec2<T>) -> bool,
    ) -> Option<Vec2<T>> {
        let mut visits_left = self.fixtures.piece_slots().live();
        let mut reach = radius + noise(centre, radius);
        while visits_left > 0 && reach < T::WORLD_RANGE.1 * T::of(0.25) {
            reach += reach;
            // Only a roomy way that is well inside the box is sure to beat all those outside.
            let (mut furthest, mut best) = (reach * T::of(0.5), None);
            self.trees.search(self.fixtures, &Aabb::around(centre, reach), &mut |piece| {
                visits_left = visits_left.saturating_sub(1);
                let Some(placed) = self.solid_of(piece, layers) else { return };
                let side = placed.place(self.fixtures.shape(piece), T::ZERO);
                let distance = side.nearest(centre).distance;
                if distance < furthest
                    || (distance == furthest && best.is_some_and(|(first, _)| piece < first))
                {
                    let mut exit = Exit::new(centre, radius);
                    exit.try_piece(&side, placed.wall().half_thickness, is_open);
                    if exit.has_room() {
                        (furthest, best) = (distance, Some((piece, exit.place())));
                    }
                }
            });
            if let Some((_, place)) = best {
                return Some(place);
            }
        }
        None
    }

    /// The wall of a piece, if it has a solid inside that these layers meet.
    #[inline(always)]
    fn solid_of(&self, piece: PieceIx, layers: Layers) -> Option<&PlacedWall<T>> {
        let fixture = self.fixtures.of(piece);
        let solid = fixture.as_wall().filter(|placed| placed.wall().is_solid_inside());
        solid.filter(|_| fixture.layers().meets(layers))
    }

    /// Puts a ball inside every wall whose outside is solid.
    #[inline(never)]
    fn confine(&self, mut centre: Vec2<T>, radius: T, layers: Layers) -> Vec2<T> {
        for (_, fixture) in self.fixtures.rooms().take_while(|_| self.fixtures.any_solid_outside())
        {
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
