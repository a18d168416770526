//! The order of the phases, and what each is lent. A store is lent for reading by `read`, and
//! otherwise for writing. In `run_part`, `trees`, `settings` and `part` are read-only.

use super::admit::{Admit, admit_fixtures};
use super::anticipate::anticipate;
use super::contacts::Contacts;
use super::field::take_field;
use super::finish::finish;
use super::impacts::{Budget, Impacts};
use super::launch::launch;
use super::overlap::remove_overlaps;
use super::part::{Part, Parts};
use super::sleep::sleep;
use super::solver::Solver;
use crate::state::{Batches, Nearby, State, Tally};
use crate::{Hooks, Scalar, StepReport};

/// Advances a world by `dt` seconds, which must be from zero to [`MOST_TICKS`](super::MOST_TICKS) ticks.
/// With hooks, there has to be room for every ball's rules.
pub(crate) fn step<T: Scalar>(
    state: &mut State<'_, T>,
    dt: T,
    mut hooks: Option<&mut dyn Hooks<T>>,
) -> StepReport {
    let (tick, budget) = (state.settings.tick(), state.settings.budget());
    let mut tally = state.events.begin_step(state.balls.read().used(), budget);
    if dt == T::ZERO {
        return tally.report;
    }
    let State { settings, balls, pairs, fixtures, events, cells, trees, indices, numbers, .. } =
        state;
    let mut log = events.log(&mut tally);
    pairs.tell_owed_ends(|parties| log.change(parties, false, T::ZERO));
    admit_fixtures(balls, fixtures, trees, cells, pairs.read(), settings, (indices, numbers));

    let (mut parts, mut budget) = (Parts::plan(balls, dt, tick), Budget::new(budget));
    while let Some(part) = parts.next(&mut state.fixtures, &mut state.trees, &mut tally.report) {
        run_part(state, &part, &mut tally, &mut budget, hooks.as_deref_mut());
    }
    StepReport { pairs_full: state.pairs.take_overflow(), ..tally.report }
}

fn run_part<T: Scalar>(
    state: &mut State<'_, T>,
    part: &Part<T>,
    tally: &mut Tally,
    budget: &mut Budget,
    mut hooks: Option<&mut (dyn Hooks<T> + '_)>,
) {
    let State {
        settings,
        balls,
        pairs,
        fixtures,
        events,
        cells,
        trees,
        indices,
        numbers,
        batches,
        run,
    } = state;
    let trees = trees.read();

    if balls.take_any_fresh() {
        let (balls, pairs, cells) = (balls.reborrow(), pairs.reborrow(), cells.reborrow());
        Admit { balls, pairs, cells, fixtures: fixtures.read(), trees, settings, part }
            .run(numbers);
    }
    if balls.take_any_field() || hooks.is_some() {
        tally.report.out_of_range |=
            !take_field(balls, pairs.read(), hooks.as_deref_mut(), settings.gravity, part);
    }
    if launch(balls, settings, part) {
        cells.mend(balls.read(), T::ZERO, numbers);
        anticipate(
            pairs,
            balls,
            fixtures.read(),
            Nearby { cells: cells.read(), trees },
            settings,
            part,
        );
    }

    if !pairs.read().is_empty() {
        pairs.sort_if_scattered(balls.read());
        let (live, count) = (balls.read().live(), pairs.read().len());
        let mut batches = Batches::new(batches.reborrow(), numbers, live, count)
            .filter(|_| part.is_long_enough_to_solve() && settings.rolling_resistance == T::ZERO);
        let contacts = Contacts {
            balls: balls.reborrow(),
            pairs: pairs.reborrow(),
            fixtures: fixtures.reborrow(),
            log: events.log(tally),
            trees,
            settings,
            part,
        };
        if let Some(mut islands) = contacts.update(indices, batches.as_mut()) {
            let fixtures = fixtures.read();
            if part.is_long_enough_to_solve() {
                Solver { balls, pairs, fixtures, settings, part }.solve(
                    &mut islands,
                    numbers,
                    batches.as_mut(),
                );
                remove_overlaps(
                    balls,
                    &mut islands,
                    numbers,
                    pairs.read(),
                    fixtures,
                    settings,
                    part,
                );
            }
            let nearby = Nearby { cells: cells.read(), trees };
            sleep(balls, &mut islands, pairs.read(), fixtures, nearby, settings, part);
        }
    }

    let impacts = Impacts {
        balls: balls.reborrow(),
        pairs: pairs.reborrow(),
        fixtures: fixtures.reborrow(),
        cells: cells.reborrow(),
        log: events.log(tally),
        hooks: hooks.map(|hooks| hooks as &mut dyn Hooks<T>),
        trees,
        settings,
        part,
    };
    impacts.run(budget, indices, numbers, run.reborrow());
    tally.report.out_of_range |= !finish(balls, pairs, fixtures, cells, trees, settings, part);
}
