#!/usr/bin/env bash
# Runs the README's first example in a new project: from the packaged crate, then from git.
set -euo pipefail
source .ci/toolchain.sh
use_host

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="$scratch/target"

# run_example NAME DEPENDENCY_LINE
run_example() {
    cargo new -q --vcs none "$scratch/$1"
    echo "$2" >>"$scratch/$1/Cargo.toml"
    awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside' README.md \
        >"$scratch/$1/src/main.rs"
    (cd "$scratch/$1" && cargo run -q)
}

# Unpacked beside the project, so that the README's own dependency line finds it.
cargo package -q --locked --allow-dirty --no-verify
mkdir "$scratch/carom"
tar -xzf "$CARGO_TARGET_DIR"/package/carom-*.crate -C "$scratch/carom" --strip-components 1
run_example from-package "$(grep -m 1 '^carom = ' README.md)"

# A repository of the files as they are now, committed or not.
mkdir "$scratch/repository"
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/repository"
git -C "$scratch/repository" init -q
git -C "$scratch/repository" add -A
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@example.invalid commit -qm snapshot
run_example from-git "carom = { git = \"file://$scratch/repository\" }"
