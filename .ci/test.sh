#!/usr/bin/env bash
# The README's two commands, then the tests again with every feature.
set -euo pipefail
source .ci/toolchain.sh
use_host

cargo run --locked --example billiards
cargo test --locked
cargo test --locked --all-features
