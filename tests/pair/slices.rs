//! `resolve_all` beside a plain loop over all pairs.

use carom::broadphase::Grid;
use carom::{Body, Scalar, resolve_all, resolve_collision, resolve_wall};

use crate::scenes::Random;
use crate::stage::{Stage, stages};

in_every_scalar!(a_heap_is_as_quiet_as_under_a_plain_loop);

fn resolve_every_pair<T: Scalar>(mut balls: &mut [Body<T>]) {
    while let [a, later @ ..] = balls {
        later.iter_mut().for_each(|b| _ = resolve_collision(a, b));
        balls = later;
    }
}

/// Drops 100 balls, and gives how many pixels one moves in a frame after 20 seconds.
fn shiver<T: Scalar>(stage: Stage<T>, seed: u64, mut resolve: impl FnMut(&mut [Body<T>])) -> f64 {
    let (screen, mut random) =
        (stage.rect([0.0, 0.0], [800.0, 600.0]).with_solid_outside(), Random::new(seed));
    let mut balls = [(); 100].map(|()| {
        let at = [random.between(20.0, 780.0), random.between(20.0, 580.0)];
        stage.ball(at, 10.0, [0.0; 2]).with_restitution(T::of(0.5))
    });
    let mut moved = 0.0;
    for step in 0..20 * stage.rate {
        let before = balls;
        for ball in &mut balls {
            ball.velocity.y += stage.length(980.0) * stage.dt();
            ball.advance(stage.dt());
        }
        resolve(&mut balls);
        for (ball, before) in balls.iter_mut().zip(before) {
            resolve_wall(ball, &screen);
            if step >= 19 * stage.rate {
                moved += stage.pixels(ball.position - before.position).length();
            }
        }
    }
    moved / f64::from(100 * stage.rate)
}

fn a_heap_is_as_quiet_as_under_a_plain_loop<T: Scalar>() {
    let mut grid = Grid::new();
    let mut by_grid =
        |stage, seed| shiver(stage, seed, |balls| resolve_all(balls, &mut grid, |_, _, _| {}));
    for stage in stages::<T>() {
        assert_eq!(by_grid(stage, 0), shiver(stage, 0, resolve_every_pair), "{stage:?}");
    }
    // How a heap happens to stack changes its shiver tenfold, under the plain loop too.
    let at_60 = stages::<T>().filter(|stage| stage.rate == 60);
    let layouts = at_60.flat_map(|stage| (0..10).map(move |seed| (stage, seed)));
    let mut shivers: Vec<_> = layouts.map(|(stage, seed)| by_grid(stage, seed)).collect();
    shivers.sort_by(f64::total_cmp);
    assert!(shivers[shivers.len() / 2] < 0.06, "{shivers:?}");
}

#[test]
fn a_heap_on_one_spot_takes_a_few_looks_for_each_pair() {
    struct Counted<'a>(Body, &'a std::cell::Cell<usize>);
    impl AsMut<Body> for Counted<'_> {
        fn as_mut(&mut self) -> &mut Body {
            self.1.set(self.1.get() + 1);
            &mut self.0
        }
    }
    let (looks, count) = (0.into(), 1500);
    let mut heap: Vec<_> = (0..count).map(|_| Counted(Body::new([0.0; 2], 1.0), &looks)).collect();
    heap[700].0.position.x = f32::INFINITY;
    resolve_all(&mut heap, &mut Grid::new(), |_, _, _| {});
    assert!(looks.get() < 10 * count * count / 2, "{looks:?}");
    assert!(heap.iter().all(|ball| ball.0.position.x != 0.0));
}

#[test]
fn a_callback_may_do_anything_to_its_balls() {
    for spoilt in [f32::NAN, f32::INFINITY, 3e38] {
        let mut row: Vec<Body> = (0..60).map(|n| Body::new([2.0 * n as f32, 0.0], 1.0)).collect();
        let mut pairs = 0;
        resolve_all(&mut row, &mut Grid::new(), |(i, _), (j, b), _| {
            assert_eq!((i, j), (2 * pairs, 2 * pairs + 1));
            (b.position.y, pairs) = (spoilt, pairs + 1);
        });
        assert_eq!(pairs, 30);
    }
}
