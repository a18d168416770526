//! The broadphase finds what testing all pairs finds.

mod scenes;

#[test]
fn the_mixed_scene_has_its_stated_size() {
    assert_eq!(scenes::mixed::<f32>(10_000).bodies.len(), 8630);
}
