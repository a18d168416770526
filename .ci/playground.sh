#!/usr/bin/env bash
# The playground: formatting, clippy, its scenes' tests, and its build for the browser.
set -euo pipefail
source .ci/toolchain.sh
use_target wasm32-unknown-unknown
cd examples/playground

cargo fmt --check
cargo clippy -q --locked --release --all-targets -- -D warnings
cargo test -q --locked --release
web/build
