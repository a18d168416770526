//! Each scene, run with no window, does what its hint says.

use super::*;
use crate::simulation::DT;

fn start(scene: &mut dyn Scene) -> World {
    scene.set_up(Vec2::new(928.0, 660.0)).unwrap()
}

fn run(scene: &mut dyn Scene, world: &mut World, seconds: f32) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.step(DT).unwrap();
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
    let seconds = (1..=60).find(|_| {
        let before: Vec<carom::Body> = world.bodies().map(|ball| *ball).collect();
        run(&mut sandbox, &mut world, 1.0);
        world.bodies().map(|ball| *ball).eq(before)
    });
    let energy = carom::conserved::kinetic_energy(world.bodies());
    println!("{count} balls are still after {seconds:?} s");
    assert!(seconds.is_some(), "{count} balls still move after a minute, with energy {energy}");
    assert_eq!(energy, 0.0);
}

#[test]
fn elastic_balls_with_gravity_and_drag_stop_dead() {
    [1, 12, 120, 1000].into_iter().for_each(assert_pile_stops);
}

#[test]
#[ignore = "takes a minute"]
fn the_largest_pile_stops_dead() {
    assert_pile_stops(10_000);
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

#[test]
fn pool_shots_end_with_every_ball_potted_or_on_the_table() {
    let (mut pool, mut random) = (pool::Pool::default(), fastrand::Rng::with_seed(1));
    let mut world = start(&mut pool);
    for _ in 0..40 {
        let Tool::Cue(cue) = pool.tool(&world) else { panic!("the last shot has not ended") };
        world.update(cue, |cue| cue.velocity = any_direction(&mut random) * 8.0).unwrap();
        run(&mut pool, &mut world, 12.0);
        assert_eq!(world.body_count() + pool.score(), 16);
        assert!(positions(&world).iter().all(|&at| at == at.max(Vec2::ZERO).min(pool.size())));
    }
    assert!(pool.score() > 0);
}

#[test]
fn an_aim_that_is_called_off_is_no_shot() {
    let mut pool = pool::Pool::default();
    let mut world = start(&mut pool);
    let Tool::Cue(cue) = pool.tool(&world) else { panic!("there is no cue ball") };
    world.hold(cue, positions(&world)[0]).unwrap();
    run(&mut pool, &mut world, 1.0);
    world.release(cue).unwrap();
    run(&mut pool, &mut world, 1.0);
    assert_eq!(pool.shots, 0);

    world.update(cue, |cue| cue.velocity.y = 1.0).unwrap();
    run(&mut pool, &mut world, 10.0);
    assert_eq!(pool.shots, 1);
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
