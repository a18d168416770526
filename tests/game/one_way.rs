//! Balls that are put part of the way into a one-way platform, and those that are coming through it.

use carom::{Scalar, WallId};

use crate::stage::*;

in_every_scalar!(
    a_ball_that_is_put_into_a_platform_comes_to_rest_on_it,
    a_fruit_that_grows_on_a_platform_stays_on_it,
    a_platform_that_is_put_under_a_sunken_ball_holds_it,
    a_ball_that_is_put_in_deep_slides_on_over_the_joints,
    a_ball_that_is_coming_through_is_left_alone,
    a_jump_that_never_gets_clear_drops_back,
);

/// It has a joint at x = 0.
fn platform<T: Scalar>(stage: &mut Stage<T>, tiled: bool) -> Vec<WallId> {
    let up = stage.vector([0.0, 1.0]);
    stage.lay(&[[-9.0, 0.0], [0.0, 0.0], [9.0, 0.0]], tiled, |wall| {
        dull(wall, 0.0);
        wall.set_one_way(up).unwrap();
    })
}

fn both_builds<T: Scalar>() -> impl Iterator<Item = (Stage<T>, bool)> {
    [false, true].into_iter().flat_map(|tiled| stages(10.0).map(move |stage| (stage, tiled)))
}

fn a_ball_that_is_put_into_a_platform_comes_to_rest_on_it<T: Scalar>() {
    for at in [[3.0, 0.48], [0.0, 0.48], [0.1, 0.48], [3.0, 0.1], [-0.3, 0.2]] {
        // A merged fruit has the velocity of its parents, which may be either way.
        for rise in [0.0, 0.4, -3.0] {
            for (mut stage, tiled) in both_builds::<T>() {
                platform(&mut stage, tiled);
                let id = stage.add(at, [0.0, rise]);
                stage.run(1.5);
                stage.assert_near(stage.position(id), [at[0], 0.5], 0.005);
                assert!(stage.world.is_at_rest());
            }
        }
    }
}

fn a_fruit_that_grows_on_a_platform_stays_on_it<T: Scalar>() {
    // Just above it, with no pair, and on it.
    for (height, wait) in [(0.56, 0.04), (0.5, 1.0)] {
        for (mut stage, tiled) in both_builds::<T>() {
            platform(&mut stage, tiled);
            let (id, radius) = (stage.add([0.55, height], [0.0, 0.0]), stage.length(0.9));
            stage.run(wait);
            stage.world.try_update(id, |fruit| fruit.resize(radius)).unwrap();
            stage.run(1.5);
            stage.assert_near(stage.position(id), [0.55, 0.9], 0.009);
        }
    }
}

fn a_platform_that_is_put_under_a_sunken_ball_holds_it<T: Scalar>() {
    for (mut stage, tiled) in both_builds::<T>() {
        let id = stage.add([2.0, 0.6], [0.0, 0.0]);
        stage.run(0.2);
        platform(&mut stage, tiled);
        let shot = stage.world.preview(id, stage.vector([0.0, -2.0]), T::ONE).unwrap();
        assert_eq!(shot.map(|shot| shot.time), Some(T::ZERO));
        stage.run(1.5);
        stage.assert_near(stage.position(id), [2.0, 0.5], 0.005);
    }
}

fn a_ball_that_is_put_in_deep_slides_on_over_the_joints<T: Scalar>() {
    for start in [-0.2, -0.55, -0.7] {
        for (mut stage, tiled) in both_builds::<T>() {
            platform(&mut stage, tiled);
            let id = stage.add([start, 0.35], [8.0, 0.0]);
            assert_eq!(stage.world.preview(id, stage.vector([8.0, 0.0]), T::ONE), Ok(None));
            assert_eq!(stage.run(1.0), [], "from {start}: {:?}", stage.setting);
            stage.assert_near(stage.position(id), [start + 8.0, 0.5], 0.005);
        }
    }
}

fn a_ball_that_is_coming_through_is_left_alone<T: Scalar>() {
    for height in [-1.0, -0.2, 0.2] {
        for (mut stage, tiled) in both_builds::<T>() {
            let walls = platform(&mut stage, tiled);
            let (id, mut friction) = (stage.add([-0.3, height], [1.0, 7.0]), T::ZERO);
            // Each edit has the world look again at what touches the platform.
            let hits = stage.play(0.5, |stage| {
                friction += T::of(0.01);
                stage.world.try_update_wall(walls[0], |wall| wall.set_friction(friction)).unwrap();
                assert_eq!(stage.world.contacts(id).count(), 0);
            });
            assert_eq!(hits, []);
            stage.assert_near(stage.position(id), [0.2, height + 2.25], 1e-3);
        }
    }
}

fn a_jump_that_never_gets_clear_drops_back<T: Scalar>() {
    // The second comes to the joint on its way down.
    for [x, across] in [[0.1, 0.0], [-1.6, 2.0]] {
        for (mut stage, tiled) in both_builds::<T>() {
            platform(&mut stage, tiled);
            // Its centre turns back at 0.25.
            let id = stage.add([x, -1.0], [across, 5.0]);
            assert_eq!(stage.world.preview(id, stage.vector([across, 5.0]), T::ONE), Ok(None));
            assert_eq!(stage.run(1.0), []);
            stage.assert_near(stage.position(id), [x + across, -1.0], 1e-3);
        }
    }
}
