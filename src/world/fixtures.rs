//! Adding, changing and removing walls, and the slots that they share with sensors.

use super::storage::Shelf;
use super::{Storage, WorldOf, in_range};
use crate::error::{Error, both, xy};
use crate::state::{Aabb, Fixture, LAST_GENERATION, Layers, NONE, PieceSlot, Role, State, WallId};
use crate::wall::{Shape, is_closed};
use crate::{Piece, Points, Scalar, Vec2, Wall};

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
        let (index, generation) =
            self.add_fixture(wall.with_points(()), Role::Wall, || wall.own_pieces())?;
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
        remove_fixture(&mut self.state(), id.index);
        Some(wall)
    }

    /// Changes a wall, and wakes what touches it.
    ///
    /// To move a paddle, set its `velocity` or `spin`: it then hits balls at the exact time, and passes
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
        let old = *self.wall(id).ok_or(Error::StaleId)?;
        let mut wall = old;
        edit(&mut wall)?;
        check_wall(&wall)?;
        let own_pieces = || self.view().pieces_of(id.index).map(|(_, slot)| slot.piece);
        if wall.is_solid_inside() && wall.shape == Shape::Polyline && !is_closed(own_pieces()) {
            return Err(Error::NoInside);
        }
        if wall.shape != old.shape {
            wall.shape.validate(&())?;
            let count = check_pieces(wall.own_pieces())?;
            let freed = self.view().pieces_of(id.index).count();
            self.reserve_pieces(count.saturating_sub(freed))?;
            let mut state = self.state();
            state.mobilise(id.index);
            take_up_pieces(&mut state, id.index);
            lay_pieces(&mut state, id.index, &mut wall.own_pieces());
        }
        // A game may well set a flipper's spin in every frame, and that shouldn't keep a ball awake.
        if wall != old {
            replace_wall(&mut self.state(), id.index, wall);
        }
        Ok(())
    }

    /// Gives the new fixture's index and generation.
    pub(super) fn add_fixture<I: Iterator<Item = Piece<T>>>(
        &mut self,
        wall: Wall<T>,
        role: Role,
        pieces: impl Fn() -> I,
    ) -> Result<(u32, u32), Error> {
        let fixtures = self.view().fixtures;
        let index = self.core.fixture_slots.next(|slot| {
            let fixture = &fixtures[slot as usize];
            fixture.role == Role::Vacant && fixture.generation < LAST_GENERATION
        });
        self.reserve_pieces(check_pieces(pieces())?)?;
        self.storage.reserve(&mut self.core, Shelf::Fixtures, index as usize + 1)?;

        let mut state = self.state();
        state.core.fixture_slots.take(index);
        state.core.any_sensor |= role == Role::Sensor;
        let fixture = &mut state.fixtures[index as usize];
        let (generation, previous) = (fixture.generation, (wall.position, wall.angle));
        *fixture = Fixture {
            wall,
            role,
            generation,
            previous,
            layers: Layers::default(),
            mobile: state.core.trees.planted,
            ..Fixture::BLANK
        };
        lay_pieces(&mut state, index, &mut pieces());
        replace_wall(&mut state, index, wall);
        Ok((index, generation))
    }

    fn reserve_pieces(&mut self, more: usize) -> Result<(), Error> {
        let count = (self.core.piece_slots.live as usize).saturating_add(more);
        self.storage.reserve(&mut self.core, Shelf::Pieces, count)
    }
}

pub(super) fn check_wall<T: Scalar, P: Points<T>>(wall: &Wall<T, P>) -> Result<(), Error> {
    wall.check_motion(in_range)?;
    both(in_range, xy!("pivot"), wall.pivot)?;
    in_range("thickness", wall.thickness())?;
    in_range("kick", wall.kick).map(drop)
}

/// Checks that pieces are within range, and counts them.
pub(super) fn check_pieces<T: Scalar>(
    mut pieces: impl Iterator<Item = Piece<T>>,
) -> Result<usize, Error> {
    pieces.try_fold(0, |count, piece| {
        let Aabb { min, max } = Aabb::of_piece(&piece);
        both(in_range, xy!("point"), min)?;
        both(in_range, xy!("point"), max).map(|_| count + 1)
    })
}

pub(super) fn replace_wall<T: Scalar>(state: &mut State<'_, T>, index: u32, wall: Wall<T>) {
    let fixture = &mut state.fixtures[index as usize];
    let old = core::mem::replace(&mut fixture.wall, wall);
    if (wall.position, wall.angle, wall.pivot) != (old.position, old.angle, old.pivot) {
        fixture.previous = (wall.position, wall.angle);
    }
    fixture.stalled = false;
    if wall.is_solid_outside() {
        state.core.any_solid_outside = true;
        // Those that are outside may be anywhere. Once in, a wall that only moves keeps them in.
        if wall == old
            || !old.is_solid_outside()
            || (wall.position, wall.angle, wall.shape) != (old.position, old.angle, old.shape)
        {
            state.refresh_all();
        }
    }
    state.refresh_fixture(index);
    state.refresh_buried(index);
}

fn lay_pieces<T: Scalar>(
    state: &mut State<'_, T>,
    fixture: u32,
    pieces: &mut dyn Iterator<Item = Piece<T>>,
) {
    let mut last = None;
    for piece in pieces {
        let index = state.core.piece_slots.next(|slot| state.pieces[slot as usize].is_vacant());
        state.core.piece_slots.take(index);
        state.pieces[index as usize] = PieceSlot { piece, fixture, next: NONE, ..PieceSlot::BLANK };
        state.graft(index);
        match last.replace(index) {
            Some(last) => state.pieces[last as usize].next = index,
            None => state.fixtures[fixture as usize].first_piece = index,
        }
    }
}

fn take_up_pieces<T: Scalar>(state: &mut State<'_, T>, fixture: u32) {
    state.sever_pairs_with(fixture, |_, _| true);
    let mut index = state.fixtures[fixture as usize].first_piece;
    while index != NONE {
        state.prune(index);
        state.core.piece_slots.release(index);
        let slot = &mut state.pieces[index as usize];
        (slot.fixture, index) = (NONE, slot.next);
    }
}

pub(super) fn remove_fixture<T: Scalar>(state: &mut State<'_, T>, index: u32) {
    take_up_pieces(state, index);
    let fixture = &mut state.fixtures[index as usize];
    *fixture = Fixture { generation: fixture.generation + 1, ..Fixture::BLANK };
    state.core.fixture_slots.release(index);
}
