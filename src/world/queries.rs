//! Which balls are at a point or in a region.

use super::{BodyRef, Storage, WorldOf};
use crate::geometry::{Aabb, Disc, noise};
use crate::state::{BallIx, Balls, Cells};
use crate::{Region, Scalar, Vec2};

/// How many answers one search of the cells keeps.
const BATCH: usize = 32;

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
        let inside = Inside {
            balls: self.view().balls,
            cells: self.nearby().cells,
            region,
            batch: [0; BATCH],
            unread: 0..0,
            from: 0,
            scanning: false,
        };
        inside.filter_map(|index| self.body_in_slot(BallIx::new(index)))
    }
}

/// The cells answer in an order that depends on their history, and a game must not see that. With no
/// heap to sort in, this takes the lowest few indices from each search.
struct Inside<'a, T> {
    balls: Balls<'a, T>,
    cells: Cells<'a, T>,
    region: Region<T>,
    batch: [u32; BATCH],
    unread: core::ops::Range<usize>,
    /// The lowest index that has not been looked at.
    from: u32,
    /// There are so many answers that trying every ball is quicker than searching again and again.
    scanning: bool,
}

impl<T: Scalar> Inside<'_, T> {
    fn holds(&self, index: u32) -> bool {
        let body = self.balls[BallIx::new(index)].body();
        self.region.distance(body.position) <= body.radius
    }

    fn search(&mut self) {
        let disc = Aabb::of_piece(&self.region.spine()).disc();
        let radius = disc.radius + self.region.radius();
        let (mut batch, mut found) = ([u32::MAX; BATCH], 0);
        self.cells.search(
            self.balls,
            Disc { radius: radius + noise(disc.centre, radius), ..disc },
            &mut |ball| {
                let index = ball.number();
                if index >= self.from && self.holds(index) {
                    found += 1;
                    let place = batch.partition_point(|&earlier| earlier < index);
                    if place < BATCH {
                        batch.copy_within(place..BATCH - 1, place + 1);
                        batch[place] = index;
                    }
                }
            },
        );
        let used = self.balls.end();
        (self.batch, self.unread) = (batch, 0..found.min(BATCH));
        self.from = if found > BATCH { batch[BATCH - 1] + 1 } else { used };
        self.scanning = !self.cells.fit() || (found / BATCH).saturating_mul(found) > used as usize;
    }
}

impl<T: Scalar> Iterator for Inside<'_, T> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let used = self.balls.end();
        if self.unread.is_empty() && self.from < used && !self.scanning {
            self.search();
        }
        if let Some(place) = self.unread.next() {
            return Some(self.batch[place]);
        }
        let found = (self.from..used).find(|&index| self.holds(index));
        self.from = found.map_or(used, |index| index + 1);
        found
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
