//! The game's changes between steps, each with all that has to follow from it. Their arguments have been
//! checked, and there is room for them.

use super::loads::reweigh;
use crate::state::{
    BallIx, BallList, FixtureIx, Flags, Kind, Lookups, Other, PairFlags, PairIx, Pull, Rules,
    Solids, State, View, refresh, wake,
};
use crate::wall::Location;
use crate::{Body, Layers, Piece, Scalar, Vec2};

pub(super) fn add_ball<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    ball: BallIx,
    body: Body<T>,
) {
    state.balls.insert(ball, body);
    lookups.teleport(state, ball, body.position);
}

pub(super) fn remove_ball<T: Scalar>(state: &mut State<'_, T>, ball: BallIx) {
    reweigh(state, ball, T::ZERO);
    sever_pairs_of(state, ball, |_, _| true);
    state.balls.remove(ball);
}

pub(super) fn replace_body<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    ball: BallIx,
    body: Body<T>,
) {
    let old = *state.balls[ball].body();
    let body = state.balls.read().own_rules(ball).map_or(body, |rules| rules.applied_to(body));
    let leaves = (body.position - old.position).taxicab() > old.radius;
    reweigh(state, ball, if leaves { T::ZERO } else { body.mass });
    if old.is_driven() != body.is_driven() {
        // Which ball comes first in a pair depends on this.
        sever_pairs_of(state, ball, |view, other| !view.is_sensor(other));
        release(state, ball);
    } else if old.is_driven() && (body.position, body.velocity) != (old.position, old.velocity) {
        release(state, ball);
    }
    // A driven ball is in no island, so waking it alone would leave what rests on it asleep.
    let State { balls, pairs, .. } = state;
    let partners = pairs.read().of(ball).filter_map(|(_, pair)| pair.key().partner(ball).as_ball());
    core::iter::once(ball).chain(partners).for_each(|ball| wake(balls, pairs.read(), ball));
    balls.path(ball).edit(body);
    if leaves || body.is_driven() {
        balls.leave_crowd(ball);
    }
    if (body.position, body.radius, body.is_driven()) != (old.position, old.radius, old.is_driven())
    {
        lookups.teleport(state, ball, body.position);
    }
}

pub(super) fn set_pull<T: Scalar>(
    state: &mut State<'_, T>,
    ball: BallIx,
    pull: Pull<T>,
    gravity_scale: T,
) {
    let before = (state.balls.read().own_pull(ball), state.balls.read().gravity_scale(ball));
    let holds = matches!(pull, Pull::HeldAt(_));
    if holds && !state.balls[ball].is(Flags::HELD) {
        reweigh(state, ball, T::ZERO);
    }
    state.balls.set_pull(ball, pull, gravity_scale);
    // Setting the same force each frame must not keep a pile awake.
    if (pull, gravity_scale) != before || holds {
        wake(&mut state.balls, state.pairs.read(), ball);
    }
}

pub(super) fn set_rules<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    ball: BallIx,
    rules: Rules<T>,
) {
    state.balls.set_rules(ball, rules);
    state.balls.path(ball).keep_to_rules(T::ZERO);
    replace_body(state, lookups, ball, *state.balls[ball].body());
    // A pair keeps its colour only while a batch can solve it.
    let mut walk = state.pairs.walk(ball);
    while let Some(index) = walk.next(&state.pairs) {
        state.pairs[index].set_colour(None);
    }
}

pub(super) fn set_material_wins<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    wall: FixtureIx,
    wins: bool,
) {
    state.fixtures.set_material_wins(wall, wins);
    refresh_fixture(state, lookups, wall, false);
}

/// Stops a driven ball, and gives it an errand unless it is there already.
pub(super) fn send_ball<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    ball: BallIx,
    target: Vec2<T>,
) {
    let body = *state.balls[ball].body();
    release(state, ball);
    // A pointer that stands still shouldn't keep what lies against the ball awake.
    if (body.position, body.velocity) != (target, Vec2::ZERO) {
        replace_body(state, lookups, ball, Body { velocity: Vec2::ZERO, ..body });
    }
    if body.position != target {
        set_pull(state, ball, Pull::HeldAt(target), state.balls.read().gravity_scale(ball));
    }
}

/// Lets go of a ball if it is held, or cancels its errand.
pub(super) fn release<T: Scalar>(state: &mut State<'_, T>, ball: BallIx) {
    if state.balls[ball].is(Flags::HELD) {
        set_pull(state, ball, Pull::Force(Vec2::ZERO), state.balls.read().gravity_scale(ball));
    }
}

pub(super) fn set_ball_layers<T: Scalar>(state: &mut State<'_, T>, ball: BallIx, layers: Layers) {
    state.balls.set_layers(ball, layers);
    reweigh(state, ball, T::ZERO);
    sever_pairs_of(state, ball, |view, other| !view.layers_meet(ball, other));
    refresh(&mut state.balls, state.pairs.read(), ball);
}

pub(super) fn wake_all<T: Scalar>(state: &mut State<'_, T>) {
    state.balls.read().slots().for_each(|ball| wake(&mut state.balls, state.pairs.read(), ball));
}

pub(super) fn add_fixture<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    kind: Kind<T>,
    pieces: &mut dyn Iterator<Item = Piece<T>>,
) {
    state.fixtures.insert(fixture);
    lookups.note_fixture_added(&mut state.fixtures, fixture);
    lay_pieces(state, lookups, fixture, pieces);
    state.fixtures.set(fixture, kind);
    refresh_fixture(state, lookups, fixture, true);
}

pub(super) fn remove_fixture<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
) {
    take_up_pieces(state, lookups, fixture);
    state.fixtures.remove(fixture);
    lookups.note_fixture_removed(state.fixtures.read(), fixture);
}

/// Gives a wall another outline. It then has to be [replaced](replace_fixture).
pub(super) fn reshape<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    wall: FixtureIx,
    pieces: &mut dyn Iterator<Item = Piece<T>>,
) {
    take_up_pieces(state, lookups, wall);
    lay_pieces(state, lookups, wall, pieces);
}

pub(super) fn replace_fixture<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    kind: Kind<T>,
) {
    let room = |kind: &Kind<T>| {
        let Kind::Wall(placed) = kind else { return None };
        Some((
            placed.wall().is_solid_outside(),
            placed.wall().position,
            placed.wall().angle,
            placed.wall().shape,
        ))
    };
    // Once the balls are inside it, a wall that only has a new velocity keeps them in.
    let moved = room(&kind) != room(state.fixtures.read()[fixture].kind());
    state.fixtures.set(fixture, kind);
    refresh_fixture(state, lookups, fixture, moved);
}

pub(super) fn set_fixture_layers<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    layers: Layers,
) {
    state.fixtures.set_layers(fixture, layers);
    for_pairs_with(state, lookups, fixture, &mut |state, index| {
        if !state.balls.read().layers(state.pairs[index].key().a).meets(layers) {
            sever(state, index);
        }
    });
    refresh_fixture(state, lookups, fixture, true);
}

/// Wakes what rested on an edited wall or has left an edited sensor, and has the next step look for what
/// touches it now, or is in its solid. `moved` says that this may be true of a solid outside.
fn refresh_fixture<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    moved: bool,
) {
    state.trees.mobilise(&mut state.fixtures, fixture);
    state.fixtures.set_fresh(fixture, true);
    let sensor = state.fixtures.read()[fixture].as_sensor().copied();
    for_pairs_with(state, lookups, fixture, &mut |state, index| {
        let ball = state.pairs[index].key().a;
        let body = state.balls[ball].body();
        if sensor.is_none_or(|sensor| sensor.distance(body.position) > body.radius) {
            wake(&mut state.balls, state.pairs.read(), ball);
        }
    });

    let State { balls, pairs, fixtures, cells, trees, indices, .. } = state;
    let (fixtures, mut buried) = (fixtures.read(), BallList::new(indices));
    if let Some(bounds) = fixtures.solid_bounds(fixture) {
        let solids = Solids { fixtures, trees: trees.read() };
        lookups.search(cells, balls.read(), bounds.disc(), &mut |ball| {
            if solids.locate(fixture, balls[ball].body().position) != Location::Outside {
                buried.push(ball);
            }
        });
    } else if moved
        && fixtures[fixture].as_wall().is_some_and(|placed| placed.wall().is_solid_outside())
    {
        // Those that are outside may be anywhere.
        balls
            .read()
            .slots()
            .filter(|&ball| balls[ball].is(Flags::ALIVE))
            .for_each(|ball| buried.push(ball));
    }
    buried.iter().for_each(|ball| refresh(balls, pairs.read(), ball));
}

fn lay_pieces<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    pieces: &mut dyn Iterator<Item = Piece<T>>,
) {
    state.trees.mobilise(&mut state.fixtures, fixture);
    let mut last = None;
    for shape in pieces {
        let piece = state.fixtures.push_piece(fixture, last, shape);
        lookups.note_piece_added(&mut state.fixtures, piece);
        state.trees.insert(piece);
        last = Some(piece);
    }
}

fn take_up_pieces<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
) {
    for_pairs_with(state, lookups, fixture, &mut sever);
    while let Some(piece) = state.fixtures.pop_piece(fixture) {
        lookups.note_piece_removed(state.fixtures.read(), piece);
        state.trees.remove(piece);
    }
}

/// Severs those of a ball's pairs whose other side `unwanted` picks.
fn sever_pairs_of<T: Scalar>(
    state: &mut State<'_, T>,
    ball: BallIx,
    unwanted: impl Fn(&View<'_, T>, Other) -> bool,
) {
    wake(&mut state.balls, state.pairs.read(), ball);
    let mut walk = state.pairs.walk(ball);
    while let Some(index) = walk.next(&state.pairs) {
        if unwanted(&state.view(), state.pairs[index].key().partner(ball)) {
            sever(state, index);
        }
    }
}

/// Removes a pair, and wakes its balls. Its end, if the game is owed one, comes in the next step.
fn sever<T: Scalar>(state: &mut State<'_, T>, index: PairIx) {
    let key = state.pairs[index].key();
    // Waking follows the pairs, so it has to come first.
    key.balls().for_each(|ball| wake(&mut state.balls, state.pairs.read(), ball));
    if state.pairs[index].is(PairFlags::ANNOUNCED) {
        let parties = state.view().parties(key);
        state.pairs.remove_owing(index, parties, &mut state.balls);
    } else {
        state.pairs.remove(index, &mut state.balls);
    }
}

/// Visits a fixture's pairs, ball by ball. The visit may remove the one it is given.
#[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
fn for_pairs_with<T: Scalar>(
    state: &mut State<'_, T>,
    lookups: &mut Lookups<'_, T>,
    fixture: FixtureIx,
    visit: &mut dyn FnMut(&mut State<'_, T>, PairIx),
) {
    let mut left: u32 =
        state.fixtures.read().pieces_of(fixture).map(|piece| state.pairs.count_on(piece)).sum();
    #[cfg(feature = "alloc")]
    if left > 0 && lookups.try_for_pairs_with(state, fixture, visit) {
        return;
    }
    for ball in state.balls.read().slots() {
        if left == 0 {
            return;
        }
        #[cfg(feature = "alloc")]
        lookups.count_waste();
        let mut walk = state.pairs.walk(ball);
        while let Some(index) = walk.next(&state.pairs) {
            let piece = state.pairs[index].key().b.as_piece();
            if piece.is_some_and(|piece| state.fixtures.read().owner(piece) == fixture) {
                left -= 1;
                visit(state, index);
            }
        }
    }
}
