//! `resolve_collision` against the least that a game could write by hand.
//!
//! Run `cargo bench --bench resolve`, and divide the fastest time of `carom` by that of `bare`.

use std::f32::consts::TAU;

use carom::{Body, Vec2, resolve_collision};
use divan::Bencher;
use divan::counter::ItemsCount;

#[path = "../tests/scenes/mod.rs"]
mod scenes;

const PAIRS: usize = 2048;

#[derive(Clone, Copy, Debug)]
enum Mix {
    /// Every pair overlaps and approaches: the worst case.
    AllHit,
    /// Every pair overlaps, and half approach: what an exact pair finder passes on.
    AllTouch,
    /// One pair in five overlaps: what a coarse grid passes on.
    Neighbours,
    /// One pair in a hundred overlaps: a loop over all pairs.
    MostlyApart,
}

const MIXES: [Mix; 4] = [Mix::AllHit, Mix::AllTouch, Mix::Neighbours, Mix::MostlyApart];

fn pairs(mix: Mix) -> Vec<[Body; 2]> {
    let (touching, aim) = match mix {
        Mix::AllHit => (1.0, 0.24 * TAU),
        Mix::AllTouch => (1.0, 0.5 * TAU),
        Mix::Neighbours => (0.2, 0.5 * TAU),
        Mix::MostlyApart => (0.01, 0.5 * TAU),
    };
    let mut random = scenes::Random::new(1);
    let mut between = |low: f32, high: f32| random.between(low.into(), high.into()) as f32;
    let pair = |_| {
        let (radii, bearing) = ([between(0.5, 1.5), between(0.5, 1.5)], between(0.0, TAU));
        let spacing = if between(0.0, 1.0) < touching { between(0.9, 0.999) } else { 1.5 };
        let centre = Vec2::new(between(0.0, 100.0), between(0.0, 100.0));
        let offset = Vec2::from_angle(bearing) * (radii[0] + radii[1]) * spacing;
        let drift = Vec2::new(between(-5.0, 5.0), between(-5.0, 5.0));
        let approach = Vec2::from_angle(bearing + between(-aim, aim)) * between(1.0, 10.0);
        [
            Body::new(centre, radii[0]).with_velocity(drift + approach).with_restitution(0.9),
            Body::new(centre + offset, radii[1]).with_velocity(drift).with_restitution(0.9),
        ]
    };
    (0..PAIRS).map(pair).collect()
}

/// The test, the impulse and the push apart, with no guard of any kind. Gives the impulse.
#[inline(always)]
fn by_hand(a: &mut Body, b: &mut Body) -> f32 {
    let (offset, reach) = (b.position - a.position, a.radius() + b.radius());
    let squared = offset.length_squared();
    if squared > reach * reach {
        return 0.0;
    }
    let distance = squared.sqrt();
    let normal = offset / distance;
    let total = a.mass() + b.mass();
    let (share_a, share_b) = (b.mass() / total, a.mass() / total);
    let push = normal * (reach - distance);
    a.position -= push * share_a;
    b.position += push * share_b;
    let speed = (a.velocity - b.velocity).dot(normal);
    if speed <= 0.0 {
        return 0.0;
    }
    let change = speed * (1.0 + a.restitution().min(b.restitution()));
    a.velocity -= normal * (change * share_a);
    b.velocity += normal * (change * share_b);
    change * share_a * a.mass()
}

#[inline(always)]
fn by_carom(a: &mut Body, b: &mut Body) -> f32 {
    resolve_collision(a, b).map_or(0.0, |contact| contact.impulse)
}

fn total_impulse(pairs: &mut [[Body; 2]], resolve: impl Fn(&mut Body, &mut Body) -> f32) -> f32 {
    pairs.iter_mut().map(|[a, b]| resolve(a, b)).sum()
}

fn time(bencher: Bencher, mix: Mix, resolve: impl Fn(&mut Body, &mut Body) -> f32 + Copy) {
    let pairs = pairs(mix);
    bencher
        .counter(ItemsCount::new(PAIRS))
        .with_inputs(|| pairs.clone())
        .bench_local_refs(|pairs| total_impulse(pairs, resolve));
}

#[divan::bench(args = MIXES, sample_count = 4000, sample_size = 1)]
fn bare(bencher: Bencher, mix: Mix) {
    time(bencher, mix, by_hand);
}

#[divan::bench(args = MIXES, sample_count = 4000, sample_size = 1)]
fn carom(bencher: Bencher, mix: Mix) {
    time(bencher, mix, by_carom);
}

fn main() {
    for mix in MIXES {
        let bare = total_impulse(&mut pairs(mix), by_hand);
        let carom = total_impulse(&mut pairs(mix), by_carom);
        assert!((carom / bare - 1.0).abs() < 1e-4, "both must do the same work");
    }
    divan::main();
}
