//! The joints of a wall in a game's own loop.

use carom::{Scalar, Wall, resolve_wall, time_of_wall_impact};

use crate::stage::stages;

in_every_scalar!(a_sunken_ball_meets_no_flat_joint, a_joint_beside_a_corner_pushes_no_ball_aside);

fn a_sunken_ball_meets_no_flat_joint<T: Scalar>() {
    for (stage, height) in stages::<T>().flat_map(|stage| [(stage, 49.9), (stage, 30.0)]) {
        let points = [[-900.0, 0.0], [100.0, 0.0], [850.0, 0.0], [850.0, 200.0]];
        let wall = Wall::polyline(points.map(|point| stage.vector(point)));
        let time = time_of_wall_impact(&stage.ball([0.0, height], 50.0, [800.0, 0.0]), &wall);
        assert!((time.unwrap().as_f64() - 1.0).abs() < 1e-4, "{time:?} in {stage:?}");
    }
}

fn a_joint_beside_a_corner_pushes_no_ball_aside<T: Scalar>() {
    for stage in stages::<T>() {
        // The side is nearest, and the floor's far piece comes before the one that the ball is over.
        let points = [[900.0, 0.0], [60.0, 0.0], [0.0, 0.0], [0.0, 900.0]];
        let wall = Wall::polyline(points.map(|point| stage.vector(point)));
        let mut ball = stage.ball([40.0, 45.0], 50.0, [-100.0, -200.0]);
        resolve_wall(&mut ball, &wall).unwrap();
        stage.assert_near(ball.position, [50.0, 50.0], 1e-3);
        stage.assert_near(ball.velocity, [100.0, 200.0], 1e-3);
    }
}
