//! Other crates' vectors and comparisons, in each version: `cargo test --all-features --test interop`.

macro_rules! test_approx {
    ($($approx:ident $name:ident,)*) => {$(
        #[test]
        fn $name() {
            use $approx::{assert_abs_diff_ne, assert_relative_eq, assert_ulps_eq};
            use carom::{Body, Vec2, contact};

            assert_ulps_eq!(Vec2::new(0.1 + 0.2, 1.0), Vec2::new(0.3, 1.0));
            let (a, b) = (Body::new([0.0, 0.0], 1.0), Body::new([1.0, 0.0], 1.0));
            assert_relative_eq!(a, a.with_spin(1e-4), epsilon = 1e-3);
            for other in [b, a.with_spin(0.1), a.with_mass(3.0), a.with_friction(0.1)] {
                assert_abs_diff_ne!(a, other, epsilon = 1e-3);
            }
            let touch = |speed| contact(&a.with_velocity([speed, 0.0]), &b).unwrap();
            assert_relative_eq!(touch(1.0), touch(1.0001), max_relative = 1e-3);
            assert_abs_diff_ne!(touch(1.0), touch(1.1), epsilon = 1e-3);
            #[cfg(feature = "fixed")]
            {
                let step = |steps| Vec2::splat(carom::Fixed::from_bits(steps));
                assert_ulps_eq!(step(0), step(4));
                assert_abs_diff_ne!(step(0), step(2));
            }
        }
    )*};
}

test_approx! {
    approx_05 approx_05_compares_every_field,
    approx approx_07_compares_every_field,
}

macro_rules! test_glam {
    ($($glam:ident $name:ident,)*) => {$(
        #[test]
        fn $name() {
            let (narrow, wide) = ($glam::vec2(1.0, 2.0), $glam::dvec2(0.1, 0.2));
            let (single, double) = (carom::Body::new(narrow, 1.0), carom::Body::new(wide, 1.0));
            assert_eq!(single.position.to_array(), [1.0_f32, 2.0]);
            assert_eq!(double.position.to_array(), [0.1_f64, 0.2]);
            assert_eq!((single.position.into(), double.position.into()), (narrow, wide));
        }
    )*};
}

test_glam! {
    glam_027 glam_027_converts_both_ways,
    glam_032 glam_032_converts_both_ways,
    glam_033 glam_033_converts_both_ways,
    glam glam_034_converts_both_ways,
}

#[test]
fn mint_converts_both_ways() {
    let (point, vector) = (mint::Point2 { x: 1.0, y: 2.0 }, mint::Vector2 { x: 3.0, y: 4.0 });
    let body = carom::Body::new(point, 1.0).with_velocity(vector);
    assert_eq!((body.position.to_array(), body.velocity.to_array()), ([1.0, 2.0], [3.0, 4.0]));
    assert_eq!((body.position.into(), body.velocity.into()), (point, vector));
}
