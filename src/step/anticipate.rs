//! The phase that gives each crowded ball its speculative contacts: a pair with whatever it is about to meet,
//! so that the solver has it before an impact does.

use super::crowd;
use super::part::Part;
use super::scene::Scene;
use super::shortlist::Shortlist;
use super::tuning::CROWD_REACH;
use crate::Scalar;
use crate::geometry::{Disc, noise};
use crate::state::{BallIx, BallsMut, Fixtures, Flags, Nearby, Other, PairsMut, Settings};
use crate::wall::Feature;

/// The pairs that one ball takes on in a part. The rest wait for the next, or for an impact.
const MOST_NEW_PAIRS: usize = 6;
/// Most of what is near a ball has a pair with it already. This many are noted, to be passed over with no search.
const USUAL_PAIRS: usize = 8;

/// Adds pairs. Of the balls it changes only the mark that says that one has pairs.
#[inline(never)]
pub(super) fn anticipate<T: Scalar>(
    pairs: &mut PairsMut<'_, T>,
    balls: &mut BallsMut<'_, T>,
    fixtures: Fixtures<'_, T>,
    nearby: Nearby<'_, T>,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    let mut awake = balls.walk_awake();
    while let Some(ball) = awake.next(balls) {
        if balls[ball].is(Flags::CROWDED) {
            let scene = Scene::new(balls.read(), pairs.read(), fixtures, settings, part);
            for other in about_to_meet(&scene, nearby, ball).iter() {
                pairs.add(balls.read().key(ball, other), balls);
            }
        }
    }
}

fn about_to_meet<T: Scalar>(
    scene: &Scene<'_, T>,
    nearby: Nearby<'_, T>,
    ball: BallIx,
) -> Shortlist<MOST_NEW_PAIRS> {
    let (body, mut chosen) = (scene.balls[ball].body(), Shortlist::new(ball));
    // The cells know where the others are, but not yet where they are going.
    let reach =
        body.radius * T::of(CROWD_REACH) + scene.balls[ball].chord().taxicab() * scene.part.dt;
    let radius = body.radius + reach;
    let around =
        Disc { centre: body.position, radius: radius + noise(body.position, radius) * T::of(4.0) };
    let mut known = [Other::from(ball); USUAL_PAIRS];
    for (partner, (_, pair)) in known.iter_mut().zip(scene.pairs.of(ball)) {
        *partner = pair.key().partner(ball);
    }
    let mut consider = |other: Other| {
        let (key, fixtures) = (scene.balls.key(ball, other), scene.fixtures);
        let is_far = other.as_piece().is_some_and(|piece| {
            fixtures.of(piece).least_distance(&fixtures.shape(piece), around.centre) > around.radius
        });
        if is_far || scene.find_pair(key).is_some() || !scene.layers_meet(ball, other) {
            return;
        }
        let touch = scene.manifold(key, T::ZERO);
        let in_reach =
            touch.line.gap < reach && !touch.overlaps_visibly() && touch.feature != Feature::End;
        if in_reach
            && crowd::claim(scene.balls, key, &touch, false, scene.settings, scene.part).is_some()
        {
            chosen.offer(other);
        }
    };
    nearby.obstacles(scene, ball, around, &mut |other| {
        if !known.contains(&other) {
            consider(other);
        }
    });
    chosen
}
