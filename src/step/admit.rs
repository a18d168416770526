//! Giving pairs to what the game has put touching. Everything else gets its pair by an impact.

use super::Step;
use super::site::NEAR;
use crate::Scalar;
use crate::broadphase::cells::Disc;
use crate::state::{Flags, Other, Pair, noise, view_of};

/// The pairs that one ball takes on in a part: a full ring of its equals. With more, the first few
/// balls of a heap spawned at one point would fill the table.
const MOST_NEW_PAIRS: usize = 6;
/// A ball with this many pairs that overlap deeply waits until it has worked free of some.
const MOST_EMBEDDED_PAIRS: usize = 12;

impl<T: Scalar> Step<'_, T> {
    /// Tells the balls near each new or edited wall or sensor to look round.
    pub(super) fn admit_fixtures(&mut self) {
        let replanted = self.state.plant_trees();
        if !core::mem::take(&mut self.state.core.any_fresh_fixture) {
            return;
        }
        let state = &mut self.state;
        state.mend_cells(T::ZERO);
        let mobile = state.core.trees.mobile();
        let branches = if replanted { 0..mobile.end } else { mobile };
        for branch in branches.clone() {
            let view = view_of!(state.core, state);
            let piece = state.branches[branch].piece;
            let fixture = view.fixture_of(piece);
            if !fixture.fresh {
                continue;
            }
            let own = view.pieces[piece as usize].piece;
            let mut found = 0;
            view.balls_near(fixture.sweep(own, T::ZERO).disc(), &mut |ball| {
                let body = &view.balls[ball as usize].body;
                let reach = body.radius + noise(body.position, body.radius) * T::of(0.5);
                if fixture.distance(own, body.position) <= reach
                    && view.layers_meet(ball, Other::piece(piece))
                    && view.find_pair(ball, Other::piece(piece)).is_none()
                {
                    state.entries[found].ball = ball;
                    found += 1;
                }
            });
            for entry in 0..found {
                state.refresh(state.entries[entry].ball);
            }
        }
        for branch in &state.branches[branches] {
            state.fixtures[state.pieces[branch.piece as usize].fixture as usize].fresh = false;
        }
    }

    /// Finds what each fresh ball touches. One that has to leave some out stays fresh.
    pub(super) fn admit_balls(&mut self) {
        if !core::mem::take(&mut self.state.core.any_fresh_ball) {
            return;
        }
        self.state.tidy_awake_list();
        let fresh = 0..self.state.core.awake_count as usize;
        for slot in fresh.clone() {
            self.confine(self.state.awake[slot]);
        }
        self.spread_crowds();
        self.state.mend_cells(T::ZERO);
        for slot in fresh {
            let ball = self.state.awake[slot];
            if self.state.balls[ball as usize].flags.has(Flags::FRESH) {
                self.state.balls[ball as usize].flags.remove(Flags::FRESH);
                self.admit(ball);
            }
        }
    }

    /// Takes a fresh ball out of the solid side of every wall.
    fn confine(&mut self, index: u32) {
        let state = &mut self.state;
        let (ball, layers) = (&state.balls[index as usize], state.details[index as usize].layers);
        if !ball.flags.has(Flags::FRESH) || ball.body.is_driven() {
            return;
        }
        let position = state.view().clear_of_solids(ball.body.position, ball.body.radius, layers);
        if position != ball.body.position {
            state.teleport(index, position);
        }
    }

    fn admit(&mut self, ball: u32) {
        let oracle = self.oracle();
        let (view, body) = (oracle.view, oracle.view.balls[ball as usize].body);
        let embedded = view.pairs_of(ball).filter(|(_, pair)| {
            pair.b.as_ball().is_some() && oracle.site(pair.a, pair.b, T::ZERO).is_embedded()
        });
        let crowded = embedded.count() >= MOST_EMBEDDED_PAIRS;

        // Walls go first, then the balls that follow this one, so that a heap forms a chain.
        let rank =
            |other: Other| other.as_ball().map_or((0, other.0), |b| (1, b.wrapping_sub(ball)));
        let mut chosen = [None::<Other>; MOST_NEW_PAIRS];
        let mut left_out = false;
        let mut consider = |other: Other| {
            let (a, b) = view.ordered(ball, other);
            if view.balls[a as usize].body.is_driven() || !view.layers_meet(a, b) {
                return;
            }
            let site = oracle.site(a, b, T::ZERO);
            if site.line.gap > site.noise
                || !site.blocks
                || site.is_passing()
                || view.find_pair(a, b).is_some()
            {
                return;
            }
            let mut carried = Some(other);
            for place in chosen.iter_mut().filter(|_| !crowded || other.as_piece().is_some()) {
                if carried.is_some_and(|new| place.is_none_or(|old| rank(new) < rank(old))) {
                    core::mem::swap(place, &mut carried);
                }
            }
            left_out |= carried.is_some();
        };
        let radius = body.radius * T::of(1.0 + NEAR);
        view.obstacles_near(ball, Disc { centre: body.position, radius }, &mut consider);

        for other in chosen.into_iter().flatten() {
            let (a, b) = self.state.view().ordered(ball, other);
            let normal = self.oracle().site(a, b, T::ZERO).line.normal;
            left_out |= self.state.add_pair(Pair { a, b, normal, ..Pair::BLANK }).is_none();
            if let Some(other) = other.as_ball() {
                self.state.wake(other);
            }
        }
        if left_out {
            self.state.refresh(ball);
        }
    }
}
