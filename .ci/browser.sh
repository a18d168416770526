#!/usr/bin/env bash
# The playground's browser build, driven in Chromium.
set -euo pipefail
source .ci/toolchain.sh
use_target wasm32-unknown-unknown
need chromium chromium
need npm nodejs npm
cd examples/playground

web/build
npm ci --prefix drive --silent
node drive/browser.js
