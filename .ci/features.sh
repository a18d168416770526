#!/usr/bin/env bash
# The library with no feature, and with each one alone.
set -euo pipefail
source .ci/toolchain.sh
use_host

for feature in "" $(sed -n '/^\[features\]/,/^$/s/ = .*//p' Cargo.toml | grep -vx default); do
    echo "features: ${feature:-none}"
    cargo clippy -q --locked --lib --no-default-features --features "$feature" -- -D warnings
done
# Saving a billiard table needs both, and no heap.
cargo clippy -q --locked --lib --no-default-features --features billiards,serde -- -D warnings
