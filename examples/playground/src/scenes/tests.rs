//! Each scene, run with no window, does what its hint says.

use std::time::{Duration, Instant};

use super::*;
use crate::explain::Impact;
use crate::field;
use crate::forecast::{Forecast, shoot};
use crate::simulation::DT;

fn start(scene: &mut dyn Scene) -> World {
    scene.set_up(Vec2::new(928.0, 660.0)).unwrap()
}

fn run(scene: &mut dyn Scene, world: &mut World, seconds: f32) {
    for _ in 0..(seconds / DT).round() as u32 {
        field::step(world, scene.field(), DT).unwrap();
        scene.after_step(world).unwrap();
    }
}

fn positions(world: &World) -> Vec<Vec2> {
    world.bodies().map(|ball| ball.position).collect()
}

fn assert_pile_stops(count: usize) {
    let mut sandbox = sandbox::Sandbox::new();
    (sandbox.count, sandbox.gravity, sandbox.drag) = (count, true, true);
    let mut world = start(&mut sandbox);
    let mut slowest = Duration::ZERO;
    let seconds = (1..=60).find(|_| {
        let before: Vec<carom::Body> = world.bodies().map(|ball| *ball).collect();
        let started = Instant::now();
        run(&mut sandbox, &mut world, 1.0);
        slowest = slowest.max(started.elapsed());
        world.bodies().map(|ball| *ball).eq(before)
    });
    let energy = carom::conserved::kinetic_energy(world.bodies());
    println!(
        "{count} balls are still after {seconds:?} s, of which the slowest took {slowest:.2?}"
    );
    assert!(seconds.is_some(), "{count} balls still move after a minute, with energy {energy}");
    assert_eq!(energy, 0.0);
}

#[test]
fn elastic_balls_with_gravity_and_drag_stop_dead() {
    [1, 12, 120, 1000].into_iter().for_each(assert_pile_stops);
}

#[test]
fn the_largest_piles_stop_dead() {
    [3000, 5000, 7000, 10_000].into_iter().for_each(assert_pile_stops);
}

#[test]
fn the_cradle_sends_one_ball_out_as_far_as_one_came_in() {
    let mut cradle = cradle::Cradle::new();
    let mut world = start(&mut cradle);
    let before = positions(&world);
    run(&mut cradle, &mut world, 10.0);
    let (mut highest, mut drift) = (f32::MAX, 0_f32);
    for _ in 0..180 {
        run(&mut cradle, &mut world, DT);
        let now = positions(&world);
        (highest, drift) = (highest.min(now[4].y), drift.max(now[2].distance(before[2])));
    }
    let lift = before[4].y - before[0].y;
    assert!(
        (highest - before[0].y).abs() < 0.05 * lift,
        "rose {} of {lift}",
        before[4].y - highest
    );
    assert!(drift < 0.05, "the middle ball moved {drift}");
}

fn forecast(scene: &dyn Scene, world: &World, ball: carom::BodyId, velocity: Vec2) -> Forecast {
    let mut forecast = Forecast::new(world, scene.field(), ball, velocity, 1e3).unwrap();
    while !forecast.is_done() {
        forecast.advance().unwrap();
    }
    forecast
}

#[test]
fn shots_among_moving_balls_leave_along_their_arrows() {
    let (mut sandbox, mut random) = (sandbox::Sandbox::new(), fastrand::Rng::with_seed(1));
    let (mut world, mut compared) = (start(&mut sandbox), 0);
    for shot in 0..60 {
        run(&mut sandbox, &mut world, 0.3);
        let (ball, mut world) = (world.bodies().nth(2 * shot).unwrap().id(), world.clone());
        let velocity = any_direction(&mut random) * (5.0 + 30.0 * random.f32());
        let forecast = forecast(&sandbox, &world, ball, velocity);
        shoot(&mut world, ball, velocity).unwrap();
        run(&mut sandbox, &mut world, forecast.steps as f32 * DT);
        for leaving in forecast.impact.unwrap() {
            let hits =
                world.events().iter().filter(|event| event.partner_of(leaving.ball).is_some());
            // One that is hit again in the same step has left its arrow already.
            if hits.count() == 1 {
                let real = world.body(leaving.ball).unwrap().velocity;
                assert!(real.distance(leaving.velocity) < 1e-3 * velocity.length(), "shot {shot}");
                compared += 1;
            }
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn a_shot_along_the_floor_is_forecast_to_the_next_ball() {
    let mut sandbox = sandbox::Sandbox::new();
    (sandbox.count, sandbox.gravity, sandbox.drag) = (2, true, true);
    let mut world = start(&mut sandbox);
    run(&mut sandbox, &mut world, 30.0);
    let [ball, other] = [0, 1].map(|n| world.bodies().nth(n).unwrap());
    for into_the_floor in [0.0, 0.5, -0.5] {
        let velocity =
            Vec2::new(30_f32.copysign(other.position.x - ball.position.x), into_the_floor);
        let [_, hit] = forecast(&sandbox, &world, ball.id(), velocity).impact.unwrap();
        assert!(hit.ball == other.id() && hit.velocity.x * velocity.x > 0.0);
    }
}

#[test]
fn an_explanation_gives_the_worlds_numbers_or_says_why_not() {
    for held in [false, true] {
        let mut world = World::new();
        let ball = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([6.0, 0.0])).unwrap();
        let other = world.add(Body::new([3.0, 0.0], 0.5)).unwrap();
        let impact = (1..60_u8).find_map(|step| {
            if held {
                world.hold(ball, [0.1 * f32::from(step), 0.0]).unwrap();
            }
            let before = world.clone();
            world.step(DT).unwrap();
            Impact::find(&before, None, world.events()).unwrap()
        });
        let Impact { steps, really, .. } = impact.unwrap();
        let told = really.map_or(steps.new_velocities.1, |([_, velocity], _)| velocity);
        let real = world.body(other).unwrap().velocity;
        assert!(
            really.is_some() == held && told.distance(real) < 1e-3,
            "{told:?} {real:?} {really:?}"
        );
    }
}

#[test]
fn pool_shots_end_where_they_were_forecast_with_no_ball_lost() {
    let (mut game, mut random) = (pool::game::Game::new().unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let stroke = carom::billiards::Stroke::new(1.0 + 5.0 * random.f32(), 6.3 * random.f32());
        let stroke =
            stroke.with_tip(any_direction(&mut random) * 0.5).with_elevation(random.f32().powi(3));
        let (path, scratches) = (game.forecast(stroke).unwrap().cue_ball, game.scratches);
        game.strike(stroke).unwrap();
        assert!((0..1200).any(|_| game.advance(DT).is_ok() && game.is_ready()));
        assert_eq!(game.table.balls().count() + game.potted.len(), 16);
        let end = game.table.ball(0).unwrap().position;
        assert!(game.scratches > scratches || path.last() == Some(&end));
    }
    assert!(!game.potted.is_empty() && game.scratches > 0 && game.shots == 60);
}

#[test]
fn the_horde_closes_in_and_stays_apart() {
    let mut horde = horde::Horde::new();
    horde.hundreds = 10;
    let mut world = start(&mut horde);
    for goal in [None, Some(Vec2::splat(1.0)), Some(horde.size() / 2.0)] {
        horde.goal = goal;
        run(&mut horde, &mut world, 12.0);
        let places = positions(&world);
        let nearest = (1..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let nearest = nearest.map(|(a, b)| places[a].distance(places[b])).fold(f32::MAX, f32::min);
        assert!(nearest > 0.8 && horde.score() > 0, "{nearest}, with {} biting", horde.score());
    }
}

#[test]
fn the_planets_keep_their_distances() {
    let mut orbits = orbits::Orbits::new();
    let mut world = start(&mut orbits);
    let before = positions(&world);
    run(&mut orbits, &mut world, 300.0);
    for (before, after) in before.into_iter().zip(positions(&world)) {
        assert!((before.distance(orbits::STAR) - after.distance(orbits::STAR)).abs() < 0.01);
    }
}

#[test]
fn the_galton_board_counts_every_ball_into_a_bell() {
    let mut galton = galton::Galton::new();
    let mut world = start(&mut galton);
    run(&mut galton, &mut world, 60.0);
    assert_eq!(galton.score(), 600);
    // Twelve fair steps of half a bin have a deviation of √12 / 2.
    let (mean, deviation) = galton.spread();
    assert!((mean - 8.5).abs() < 0.3 && (deviation - 1.73).abs() < 0.5, "{:?}", galton.counts);
}

#[test]
fn every_pinball_scores_and_drains() {
    let mut pinball = pinball::Pinball::default();
    let mut world = start(&mut pinball);
    for _ in 0..3 {
        let score = pinball.score();
        pinball.launch(&mut world).unwrap();
        for beat in 0..20 {
            pinball.flip(&mut world, [beat % 2 == 1; 2]).unwrap();
            run(&mut pinball, &mut world, 0.4);
        }
        pinball.flip(&mut world, [false; 2]).unwrap();
        run(&mut pinball, &mut world, 120.0);
        assert_eq!(positions(&world), []);
        assert!(pinball.score() > score);
    }
}

#[test]
fn the_final_score_outlasts_a_late_flip() {
    let mut pinball = pinball::Pinball::default();
    let mut world = start(&mut pinball);
    for _ in 0..3 {
        pinball.launch(&mut world).unwrap();
        while world.body_count() > 0 {
            run(&mut pinball, &mut world, DT);
        }
    }
    let score = pinball.score();
    for (seconds, expected) in [(2.0, score), (2.0, 0)] {
        run(&mut pinball, &mut world, seconds);
        pinball.launch(&mut world).unwrap();
        assert!(score > 0 && pinball.score() == expected);
    }
}

#[test]
fn the_count_says_when_it_is_one_short() {
    let mut pi = pi::Pi::new();
    let mut world = start(&mut pi);
    for _ in 0..3600 {
        run(&mut pi, &mut world, DT);
        let expected = [(313, "One more impact is coming"), (314, "They will never meet again")];
        assert_eq!(
            pi::outlook(&world),
            expected.iter().find(|it| it.0 == pi.score()).map(|it| it.1)
        );
    }
}

#[test]
fn the_gas_finds_maxwells_curve() {
    let mut gas = gas::Gas::new();
    let mut world = start(&mut gas);
    assert!(gas.misfit() > 0.8);
    run(&mut gas, &mut world, 10.0);
    assert!(gas.misfit() < 0.06, "{}", gas.misfit());
}

#[test]
fn the_blocks_count_the_digits_of_pi() {
    let counts = (1..=pi::MOST_DIGITS).map(|digits| {
        let mut pi = pi::Pi::new();
        pi.digits = digits;
        let mut world = start(&mut pi);
        run(&mut pi, &mut world, 60.0);
        pi.score()
    });
    assert_eq!(counts.collect::<Vec<_>>(), [3, 31, 314, 3141, 31415]);
}
