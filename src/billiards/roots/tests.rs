use std::vec::Vec;

use super::{Parabola, pieces, quadratic_roots};

fn path(position: [f64; 2], velocity: [f64; 2], acceleration: [f64; 2]) -> Parabola<f64> {
    let [position, velocity, acceleration] = [position, velocity, acceleration].map(Into::into);
    Parabola { position, velocity, acceleration }
}

#[track_caller]
fn assert_at(time: Option<f64>, expected: f64) {
    assert!(time.is_some_and(|time| (time - expected).abs() < 1e-12), "{time:?}, not {expected}");
}

#[test]
fn a_quadratic_keeps_its_small_root_as_it_becomes_a_line() {
    assert_eq!(quadratic_roots(1.0, -5.0, 6.0), [3.0, 2.0]);
    assert_eq!(quadratic_roots(1e-30, -2.0, 6.0)[1], 3.0);
    assert_eq!(quadratic_roots(0.0, -2.0, 6.0), [f64::INFINITY, 3.0]);
    assert_eq!(quadratic_roots(1.0, 0.0, 1.0), [f64::INFINITY; 2]);
}

#[test]
fn time_is_cut_in_order_and_only_within_the_horizon() {
    let cut: Vec<_> = pieces([3.0, f64::NAN, -1.0, 1.0, 9.0, 1.0], 5.0).collect();
    assert_eq!(cut, [(0.0, 1.0), (1.0, 3.0), (3.0, 5.0)]);
    assert_eq!(pieces([1.0], 0.0).count(), 0);
}

#[test]
fn a_circle_is_reached_with_little_or_no_acceleration() {
    for acceleration in [0.0, 1e-300, 1e-160, 1e-16] {
        let line = path([-3.0, 0.6], [2.0, 0.0], [acceleration, 0.0]);
        assert_at(line.reaches_circle(1.0, 9.0), 1.1);
        assert_eq!(line.reaches_circle(1.0, 1.0), None);
    }
}

#[test]
fn a_path_that_leaves_a_circle_reaches_it_on_its_way_back() {
    assert_at(path([1.0, 0.0], [3.0, 0.0], [-2.0, 0.0]).reaches_circle(1.0, 9.0), 3.0);
}

#[test]
fn touching_is_an_impact_only_when_it_goes_deeper() {
    for start in [1.0, 1.0 - 1e-10] {
        let touching = |velocity, acceleration| path([0.0, start], velocity, acceleration);
        for pressed in [touching([0.0, -1.0], [0.0; 2]), touching([0.0; 2], [0.0, -1.0])] {
            assert_eq!(pressed.reaches_circle(1.0, 9.0), Some(0.0));
            assert_eq!(pressed.reaches_strip(5.0, 1.0, 9.0), Some(0.0));
        }
        for free in [touching([1.0, -1e-12], [0.0; 2]), touching([0.0, 1.0], [0.0; 2])] {
            assert_eq!(free.reaches_circle(1.0, 9.0), None);
            assert_eq!(free.reaches_strip(5.0, 1.0, 9.0), None);
        }
    }
}

#[test]
fn a_path_that_enters_a_strip_within_the_skin_does_not_sink_through_it() {
    assert_at(path([-0.5, 1.0], [1.0, -1e-9], [0.0; 2]).reaches_strip(9.0, 1.0, 9.0), 0.5);
}

#[test]
fn a_path_that_curls_round_a_strip_reaches_its_far_side() {
    // It crosses y = 0 before the strip begins, and is back at y = −1 after three seconds.
    assert_at(path([-2.5, 2.0], [1.0, -4.0], [0.0, 2.0]).reaches_strip(5.0, 1.0, 9.0), 3.0);
}

#[test]
fn the_first_impact_is_the_one_that_small_steps_find() {
    let mut seed = 1_u64;
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 11) as f64 / (1_u64 << 53) as f64 * 6.0 - 3.0
    };
    let mut impacts = 0;
    for _ in 0..2000 {
        let [position, velocity, acceleration] = [(); 3].map(|()| [random(), random()]);
        let path = path(position, velocity, acceleration);
        let is_inside = |time: &f64| path.after(*time).position.length() < 1.0;
        if is_inside(&0.0) {
            continue;
        }
        let stepped = (0..=4000).map(|step| f64::from(step) * 1e-3).find(is_inside);
        match (path.reaches_circle(1.0, 4.0), stepped) {
            (Some(time), Some(step)) if (0.0..1e-3).contains(&(step - time)) => impacts += 1,
            (None, None) => {}
            differing => panic!("{differing:?} on {path:?}"),
        }
    }
    assert!(impacts > 100, "only {impacts} paths hit");
}
