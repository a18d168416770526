//! Settings for property tests.

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

/// The same cases in every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    // Unoptimised, the default generator takes ten times as long as the tests themselves.
    let rng_algorithm = RngAlgorithm::XorShift;
    Config { cases, rng_algorithm, rng_seed: RngSeed::Fixed(1), ..Default::default() }
}
