#!/usr/bin/env bash
# The README's two commands and the examples that check their outcome, then the tests again with every feature.
set -euo pipefail
source .ci/toolchain.sh
use_host

cargo run --locked --example billiards
for example in pool_shot flipper merge_fruit rollback glam_entities; do
    cargo run --locked --example "$example"
done
cargo test --locked
cargo test --locked --all-features
