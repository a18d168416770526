//! Worlds in `Fixed`, from the small end of its range to the large one.
//!
//! Each rounding is off by at most half of `STEP`, whatever the size of the value, so tolerances
//! count roundings and don't scale with the scene.

use carom::{Body, Fixed, Scalar, Wall};

use crate::STEP;
use crate::rig::{self, DT, assert_close, assert_near, ball, lossy, segment, v};
use crate::scenes::Random;

type Rig = rig::Rig<Fixed>;

/// Diameters: a marble and a pool ball in metres, a unit, and a small and a large ball in pixels.
const SCALES: [f64; 5] = [0.01, 0.057, 1.0, 40.0, 400.0];

/// 25 balls of the default mass, thrown about in a box 8 diameters wide.
fn boxful(size: f64, gravity: f64, restitution: f64, friction: f64) -> Rig {
    let (mut rig, mut random) = (Rig::new(), Random::new(1));
    rig.world.set_gravity(v(0.0, -gravity * size)).unwrap();
    rig.world.add_box(v(0.0, 0.0), v(8.0 * size, 8.0 * size)).unwrap();
    for n in 0..25 {
        let [x, y] = [n % 5, n / 5].map(|site| (1.0 + 1.5 * f64::from(site)) * size);
        let velocity = v(random.between(-5.0, 5.0) * size, random.between(-5.0, 5.0) * size);
        let body = Body::new(v(x, y), Fixed::of(0.5 * size)).with_velocity(velocity);
        rig.add(lossy(body, restitution, friction));
    }
    rig
}

#[test]
fn a_gas_keeps_its_energy_and_never_overlaps() {
    for size in SCALES {
        for gravity in [0.0, 10.0] {
            let mut rig = boxful(size, gravity, 1.0, 0.0);
            let before = rig.energy();
            rig.watch(5.0, |rig| assert!(rig.overlap().1 < 1e-3, "{:?} at {size}", rig.overlap()));
            // Each step rounds a place, in diameters, and the time for which gravity acts.
            let tolerance = 300.0 * STEP * (1.0 / size + 1.0 / DT);
            assert_near(rig.energy() / before, 1.0, tolerance);
            assert!(rig.report.is_clean() && rig.report.impacts > 500, "{:?}", rig.report);
        }
    }
}

#[test]
fn a_crowd_keeps_its_momentum() {
    let mut rig = boxful(1.0, 0.0, 0.5, 0.3);
    let walls = rig.world.walls().next().unwrap().id();
    rig.world.remove_wall(walls);
    let before = rig.momentum();
    rig.run(2.0);
    assert!(rig.report.impacts > 10);
    assert_close(rig.momentum(), before.to_array(), 4.0 * STEP * f64::from(rig.report.impacts));
}

#[test]
fn a_pile_is_firm_and_falls_asleep() {
    for size in SCALES {
        let mut rig = boxful(size, 10.0, 0.4, 0.4);
        rig.world.set_rolling_resistance(Fixed::of(0.02)).unwrap();
        rig.run(15.0);
        assert!(rig.all_asleep() && rig.report.is_clean(), "at {size}: {:?}", rig.report);
        assert!(rig.overlap().1 < 0.02, "{:?} at {size}", rig.overlap());
    }
}

#[test]
fn a_cradle_passes_on_the_whole_speed() {
    for size in SCALES {
        let mut rig = Rig::new();
        let radius = Fixed::of(0.5 * size);
        let at = |n: i32| Body::new([radius * Fixed::from_int(2 * n), Fixed::ZERO], radius);
        let first = rig.add(at(-2).with_velocity(v(3.0 * size, 0.0)));
        let row = [0, 1, 2, 3].map(|n| rig.add(at(n)));
        rig.run(1.0);
        assert_close(rig.velocity(row[3]), [3.0 * size, 0.0], 8.0 * STEP);
        for id in [first, row[0], row[1], row[2]] {
            assert_close(rig.velocity(id), [0.0, 0.0], 8.0 * STEP);
        }
    }
}

#[test]
fn the_fastest_bullet_hits_a_ball_and_a_thin_wall() {
    for radius in [0.001, 0.05, 20.0] {
        for offset in [0.0, 0.9, -1.5] {
            let mut rig = Rig::new();
            rig.wall(segment([9000.0, -9000.0], [9000.0, 9000.0]));
            rig.add(ball([-777.0, offset * radius], radius, [9900.0, 0.0]));
            rig.add(ball([0.0, 0.0], radius, [0.0, 0.0]));
            rig.run(0.2);
            assert_eq!(rig.report.impacts, 1, "radius {radius}, {offset} off centre");
            let bullet = rig.add(ball([8000.0, 5000.0], radius, [9900.0, 0.0]));
            rig.run(0.2);
            assert_close(rig.velocity(bullet), [-9900.0, 0.0], 0.0);
        }
    }
}

#[test]
fn drag_and_table_friction_stop_a_ball_where_they_should() {
    for size in SCALES {
        // From speed 4: v / k for drag, and v² / 2a for the table.
        for (drag, table, distance) in [(2.0, 0.0, 2.0), (0.0, 1.0, 8.0)] {
            let mut rig = Rig::new();
            rig.world.set_drag(Fixed::of(drag)).unwrap();
            rig.world.set_table_friction(Fixed::of(table * size)).unwrap();
            let id = rig.add(ball([0.0, 0.0], 0.5 * size, [2.4 * size, 3.2 * size]));
            rig.run(15.0);
            // The time step is rounded too, and drag gives up the last millionth of a radius.
            let tolerance = STEP * (900.0 + distance * size / DT) + 0.5e-6 * size;
            assert_close(rig.position(id), [0.6, 0.8].map(|x| x * distance * size), tolerance);
        }
    }
}

#[test]
fn a_faint_drag_is_not_lost() {
    for drag in [1e-5, 1e-3, 0.1] {
        let mut rig = Rig::under_gravity();
        rig.world.set_drag(Fixed::of(drag)).unwrap();
        let id = rig.add(ball([0.0, 0.0], 0.5, [1.0, 0.0]));
        rig.run(1.0);
        let gain = -(-drag).exp_m1() / drag;
        assert_close(rig.velocity(id), [(-drag).exp(), -rig::G * gain], 600.0 * STEP);
    }
}

#[test]
fn a_sliding_disc_rolls_at_two_thirds_of_its_speed() {
    for size in SCALES {
        let mut rig = Rig::new();
        rig.world.set_gravity(v(0.0, -10.0 * size)).unwrap();
        rig.wall(segment([-size, 0.0], [20.0 * size, 0.0]));
        let id = rig.add(lossy(ball([0.0, 0.5 * size], 0.5 * size, [6.0 * size, 0.0]), 0.5, 0.2));
        rig.run(2.0);
        assert_near(rig.velocity(id).x / size, 4.0, 1e-3);
    }
}

#[test]
fn a_turning_drum_keeps_its_balls() {
    for size in SCALES {
        let centre = v::<Fixed>(4.0 * size, 4.0 * size);
        let square = Wall::rect(v(0.0, 0.0), centre + centre);
        for drum in [square, Wall::ring(centre, Fixed::of(5.5 * size))] {
            let mut rig = boxful(size, 10.0, 0.3, 0.4);
            let walls = rig.world.walls().next().unwrap().id();
            rig.world.remove_wall(walls);
            rig.wall(drum.with_spin(Fixed::of(1.5)));
            rig.watch(2.0, |rig| {
                let far = |body: &Body<f64>| body.position.distance([4.0 * size; 2]) > 5.1 * size;
                assert!(!rig.bodies().iter().any(far), "a ball left at {size}");
            });
            assert!(rig.rms_speed() > size && rig.report.is_clean(), "{size}: {:?}", rig.report);
        }
    }
}

#[test]
fn a_ball_that_creeps_far_from_a_turning_ring_has_no_impact_with_it() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let mut rig = Rig::new();
        rig.wall(Wall::ring(v(0.0, 0.0), Fixed::of(5.0)).with_spin(Fixed::ONE));
        let velocity = [0; 2].map(|_| random.between(-3e-5, 3e-5));
        rig.add(ball([0; 2].map(|_| random.between(-3.0, 3.0)), 0.5, velocity));
        rig.step();
        assert!(rig.report.is_clean(), "{velocity:?}");
    }
}
