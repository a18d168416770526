# Sourced by the steps. Each `use_*` keeps the Rust on PATH if it has what is needed, and otherwise
# puts one from conda-forge first on PATH, installing it into the user's cache if need be.

install_lock=$(realpath "${BASH_SOURCE[0]}")

# alone COMMAND...: steps run side by side, but installers can't.
alone() {
    { flock 9 && "$@"; } 9<"$install_lock"
}

# install_rust DIRECTORY VERSION [PACKAGE...]: unless it is all there.
install_rust() {
    local dir=$1 version=$2 package
    shift 2
    for package in rust "$@"; do
        compgen -G "$dir/conda-meta/$package-$version-*.json" >/dev/null && continue
        if ! command -v micromamba >/dev/null; then
            echo "this step needs $package $version: add it with rustup, or install micromamba" >&2
            return 1
        fi
        micromamba create -q -y -p "$dir" -c conda-forge "rust=$version" "${@/%/=$version}" || return
    done
}

# conda_rust VERSION [PACKAGE...]
conda_rust() {
    local version=$1 dir="${XDG_CACHE_HOME:-$HOME/.cache}/carom/rust-$1"
    alone install_rust "$dir" "$@"
    export PATH="$dir/bin:$PATH"
    # Two compilers that shared a directory would keep rebuilding each other's work.
    export CARGO_TARGET_DIR="$PWD/target/rust-$version"
}

# The newest version for which conda-forge has all of these.
fallback_rust() {
    conda_rust 1.94.0 rust-src rust-std-wasm32-unknown-unknown rust-std-aarch64-unknown-linux-gnu
}

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1" 2>/dev/null)/libcore-*" >/dev/null
}

use_host() {
    { cargo fmt --version && cargo clippy --version; } &>/dev/null || fallback_rust
}

# use_target TARGET: for wasm32 and aarch64.
use_target() {
    has_target "$1" || fallback_rust
}

# use_bare_metal TARGET: where there is no ready-built `core`, cargo is told to build it from source.
use_bare_metal() {
    has_target "$1" && return
    [ -d "$(rustc --print sysroot 2>/dev/null)/lib/rustlib/src/rust/library" ] || fallback_rust
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core
}

# use_version VERSION: exactly that compiler, such as 1.89.0.
use_version() {
    if rustup toolchain list 2>/dev/null | grep -q "^$1-"; then
        export RUSTUP_TOOLCHAIN=$1
    fi
    [[ $(rustc --version 2>/dev/null) == "rustc $1 "* ]] || conda_rust "$1"
}

# need FILE_OR_COMMAND DEBIAN_PACKAGE...: installs the packages if that is missing.
need() {
    command -v "$1" >/dev/null || [ -e "$1" ] && return
    if ! command -v apt-get >/dev/null; then
        echo "this step needs $1: install ${*:2}" >&2
        return 1
    fi
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    alone "${sudo[@]}" apt-get update -qq
    alone "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qqy --no-install-recommends "${@:2}" >/dev/null
}
