#!/usr/bin/env bash
# build.sh FOLDER: puts the host for Node and the modules there. An npm script runs it, so that
# esbuild is on PATH. TOY_WASM names the modules' folder, which `./dev wasm` fills.
set -euo pipefail

here=$(dirname "$0")
modules=${TOY_WASM:-${TOY_BUILD:-$here/../../build}/wasm/bin}

rm -rf "$1"
esbuild "$here"/src/node/{toy-lsp,toyc,worker}.ts --bundle --platform=node --target=node20 \
  --outdir="$1" --log-level=warning
install -m 644 "$modules"/{toy-lsp.wasm,toyc.wasm,notices.txt} "$1"
