#!/usr/bin/env bash
# Compiles a small world for a processor whose `usize` has 16 bits. Nothing here can run it.
set -euo pipefail
source .ci/toolchain.sh
use_host
use_bare_metal msp430-none-elf

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo new -q --lib --vcs none "$scratch/two-balls"
echo "carom = { path = '$PWD', default-features = false, features = ['fixed', 'serde'] }" \
    >>"$scratch/two-balls/Cargo.toml"
cat >"$scratch/two-balls/src/lib.rs" <<'END'
#![no_std]
use carom::{ArrayWorld, Body, Error, Fixed, Scalar};

pub static FLOAT: ArrayWorld<f32, 2> = ArrayWorld::new();
pub static FIXED: ArrayWorld<Fixed, 2> = ArrayWorld::new();

pub fn play(world: &mut ArrayWorld<f32, 2>) -> Result<u32, Error> {
    world.add_box([-4.0, -4.0], [4.0, 4.0])?;
    world.add(Body::try_new([0.0, 0.0], 0.5)?)?;
    Ok(world.step(Scalar::of(0.02))?.impacts)
}
END
# A check alone would not evaluate the constants in generic code.
cargo build -q --manifest-path "$scratch/two-balls/Cargo.toml" --target msp430-none-elf
