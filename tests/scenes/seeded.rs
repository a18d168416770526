//! Settings for property tests.

use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), ..Default::default() }
}
