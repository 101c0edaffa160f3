#!/usr/bin/env bash
# Puts the WebAssembly server in dist/wasm. Where it cannot be built, the extension goes without.
set -euo pipefail

if [[ -n ${TOY_WASM:-} ]] || ../../dev wasm >&2; then
  exec ../wasm/build.sh dist/wasm
fi
[[ ${CI:-} != true ]]
rm -rf dist/wasm
mkdir -p dist/wasm
echo "This package has no WebAssembly server, so it needs an installed toy-lsp." |
  tee dist/wasm/README.txt >&2
