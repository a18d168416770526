#!/usr/bin/env bash
# The library for a Cortex-M0: no std, no heap, no floating-point unit.
set -euo pipefail
source .ci/toolchain.sh
target=thumbv6m-none-eabi
use_bare_metal $target

for features in "" approx-07,fixed,mint-05,serde; do
    cargo build --locked --lib --target $target --no-default-features --features "$features"
done
