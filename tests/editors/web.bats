#!/usr/bin/env bats
# The playground. The tests themselves are TypeScript, in editors/web/test.

load ../helpers

WEB=$ROOT/editors/web

setup_file() {
  require_tool npm "nodejs and npm"
  export TOY_WASM=${TOY_WASM:-$TOY_BUILD/wasm/bin}
  [[ -f $TOY_WASM/toy-lsp.wasm ]] || missing_tool toy-lsp.wasm "it with ./dev wasm"
  [[ -d $WEB/node_modules ]] || missing_tool node_modules "them with 'npm ci' in editors/web"
  npm --prefix "$WEB" run --silent build
}

@test "playground: editing, stages, links, files and failures, in Chromium" {
  require_tool chromium chromium
  node --test-reporter=spec "$WEB/dist/tools/site.test.js"
}

@test "playground: the site has the notices of what it bundles" {
  local name
  for name in @codemirror/view @codemirror/lsp-client marked @viz-js/viz tree-sitter cJSON; do
    grep -q "$name" "$WEB/dist/site/notices.txt"
  done
  grep -q 'Eclipse Public License' "$WEB/dist/site/notices.txt" # Graphviz's
}
