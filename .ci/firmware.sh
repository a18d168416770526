#!/usr/bin/env bash
# Runs examples/firmware in QEMU, and holds it to its limits of flash, RAM and instructions.
set -euo pipefail
source .ci/toolchain.sh
need qemu-system-arm qemu-system-arm
need size binutils
use_host
use_bare_metal thumbv6m-none-eabi
use_bare_metal thumbv7em-none-eabihf
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

# The optional features need no std and no heap either.
cargo check -q --locked --lib --target thumbv6m-none-eabi --no-default-features \
    --features approx-05,approx-07,billiards,fixed,glam-032,glam-033,glam-034,mint-05,serde

cd examples/firmware
cargo fmt --check
cargo clippy -q --locked -- -D warnings

failed=0
at_most() {
    (($2 <= $3)) && return
    echo "$1 is $2, over the limit of $3" >&2
    failed=1
}

# measure TARGET MEGAHERTZ FEATURES MOST_FLASH MOST_RAM MOST_INSTRUCTIONS [PROGRAM]
measure() {
    local output flash data bss program=${7:-carom-firmware}
    output=$(timeout 300 cargo run -q --locked --release --target "$1" --features "$3" --bin "$program")
    figure() { sed -n "s/^$1 //p" <<<"$output" | grep .; }
    read -r flash data bss _ < <(size "$CARGO_TARGET_DIR/$1/release/$program" | tail -n 1)
    local stack mean worst asleep
    stack=$(figure stack_bytes)
    # QEMU runs one instruction a nanosecond, and the firmware counts ticks of the board's clock.
    mean=$(($(figure mean_ticks) * 1000 / $2))
    worst=$(($(figure worst_ticks) * 1000 / $2))
    # Only a world sleeps.
    asleep=$(figure asleep_ticks) && asleep=", asleep $((asleep * 1000 / $2))"
    echo "$program, $1 ${3:-f32}: flash $flash, RAM $bss + $stack of stack, $(figure steps) steps," \
        "$(figure impacts) impacts; instructions a step: mean $mean, worst $worst$asleep"
    at_most "initialised data" "$data" 0
    at_most flash "$flash" "$4"
    at_most RAM $((bss + stack)) "$5"
    at_most "the mean of instructions" "$mean" "$6"
}

# The goals of 64 KiB of flash, and of 100,000 instructions on the M4F and 1,000,000 on the M0, are not
# met. Those limits only keep the firmware from growing, as do all the limits for `Fixed`.
measure thumbv7em-none-eabihf 25 "" $((104 * 1024)) $((16 * 1024)) 115000
measure thumbv6m-none-eabi 16 "" $((110 * 1024)) $((16 * 1024)) 1900000
measure thumbv6m-none-eabi 16 fixed $((164 * 1024)) $((32 * 1024)) 5000000
measure thumbv7em-none-eabihf 25 "" $((14 * 1024)) $((2 * 1024)) 28000 pairs
measure thumbv6m-none-eabi 16 "" $((17 * 1024)) $((3 * 1024)) 390000 pairs
measure thumbv6m-none-eabi 16 fixed $((33 * 1024)) $((5 * 1024)) 710000 pairs
exit $failed
