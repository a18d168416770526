//! The world's step against scenes whose answers are known, in `f32` and `f64`.

/// Makes a test in each float out of every generic function named.
macro_rules! in_both_floats {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {
        $(mod $test {
            #[test]
            $(#[$attribute])*
            fn f32() {
                super::$test::<f32>();
            }

            #[test]
            $(#[$attribute])*
            fn f64() {
                super::$test::<f64>();
            }
        })*
    };
}

#[path = "../scenes/crowds.rs"]
mod crowd_scenes;
mod rig;
#[path = "../scenes/mod.rs"]
mod scenes;
#[path = "../scenes/seeded.rs"]
mod seeded;

mod bounces;
mod crowds;
mod drivers;
mod fast_paths;
mod gases;
mod hooks;
mod limits;
mod own_rules;
mod piles;
mod rough;
mod simultaneous;
mod sleep;
mod symmetry;
mod walls;
