#!/usr/bin/env bash
# The README's two commands, the examples that check their outcome, and the features that those leave off.
set -euo pipefail
source .ci/toolchain.sh
use_host

cargo test --locked
for example in billiards breakout pool_shot position_play flipper merge_fruit horde minigolf orbits rollback glam_entities; do
    cargo run --locked --example "$example"
done
cargo test --locked --all-features --test interop
