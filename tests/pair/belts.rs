//! Conveyor belts in a game's own loop.

use carom::{Points, Scalar, Vec2, Wall, resolve_wall, sweep_walls};

use crate::stage::{Point, Stage, stages};

in_every_scalar!(
    a_belt_runs_from_the_start_of_each_piece_to_its_end,
    a_smooth_belt_is_a_plain_wall
);

/// Bounces a ball of radius 10 straight off a point of a belt that runs at 300. It should leave going `way` at
/// a third of that.
fn check<T: Scalar>(
    stage: Stage<T>,
    wall: Wall<T, impl Points<T>>,
    [point, outward, way]: [[f64; 2]; 3],
) {
    let belt = [wall.with_friction(T::ONE).with_surface_speed(stage.length(300.0))];
    let [point, outward, way] = [point, outward, way].map(Point::from);
    let [mut near, mut far] =
        [9.9, 11.0].map(|height| stage.ball(point + outward * height, 10.0, outward * -400.0));
    resolve_wall(&mut near, &belt[0]).unwrap();
    sweep_walls(&mut far, &belt, stage.dt(), |_, _| {}).unwrap();
    for ball in [near, far] {
        stage.assert_near(ball.velocity, outward * 400.0 + way * 100.0, 0.01);
        assert!((ball.spin.as_f64() - 20.0 * way.perp_dot(outward)).abs() < 1e-3);
    }
}

fn a_belt_runs_from_the_start_of_each_piece_to_its_end<T: Scalar>() {
    for (stage, side) in stages::<T>().flat_map(|stage| [(stage, 1.0), (stage, -1.0)]) {
        let leftwards = stage.segment([50.0, 0.0], [-50.0, 0.0]);
        check(stage, leftwards, [[0.0, 0.0], [0.0, side], [-1.0, 0.0]]);
        let mut turned = leftwards;
        turned.angle = T::of(std::f64::consts::FRAC_PI_2);
        check(stage, turned, [[0.0, 0.0], [side, 0.0], [0.0, -1.0]]);

        let rect = stage.rect([0.0, 0.0], [90.0, 90.0]);
        check(stage, rect, [[40.0, 0.0], [0.0, side], [1.0, 0.0]]);
        check(stage, rect, [[0.0, 40.0], [side, 0.0], [0.0, -1.0]]);
        check(stage, rect, [[90.0, 0.0], [0.6, -0.8], [0.8, 0.6]]);

        let (radius, at_x) = (stage.length(90.0), [[90.0, 0.0], [side, 0.0], [0.0, 1.0]]);
        check(stage, Wall::ring(Vec2::ZERO, radius), at_x);
        check(stage, Wall::arc(Vec2::ZERO, radius, -T::ONE, T::of(2.0)), at_x);
        check(stage, Wall::arc(Vec2::ZERO, radius, T::ONE, T::of(-2.0)), at_x);
    }
}

fn a_smooth_belt_is_a_plain_wall<T: Scalar>() {
    for stage in stages::<T>() {
        let wall = stage.segment([-50.0, -7.0], [50.0, 7.0]);
        let [plain, belt] = [wall, wall.with_surface_speed(stage.length(300.0))].map(|wall| {
            let mut ball = stage.ball([0.0, 9.0], 10.0, [30.0, -400.0]);
            (resolve_wall(&mut ball, &wall).unwrap(), ball)
        });
        assert_eq!(plain, belt);
    }
}
