//! Checking that a snapshot's records agree with each other, and joining them into lists.

use super::load::Loader;
use super::{Refusal, ensure};
use crate::state::{Fixture, Flags, Other, Pair, PairFlags, Record, Role, State, View};
use crate::wall::{Shape, is_closed};
use crate::{Piece, Scalar};

impl<T: Scalar> Loader<'_, T> {
    /// Makes the world fit for use, once every record is in it.
    pub(super) fn link(self) -> Result<(), Refusal> {
        let mut state = self.world.state();
        state.core.ball_end = state.core.ball_slots.used;
        link_pieces(&mut state)?;
        for fixture in 0..state.core.fixture_slots.used {
            state.measure_solid(fixture);
        }
        link_pairs(&mut state)?;
        state.tidy_awake_list();
        Ok(())
    }
}

/// A fixture's pieces always take rising slots, so going backwards puts each first on its list.
fn link_pieces<T: Scalar>(state: &mut State<'_, T>) -> Result<(), Refusal> {
    let fixtures = &mut state.fixtures[..state.core.fixture_slots.used as usize];
    for index in (0..state.core.piece_slots.used).rev() {
        let slot = &mut state.pieces[index as usize];
        if !slot.is_vacant() {
            let fixture =
                fixtures.get_mut(slot.fixture as usize).filter(|f| f.role != Role::Vacant);
            let fixture = fixture.ok_or(Refusal::Inconsistent("a piece belongs to no fixture"))?;
            slot.next = core::mem::replace(&mut fixture.first_piece, index);
        }
    }
    let view = state.view();
    let fits = |(index, fixture): (u32, &Fixture<T>)| {
        let pieces = view.pieces_of(index).map(|(_, slot)| slot.piece);
        let closed = || is_closed(view.pieces_of(index).map(|(_, slot)| slot.piece));
        fixture.role == Role::Vacant
            || (is_outline(fixture, pieces) && (!fixture.wall.is_solid_inside() || closed()))
    };
    let mut fixtures = (0..view.core.fixture_slots.used).zip(view.fixtures);
    ensure(fixtures.all(fits), "a fixture's pieces are not its outline")
}

fn is_outline<T: Scalar>(fixture: &Fixture<T>, mut pieces: impl Iterator<Item = Piece<T>>) -> bool {
    if let Some(sensor) = fixture.as_sensor() {
        return pieces.eq([sensor.diagonal()]);
    }
    if fixture.wall.shape != Shape::Polyline {
        return pieces.eq(fixture.wall.own_pieces());
    }
    let last_point = pieces.try_fold(None, |last, piece| match piece {
        Piece::Segment { start, end } if last.is_none_or(|last| last == start) => Some(Some(end)),
        _ => None,
    });
    last_point.flatten().is_some()
}

/// The pairs were stored in order, so going backwards keeps every list in order at no cost.
fn link_pairs<T: Scalar>(state: &mut State<'_, T>) -> Result<(), Refusal> {
    for index in (0..state.core.table.used).rev() {
        let Record::Pair(pair) = state.pairs[index as usize] else { continue };
        check_pair(state.view(), &pair)?;
        state.count_pair(index, 1);
        for (side, ball) in [Some(pair.a), pair.b.as_ball()].into_iter().enumerate() {
            let Some(ball) = ball.map(|ball| ball as usize) else { continue };
            let next = core::mem::replace(&mut state.details[ball].first_pair[side], index);
            state.pair_mut(index).next[side] = next;
            state.balls[ball].flags.add(Flags::PAIRED);
        }
    }
    Ok(())
}

fn check_pair<T: Scalar>(view: View<'_, T>, pair: &Pair<T>) -> Result<(), Refusal> {
    let is_ball =
        |index: u32| view.balls.get(index as usize).is_some_and(|b| b.flags.has(Flags::ALIVE));
    let is_piece =
        |index: u32| index < view.core.piece_slots.used && !view.pieces[index as usize].is_vacant();
    let Pair { a, b, flags, .. } = *pair;
    let present = is_ball(a) && b.as_piece().map_or_else(|| is_ball(b.index()), is_piece);
    ensure(present, "a pair names something that isn't there")?;
    ensure(view.layers_meet(a, b), "a pair's layers don't meet")?;
    if view.party(b).sensor().is_some() {
        let visit = flags.has(PairFlags::TOUCHING) && flags.has(PairFlags::ANNOUNCED);
        return ensure(visit && !pair.is_resting(), "a pair with a sensor is not a visit");
    }
    let ordered = view.ordered(a, b) == (a, b);
    let first_is_free = !view.balls[a as usize].body.is_driven();
    ensure(ordered && first_is_free && b != Other::ball(a), "a pair has the wrong ball first")
}
