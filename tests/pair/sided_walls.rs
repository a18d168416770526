//! Bricks and one-way platforms in a game's own loop.

use std::f64::consts::TAU;

use carom::{Body, Points, Scalar, Vec2, Wall, resolve_wall, sweep_walls};

use crate::scenes::Random;
use crate::stage::{Point, Stage, stages};

in_every_scalar!(
    no_shot_is_left_inside_a_brick,
    a_ball_comes_out_of_a_block_of_bricks_that_was_put_on_it,
    the_joint_of_a_one_way_platform_lets_a_ball_up_and_holds_it_there,
    a_one_way_ring_lets_a_ball_through_in_one_step_and_not_back,
);

#[derive(Clone, Copy, Debug)]
enum Loop {
    Resolve,
    Sweep,
}

impl Loop {
    const BOTH: [Self; 2] = [Self::Resolve, Self::Sweep];

    fn step<T: Scalar>(self, ball: &mut Body<T>, walls: &[Wall<T, impl Points<T>>], dt: T) {
        match self {
            Self::Resolve => {
                ball.advance(dt);
                walls.iter().for_each(|wall| _ = resolve_wall(ball, wall));
            }
            Self::Sweep => _ = sweep_walls(ball, walls, dt, |_, _| {}).unwrap(),
        }
    }
}

fn distance_to_rect(point: Point, min: [f64; 2], max: [f64; 2]) -> f64 {
    point.distance(point.max(min).min(max))
}

fn no_shot_is_left_inside_a_brick<T: Scalar>() {
    let (min, max, mut random) = ([100.0, 100.0], [160.0, 120.0], Random::new(1));
    for (stage, game) in stages::<T>().flat_map(|stage| Loop::BOTH.map(|game| (stage, game))) {
        let brick = [stage.rect(min, max).with_solid_inside()];
        for speed in [400.0, 600.0].repeat(100) {
            let aim = Vec2::new(random.between(100.0, 160.0), random.between(100.0, 120.0));
            let heading = Point::from_angle(random.between(0.0, TAU));
            let mut ball =
                stage.ball(aim - heading * random.between(80.0, 100.0), 6.0, heading * speed);
            for _ in 0..stage.rate {
                game.step(&mut ball, &brick, stage.dt());
                let clearance = distance_to_rect(stage.pixels(ball.position), min, max);
                assert!(clearance > 5.999, "{clearance} by {game:?} in {stage:?}");
            }
            assert!(stage.pixels(ball.position).distance(aim) > 200.0);
            assert!((stage.pixels(ball.velocity).length() - speed).abs() < 0.01);
        }
    }
}

fn a_ball_comes_out_of_a_block_of_bricks_that_was_put_on_it<T: Scalar>() {
    let mut random = Random::new(2);
    for (stage, crack) in stages::<T>().flat_map(|stage| [(stage, 0.0), (stage, 2.0)]) {
        // Four by three, in the corner of a room that has no solid side.
        let brick = |n: u32| {
            let [x, y] = [60.0 * f64::from(n % 4), 20.0 * f64::from(n / 4)];
            stage.rect([x + crack, y + crack], [x + 60.0, y + 20.0]).with_solid_inside()
        };
        let mut walls: Vec<_> = (0..12).map(brick).collect();
        walls.push(stage.rect([0.0, 0.0], [800.0, 600.0]));
        for _ in 0..100 {
            let at = [random.between(1.0, 240.0), random.between(1.0, 60.0)];
            let mut ball = stage.ball(at, 6.0, Point::from_angle(random.between(0.0, TAU)) * 400.0);
            Loop::Sweep.step(&mut ball, &walls, stage.dt());
            let end = stage.pixels(ball.position);
            let clearance = distance_to_rect(end, [0.0, 0.0], [240.0, 60.0]);
            assert!(clearance > 5.9 && end.x.min(end.y) > 5.9, "{at:?} to {end:?}, crack {crack}");
            assert!((stage.pixels(ball.velocity).length() - 400.0).abs() < 0.01);
        }
    }
}

fn the_joint_of_a_one_way_platform_lets_a_ball_up_and_holds_it_there<T: Scalar>() {
    fn check<T: Scalar>(stage: Stage<T>, up: f64, platform: &[Wall<T, impl Points<T>>]) {
        for (game, start) in
            (-30..0).flat_map(|x| Loop::BOTH.map(|game| (game, 20.0 * f64::from(x))))
        {
            let mut ball = stage.ball([start, -100.0 * up], 50.0, [600.0, 300.0 * up]);
            (0..stage.rate).for_each(|_| game.step(&mut ball, platform, stage.dt()));
            assert_eq!(ball.velocity, stage.vector([600.0, 300.0 * up]), "{game:?} from {start}");

            ball.velocity = -ball.velocity;
            (0..stage.rate).for_each(|_| game.step(&mut ball, platform, stage.dt()));
            assert!(stage.pixels(ball.velocity).y * up > 0.0, "{game:?} from {start}");
        }
    }
    for (stage, up) in stages::<T>().flat_map(|stage| [(stage, 1.0), (stage, -1.0)]) {
        let (points, way) =
            ([-900.0, 0.0, 900.0].map(|x| stage.vector([x, 0.0])), [T::ZERO, T::of(up)]);
        check(stage, up, &[Wall::polyline(points).with_one_way(way)]);
        check(
            stage,
            up,
            &[0, 1].map(|n| Wall::segment(points[n], points[n + 1]).with_one_way(way)),
        );
    }
}

fn a_one_way_ring_lets_a_ball_through_in_one_step_and_not_back<T: Scalar>() {
    for stage in stages::<T>().filter(|stage| stage.rate == 60) {
        let ring = [Wall::ring(Vec2::ZERO, stage.length(100.0)).with_one_way(Vec2::X)];
        let mut ball = stage.ball([-200.0, 0.0], 5.0, [400.0, 0.0]);
        Loop::Sweep.step(&mut ball, &ring, T::ONE);
        stage.assert_near(ball.position, [200.0, 0.0], 0.01);
        ball.velocity = -ball.velocity;
        Loop::Sweep.step(&mut ball, &ring, T::ONE);
        stage.assert_near(ball.position, [410.0, 0.0], 0.01);
    }
}
