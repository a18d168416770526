#!/usr/bin/env bash
# The scenes give the committed hashes on every target and in every build. An argument picks the
# builds whose names contain it. `renew` rewrites the hashes from this machine instead.
set -euo pipefail
source .ci/toolchain.sh
hashes=$PWD/tests/same_bits/hashes.txt
wanted=${1:-}

runner() {
    (cd tests/same_bits/runner && timeout 900 cargo "$@")
}

if [ "$wanted" = renew ]; then
    use_host
    fresh=$(runner run -q --features alloc)
    ! grep FAILED <<<"$fresh" >&2 || exit 1
    tee "$hashes" <<<"$fresh"
    exit
fi

# check NAME SETUP CARGO_ARGUMENT...: a subshell, so that each build picks its own toolchain.
check() (
    [[ $1 == *"$wanted"* ]] || exit 0
    start=$SECONDS
    eval "$2"
    got=$(runner run -q --locked "${@:3}")
    diff "$hashes" - <<<"$got" || { echo "$1 differs from the committed hashes" >&2 && exit 1; }
    echo "$1: same, in $((SECONDS - start)) s"
)

lint() {
    use_host
    runner fmt --check
    runner clippy -q --locked --all-features -- -D warnings
}

aarch64() {
    need qemu-aarch64 qemu-user
    need /usr/aarch64-linux-gnu/lib/crt1.o libc6-dev-arm64-cross
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
    use_target aarch64-unknown-linux-gnu
}

wasm() {
    need node nodejs
    use_target wasm32-unknown-unknown
}

cortex_m() {
    need qemu-system-arm qemu-system-arm
    use_bare_metal "$1"
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=s
}

[ -n "$wanted" ] || (lint)

# With `std`, AVX2 is picked at run time if the processor has it. Without, the baseline is: SSE2.
grep -qw avx2 /proc/cpuinfo || echo "this processor has no AVX2, so that goes unchecked" >&2
# Optimising takes most of the time, so each kind of processor has one build with it.
check "x86-64 debug, no std, no simd" use_host --features alloc
check "x86-64 debug, no std, SSE2" use_host --features alloc,simd
check "x86-64 release, std, AVX2" use_host --release --features std,simd
check "aarch64, NEON" aarch64 --release --features std,simd --target aarch64-unknown-linux-gnu
check "wasm32 debug" wasm --features std,simd --target wasm32-unknown-unknown
check "wasm32 release, simd128" "wasm; export RUSTFLAGS=-Ctarget-feature=+simd128" \
    --release --features std,simd --target wasm32-unknown-unknown
for target in thumbv6m-none-eabi thumbv7em-none-eabihf; do
    check $target "cortex_m $target" --release --target $target
done
