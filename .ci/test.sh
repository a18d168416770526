#!/usr/bin/env bash
# The README's two commands, and the examples that check their outcome.
set -euo pipefail
source .ci/toolchain.sh
use_host

cargo test --locked
for example in billiards breakout pool_shot flipper merge_fruit rollback glam_entities; do
    cargo run --locked --example "$example"
done
