//! What the public grids can't show: updates, queries and the amount of work.

extern crate std;

use core::cell::Cell;
use std::vec::Vec;
use std::{thread_local, vec};

use proptest::prelude::*;

use super::cells::{Cells, Layout, SCALARS_PER_DISC, WORDS_PER_DISC};
use crate::geometry::Disc;
use crate::{Scalar, Vec2};

thread_local!(static WORK: Cell<u64> = const { Cell::new(0) });

/// One unit for looking at a group of slots, and one for each disc in it.
pub(super) fn count_work(discs: u32) {
    WORK.set(WORK.get() + 1 + u64::from(discs));
}

struct Index<T> {
    layout: Layout<T>,
    scalars: Vec<T>,
    words: Vec<u32>,
}

impl<T: Scalar> Index<T> {
    fn with_capacity(capacity: usize) -> Self {
        let scalars = vec![T::ZERO; capacity * SCALARS_PER_DISC];
        Self { layout: Layout::EMPTY, scalars, words: vec![0; capacity * WORDS_PER_DISC] }
    }

    fn of(discs: &[Disc<T>]) -> Self {
        let mut index = Self::with_capacity(discs.len());
        index.cells().rebuild(discs.len(), |id| Some(discs[id as usize]));
        index
    }

    fn cells(&mut self) -> Cells<'_, T> {
        Cells { layout: &mut self.layout, scalars: &mut self.scalars, words: &mut self.words }
    }
}

fn disc<T: Scalar>([x, y, radius]: [f64; 3]) -> Disc<T> {
    Disc { centre: Vec2::new(T::of(x), T::of(y)), radius: T::of(radius) }
}

/// Three repeatable numbers from 0 up to 1 for each `i`.
fn noise(i: usize) -> [f64; 3] {
    use core::hash::BuildHasher;
    let hasher = core::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default();
    [0, 1, 2].map(|part| hasher.hash_one((i, part)) as f64 / u64::MAX as f64)
}

/// Disc `i` of `n`, from three random numbers.
type Shape = fn(f64, f64, [f64; 3]) -> [f64; 3];

/// Discs in a square that they cover as thinly for any `n`.
fn spread(n: f64, spacing: f64, [u, v, _]: [f64; 3], radius: f64) -> [f64; 3] {
    [u * n.sqrt() * spacing, v * n.sqrt() * spacing, radius]
}

const SHAPES: [(&str, Shape); 13] = [
    ("even", |_, n, u| spread(n, 3.0, u, 1.0)),
    ("specks", |_, n, u| spread(n, 1e9, u, 1.0)),
    ("row", |i, _, _| [2.0 * i, 0.0, 1.0]),
    ("column", |i, _, _| [0.0, -2.0 * i, 1.0]),
    ("outlier", |i, n, u| if i == 0.0 { [1e9, -1e9, 1.0] } else { spread(n, 3.0, u, 1.0) }),
    ("clusters", |i, n, u| {
        let ([x, y, radius], [dx, dy, _]) = (spread(n / 9.0, 2.0, u, 1.0), noise(i as usize % 9));
        [x + 1e6 * dx, y - 1e6 * dy, radius]
    }),
    ("a few large", |i, n, u| spread(n, 3.0, u, if i < 10.0 { 100.0 } else { 1.0 })),
    ("a few a little larger", |i, n, u| spread(n, 2.0, u, if i < 10.0 { 3.0 } else { 1.0 })),
    ("half large", |i, n, u| spread(n, 3e3, u, if i % 2.0 == 0.0 { 1e3 } else { 1.0 })),
    ("half large, the rest huddled", |i, n, u| {
        let radius = if i % 2.0 == 0.0 { 1e3 } else { 1.0 };
        spread(n, 3.0 * radius, u, radius)
    }),
    ("every size", |_, n, u| spread(n, 1e3, u, 1e3f64.powf(u[2]))),
    ("every size, each huddled", |_, n, u| {
        let radius = 1e3f64.powf(u[2]);
        spread(n, 3.0 * radius, u, radius)
    }),
    ("equal areas of every size", |_, n, u| spread(n, 8.0, u, (u[2] + 1e-6).powf(-0.5))),
];

/// The work of finding all pairs, for each disc and pair; and that of a small query at a disc.
fn work(shape: Shape, n: usize) -> [f64; 2] {
    let discs: Vec<Disc<f32>> = (0..n).map(|i| disc(shape(i as f64, n as f64, noise(i)))).collect();
    let mut index = Index::of(&discs);
    let (cells, mut pairs) = (index.cells(), 0);
    WORK.set(0);
    cells.as_ref().pairs(|_, _| pairs += 1);
    let pairing = WORK.take();
    let smallest = discs.iter().map(|disc| disc.radius).fold(f32::MAX, f32::min);
    for &disc in &discs {
        cells.as_ref().query(Disc { radius: smallest, ..disc }, |_| {});
    }
    [pairing as f64 / (n + pairs) as f64, WORK.take() as f64 / n as f64]
}

#[test]
fn work_is_linear_whatever_the_places_and_sizes() {
    for (name, shape) in SHAPES {
        let (few, many) = (work(shape, 4_000), work(shape, 64_000));
        // Quadratic work would grow 16 times, and work of order n√n 4 times.
        assert!(many[0] < 2.0 * few[0] && many[1] < 2.0 * few[1], "{name}: {few:?}, {many:?}");
        assert!(many[0] < 100.0 && many[1] < 100.0, "{name}: {many:?}");
    }
}

/// At some counts a straight slanting line winds on to the same buckets again and again.
#[test]
fn a_slanting_line_is_cheap_at_most_counts_and_never_quadratic() {
    let line = |n| work(|i, _, _| [1.5 * i, 1.5 * i, 1.0], n)[0];
    let mut costs: Vec<f64> = (10_000..10_100).map(line).collect();
    costs.sort_by(f64::total_cmp);
    assert!(costs[50] < 10.0 && costs[99] < 200.0, "{costs:?}");
}

#[test]
fn a_few_larger_discs_do_not_widen_the_cells_of_the_rest() {
    let [alike, _] = work(|_, n, u| spread(n, 2.0, u, 1.0), 10_000);
    let [mixed, _] = work(|i, n, u| spread(n, 2.0, u, if i < 10.0 { 2.0 } else { 1.0 }), 10_000);
    assert!(mixed < 1.05 * alike, "{mixed} against {alike}");
}

#[test]
fn an_update_is_refused_when_the_index_cannot_know_the_id() {
    let unit = disc::<f32>([0.0, 0.0, 1.0]);
    let mut index = Index::with_capacity(3);
    assert!(!index.cells().update(0, unit));
    index.cells().rebuild(2, |id| (id == 0).then_some(unit));
    assert_eq!([0, 1, 2].map(|id| index.cells().update(id, unit)), [true, false, false]);
    assert!(!index.cells().update(0, disc([f64::NAN, 0.0, 1.0])));
    index = Index { layout: index.layout, ..Index::with_capacity(4) };
    assert!(!index.cells().update(0, unit));
}

#[test]
fn every_disc_can_move_by_its_radius_without_a_rebuild() {
    let start = |i| spread(1000.0, 3.0, noise(i), 1.0);
    let mut index = Index::<f32>::of(&(0..1000).map(|i| disc(start(i))).collect::<Vec<_>>());
    for id in 0..1000 {
        let [x, y, radius] = start(id);
        assert!(index.cells().update(id as u32, disc([x + 1.0, y - 1.0, radius])));
    }
}

#[test]
fn the_layout_is_small() {
    assert!(size_of::<Layout<f32>>() <= 300);
}

/// Moves discs by anything from a little to a lot, and checks a query after each move.
fn check_queries<T: Scalar>(n: usize, sizes: f64, offset: f64, seed: usize) {
    let mut draws = (seed..).map(noise);
    let mut draw = || draws.next().unwrap();
    let mut place = |_| {
        let u = draw();
        let [x, y, radius] = spread(n as f64, 3.0, u, sizes.powf(u[2].powi(4)));
        (draw()[0] < 0.9).then_some([x + offset, y - 20.0, radius])
    };
    let mut discs: Vec<Option<[f64; 3]>> = (0..n).map(&mut place).collect();
    let mut index = Index::<T>::with_capacity(n + seed % 10);
    index.cells().rebuild(n, |id| discs[id as usize].map(disc));
    for _ in 0..150 {
        let ([u, v, w], [pick, far, wide]) = (draw(), draw());
        let id = (pick * n as f64) as usize;
        let Some([x, y, radius]) = discs[id] else { continue };
        let step = 100f64.powf(far.powi(3));
        let moved = [x + (u - 0.5) * step, y + (v - 0.5) * step, radius * (0.7 + 0.7 * w)];
        discs[id] = Some(moved);
        if !index.cells().update(id as u32, disc(moved)) {
            index.cells().rebuild(n, |id| discs[id as usize].map(disc));
        }
        // From just inside the rim of the disc that moved, where a search is likeliest to miss it.
        let (radius, angle) = (30f64.powf(wide.powi(3)) - 1.0, 7.0 * draw()[0]);
        let reach = 0.999 * (radius + moved[2]);
        let probe = disc([moved[0] + reach * angle.cos(), moved[1] + reach * angle.sin(), radius]);
        let touches = |other: Disc<T>| {
            let reach = probe.radius + other.radius;
            probe.centre.distance_squared(other.centre) <= reach * reach
        };
        let expected =
            (0..n as u32).filter(|&id| discs[id as usize].map(disc).is_some_and(touches));
        let mut found = Vec::new();
        index.cells().as_ref().query(probe, |id| found.push(id));
        found.sort_unstable();
        assert_eq!(found, expected.collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_query_finds_the_latest_discs_once_each(
        n in prop_oneof![1..60usize, 60..800usize],
        sizes in prop::sample::select(&[1.0, 3.0, 100.0][..]),
        offset in prop::sample::select(&[-20.0, 1e4, -3e6][..]),
        seed in 0..1usize << 30,
    ) {
        check_queries::<f32>(n, sizes, offset, seed);
        check_queries::<f64>(n, sizes, offset, seed);
        #[cfg(feature = "fixed")]
        check_queries::<crate::Fixed>(n, sizes, offset, seed);
    }
}
