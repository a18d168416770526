#!/usr/bin/env bash
# What a newcomer does, away from this checkout: the README's first example from the packaged crate
# and from git, Breakout as a game of its own, and the tests in the package.
set -euo pipefail
source .ci/toolchain.sh
use_host

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# What runs here is short, so optimising it would take longer than it saves.
export CARGO_TARGET_DIR="$scratch/target" CARGO_PROFILE_DEV_OPT_LEVEL=0

# run_example NAME DEPENDENCY_LINE
run_example() {
    cargo new -q --vcs none "$scratch/$1"
    echo "$2" >>"$scratch/$1/Cargo.toml"
    awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside' README.md \
        >"$scratch/$1/src/main.rs"
    (cd "$scratch/$1" && cargo run -q)
}

# Unpacked beside the project, so that the README's own dependency line finds it.
cargo package -q -p carom --locked --allow-dirty --no-verify
mkdir "$scratch/carom"
tar -xzf "$CARGO_TARGET_DIR"/package/carom-*.crate -C "$scratch/carom" --strip-components 1
run_example from-package "$(grep -m 1 '^carom = ' README.md)"

# On another version of glam than the example has here.
cargo new -q --vcs none "$scratch/breakout"
printf '%s\n' 'carom = { path = "../carom", features = ["glam-033"] }' 'glam = "0.33"' \
    >>"$scratch/breakout/Cargo.toml"
cp examples/breakout.rs "$scratch/breakout/src/main.rs"
(cd "$scratch/breakout" && cargo run -q)

# The package has only its default features on. Every target must compile so. Those that take
# minutes to build have been run by the step `test`.
(
    cd "$scratch/carom"
    cargo check -q --locked --all-targets
    cargo test -q --locked --test conservation
    cargo test -q --locked --doc
)

# A repository of the files as they are now, committed or not.
mkdir "$scratch/repository"
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/repository"
git -C "$scratch/repository" init -q
git -C "$scratch/repository" add -A
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@example.invalid commit -qm snapshot
run_example from-git "carom = { git = \"file://$scratch/repository\" }"
