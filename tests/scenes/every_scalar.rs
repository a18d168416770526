//! One test, run in each scalar.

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
            #[cfg(feature = "fixed")]
            fn fixed() {
                super::$property::<carom::Fixed>();
            }
        })*
    };
}
