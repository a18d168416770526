#!/usr/bin/env bash
# The playground's desktop build, driven on a virtual screen. `.ci/run` leaves this to browser.sh,
# which makes the same checks.
set -euo pipefail
source .ci/toolchain.sh
use_host
need npm nodejs npm
need import imagemagick
need xdotool xdotool
need xauth xauth
need xvfb-run xvfb libgl1 libgl1-mesa-dri libglx-mesa0 libxi6 libxkbcommon0
cd examples/playground

cargo build -q --locked --release
npm ci --prefix drive --silent
LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a -s "-screen 0 1280x1024x24" \
    node drive/window.js "${CARGO_TARGET_DIR:-target}/release/carom-playground"
