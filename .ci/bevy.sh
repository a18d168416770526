#!/usr/bin/env bash
# The Bevy plugin: formatting, clippy, and its headless game, which checks its own outcome.
set -euo pipefail
source .ci/toolchain.sh
use_version "$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' examples/bevy/Cargo.toml)"
cd examples/bevy

cargo fmt --check
cargo clippy -q --locked -- -D warnings
cargo run -q --locked
