//! Which balls and walls are at a point or in a region.

use super::in_order::{InOrder, Question};
use super::{BodyRef, Storage, WallRef, WorldOf};
use crate::geometry::{Aabb, Disc, noise};
use crate::state::{BallIx, Balls, Cells, FixtureIx, PieceIx, Solids};
use crate::wall::Location;
use crate::{Region, Scalar, Vec2};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// The ball under a point, on any layer; of several, the one whose centre is nearest.
    #[must_use]
    pub fn body_at(&self, point: impl Into<Vec2<T>>) -> Option<BodyRef<'_, T>> {
        let (balls, point) =
            (self.view().balls, Some(point.into()).filter(|point| point.is_finite())?);
        let mut best: Option<(T, BallIx)> = None;
        self.nearby().cells.search(balls, Disc { centre: point, radius: T::ZERO }, &mut |index| {
            let body = balls[index].body();
            let distance = body.position.distance(point);
            if distance <= body.radius && best.is_none_or(|best| (distance, index) < best) {
                best = Some((distance, index));
            }
        });
        self.body_in_slot(best?.1)
    }

    /// The balls that touch a region, on any layer, in order of [index](crate::BodyId::index).
    ///
    /// ```
    /// # use carom::{Body, Region, World};
    /// # let mut world = World::<f32>::new();
    /// let near = world.add(Body::new([2.0, 0.0], 0.5))?;
    /// world.add(Body::new([9.0, 0.0], 0.5))?;
    /// let blast = Region::circle([0.0, 0.0], 3.0);
    /// assert!(world.bodies_in(blast).map(|ball| ball.id()).eq([near]));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn bodies_in(&self, region: Region<T>) -> impl Iterator<Item = BodyRef<'_, T>> {
        let question = BallsIn { balls: self.view().balls, cells: self.nearby().cells, region };
        InOrder::new(question).filter_map(|slot| self.body_in_slot(BallIx::new(slot)))
    }

    /// The walls that touch a region, on any layer, in order of [index](crate::WallId::index). A wall's thickness
    /// counts, and so does a [solid inside](crate::Wall::set_solid_inside). A region that lies within a hollow box
    /// doesn't touch it.
    ///
    /// ```
    /// # use carom::{Region, Wall, World};
    /// # let mut world = World::<f32>::new();
    /// world.add_box([-9.0, -9.0], [9.0, 9.0])?;
    /// let brick = world.add_wall(Wall::rect([2.0, 0.0], [4.0, 1.0]).with_solid_inside())?;
    /// let blast = Region::circle([0.0, 0.0], 3.0);
    /// assert!(world.walls_in(blast).map(|wall| wall.id()).eq([brick]));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn walls_in(&self, region: Region<T>) -> impl Iterator<Item = WallRef<'_, T>> {
        let solids = Solids { fixtures: self.view().fixtures, trees: self.nearby().trees };
        InOrder::new(WallsIn { solids, region })
            .filter_map(|slot| self.wall_in_slot(FixtureIx::new(slot)))
    }
}

struct BallsIn<'a, T> {
    balls: Balls<'a, T>,
    cells: Cells<'a, T>,
    region: Region<T>,
}

impl<T: Scalar> Question for BallsIn<'_, T> {
    fn end(&self) -> u32 {
        self.balls.end()
    }

    fn is_indexed(&self) -> bool {
        self.cells.fit()
    }

    fn holds(&self, slot: u32) -> bool {
        let body = self.balls[BallIx::new(slot)].body();
        self.region.distance(body.position) <= body.radius
    }

    fn search(&self, from: u32, mut visit: impl FnMut(u32)) {
        let disc = Aabb::of_piece(&self.region.spine()).disc();
        let radius = disc.radius + self.region.radius();
        let disc = Disc { radius: radius + noise(disc.centre, radius), ..disc };
        self.cells.search(self.balls, disc, &mut |ball| {
            if ball.number() >= from && self.holds(ball.number()) {
                visit(ball.number());
            }
        });
    }
}

struct WallsIn<'a, T> {
    solids: Solids<'a, T>,
    region: Region<T>,
}

impl<T: Scalar> WallsIn<'_, T> {
    fn touches(&self, piece: PieceIx) -> bool {
        let fixtures = self.solids.fixtures;
        fixtures.of(piece).as_wall().is_some_and(|placed| {
            let piece = placed.place(fixtures.shape(piece), T::ZERO);
            self.region.reaches(&piece, placed.wall().half_thickness)
        })
    }
}

impl<T: Scalar> Question for WallsIn<'_, T> {
    fn end(&self) -> u32 {
        self.solids.fixtures.fixture_slots().used()
    }

    fn is_indexed(&self) -> bool {
        self.solids.trees.are_built()
    }

    /// A region that touches no piece of a solid is all inside it or all outside, so any one point tells.
    fn holds(&self, slot: u32) -> bool {
        let (fixtures, wall) = (self.solids.fixtures, FixtureIx::new(slot));
        fixtures.get(wall).and_then(|fixture| fixture.as_wall()).is_some_and(|placed| {
            fixtures.pieces_of(wall).any(|piece| self.touches(piece))
                || (placed.wall().is_solid_inside()
                    && self.solids.locate(wall, self.region.point()) == Location::Inside)
        })
    }

    fn search(&self, from: u32, mut visit: impl FnMut(u32)) {
        let Solids { fixtures, trees } = self.solids;
        let (spine, radius) = (Aabb::of_piece(&self.region.spine()), self.region.radius());
        let rounding = noise(spine.max.max(-spine.min), radius) * T::of(4.0);
        trees.search(fixtures, &spine.widened(radius + rounding), &mut |piece| {
            let slot = fixtures.owner(piece).number();
            if slot >= from && self.touches(piece) {
                visit(slot);
            }
        });
        self.solids.at(self.region.point(), &mut |wall, location| {
            if wall.number() >= from && location == Location::Inside {
                visit(wall.number());
            }
        });
    }
}

#[cfg(all(test, feature = "alloc", feature = "serde"))]
mod tests {
    use std::vec::Vec;

    use crate::geometry::Disc;
    use crate::{Body, Vec2, World};

    fn place(n: u16) -> Vec2 {
        Vec2::new(f32::from(n % 32), f32::from(n / 32)) * 2.0
    }

    #[track_caller]
    fn assert_searches_few(world: &World) {
        let (disc, mut visits) = (Disc { centre: place(70), radius: 1.0 }, 0);
        world.nearby().cells.search(world.view().balls, disc, &mut |_| visits += 1);
        assert!(visits < 10, "{visits} balls were tried");
    }

    #[test]
    fn no_edit_leaves_a_query_to_try_every_ball() {
        let mut world = World::new();
        let ids: Vec<_> = (0..400).map(|n| world.add(Body::new(place(n), 0.5)).unwrap()).collect();
        assert_searches_few(&world);
        world.step(0.01).unwrap();
        for id in ids {
            world.update(id, |ball| ball.position.x = 62.0 - ball.position.x).unwrap();
            assert_searches_few(&world);
        }
        assert_searches_few(&world.clone());
        assert_searches_few(
            &postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap(),
        );
        world.step(0.01).unwrap();
        for n in 400..500 {
            world.add(Body::new(place(n), 0.5)).unwrap();
            world.step(0.0).unwrap();
            assert_searches_few(&world);
        }
    }
}
