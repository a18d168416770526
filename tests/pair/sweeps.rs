//! One ball swept through its steps among walls.

use std::f64::consts::TAU;

use carom::{Body, Scalar, Vec2, Wall, sweep_walls};

use crate::scenes::Random;
use crate::stage::{Point, Stage, stages};

in_every_scalar!(
    a_ball_in_a_box_follows_its_mirror_images_at_any_speed,
    no_ball_leaves_a_room_of_thin_walls_or_loses_speed,
    a_ball_slides_over_the_seams_of_a_floor,
    a_ball_bounces_straight_off_a_seam,
    a_dead_ball_slides_round_a_bowl,
    a_ball_goes_down_a_channel_of_its_own_width,
    a_ball_rests_in_a_sharp_funnel,
    a_dead_ball_rides_in_the_corner_of_a_tumbling_box,
    a_fast_paddle_or_bat_passes_on_its_speed,
    a_paddle_cannot_push_a_ball_through_a_wall,
);

/// Sweeps for whole seconds under a gravity along y, and gives the walls that were hit.
fn play<T: Scalar>(
    stage: Stage<T>,
    ball: &mut Body<T>,
    walls: &mut [Wall<T>],
    seconds: u32,
    gravity: f64,
) -> Vec<usize> {
    let mut hits = Vec::new();
    for _ in 0..seconds * stage.rate {
        ball.velocity.y += stage.length(gravity) * stage.dt();
        sweep_walls(ball, walls, stage.dt(), |index, _| hits.push(index)).unwrap();
        walls.iter_mut().for_each(|wall| wall.advance(stage.dt()));
    }
    hits
}

fn a_ball_in_a_box_follows_its_mirror_images_at_any_speed<T: Scalar>() {
    let fold = |flown: f64, room: f64| room - (flown.rem_euclid(2.0 * room) - room).abs();
    for stage in stages::<T>() {
        for speed in [750.0, 3e4, 1e6] {
            let mut ball = stage.ball([100.0, 100.0], 5.0, [speed, 0.37 * speed]);
            let mut walls = [stage.rect([-5.0, -5.0], [805.0, 605.0])];
            let hits = play(stage, &mut ball, &mut walls, 1, 0.0);
            let flown = Vec2::new(100.0 + speed, 100.0 + 0.37 * speed);
            assert_eq!(hits.len(), (flown.x / 800.0) as usize + (flown.y / 600.0) as usize);
            stage.assert_near(
                ball.position,
                [fold(flown.x, 800.0), fold(flown.y, 600.0)],
                speed * 1e-5,
            );
        }
    }
}

fn no_ball_leaves_a_room_of_thin_walls_or_loses_speed<T: Scalar>() {
    let mut random = Random::new(1);
    for stage in stages::<T>() {
        for sides in (3..9).cycle().take(40) {
            let corner =
                |n| Point::from_angle(TAU * f64::from(n % sides) / f64::from(sides)) * 300.0;
            let side = |n| stage.segment(corner(n).into(), corner(n + 1).into());
            let mut walls: Vec<_> = (0..sides).map(side).collect();
            let start = T::of(random.between(0.0, TAU));
            walls.push(Wall::arc(Vec2::ZERO, stage.length(70.0), start, T::of(4.0)));
            walls.push(stage.rect([-20.0, 20.0], [20.0, 30.0]).with_solid_inside());
            // Every third shot goes straight into a corner.
            let heading = if sides % 3 == 0 { 0.0 } else { random.between(0.0, TAU) };
            let speed = 10_f64.powf(random.between(3.0, 5.0));
            let mut ball = stage.ball(
                [90.0, 0.0],
                random.between(1.0, 9.0),
                Point::from_angle(heading) * speed,
            );
            for _ in 0..stage.rate {
                assert_eq!(sweep_walls(&mut ball, &walls, stage.dt(), |_, _| {}), Some(stage.dt()));
                let at = stage.pixels(ball.position);
                assert!(
                    (0..sides).all(|n| (corner(n + 1) - corner(n)).perp_dot(at - corner(n)) > 0.0)
                );
                assert!(at.x.abs() > 20.0 || (at.y - 25.0).abs() > 5.0);
            }
            assert!((stage.pixels(ball.velocity).length() / speed - 1.0).abs() < 1e-4);
        }
    }
}

/// Bricks side by side from x = 0 to 800, with their tops at y = 500.
fn tiles<T: Scalar>(stage: Stage<T>) -> Vec<Wall<T>> {
    let tile = |x| stage.rect([x, 500.0], [x + 20.0, 520.0]).with_solid_inside();
    (0..40).map(|n| tile(20.0 * f64::from(n))).collect()
}

fn a_ball_slides_over_the_seams_of_a_floor<T: Scalar>() {
    for stage in stages::<T>() {
        for (sunk, gravity) in [(0.0, 0.0), (0.0, 980.0), (2.0, 980.0)] {
            let mut ball =
                stage.ball([19.0, 494.0 + sunk], 6.0, [720.0, 0.0]).with_restitution(T::ZERO);
            play(stage, &mut ball, &mut tiles(stage), 1, gravity);
            stage.assert_near(ball.position, [739.0, 494.0], 0.01);
            stage.assert_near(ball.velocity, [720.0, 0.0], 0.01);
        }
    }
}

fn a_ball_bounces_straight_off_a_seam<T: Scalar>() {
    for stage in stages::<T>() {
        for off in -20..20 {
            let mut ball = stage.ball([300.0 + 0.002 * f64::from(off), 394.0], 6.0, [300.0, 300.0]);
            assert_eq!(play(stage, &mut ball, &mut tiles(stage), 1, 0.0).len(), 1);
            stage.assert_near(ball.velocity, [300.0, -300.0], 0.01);
        }
    }
}

fn a_dead_ball_slides_round_a_bowl<T: Scalar>() {
    for stage in stages::<T>() {
        for restitution in [0.0, 0.5, 1.0].map(T::of) {
            let mut ball =
                stage.ball([0.0, 200.0], 10.0, [628.3, 0.0]).with_restitution(restitution);
            play(stage, &mut ball, &mut [Wall::ring(Vec2::ZERO, stage.length(210.0))], 1, 0.0);
            // Half a turn. Chords stand in for the curve, and cost a dead ball up to 2% of its speed.
            stage.assert_near(ball.position, [0.0, -200.0], 7.0);
            assert!((615.0..628.4).contains(&stage.pixels(ball.velocity).length()));
        }
    }
}

fn a_ball_goes_down_a_channel_of_its_own_width<T: Scalar>() {
    for stage in stages::<T>() {
        for across in [0.01, 30.0] {
            let mut walls = [0.0, 20.0].map(|y| stage.segment([-50.0, y], [2000.0, y]));
            let mut ball = stage.ball([0.0, 10.0], 10.0, [100.0, across]);
            play(stage, &mut ball, &mut walls, 10, 0.0);
            stage.assert_near(ball.position, [1000.0, 10.0], 0.1);
        }
    }
}

fn a_ball_rests_in_a_sharp_funnel<T: Scalar>() {
    for stage in stages::<T>() {
        let mut walls = [-40.0, 40.0].map(|x| stage.segment([x, 0.0], [0.0, 400.0]));
        let mut ball = stage.ball([3.0, 0.0], 10.0, [0.0; 2]).with_restitution(T::of(0.3));
        play(stage, &mut ball, &mut walls, 5, 980.0);
        stage.assert_near(ball.position, [0.0, 400.0 - 10.0 * 101_f64.sqrt()], 0.2);
        assert!(stage.pixels(ball.velocity).length() < 980.0 / f64::from(stage.rate));
    }
}

fn a_dead_ball_rides_in_the_corner_of_a_tumbling_box<T: Scalar>() {
    for stage in stages::<T>() {
        for spin in [4.0, 17.0, 300.0] {
            let corner = |n| Point::from_angle(TAU * f64::from(n % 3) / 3.0) * 200.0;
            let triangle = Wall::polyline([0, 1, 2, 3].map(|n| stage.vector(corner(n))))
                .with_pivot(Vec2::ZERO);
            let mut drum =
                [triangle.with_spin(T::of(spin)).with_velocity(stage.vector([40.0, 0.0]))];
            let mut ball = stage.ball([0.0; 2], 5.0, [0.0; 2]).with_restitution(T::ZERO);
            for _ in 0..3 * stage.rate {
                ball.velocity.y += stage.length(980.0) * stage.dt();
                let flown = sweep_walls(&mut ball, &drum, stage.dt(), |_, _| {});
                assert!(flown == Some(stage.dt()) || spin == 300.0);
                drum[0].advance(stage.dt());
                let own = Vec2::from_angle(-drum[0].angle).rotate(ball.position - drum[0].position);
                let height = |n| 100.0 + stage.pixels(own).dot(corner(n).normalize());
                assert!((0..3).all(|n| height(n) > 4.9), "at a spin of {spin} in {stage:?}");
            }
        }
    }
}

fn a_fast_paddle_or_bat_passes_on_its_speed<T: Scalar>() {
    for stage in stages::<T>() {
        let paddle =
            stage.segment([0.0, -50.0], [0.0, 50.0]).with_velocity(stage.vector([4000.0, 0.0]));
        let mut ball = stage.ball([105.0, 0.0], 5.0, [0.0; 2]);
        assert_eq!(play(stage, &mut ball, &mut [paddle], 1, 0.0), [0]);
        stage.assert_near(ball.position, [105.0 + 8000.0 * 0.975, 0.0], 0.1);

        let bat =
            stage.segment([0.0, 0.0], [0.0, -100.0]).with_pivot(Vec2::ZERO).with_spin(T::of(50.0));
        let mut ball = stage.ball([80.0, 5.0], 5.0, [0.0; 2]);
        assert_eq!(play(stage, &mut ball, &mut [bat], 1, 0.0), [0]);
        stage.assert_near(ball.velocity, [0.0, 2.0 * 50.0 * 80.0], 1.0);
    }
}

fn a_paddle_cannot_push_a_ball_through_a_wall<T: Scalar>() {
    for stage in stages::<T>() {
        for (speed, restitution) in [(150.0, 0.0), (150.0, 1.0), (900.0, 0.5), (900.0, 1.0)] {
            let paddle = stage.rect([600.0, 290.0], [700.0, 310.0]).with_solid_inside();
            let room = stage.rect([0.0, 0.0], [800.0, 600.0]);
            let mut walls = [room, paddle.with_velocity(stage.vector([speed, 0.0]))];
            let mut ball =
                stage.ball([750.0, 302.0], 6.0, [0.0; 2]).with_restitution(T::of(restitution));
            for _ in 0..stage.rate {
                ball.velocity = ball.velocity.clamp_length_max(stage.length(2000.0));
                sweep_walls(&mut ball, &walls, stage.dt(), |_, _| {}).unwrap();
                walls[1].advance(stage.dt());
                let at = stage.pixels(ball.position);
                assert!(at.x > 0.0 && at.x < 800.0, "{at:?} in {stage:?}");
            }
        }
    }
}

#[test]
fn a_ball_that_is_far_too_fast_stops_early_and_says_so() {
    let (mut ball, mut hits) = (crate::ball([5.0, 5.0], 1.0, [1e30, 3e29]), 0);
    let room = [Wall::rect([0.0, 0.0], [10.0, 10.0])];
    let flown = sweep_walls(&mut ball, &room, 1.0, |_, _| hits += 1).unwrap();
    assert!(flown < 1e-20 && hits == 1024);
    assert!(ball.position.to_array().iter().all(|x| (0.999..9.001).contains(x)));
}

#[test]
fn a_sweep_that_meets_nothing_is_an_advance() {
    let mut broken = crate::walls::floor();
    broken.position.y = f32::NAN;
    let free = crate::ball([0.1, 2.0], 0.5, [0.3, -7.0]).with_spin(2.0);
    let driven = Body::driven([0.1, 2.0], 0.5).with_velocity([0.3, -7.0]);
    for (mut swept, wall) in [(free, broken), (driven, crate::walls::floor())] {
        let mut advanced = swept;
        advanced.advance(0.7);
        assert_eq!(sweep_walls(&mut swept, &[wall], 0.7, |_, _| panic!("a hit")), Some(0.7));
        assert_eq!(swept, advanced);
    }
}
