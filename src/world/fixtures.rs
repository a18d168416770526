//! Adding, changing and removing walls, and the slots that they share with sensors.

use super::checks::{check_pieces, check_wall};
use super::storage::Capacity;
use super::{Storage, WorldOf, edits};
use crate::state::{FixtureIx, Kind, PlacedWall};
use crate::wall::{Shape, is_closed};
use crate::{Error, Piece, Points, Scalar, Vec2, Wall, WallId};

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Adds a wall. Its pieces cost time only where a ball is near, and balls roll from one to the
    /// next with no snag, even from one wall to another.
    ///
    /// ```
    /// # use carom::{Wall, World};
    /// # let mut world = World::<f32>::new();
    /// let funnel = Wall::polyline([[-2.0, 2.0], [0.0, 0.0], [2.0, 2.0]]).with_friction(0.4);
    /// let id = world.add_wall(funnel)?;
    /// assert_eq!(world.wall(id).unwrap().pieces().count(), 2);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the world is full, or a value is not finite or is outside the scalar's
    /// [range](crate::Scalar#ranges).
    pub fn add_wall<P: Points<T>>(&mut self, wall: Wall<T, P>) -> Result<WallId, Error> {
        check_wall(&wall)?;
        wall.shape.validate(&wall.points)?;
        let (index, generation) = self
            .add_fixture(Kind::Wall(PlacedWall::new(wall.with_points(()))), || wall.own_pieces())?;
        Ok(WallId { index, generation })
    }

    /// Adds a [`Wall::rect`].
    ///
    /// # Errors
    /// Those of [`Wall::try_rect`] and [`add_wall`](Self::add_wall).
    pub fn add_box(
        &mut self,
        min: impl Into<Vec2<T>>,
        max: impl Into<Vec2<T>>,
    ) -> Result<WallId, Error> {
        self.add_wall(Wall::try_rect(min, max)?)
    }

    /// Removes a wall and gives it back, unless the id is stale. What rested on it wakes, and its
    /// contacts end at the start of the next step.
    ///
    /// A polyline comes back without its points. To add it again, first take a whole copy from its
    /// [`WallRef`](crate::WallRef).
    pub fn remove_wall(&mut self, id: WallId) -> Option<Wall<T>> {
        let wall = *self.wall(id)?;
        self.edit_with_lookups(|state, lookups| {
            edits::remove_fixture(state, lookups, FixtureIx::new(id.index))
        });
        Some(wall)
    }

    /// Changes a wall, and wakes what touches it.
    ///
    /// To move a paddle, set its `velocity` or `spin`, or call [`move_to`](Self::move_to): it then
    /// hits balls at the exact time, and passes
    /// its speed on. Setting its `position` or `angle` teleports it. A polyline keeps its points.
    ///
    /// ```
    /// # use carom::{Wall, World};
    /// # let mut world = World::<f32>::new();
    /// let flipper = Wall::segment([0.0, 0.0], [2.0, 0.0]).with_pivot([0.0, 0.0]);
    /// let id = world.add_wall(flipper.with_angle_limits(0.0, 1.0))?;
    /// world.update_wall(id, |flipper| flipper.spin = 20.0)?;
    /// world.step(0.1)?;
    /// assert!((world.wall(id).unwrap().angle - 1.0).abs() < 1e-6);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, or [`add_wall`](Self::add_wall) would refuse the result.
    pub fn update_wall(
        &mut self,
        id: WallId,
        edit: impl FnOnce(&mut Wall<T>),
    ) -> Result<(), Error> {
        self.try_update_wall(id, |wall| {
            edit(wall);
            Ok(())
        })
    }

    /// [`update_wall`](Self::update_wall) for edits that can fail, such as [`Wall::set_friction`].
    ///
    /// # Errors
    /// Those of `edit` and of [`update_wall`](Self::update_wall). The wall stays as it was.
    pub fn try_update_wall(
        &mut self,
        id: WallId,
        edit: impl FnOnce(&mut Wall<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (old, fixture) =
            (*self.wall(id).ok_or(Error::StaleId)?.placed, FixtureIx::new(id.index));
        let mut wall = *old.wall();
        edit(&mut wall)?;
        check_wall(&wall)?;
        // A game may well set a flipper's spin in every frame, and that shouldn't keep a ball awake.
        if wall == *old.wall() {
            return Ok(());
        }
        let (fixtures, reshaped) = (self.view().fixtures, wall.shape != old.wall().shape);
        if reshaped {
            wall.shape.validate(&())?;
            let freed = fixtures.pieces_of(fixture).count();
            self.reserve_pieces(check_pieces(wall.own_pieces())?.saturating_sub(freed))?;
        } else if wall.is_solid_inside()
            && wall.shape == Shape::Polyline
            && !is_closed(fixtures.shapes_of(fixture))
        {
            return Err(Error::NoInside);
        }
        self.edit_with_lookups(|state, lookups| {
            if reshaped {
                edits::reshape(state, lookups, fixture, &mut wall.own_pieces());
            }
            edits::replace_fixture(state, lookups, fixture, Kind::Wall(old.edited(wall)));
        });
        Ok(())
    }

    /// Gives the new fixture's index and generation.
    pub(super) fn add_fixture<I: Iterator<Item = Piece<T>>>(
        &mut self,
        kind: Kind<T>,
        pieces: impl Fn() -> I,
    ) -> Result<(u32, u32), Error> {
        let fixture = self.view().fixtures.next_slot();
        self.reserve_pieces(check_pieces(pieces())?)?;
        self.storage.reserve(&mut self.core, Capacity::Fixtures, fixture.number() as usize + 1)?;
        self.edit_with_lookups(|state, lookups| {
            edits::add_fixture(state, lookups, fixture, kind, &mut pieces())
        });
        Ok((fixture.number(), self.view().fixtures.generation(fixture)))
    }

    fn reserve_pieces(&mut self, more: usize) -> Result<(), Error> {
        let count = (self.view().fixtures.piece_slots().live() as usize).saturating_add(more);
        self.storage.reserve(&mut self.core, Capacity::Pieces, count)
    }
}
