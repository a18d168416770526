//! The billiard table: against pooltool, against the rules of thumb of the game, and at random.

/// Runs each generic function as a test in `f32` and as one in `f64`.
macro_rules! in_both_floats {
    ($($test:ident),* $(,)?) => {
        $(mod $test {
            #[test]
            fn in_f32() {
                super::$test::<f32>();
            }

            #[test]
            fn in_f64() {
                super::$test::<f64>();
            }
        })*
    };
}

mod bad_input;
mod breaks;
mod drawing;
mod furnished;
mod layouts;
mod properties;
mod reference;
mod rules_of_thumb;
mod saving;
#[path = "../scenes/mod.rs"]
mod scenes;
mod support;
