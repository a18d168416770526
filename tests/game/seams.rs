//! The step, the preview and the casts along walls that are made of several pieces.

use std::f64::consts::{FRAC_PI_2, PI};

use carom::{BodyId, Scalar, Vec2, Wall};
use proptest::prelude::*;

use crate::stage::*;

in_every_scalar!(
    a_shot_along_a_cushion_passes_its_joint,
    a_ball_on_a_floor_is_previewed_to_the_ball_that_it_rolls_into,
    a_rolling_ball_is_previewed_to_a_kerb_and_off_a_ledge,
    a_ball_is_previewed_from_a_floor_up_a_curved_ramp,
    a_circle_that_is_sunk_in_a_floor_is_cast_past_joints_but_not_through_them,
    a_circle_is_cast_along_a_slope_of_tiles,
);

const CUSHION: [[f64; 2]; 3] = [[-9.0, 0.0], [1.0, 0.0], [9.0, 0.0]];

/// Whether it is tiled, and whether it is one-way.
const BUILDS: [[bool; 2]; 4] = [[false, false], [false, true], [true, false], [true, true]];

fn lay<T: Scalar>(stage: &mut Stage<T>, points: &[[f64; 2]], build: [bool; 2], friction: f64) {
    let passage = stage.vector([0.0, f64::from(build[1])]);
    stage.lay(points, build[0], |wall| {
        dull(wall, friction);
        wall.set_one_way(passage).unwrap();
    });
}

/// Plays a shot, and checks that its first hit is the preview's, to within some metres. Gives where that was.
#[track_caller]
fn play_previewed<T: Scalar>(
    stage: &mut Stage<T>,
    cue: BodyId,
    velocity: Point,
    tolerance: f64,
) -> Option<(carom::Party, Point)> {
    let (velocity, setting) = (stage.vector(velocity), stage.setting);
    let preview = stage.world.preview(cue, velocity, T::of(3.0)).unwrap();
    stage.world.update(cue, |cue| cue.velocity = velocity).unwrap();
    let first = stage.run(3.0).into_iter().find(|(_, hit)| hit.a == cue || hit.b == cue);
    let other = first.map(|(_, hit)| if hit.a == cue { hit.b } else { hit.a });
    assert_eq!(preview.map(|preview| preview.other), other, "{preview:?} {first:?} {setting:?}");
    let (preview, (time, hit)) = preview.zip(first)?;
    stage.assert_near(
        stage.metres(preview.contact.point),
        stage.metres(hit.contact.point),
        tolerance,
    );
    let speed = hit.contact.speed.as_f64() / stage.length(1.0).as_f64();
    let late = (preview.time.as_f64() - time) * speed;
    assert!(late.abs() <= tolerance, "{preview:?} is not {first:?}: {setting:?}");
    Some((preview.other, stage.metres(preview.position)))
}

fn a_shot_along_a_cushion_passes_its_joint<T: Scalar>() {
    for build in BUILDS {
        for mut stage in stages::<T>(0.0) {
            lay(&mut stage, &CUSHION, build, 0.0);
            let [cue, red] = [0.0, 4.0].map(|x| stage.add([x, 0.5], [0.0, 0.0]));
            let [from, to] = [0.0, 8.0].map(|x| stage.vector([x, 0.5]));
            let cast = stage.world.cast_circle(from, to, stage.length(0.5), |other| other != cue);
            stage.assert_near(stage.metres(cast.unwrap().unwrap().position), [3.0, 0.5], 1e-4);

            let (other, place) = play_previewed(&mut stage, cue, Vec2::X * 8.0, 1e-4).unwrap();
            assert!(other == red);
            stage.assert_near(place, [3.0, 0.5], 1e-4);
        }
    }
}

fn a_ball_on_a_floor_is_previewed_to_the_ball_that_it_rolls_into<T: Scalar>() {
    // New, awake and asleep.
    for (build, wait) in BUILDS.into_iter().flat_map(|build| [0.0, 0.2, 1.0].map(|s| (build, s))) {
        for mut stage in stages::<T>(10.0) {
            lay(&mut stage, &CUSHION, build, 0.5);
            let [cue, red] = [-4.0, 4.0].map(|x| stage.add([x, 0.5], [0.0, 0.0]));
            stage.run(wait);
            // It slides 2 in 0.4 s, and then rolls 5 at two thirds of its speed.
            let shot = stage.world.preview(cue, stage.vector([6.0, 0.0]), T::of(3.0));
            let shot = shot.unwrap().unwrap();
            assert!(shot.other == red && (shot.time.as_f64() - 1.65).abs() < 0.005, "{shot:?}");
            stage.assert_near(stage.metres(shot.other_velocity), [4.0, 0.0], 0.01);
            play_previewed(&mut stage, cue, Vec2::X * 6.0, 0.02);
        }
    }
}

fn a_rolling_ball_is_previewed_to_a_kerb_and_off_a_ledge<T: Scalar>() {
    // It meets a corner 0.1 high 0.3 ahead of itself, or falls 0.8 in 0.4 s.
    for (height, place) in [(0.1, [0.7, 0.5]), (-0.8, [2.6, -0.3])] {
        for mut stage in stages::<T>(10.0) {
            lay(&mut stage, &[[-9.0, 0.0], [-1.0, 0.0], [1.0, 0.0]], [true, false], 0.0);
            let next = stage.lay(&[[1.0, height], [9.0, height]], false, |_| ())[0];
            let cue = stage.add([-3.0, 0.5], [0.0, 0.0]);
            stage.run(1.0);
            // A ball leaves a ledge only at the end of a part, in which it covers 0.07.
            let (other, found) = play_previewed(&mut stage, cue, Vec2::X * 4.0, 0.07).unwrap();
            assert!(other == next);
            stage.assert_near(found, place, 0.08);
        }
    }
}

fn a_ball_is_previewed_from_a_floor_up_a_curved_ramp<T: Scalar>() {
    for mut stage in stages::<T>(10.0) {
        lay(&mut stage, &[[-9.0, 0.0], [0.0, 0.0]], [false, false], 0.0);
        let [start, sweep] = [-FRAC_PI_2, PI].map(|angle| T::of(angle * stage.handedness()));
        let ramp = Wall::arc(stage.vector([0.0, 3.0]), stage.length(3.0), start, sweep);
        stage.world.add_wall(ramp).unwrap();
        let lid = stage.lay(&[[1.0, 3.5], [4.0, 3.5]], false, |_| ())[0];
        let cue = stage.add([-2.0, 0.5], [0.0, 0.0]);
        stage.run(1.0);
        // It has risen 2.5, which takes 50 from the square of its speed.
        let shot = stage.world.preview(cue, stage.vector([9.0, 0.0]), T::ONE).unwrap().unwrap();
        stage.assert_near(stage.metres(shot.velocity), [0.0, -31_f64.sqrt()], 0.15);
        let (other, place) = play_previewed(&mut stage, cue, Vec2::X * 9.0, 0.03).unwrap();
        assert!(other == lid);
        stage.assert_near(place, [2.5, 3.0], 0.01);
    }
}

fn a_circle_that_is_sunk_in_a_floor_is_cast_past_joints_but_not_through_them<T: Scalar>() {
    let floor: Vec<_> = (0..40).map(|n| [0.3 * f64::from(n), 0.0]).collect();
    for (build, height) in BUILDS.into_iter().flat_map(|build| [0.499, 0.4].map(|y| (build, y))) {
        for mut stage in stages::<T>(0.0) {
            lay(&mut stage, &floor, build, 0.0);
            stage.lay(&[[9.0, 0.0], [9.0, 2.0]], false, |_| ());
            let stop = |from: [f64; 2], to: [f64; 2]| {
                let (from, to) = (stage.vector(from), stage.vector(to));
                let hit = stage.world.cast_circle(from, to, stage.length(0.5), |_| true);
                stage.metres(hit.unwrap().unwrap().position)
            };
            stage.assert_near(stop([1.0, height], [11.0, height]), [8.5, height], 1e-4);
            stage.assert_near(stop([3.0, 2.0], [3.0, -2.0]), [3.0, 0.5], 1e-4);
            stage.assert_near(stop([3.0, height], [3.0, height - 0.001]), [3.0, height], 1e-4);
        }
    }
}

fn a_circle_is_cast_along_a_slope_of_tiles<T: Scalar>() {
    for (build, slope) in BUILDS.into_iter().flat_map(|build| [0.2, -0.7].map(|s| (build, s))) {
        for mut stage in stages::<T>(0.0) {
            let at = |x: f64, y: f64| Vec2::from_angle(slope).rotate([x, y]).to_array();
            let floor: Vec<_> = (0..30).map(|n| at(0.7 * f64::from(n), 0.0)).collect();
            lay(&mut stage, &floor, build, 0.0);
            stage.add(at(18.0, 0.499), [0.0, 0.0]);
            let [from, to] = [1.0, 20.0].map(|x| stage.vector(at(x, 0.499)));
            let hit = stage.world.cast_circle(from, to, stage.length(0.5), |_| true);
            stage.assert_near(stage.metres(hit.unwrap().unwrap().position), at(17.0, 0.499), 1e-3);
        }
    }
}

/// A straight track of uneven pieces with a post across each end.
#[derive(Clone, Debug)]
struct Track {
    setting: Setting,
    lengths: Vec<f64>,
    build: [bool; 2],
    slope: f64,
    gravity: f64,
    friction: f64,
    belt: f64,
    resistance: f64,
}

fn track() -> impl Strategy<Value = Track> {
    let maybe = |range: std::ops::Range<f64>| prop_oneof![Just(0.0), range];
    let shape = (prop::collection::vec(0.4..3.0, 30), any::<[bool; 2]>(), maybe(-0.3..0.3));
    let forces = (maybe(5.0..20.0), maybe(0.1..0.8), maybe(-4.0..4.0), maybe(0.01..0.05));
    (prop::sample::select(settings().collect::<Vec<_>>()), shape, forces).prop_map(
        |(setting, (lengths, build, slope), (gravity, friction, belt, resistance))| {
            // With nothing to press a ball on to a slanted wall, rounding decides whether they meet.
            let slope = if gravity > 0.0 { slope } else { 0.0 };
            Track { setting, lengths, build, slope, gravity, friction, belt, resistance }
        },
    )
}

fn preview_agrees_along<T: Scalar>(track: &Track, speed: f64) {
    let (mut stage, along) = (Stage::<T>::new(track.setting, 0.0), Vec2::from_angle(track.slope));
    let at = |x: f64, y: f64| along.rotate([x, y]).to_array();
    let mut points = vec![at(-6.0, 0.0)];
    track.lengths.iter().fold(-6.0, |x, length| {
        points.push(at(x + length, 0.0));
        x + length
    });
    let (passage, belt) =
        (stage.vector([0.0, f64::from(track.build[1])]), stage.length(track.belt));
    stage.lay(&points, track.build[0], |wall| {
        dull(wall, track.friction);
        *wall = wall.with_one_way(passage).with_surface_speed(belt);
    });
    let posts = [-4.0, 4.0].map(|x| stage.lay(&[at(x, -1.0), at(x, 2.0)], false, |_| ())[0]);
    stage.world.set_gravity(stage.vector([0.0, -track.gravity])).unwrap();
    stage.world.set_rolling_resistance(T::of(track.resistance)).unwrap();
    let cue = stage.add(at(0.0, 0.5), [0.0, 0.0]);
    stage.run(0.3);

    let (other, _) =
        play_previewed(&mut stage, cue, along * speed, 0.03).expect("it is fast enough");
    assert!(posts.iter().any(|&post| other == post));
}

proptest! {
    #![proptest_config(crate::seeded::seeded(200))]

    #[test]
    fn the_preview_is_what_the_step_does_along_any_track(
        track in track(),
        speed in prop_oneof![-25.0..-12.0, 12.0..25.0],
    ) {
        preview_agrees_along::<f32>(&track, speed);
        preview_agrees_along::<f64>(&track, speed);
        preview_agrees_along::<carom::Fixed>(&track, speed);
    }
}
