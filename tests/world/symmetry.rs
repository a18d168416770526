//! What must not matter: handedness, scale and storage.

use carom::{AnyWorld, ArrayWorld, Body, Scalar, Wall, World};

use crate::rig::*;
use crate::scenes::{self, Random};

in_both_floats!(
    a_mirrored_scene_has_mirrored_paths,
    a_scaled_scene_has_scaled_paths,
    both_storages_give_the_same_bits,
    a_warm_step_allocates_nothing,
);

/// Rough, spinning balls that fall into a pile, with x multiplied by `scale` and y by `scale * flip`.
fn tumble<T: Scalar>(world: &mut AnyWorld<T>, scale: f64, flip: f64) {
    let at = |x: f64, y: f64| v::<T>(x * scale, y * scale * flip);
    let mut random = Random::new(7);
    world.set_gravity(at(0.0, -G)).unwrap();
    world
        .add_wall(Wall::polyline([
            at(-4.0, 30.0),
            at(-4.0, 1.0),
            at(0.3, 0.0),
            at(4.0, 2.0),
            at(4.0, 30.0),
        ]))
        .unwrap();
    world.add_wall(Wall::ring(at(0.5, 4.0), T::of(0.4 * scale))).unwrap();
    for n in 0..30 {
        let place = at(f64::from(n % 5 - 2) * 1.4, 6.0 + f64::from(n / 5) * 1.4);
        let body = Body::new(place, T::of(random.between(0.3, 0.6) * scale))
            .with_velocity(at(random.between(-3.0, 3.0), random.between(-3.0, 3.0)))
            .with_spin(T::of(random.between(-9.0, 9.0) * flip));
        world.add(lossy(body, if n % 4 == 0 { 0.8 } else { 1.0 }, 0.3)).unwrap();
    }
}

fn matches_after_undoing<T: Scalar>(scale: f64, flip: f64) {
    let (mut plain, mut changed) = (Rig::<T>::new(), Rig::<T>::new());
    tumble(&mut plain.world, 1.0, 1.0);
    tumble(&mut changed.world, scale, flip);
    plain.run(10.0);
    changed.run(10.0);
    assert!(plain.report.impacts > 500);
    for (want, got) in plain.bodies().iter().zip(changed.bodies()) {
        assert_close(got.position / scale, [want.position.x, want.position.y * flip], 1e-4);
        assert_near(got.spin * flip, want.spin, 1e-4);
    }
}

fn a_mirrored_scene_has_mirrored_paths<T: Scalar>() {
    matches_after_undoing::<T>(1.0, -1.0);
}

fn a_scaled_scene_has_scaled_paths<T: Scalar>() {
    matches_after_undoing::<T>(128.0, 1.0);
    matches_after_undoing::<T>(1.0 / 128.0, 1.0);
}

fn both_storages_give_the_same_bits<T: Scalar>() {
    let (mut heap, mut arrays) = (World::<T>::new(), ArrayWorld::<T, 32, 8, 16, 3, 512>::new());
    tumble(&mut heap, 1.0, 1.0);
    tumble(&mut arrays, 1.0, 1.0);
    for _ in 0..900 {
        assert_eq!(heap.step(T::of(DT)), arrays.step(T::of(DT)));
        assert_eq!(heap.events(), arrays.events());
        assert!(
            heap.bodies()
                .map(|body| format!("{body:?}"))
                .eq(arrays.bodies().map(|body| format!("{body:?}")))
        );
    }
}

fn a_warm_step_allocates_nothing<T: Scalar>() {
    for (scene, warm_up) in [(scenes::gas::<T>(1000), 1.0), (scenes::pile(1000), 3.0)] {
        let mut rig = Rig::of(&scene);
        rig.run(warm_up);
        assert_eq!(allocation_counter::measure(|| rig.run(3.0)).count_total, 0);
    }
}
