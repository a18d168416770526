#!/usr/bin/env bash
# The library alone on the oldest Rust that Cargo.toml promises.
set -euo pipefail
source .ci/toolchain.sh
use_version "$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)"

rustc --version
cargo check --locked --lib --all-features
