//! Checking that a snapshot's records agree with each other, and joining them into lists.

use super::refusal::{Refusal, ensure};
use crate::state::{FixtureIx, Fixtures, Kind, Pair, PairFlags, State, View, Which};
use crate::wall::{Shape, is_closed};
use crate::{Piece, Scalar};

/// Makes a world fit for use, once every record is in it.
pub(super) fn link<T: Scalar>(state: &mut State<'_, T>) -> Result<(), Refusal> {
    ensure(state.fixtures.link_appended(), "a piece belongs to no fixture")?;
    let view = state.view();
    let outlined = view.fixtures.iter().all(|(slot, _)| has_outline(view.fixtures, slot));
    ensure(outlined, "a fixture's pieces are not its outline")?;
    state.pairs.unlinked().try_for_each(|pair| check_pair(&view, pair))?;
    state.pairs.link_appended(&mut state.balls);
    ensure(state.pairs.read().are_well_coloured(state.balls.read()), "two pairs' colours clash")
}

fn has_outline<T: Scalar>(fixtures: Fixtures<'_, T>, slot: FixtureIx) -> bool {
    let mut pieces = fixtures.shapes_of(slot);
    let wall = match fixtures[slot].kind() {
        Kind::Sensor(sensor) => return pieces.eq([sensor.spine()]),
        Kind::Wall(placed) => placed.wall(),
    };
    if wall.shape != Shape::Polyline {
        return pieces.eq(wall.own_pieces());
    }
    let last_point = pieces.try_fold(None, |last, piece| match piece {
        Piece::Segment { start, end } if last.is_none_or(|last| last == start) => Some(Some(end)),
        _ => None,
    });
    last_point.flatten().is_some()
        && (!wall.is_solid_inside() || is_closed(fixtures.shapes_of(slot)))
}

fn check_pair<T: Scalar>(view: &View<'_, T>, pair: &Pair<T>) -> Result<(), Refusal> {
    let key = pair.key();
    let present = view.balls.get(key.a).is_some()
        && match key.b.which() {
            Which::Ball(ball) => view.balls.get(ball).is_some(),
            Which::Piece(piece) => view.fixtures.try_owner(piece).is_some(),
        };
    ensure(present, "a pair names something that isn't there")?;
    ensure(view.layers_meet(key.a, key.b), "a pair's layers don't meet")?;
    if view.is_sensor(key.b) {
        let visit = pair.is(PairFlags::TOUCHING) && pair.is(PairFlags::ANNOUNCED);
        return ensure(visit && !pair.is_resting(), "a pair with a sensor is not a visit");
    }
    let in_order = view.balls.key(key.a, key.b) == key && key.b != key.a.into();
    ensure(in_order && !view.balls[key.a].body().is_driven(), "a pair has the wrong ball first")
}
