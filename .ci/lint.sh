#!/usr/bin/env bash
# Formatting, clippy and rustdoc, with warnings denied.
set -euo pipefail
source .ci/toolchain.sh
use_host

cargo fmt --all --check
cargo clippy --locked --all-targets --all-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --all-features
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --no-default-features
