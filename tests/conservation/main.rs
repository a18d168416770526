//! What collisions keep, as seeded property tests in every scalar.
//!
//! Set `PROPTEST_CASES` for a longer run.

/// Makes a test in each scalar out of every generic function named.
macro_rules! in_every_scalar {
    ($($property:ident),* $(,)?) => {
        $(mod $property {
            #[test]
            fn f32() {
                super::$property::<f32>();
            }

            #[test]
            fn f64() {
                super::$property::<f64>();
            }

            #[test]
            fn fixed() {
                super::$property::<carom::Fixed>();
            }
        })*
    };
}

mod draw;
mod measure;
#[path = "../random_worlds/mod.rs"]
mod random_worlds;
#[path = "../scenes/mod.rs"]
mod scenes;

mod correction;
mod formulas;
mod laws;
mod symmetry;
mod worlds;
