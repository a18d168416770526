//! Conveyor belts in a world.

use carom::{BodyId, Scalar, Vec2, Wall, WallId};

use crate::stage::*;
use crate::support::{ball, describe, get, run};

in_every_scalar!(
    a_belt_sets_a_ball_rolling_at_a_third_of_its_speed_across_its_joints,
    with_rolling_resistance_a_ball_rides_at_the_speed_of_the_belt,
    a_bounce_on_a_belt_takes_on_its_speed_from_either_face,
    a_ball_sleeps_only_on_a_belt_that_has_stopped_or_has_no_grip,
    a_belt_round_a_ring_acts_as_the_ring_would_if_it_turned,
    a_belt_piles_balls_against_a_wall_and_they_settle_when_it_stops,
    a_belt_stalls_before_it_crushes_a_ball_in_a_wedge,
);

fn belt<T: Scalar>(stage: &mut Stage<T>, points: &[[f64; 2]], speed: f64, friction: f64) -> WallId {
    let speed = stage.length(speed);
    stage.lay(points, false, |wall| {
        dull(wall, friction);
        wall.set_surface_speed(speed).unwrap();
    })[0]
}

const LINE: [[f64; 2]; 2] = [[-20.0, 0.0], [20.0, 0.0]];

fn set_speed<T: Scalar>(stage: &mut Stage<T>, belt: WallId, speed: f64) {
    let speed = stage.length(speed);
    stage.world.try_update_wall(belt, |belt| belt.set_surface_speed(speed)).unwrap();
}

fn a_belt_sets_a_ball_rolling_at_a_third_of_its_speed_across_its_joints<T: Scalar>() {
    for (order, speed) in [(1.0, 3.0), (1.0, -3.0), (-1.0, 3.0)] {
        for mut stage in stages::<T>(10.0) {
            let points: Vec<_> = (-20..20).map(|n| [order * 0.3 * f64::from(n), 0.0]).collect();
            belt(&mut stage, &points, speed, 0.5);
            let (id, way) = (stage.add([0.0, 0.5], [0.0, 0.0]), order * speed / 3.0);
            assert_eq!(stage.run(3.0), []);
            // Friction takes 0.2 s to get it there.
            stage.assert_near(stage.position(id), [2.9 * way, 0.5], 0.01);
            stage.assert_near(stage.velocity(id), [way, 0.0], 1e-3);
            let spin = stage.world.body(id).unwrap().spin.as_f64() * stage.handedness();
            assert!((spin - 4.0 * way).abs() < 4e-3, "{spin}");
        }
    }
}

fn with_rolling_resistance_a_ball_rides_at_the_speed_of_the_belt<T: Scalar>() {
    for speed in [0.002, 2.0] {
        for mut stage in stages::<T>(10.0) {
            belt(&mut stage, &LINE, speed, 0.8);
            stage.world.set_rolling_resistance(T::of(0.1)).unwrap();
            let id = stage.add([0.0, 0.5], [0.0, 0.0]);
            stage.run(4.0);
            stage.assert_near(stage.velocity(id), [speed, 0.0], speed * 0.01);
        }
    }
}

fn a_bounce_on_a_belt_takes_on_its_speed_from_either_face<T: Scalar>() {
    // Friction of 0.05 gives that share of the rebound's 8.
    for (side, friction, along) in [(1.0, 1.0, 1.0), (-1.0, 1.0, 1.0), (1.0, 0.05, 0.4)] {
        for mut stage in stages::<T>(0.0) {
            let wall = Wall::polyline([-5.0, 0.0, 5.0].map(|x| stage.vector([x, 0.0])));
            let wall = wall.with_friction(T::of(friction)).with_surface_speed(stage.length(3.0));
            stage.world.add_wall(wall).unwrap();
            // On the joint, and beside it.
            for x in [0.0, 3.0] {
                let id = stage.add([x, side], [0.0, -4.0 * side]);
                let shot = stage.world.preview(id, stage.vector([0.0, -4.0 * side]), T::ONE);
                assert_eq!(stage.run(0.5).len(), 1);
                stage.assert_near(stage.velocity(id), [along, 4.0 * side], 1e-4);
                let foreseen = stage.metres(shot.unwrap().unwrap().velocity);
                stage.assert_near(foreseen, [along, 4.0 * side], 1e-4);
            }
        }
    }
}

fn a_ball_sleeps_only_on_a_belt_that_has_stopped_or_has_no_grip<T: Scalar>() {
    for mut stage in stages::<T>(10.0) {
        let (belt, id) = (belt(&mut stage, &LINE, 3.0, 0.0), stage.add([0.0, 0.5], [0.0, 0.0]));
        let sleeps = |stage: &mut Stage<T>| {
            stage.run(1.0);
            assert_eq!(stage.world.is_at_rest(), stage.world.body(id).unwrap().is_asleep());
            stage.world.is_at_rest()
        };
        assert!(sleeps(&mut stage));
        set_speed(&mut stage, belt, 0.0);
        stage.world.update_wall(belt, |belt| dull(belt, 0.5)).unwrap();
        assert!(sleeps(&mut stage));
        set_speed(&mut stage, belt, 3.0);
        assert!(!sleeps(&mut stage));
        stage.assert_near(stage.velocity(id), [1.0, 0.0], 1e-3);
    }
}

fn a_belt_round_a_ring_acts_as_the_ring_would_if_it_turned<T: Scalar>() {
    for (setting, resistance) in settings().flat_map(|setting| [(setting, 0.0), (setting, 0.05)]) {
        let [belt, drum] = [[3.0, 0.0], [0.0, 1.0]].map(|[speed, spin]| {
            let mut stage = Stage::<T>::new(setting, 10.0);
            let ring = Wall::ring(Vec2::ZERO, stage.length(3.0)).with_friction(T::of(0.5));
            let ring = ring.with_surface_speed(stage.length(speed)).with_spin(T::of(spin));
            stage.world.add_wall(ring.with_restitution(T::ZERO)).unwrap();
            stage.world.set_rolling_resistance(T::of(resistance)).unwrap();
            let id = stage.add([0.0, -2.5], [0.0, 0.0]);
            stage.run(1.0);
            (stage.position(id), stage)
        });
        assert!(drum.0.x.abs() > 0.3);
        belt.1.assert_near(belt.0, drum.0, 0.005);
    }
}

fn add_heap<T: Scalar>(stage: &mut Stage<T>) -> Vec<BodyId> {
    let place =
        |n: u32| [-1.1 * f64::from(n % 8) - 0.2 * f64::from(n / 8), 0.6 + 1.1 * f64::from(n / 8)];
    let add = |n| {
        let ball = stage.ball(place(n), [0.0, 0.0]).with_restitution(T::of(0.2));
        stage.world.add(ball.with_friction(T::of(0.3))).unwrap()
    };
    (0..24).map(add).collect()
}

fn a_belt_piles_balls_against_a_wall_and_they_settle_when_it_stops<T: Scalar>() {
    for mut stage in stages::<T>(10.0) {
        let belt = belt(&mut stage, &LINE, 2.0, 0.8);
        stage.lay(&[[2.0, 0.0], [2.0, 20.0]], false, |wall| dull(wall, 0.3));
        stage.lay(&[[-9.0, 0.0], [-9.0, 20.0]], false, |wall| dull(wall, 0.3));
        stage.world.set_rolling_resistance(T::of(0.05)).unwrap();
        let balls = add_heap(&mut stage);
        stage.run(4.0);
        stage.play(8.0, |stage| {
            for (n, &id) in balls.iter().enumerate() {
                let (place, speed) = (stage.position(id), stage.velocity(id).length());
                // The belt's speed, and a fall down the side of the pile.
                assert!(speed < 2.0 + 6.0, "{speed}");
                // Resting contact may overlap by a twentieth of a radius.
                assert!((place.x - 1.5).max(0.5 - place.y) < RADIUS / 20.0, "{place:?}");
                assert!(
                    balls[..n].iter().all(|&other| stage.position(other).distance(place) > 0.98)
                );
                assert!(!stage.world.body(id).unwrap().is_asleep() || place.y > 0.6);
            }
        });
        let middle = balls.iter().map(|&id| stage.position(id).x).sum::<f64>() / 24.0;
        assert!(middle > -3.0, "they began round −4, and are round {middle}");
        set_speed(&mut stage, belt, 0.0);
        stage.run(10.0);
        assert!(stage.world.is_at_rest(), "{:?}", stage.setting);
    }
}

fn a_belt_stalls_before_it_crushes_a_ball_in_a_wedge<T: Scalar>() {
    for mut stage in stages::<T>(10.0) {
        let belt = belt(&mut stage, &LINE, 3.0, 1.0);
        // The ball fits as far as x = 1.
        stage.lay(&[[-4.0, 2.0], [6.0, 0.0]], false, |wall| dull(wall, 1.0));
        let (id, mut stalled) = (stage.add([0.0, 0.5], [0.0, 0.0]), false);
        for _ in 0..6 * stage.setting.rate {
            let report = stage.world.step(stage.dt()).unwrap();
            let (place, speed) = (stage.position(id), stage.velocity(id).length());
            assert!(!report.budget_exhausted && place.y > 0.3 && speed < 3.0, "{place:?} {speed}");
            stalled |= report.stalled;
        }
        assert!(stalled, "{:?} {:?}", stage.position(id), stage.setting);
        set_speed(&mut stage, belt, -3.0);
        stage.run(4.0);
        assert!(stage.position(id).x < 0.0, "{:?} {:?}", stage.position(id), stage.setting);
    }
}

in_both_storages! {
    fn a_belt_under_a_deep_pile_gives_the_same_bits_in_batches(world) {
        crate::support::add_pile(world, 80);
        let belt = Wall::segment([0.0, 0.05], [6.0, 0.05]).with_friction(0.6);
        world.add_wall(belt.with_surface_speed(1.5)).unwrap();
        run(world, 300);
        assert!(world.bodies().any(|ball| ball.position.y < 0.6 && ball.spin > 1.0));
    }

    fn two_balls_that_land_together_on_a_belt_are_both_carried(world) {
        let belt = Wall::segment([-5.0, 0.0], [5.0, 0.0]).with_friction(1.0);
        world.add_wall(belt.with_surface_speed(3.0)).unwrap();
        // The upper one lands on the lower at the instant at which that lands.
        let [lower, _] = [(1.0, -4.0), (2.5, -8.0)]
            .map(|(y, fall)| world.add(ball([0.0, y], 0.5).with_velocity([0.0, fall])).unwrap());
        run(world, 8);
        assert!((get(world, lower).velocity.x - 1.0).abs() < 0.01, "{}", describe(world));
    }
}
