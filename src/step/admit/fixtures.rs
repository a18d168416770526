//! New and edited walls and sensors, once in each step.

use crate::Scalar;
use crate::geometry::noise;
use crate::state::{
    BallList, BallsMut, Cells, CellsMut, FixturesMut, IndexScratch, NumberScratch, PairKey, Pairs,
    PieceIx, Settings, TreesMut, View, refresh,
};

/// Brings the trees up to date, and makes fresh the balls that a fresh fixture has been put on.
pub fn admit_fixtures<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    fixtures: &mut FixturesMut<'_, T>,
    trees: &mut TreesMut<'_, T>,
    cells: &mut CellsMut<'_, T>,
    pairs: Pairs<'_, T>,
    settings: &Settings<T>,
    (indices, numbers): (&mut IndexScratch<'_, T>, &mut NumberScratch<'_, T>),
) {
    let awake = balls.awake().1.len() as u32;
    let rebuilt = trees.rebuild_is_due(fixtures.read(), awake, balls.read().used());
    if rebuilt {
        trees.rebuild(fixtures);
        balls.forget_clearances();
    }
    if !fixtures.take_any_fresh() {
        return;
    }
    cells.mend(balls.read(), T::ZERO, numbers);
    let view = View { settings, balls: balls.read(), pairs, fixtures: fixtures.read() };
    let mut touched = BallList::new(indices);
    // Only a rebuild puts a fresh fixture in the fixed tree.
    for piece in trees.read().pieces(rebuilt).filter(|&piece| view.fixtures.of(piece).is_fresh()) {
        list_touched(&view, cells.read(), piece, &mut touched);
    }
    touched.iter().for_each(|ball| refresh(balls, pairs, ball));
    for piece in trees.read().pieces(rebuilt) {
        fixtures.set_fresh(fixtures.read().owner(piece), false);
    }
}

/// Lists the balls that touch a piece, and have no pair with it.
fn list_touched<T: Scalar>(
    view: &View<'_, T>,
    cells: Cells<'_, T>,
    piece: PieceIx,
    touched: &mut BallList<'_, T>,
) {
    let (fixture, own) = (view.fixtures.of(piece), view.fixtures.shape(piece));
    cells.search(view.balls, fixture.swept_box(own, T::ZERO).disc(), &mut |ball| {
        let body = view.balls[ball].body();
        let reach = body.radius + noise(body.position, body.radius) * T::of(0.5);
        if fixture.distance(own, body.position) <= reach
            && view.layers_meet(ball, piece.into())
            && view.find_pair(PairKey::with_piece(ball, piece)).is_none()
        {
            touched.push(ball);
        }
    });
}
