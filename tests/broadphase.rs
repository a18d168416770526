//! The grids find what testing all pairs finds, and `resolve_all` resolves it.

mod scenes;

use carom::broadphase::{ArrayGrid, Grid};
use carom::{Body, Error, Scalar, Vec2, conserved, resolve_all, resolve_collision};
use scenes::Random;

fn all_pairs<T: Scalar>(bodies: &[Body<T>]) -> Vec<(usize, usize)> {
    let touch = |a: &Body<T>, b: &Body<T>| {
        let reach = a.radius() + b.radius();
        a.position.distance_squared(b.position) <= reach * reach
    };
    let every = (0..bodies.len()).flat_map(|i| (i + 1..bodies.len()).map(move |j| (i, j)));
    every.filter(|&(i, j)| touch(&bodies[i], &bodies[j])).collect()
}

/// Checks both grids against all pairs and against each other, and returns the number of pairs.
#[track_caller]
fn check<T: Scalar>(grid: &mut Grid<T>, bodies: &[Body<T>]) -> usize {
    let mut found = grid.pairs(bodies).to_vec();
    let (mut array_grid, mut from_array) = (ArrayGrid::<T, 2000>::new(), Vec::new());
    array_grid.fill(bodies).unwrap();
    array_grid.for_each_pair(|i, j| from_array.push((i, j)));
    assert!(found == from_array, "the grids differ on {} bodies", bodies.len());
    found.sort_unstable();
    assert!(found == all_pairs(bodies), "wrong pairs among {} bodies", bodies.len());
    found.len()
}

fn ball<T: Scalar>(x: f64, y: f64, radius: f64) -> Body<T> {
    Body::new([T::of(x), T::of(y)], T::of(radius))
}

/// Crowds of any count, shape and mix of sizes, with `decades` of room for scale and distance.
fn check_random_crowds<T: Scalar>(decades: f64) {
    let (mut random, mut grid, mut pairs) = (Random::new(1), Grid::<T>::new(), 0);
    for round in 0..1000 {
        let count = if round < 200 { round / 2 } else { random.between(20.0, 500.0) as usize };
        let mut power = |low, high| 10f64.powf(random.between(low, high));
        let (unit, sizes) = (power(-decades / 3.0, 0.0), power(-1.0, decades.min(4.0)).max(1.0));
        let (side, aspect, skew) = (power(0.0, 1.5), power(-2.0, 2.0), power(-1.0, 2.0));
        let side = side * (count as f64).sqrt();
        let offset = power(0.0, decades) * [-1.0, 0.0, 1.0][round % 3];
        let body = |_| {
            let x = offset + side * aspect * random.between(-0.5, 0.5);
            let y = offset + side / aspect * random.between(-0.5, 0.5);
            ball(x * unit, y * unit, unit * sizes.powf(random.unit().powf(skew)))
        };
        pairs += check(&mut grid, &(0..count).map(body).collect::<Vec<_>>());
    }
    assert!(pairs > 100_000, "only {pairs} pairs touched");
}

#[test]
fn random_crowds_give_all_pairs_in_f32() {
    check_random_crowds::<f32>(9.0);
}

#[test]
fn random_crowds_give_all_pairs_in_f64() {
    check_random_crowds::<f64>(18.0);
}

#[test]
fn random_crowds_give_all_pairs_in_fixed_point() {
    #[cfg(feature = "fixed")]
    check_random_crowds::<carom::Fixed>(2.5);
}

#[test]
#[cfg(feature = "fixed")]
fn cells_past_the_range_of_fixed_point_lose_no_pairs() {
    let mut random = Random::new(3);
    // Scaled to cells, these places lie on both sides of the largest number.
    for middle in [-1.0, 1.0].map(|sign| sign * 2f64.powi(31) * 2.125 * (0.01 + 2f64.powi(-15))) {
        let mut place = || middle + random.between(-200.0, 200.0);
        let twins = (0..500).flat_map(|_| {
            let (x, y) = (place(), place());
            [ball(x, y, 0.01), ball(x + 0.012, y - 0.012, 0.01)]
        });
        assert_eq!(check(&mut Grid::<carom::Fixed>::new(), &twins.collect::<Vec<_>>()), 500);
    }
}

#[test]
fn exact_touches_count_at_any_distance_from_the_origin() {
    let mut grid = Grid::<f32>::new();
    for power in 0..22 {
        for radius in [0.5, 1.5, 3.5] {
            // Astride a power of two in cells as well as in lengths, where rounding changes.
            for middle in [1.0, -1.0, 2.125 * radius].map(|unit| (unit * 2f64.powi(power)).round())
            {
                let place = |site: i32| middle + 2.0 * radius * f64::from(site - 6);
                let site = |i| ball(place(i % 12), place(i / 12), radius);
                assert_eq!(check(&mut grid, &(0..144).map(site).collect::<Vec<_>>()), 2 * 12 * 11);
            }
        }
    }
}

#[test]
fn more_sizes_than_levels_give_all_pairs() {
    let mut random = Random::new(2);
    let body = |i: i32| {
        let radius = 100f64.powi(i % 20 - 10);
        ball(radius * random.between(0.0, 20.0), radius * random.between(0.0, 20.0), radius)
    };
    assert!(check(&mut Grid::<f64>::new(), &(0..2000).map(body).collect::<Vec<_>>()) > 1000);
}

#[test]
fn a_heap_on_one_spot_gives_every_pair() {
    assert_eq!(check(&mut Grid::<f32>::new(), &[ball(3.0, -4.0, 1.0); 100]), 100 * 99 / 2);
}

#[test]
fn a_position_that_is_not_finite_is_in_no_pair() {
    for count in [20, 500] {
        let mut bodies = scenes::scattered::<f32>(count, 2).bodies;
        let strange = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN];
        for (i, value) in strange.into_iter().enumerate() {
            bodies[3 * i + 1].position.x = value;
            bodies[3 * i + 2].position = Vec2::splat(value);
            bodies[3 * i + 3].position = Vec2::splat(value);
        }
        let mut grid = Grid::new();
        assert!(check(&mut grid, &bodies) > 2);
        let is_finite = |i: usize| bodies[i].position.is_finite();
        assert!(grid.pairs(&bodies).iter().all(|&(i, j)| is_finite(i) && is_finite(j)));
    }
}

/// The number is a record of one build, which those with other features or targets must match.
#[test]
fn the_order_of_pairs_is_the_same_in_every_build() {
    let mut grid = Grid::<f32>::new();
    let pairs = grid.pairs(scenes::scattered(5000, 10).bodies);
    let mix = |hash: u64, index: usize| (hash ^ index as u64).wrapping_mul(0x0100_0000_01b3);
    assert_eq!(
        pairs.iter().fold(0, |hash, &(i, j)| mix(mix(hash, i), j)),
        16_274_188_520_950_255_849
    );
}

#[test]
fn a_warm_grid_does_not_allocate() {
    let mut bodies = scenes::scattered::<f32>(3000, 3).bodies;
    let mut grid = Grid::new();
    let cold = allocation_counter::measure(|| assert!(!grid.pairs(&bodies).is_empty()));
    let warm = allocation_counter::measure(|| {
        for count in [100, 3000, 0, 2000] {
            grid.pairs(&bodies[..count]);
        }
        resolve_all(&mut bodies, &mut grid, |_, _, _| {});
    });
    assert!(cold.count_total > 0);
    assert_eq!(warm.count_total, 0);
}

#[test]
fn a_full_array_grid_says_so_and_changes_nothing() {
    let mut bodies = [0.0, 1.0, 2.0].map(|x| ball::<f32>(x, 0.0, 1.0));
    let (before, mut grid) = (bodies, ArrayGrid::<f32, 2>::new());
    grid.fill(&bodies[..2]).unwrap();
    let outcome = resolve_all(&mut bodies, &mut grid, |_, _, _| panic!("resolved a pair"));
    assert!(matches!(outcome, Err(Error::Full { buffer: "balls", capacity: 2, .. })));
    assert_eq!(bodies, before);
    let mut pairs = Vec::new();
    grid.for_each_pair(|i, j| pairs.push((i, j)));
    assert_eq!(pairs, [(0, 1)]);
    assert!(ArrayGrid::<f32, 0>::new().fill(&bodies[..0]).is_ok());
}

#[test]
fn after_resolve_all_an_array_grid_has_the_pairs_that_touched_at_its_start() {
    check_pairs_after_resolve_all::<f32>();
    check_pairs_after_resolve_all::<f64>();
    #[cfg(feature = "fixed")]
    check_pairs_after_resolve_all::<carom::Fixed>();
}

fn check_pairs_after_resolve_all<T: Scalar>() {
    let (mut random, mut grid) = (Random::new(4), ArrayGrid::<T, 400>::new());
    let sorted_pairs = |grid: &ArrayGrid<T, 400>| {
        let mut pairs = Vec::new();
        grid.for_each_pair(|i, j| pairs.push((i, j)));
        pairs.sort_unstable();
        pairs
    };
    for (count, unit) in [(400, 0.03), (10, 10.0), (200, 10.0)] {
        let side = 2.0 * unit * f64::from(count).sqrt();
        let body = |_| {
            let (x, y) = (random.between(0.0, side), random.between(0.0, side));
            ball::<T>(x, y, unit * random.between(0.3, 2.0))
        };
        let mut bodies: Vec<_> = (0..count).map(body).collect();
        let at_start = all_pairs(&bodies);
        resolve_all(&mut bodies, &mut grid, |_, _, _| {}).unwrap();
        assert!(at_start != all_pairs(&bodies));
        assert!(sorted_pairs(&grid) == at_start, "{count} balls");

        let mut too_many = vec![ball(0.0, 0.0, unit); 401];
        resolve_all(&mut too_many, &mut grid, |_, _, _| {}).unwrap_err();
        assert!(sorted_pairs(&grid) == at_start, "{count} balls, after a refused call");
        grid.fill(&too_many).unwrap_err();
        assert!(sorted_pairs(&grid) == at_start, "{count} balls, after a refused fill");
    }
}

#[test]
fn resolve_all_is_resolve_collision_on_each_pair_with_either_grid() {
    let start = scenes::gas::<f64>(400).bodies;
    let (mut by_hand, mut by_grid, mut by_array) = (start.clone(), start.clone(), start.clone());
    let (mut grid, mut array_grid) = (Grid::new(), ArrayGrid::<f64, 400>::new());
    let (mut expected, mut reported) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        for bodies in [&mut by_hand, &mut by_grid, &mut by_array] {
            bodies.iter_mut().for_each(|body| body.advance(1.0 / 60.0));
        }
        for (i, j) in (0..400).flat_map(|i| (i + 1..400).map(move |j| (i, j))) {
            let [a, b] = by_hand.get_disjoint_mut([i, j]).unwrap();
            expected.extend(resolve_collision(a, b).map(|contact| (i, *a, j, *b, contact)));
        }
        resolve_all(&mut by_grid, &mut grid, |(i, a), (j, b), contact| {
            reported.push((i, *a, j, *b, contact));
        });
        resolve_all(&mut by_array, &mut array_grid, |_, _, _| {}).unwrap();
    }
    assert!(expected.len() > 500 && reported == expected);
    assert!(by_grid == by_hand && by_array == by_hand);
    let energy = conserved::kinetic_energy(&by_grid) / conserved::kinetic_energy(&start);
    assert!((energy - 1.0).abs() < 400.0 * f64::EPSILON);
}

#[test]
fn a_heap_spawned_at_one_point_spreads_out_both_ways() {
    let (mut bodies, mut grid) = ([ball::<f64>(0.0, 0.0, 0.5); 10], Grid::new());
    for _ in 0..100 {
        resolve_all(&mut bodies, &mut grid, |_, _, _| {});
    }
    resolve_all(&mut bodies, &mut grid, |_, _, contact| assert!(contact.depth < 0.01));
    let corner = bodies.iter().fold(Vec2::ZERO, |corner, body| corner.max(body.position));
    assert!(corner.x > 0.5 && corner.y > 0.5, "{corner:?}");
    assert!(bodies.iter().map(|body| body.position).sum::<Vec2<f64>>().length() < 1e-12);
    assert!(bodies.iter().all(|body| body.velocity == Vec2::ZERO));
}

#[test]
fn the_mixed_scene_has_its_stated_size() {
    assert_eq!(scenes::mixed::<f32>(10_000).bodies.len(), 8630);
}
