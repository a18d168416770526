#!/usr/bin/env bash
# The playground's desktop build, driven on a virtual screen. `.ci/run` leaves this to browser.sh,
# which makes the same checks.
set -euo pipefail
source .ci/toolchain.sh
source .ci/debian.sh
use_host
need_programs node:nodejs npm:npm import:imagemagick xdotool:xdotool xauth:xauth \
    xvfb-run:"xvfb libgl1 libgl1-mesa-dri libglx-mesa0 libxi6 libxkbcommon0"
cd examples/playground

cargo build -q --locked --release
npm ci --prefix drive --silent
LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a -s "-screen 0 1280x1024x24" \
    node drive/window.js "${CARGO_TARGET_DIR:-target}/release/carom-playground"
