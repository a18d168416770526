//! Published results for hard discs, on small gases. `examples/published` runs them at full size.

#[path = "../scenes/mod.rs"]
mod scenes;

mod gas;

#[track_caller]
fn assert_within(measured: f64, published: f64, share: f64) {
    let error = measured / published - 1.0;
    assert!(error.abs() <= share, "{measured} is {:.2}% from {published}", error * 100.0);
}

#[test]
fn pressure_and_collision_rate_are_the_published_ones() {
    for (packing, _) in gas::PRESSURES {
        let bulk = gas::bulk::<f32>(32, packing, 300.0, |_| {});
        assert_within(bulk.packing, packing, 0.03);
        assert_within(bulk.pressure, gas::published_pressure(bulk.packing), 0.01);
        assert_within(bulk.rate, gas::enskog_rate(bulk.packing), 0.02);
    }
}

#[test]
fn a_lossy_gas_cools_by_haffs_law() {
    assert_within(gas::haff_energy(20.0), 0.377, 0.001);
    for (collisions, energy) in gas::cooling::<f32>(40, 20.0) {
        assert_within(energy, gas::haff_energy(collisions), 0.05);
    }
}

#[test]
fn a_mixture_reaches_maxwells_speeds_and_equal_energies() {
    let (moments, energies) = gas::equilibrium(&gas::mixing::<f32>(32, 200.0));
    assert_within(moments, 2.0, 0.02);
    assert_within(energies, 1.0, 0.02);
}
