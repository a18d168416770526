#!/usr/bin/env bash
# Formatting and clippy for the packages of their own that no other step builds.
set -euo pipefail
source .ci/toolchain.sh
use_host
# The build scripts of Box2D and libFuzzer compile C and C++.
need c++ g++

for package in benches/peers tests/fuzz .ci/public-api; do
    echo "$package"
    (cd "$package" && cargo fmt --check && cargo clippy -q --locked --all-targets -- -D warnings)
done
