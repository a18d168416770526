#!/usr/bin/env bash
# The playground: formatting, clippy and its scenes' tests, then its wasm build driven in Chromium.
set -euo pipefail
source .ci/toolchain.sh
use_target wasm32-unknown-unknown
need chromium chromium
need npm nodejs npm
cd examples/playground

cargo fmt --check
cargo clippy -q --locked --release --all-targets -- -D warnings
cargo test -q --locked --release
web/build
npm ci --prefix drive --silent
node drive/browser.js
