//! Finding all the touching pairs from scratch, against broccoli's tree.
//!
//! Run `cargo bench --bench broadphase`, and compare the fastest times within one run.

#[path = "../tests/scenes/mod.rs"]
mod scenes;

use carom::Body;
use carom::broadphase::Grid;
use divan::Bencher;

/// How many discs, and how many of them are 20 times as wide as the rest.
const CROWDS: [(usize, usize); 5] =
    [(1_000, 0), (10_000, 0), (10_000, 10), (100_000, 0), (1_000_000, 0)];

fn main() {
    divan::main();
}

#[divan::bench(args = CROWDS, max_time = 2)]
fn carom(bencher: Bencher, (count, large): (usize, usize)) {
    let bodies = scenes::scattered::<f32>(count, large).bodies;
    let mut grid = Grid::new();
    bencher.counter(count).bench_local(|| grid.pairs(&bodies).len());
}

#[divan::bench(args = CROWDS, max_time = 2)]
fn broccoli(bencher: Bencher, (count, large): (usize, usize)) {
    let bodies = scenes::scattered::<f32>(count, large).bodies;
    let (mut boxes, mut pairs) = (Vec::new(), Vec::new());
    bencher.counter(count).bench_local(|| {
        boxes.clear();
        boxes.extend(bodies.iter().map(bounds).zip(0u32..));
        pairs.clear();
        broccoli::Tree::new(&mut boxes).find_colliding_pairs(|a, b| {
            let (i, j) = (*a.unpack_inner() as usize, *b.unpack_inner() as usize);
            let reach = bodies[i].radius() + bodies[j].radius();
            if bodies[i].position.distance_squared(bodies[j].position) <= reach * reach {
                pairs.push((i, j));
            }
        });
    });
    if !pairs.is_empty() {
        assert_eq!(pairs.len(), Grid::new().pairs(&bodies).len(), "both must find the same pairs");
    }
}

fn bounds(body: &Body) -> broccoli::axgeom::Rect<f32> {
    let (centre, radius) = (body.position, body.radius());
    broccoli::rect(centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius)
}
