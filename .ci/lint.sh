#!/usr/bin/env bash
# The rules for imports; then formatting, clippy and rustdoc, with warnings denied.
set -euo pipefail
source .ci/toolchain.sh
use_host
need python3 python3

.ci/imports.py
cargo fmt --all --check
cargo clippy --locked --all-targets --all-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --all-features
if grep -oE '(href|src)="[^":]*\.(md|rs|svg)(#[^"]*)?"' "${CARGO_TARGET_DIR:-target}"/doc/carom/manual/*/index.html |
    grep -v static.files; then
    echo "these links of the manual lead nowhere in the reference: define them in src/manual.rs" >&2
    exit 1
fi
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --no-default-features
