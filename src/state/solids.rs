//! The solid sides of a world's walls: what is in them, and where a ball comes out.

use super::{Aabb, Flags, Role, State, View};
use crate::wall::{Exit, Location, locate};
use crate::{Layers, Piece, Scalar, Vec2};

impl<T: Scalar> View<'_, T> {
    fn outline(&self, fixture: u32) -> impl Iterator<Item = Piece<T>> {
        let pose = self.fixtures[fixture as usize].pose_at(T::ZERO);
        self.pieces_of(fixture).map(move |(_, slot)| pose.place_piece(slot.piece))
    }

    /// Visits, perhaps more than once, each wall whose solid inside holds a point.
    pub fn solids_at(&self, point: Vec2<T>, visit: &mut dyn FnMut(u32, Location)) {
        if self.core.widest_solid == T::ZERO {
            return;
        }
        // An outline round the point crosses a line from it that is as long as the outline is wide.
        let line = Aabb::between(point, point + Vec2::X * self.core.widest_solid);
        self.pieces_near(
            &line.widened(super::noise(point, self.core.widest_solid)),
            &mut |piece| {
                let fixture = self.pieces[piece as usize].fixture;
                if self.fixtures[fixture as usize].wall.is_solid_inside() {
                    match locate(self.outline(fixture), point) {
                        Location::Outside => {}
                        location => visit(fixture, location),
                    }
                }
            },
        );
    }

    /// The unit vector from the nearest side of a wall to a point inside it.
    pub fn inward(&self, fixture: u32, point: Vec2<T>) -> Vec2<T> {
        let sides = self.outline(fixture).map(|piece| piece.nearest(point));
        let nearest = sides.reduce(|a, b| if b.distance < a.distance { b } else { a });
        nearest.map_or(Vec2::X, |nearest| -nearest.normal)
    }

    /// The nearest place to `centre` where a ball is in no solid that its layers meet.
    pub fn clear_of_solids(&self, mut centre: Vec2<T>, radius: T, layers: Layers) -> Vec2<T> {
        let walls = || {
            let fixtures = (0..self.core.fixture_slots.used).zip(self.fixtures);
            fixtures.filter(move |(_, f)| f.role == Role::Wall && f.layers.meets(layers))
        };
        let rooms = || walls().take_while(|_| self.core.any_solid_outside).map(|(_, f)| &f.wall);
        for room in rooms() {
            // A centre that is inside already is left to be eased out like any overlap.
            if room.confine(centre, T::ZERO) != centre {
                centre = room.confine(centre, radius);
            }
        }
        let is_buried = |point: Vec2<T>| {
            let mut buried = false;
            self.solids_at(point, &mut |wall, _| {
                buried |= self.fixtures[wall as usize].layers.meets(layers);
            });
            buried
        };
        if !is_buried(centre) {
            return centre;
        }
        // The nearest side may lead into the next brick, so the sides of every one are tried.
        let is_open =
            |point| !is_buried(point) && rooms().all(|room| room.confine(point, T::ZERO) == point);
        let mut exit = Exit::new(centre, radius);
        for (index, fixture) in walls().filter(|(_, fixture)| fixture.wall.is_solid_inside()) {
            for piece in self.outline(index) {
                exit.try_piece(&piece, fixture.wall.half_thickness, &is_open);
            }
        }
        exit.place()
    }
}

impl<T: Scalar> State<'_, T> {
    /// Notes how wide a wall is, if its inside is solid, and gives a box round it.
    pub fn measure_solid(&mut self, fixture: u32) -> Option<Aabb<T>> {
        let view = self.view();
        let solid = view.fixtures[fixture as usize].wall.is_solid_inside();
        let boxes = view.outline(fixture).take_while(|_| solid).map(|piece| Aabb::of_piece(&piece));
        let bounds = boxes.reduce(|a, b| a.union(&b))?;
        let width = (bounds.max - bounds.min).taxicab();
        self.core.widest_solid = self.core.widest_solid.at_least(width);
        Some(bounds)
    }

    /// Has the next step look at the balls in a wall's solid inside.
    pub fn refresh_buried(&mut self, fixture: u32) {
        let Some(bounds) = self.measure_solid(fixture) else { return };
        let (view, mut found) = (super::view_of!(self.core, self), 0);
        view.balls_near(bounds.disc(), &mut |index| {
            let ball = &view.balls[index as usize];
            if !ball.flags.has(Flags::FRESH)
                && locate(view.outline(fixture), ball.body.position) != Location::Outside
            {
                self.entries[found].ball = index;
                found += 1;
            }
        });
        for entry in 0..found {
            self.refresh(self.entries[entry].ball);
        }
    }
}
