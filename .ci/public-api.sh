#!/usr/bin/env bash
# Compares the public API, with every feature, with its listing. A released line never goes or
# changes. `.ci/public-api.sh --renew` writes new lines into the listing.
set -euo pipefail
source .ci/toolchain.sh
# rustdoc's JSON, and the impls that it lists, differ from one Rust to the next.
use_version 1.94.0

listing=docs/public-api.txt
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/public-api" LC_ALL=C
current=$CARGO_TARGET_DIR/current.txt

RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json" \
    cargo doc -q --locked --lib --no-deps --all-features
cargo run -q --locked --manifest-path .ci/public-api/Cargo.toml -- \
    "$CARGO_TARGET_DIR/doc/carom.json" >"$current"

lost=$(sort "$listing" | comm -23 - <(sort "$current"))
if [[ $lost ]]; then
    printf '%s\n' "These have gone from the public API or changed, which breaks its users:" "$lost" >&2
    exit 1
fi
if [[ ${1:-} == --renew ]]; then
    cp "$current" "$listing"
elif ! diff <(sort "$listing") <(sort "$current") >&2; then
    echo "$listing is out of date. If these are to be public for good: .ci/public-api.sh --renew" >&2
    exit 1
fi
