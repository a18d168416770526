//! Changing every ball in one call.

use std::panic::{AssertUnwindSafe, catch_unwind};

use carom::{AnyWorld, Body, BodyId, Fixed, Scalar, Vec2, World};

use crate::support::*;

/// Changes every field of two balls in three, each in its own way.
fn change<T: Scalar>(id: BodyId, ball: &mut Body<T>) {
    let n = id.index() as f64;
    if !id.index().is_multiple_of(3) {
        *ball = Body::new(ball.position + Vec2::X * T::of(0.01 * n), T::of(0.3 + 0.001 * n))
            .with_velocity([T::of(-0.1 * n), T::of(0.2 * n)])
            .with_mass(T::of(1.0 + n))
            .with_restitution(T::of(0.01 * n))
            .with_friction(T::of(0.02 * n));
        (ball.angle, ball.spin) = (T::of(0.3 * n), T::of(0.4 * n));
    }
}

fn is_the_same_as_updating_each<T: Scalar>() {
    let mut all = World::<T>::new();
    all.set_gravity([T::ZERO, T::of(-10.0)]).unwrap();
    all.add_box([T::ZERO; 2], [T::of(12.0); 2]).unwrap();
    let place = |n: u8| [f64::from(n % 10) + 0.6, f64::from(n / 10) + 0.5].map(T::of);
    let dead = |n| Body::new(place(n), T::of(0.5)).with_restitution(T::ZERO);
    let mut ids: Vec<_> = (0..40).map(|n| all.add(dead(n)).unwrap()).collect();
    all.remove(ids.remove(7)).unwrap();
    all.step(T::of(0.2)).unwrap();

    let (mut each, mut seen) = (all.clone(), Vec::new());
    all.update_all(|id, ball| {
        seen.push(id);
        change(id, ball);
    })
    .unwrap();
    assert_eq!(seen, ids);
    for id in ids.into_iter().filter(|id| id.index() % 3 != 0) {
        each.update(id, |ball| change(id, ball)).unwrap();
    }
    for step in 0..10 {
        assert_same(&describe(&all), &describe(&each), step);
        [&mut all, &mut each].into_iter().for_each(|world| _ = world.step(T::of(0.02)).unwrap());
    }
}

#[test]
fn updating_all_is_the_same_as_updating_each() {
    is_the_same_as_updating_each::<f32>();
    is_the_same_as_updating_each::<f64>();
    is_the_same_as_updating_each::<Fixed>();
}

fn add_sleeping_row(world: &mut AnyWorld) -> [BodyId; 4] {
    let ids = [0.0, 2.0, 4.0, 6.0].map(|x| world.add(ball([x, 0.0], 0.5)).unwrap());
    run(world, 40);
    ids
}

in_both_storages! {
    fn updating_all_wakes_only_those_that_change_and_needs_no_heap(world) {
        let ids = add_sleeping_row(world);
        let spin_one = |id, ball: &mut Body| ball.spin = if id == ids[2] { 1.0 } else { 0.0 };
        let used = allocation_counter::measure(|| world.update_all(spin_one).unwrap());
        assert_eq!(used.count_total, 0);
        assert!(world.bodies().all(|ball| ball.is_asleep() == (ball.id() != ids[2])));
    }

    fn a_bad_value_or_a_panic_at_the_last_ball_changes_none(world) {
        let ids = add_sleeping_row(world);
        let before = describe(world);
        let refused = world.update_all(|id, ball| {
            change(id, ball);
            ball.velocity.y = if id == ids[3] { f32::NAN } else { 1.0 };
        });
        assert!(refused.unwrap_err().to_string().contains("velocity.y"));
        assert_same(&before, &describe(world), "refused");

        let panics = |id, ball: &mut Body| {
            change(id, ball);
            assert_ne!(id, ids[3]);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| world.update_all(panics))).is_err());
        run(world, 1);
        assert_same(&before, &describe(world), "after a panic");
    }
}
