//! Pushing overlapping balls apart.

use carom::correction::{separate, separate_softly};
use carom::{Body, Vec2, resolve_collision};

use crate::draw::{Tested, any_pair, bounced, check, fraction, hit_by};
use crate::measure::*;

in_every_scalar!(
    separating_ends_the_overlap_and_keeps_the_centre_of_mass,
    separating_softly_removes_a_fraction_beyond_the_slop,
    resolving_is_bouncing_and_then_separating,
);

fn depth<T: Tested>(pair: [Body<T>; 2]) -> f64 {
    let [a, b] = pair.map(Disc::of);
    a.radius + b.radius - a.centre.distance(b.centre)
}

fn centre_of_mass<T: Tested>(pair: [Body<T>; 2]) -> Vec2<f64> {
    let [a, b] = pair.map(Disc::of);
    (a.centre * a.mass + b.centre * b.mass) / (a.mass + b.mass)
}

#[track_caller]
fn assert_only_parted<T: Tested>(before: [Body<T>; 2], after: [Body<T>; 2], depth_left: f64) {
    let tolerance = tolerance::<T>(sum(&before, |disc| disc.centre.length() + disc.radius), 1.0);
    assert_near(depth(after), depth_left, tolerance);
    assert_close(centre_of_mass(after), centre_of_mass(before), tolerance);
    for (mut after, before) in after.into_iter().zip(before) {
        after.position = before.position;
        assert_eq!(after, before);
    }
}

fn separating_ends_the_overlap_and_keeps_the_centre_of_mass<T: Tested>() {
    check(any_pair::<T>(), |before @ [mut a, mut b]| {
        assert!(separate(&mut a, &mut b).unwrap().depth > T::ZERO);
        assert_only_parted(before, [a, b], 0.0);
    });
}

fn separating_softly_removes_a_fraction_beyond_the_slop<T: Tested>() {
    check((any_pair::<T>(), 0.0..2.0, fraction()), |(before @ [mut a, mut b], slop, fraction)| {
        let slop = slop * depth(before);
        separate_softly(&mut a, &mut b, T::of(slop), T::of(fraction)).unwrap().unwrap();
        let removed = (depth(before) - slop).max(0.0) * fraction;
        assert_only_parted(before, [a, b], depth(before) - removed);
    });
}

fn resolving_is_bouncing_and_then_separating<T: Tested>() {
    check(any_pair::<T>(), |pair| {
        let [mut a, mut b] = bounced(pair);
        separate(&mut a, &mut b);
        assert_eq!(hit_by(resolve_collision, pair).0, [a, b]);
    });
}
