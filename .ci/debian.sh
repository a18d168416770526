# Sourced by the steps that need programs other than Rust.

# need_programs PROGRAM:PACKAGES...: installs Debian's packages for each program that is missing.
need_programs() {
    local need missing=() sudo=()
    for need in "$@"; do
        # Unquoted, because one program may need several packages.
        command -v "${need%%:*}" >/dev/null || missing+=(${need#*:})
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "this step needs: ${missing[*]}" >&2
        return 1
    fi
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}
