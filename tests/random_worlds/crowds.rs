//! Random crowds, in which no two balls may merge or change sides unless the report says so.

use carom::{Scalar, Vec2};

use crate::crowd_scenes::{Crowd, Point};

/// The deepest that two balls may be, in the smaller one's radii.
const DEEPEST: f64 = 0.5;
const SECONDS: f64 = 2.0;

/// Plays a seed's crowd, and gives whether every report was clean.
pub fn play<T: Scalar>(seed: u64) -> Result<bool, String> {
    let mut crowd = Crowd::<T>::random(seed);
    let radius = |&id| crowd.world.body(id).unwrap().radius().as_f64() / crowd.setting.pixel.x;
    let radii: Vec<f64> = crowd.balls.iter().map(radius).collect();
    let places = |crowd: &Crowd<T>| -> Vec<Point> {
        crowd.balls.iter().map(|&id| crowd.position(id)).collect()
    };
    let mut before = places(&crowd);
    for step in 0..crowd.steps_in(SECONDS) {
        // What a flagged step leaves behind takes a while to part, so the check ends there.
        if !crowd.step().is_clean() {
            return Ok(false);
        }
        let now = places(&crowd);
        for (a, b) in (0..now.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (was, is) = (before[a] - before[b], now[a] - now[b]);
            let (reach, smaller) = (radii[a] + radii[b], radii[a].min(radii[b]));
            let depth = (reach - is.length()) / smaller;
            if depth >= DEEPEST || depth.is_nan() {
                return Err(format!("{a} and {b} are {depth} radii deep in step {step}"));
            }
            if was.length() < reach && has_gone_through(was, is, reach) {
                return Err(format!("{a} and {b} changed sides in step {step}"));
            }
        }
        before = now;
    }
    Ok(true)
}

/// A ball may slide a good way round another in a step, but not so far that it ends up behind it.
fn has_gone_through(was: Vec2<f64>, is: Vec2<f64>, reach: f64) -> bool {
    was.dot(is) < 0.0 && was.perp_dot(is - was).abs() < 0.5 * reach * (is - was).length()
}

/// Fails on any fault, or if so many crowds are flagged that the check would mean little.
pub fn assert_all_hold<T: Scalar>(seeds: std::ops::Range<u64>) {
    let (count, mut clean, mut faults) = (seeds.end - seeds.start, 0, Vec::new());
    for seed in seeds {
        match play::<T>(seed) {
            Ok(is_clean) => clean += u64::from(is_clean),
            Err(fault) => faults.push(format!("seed {seed}: {fault}")),
        }
    }
    println!("{clean} of {count} crowds were clean throughout");
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(clean * 4 >= count * 3, "only {clean} of {count} were clean");
}
