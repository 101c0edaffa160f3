#!/usr/bin/env bats
# Includes point one way: see docs/architecture.md.

load helpers

# The folders of core/ that each part may include, besides itself.
declare -gA MAY_USE=(
  [core/include]=""
  [core/support]=""
  [core/platform]="support"
  [core/ir]="support"
  [core/dialects]="support ir"
  [core/front]="support ir dialects"
  [core/analysis]="support ir dialects"
  [core/passes]="support ir dialects"
  [core/ide]="support ir dialects front analysis passes"
  [core/native]="support ir dialects"
  [core/api]="support ir dialects front analysis passes ide native"
  [core/cli]="support platform ir dialects front analysis passes ide native api"
  [lsp]="support platform ir dialects front analysis passes ide"
)

# Prints each include under the current folder that breaks the rule.
violations() {
  local part allowed
  for part in core/*/ lsp/; do
    part=${part%/}
    if [[ ! -v MAY_USE[$part] ]]; then
      echo "$part is not a known layer"
      continue
    fi
    allowed=" ${MAY_USE[$part]} ${part#core/} "
    grep -rHnE --include='*.[ch]' '^\s*#\s*include' "$part" |
      awk -v part="$part" -v allowed="$allowed" -v layers=" ${!MAY_USE[*]} " '
        {
          match($0, /["<][^">]*/)
          header = substr($0, RSTART + 1, RLENGTH - 1)
          folder = header
          sub(/\/.*/, "", folder)
          is_layer = folder == "lsp" || index(layers, " core/" folder " ")
        }
        is_layer && !index(allowed, " " folder " ") { print }
        header ~ /\.\.\// { print }
        folder ~ /^llvm(-c)?$/ && part != "core/native" { print }'
  done
}

@test "each layer includes only the layers below it, and only core/native includes LLVM" {
  cd "$ROOT"
  run -0 violations
  [[ -z $output ]]
}

@test "an upward include, a way round, LLVM outside core/native and a new layer are all caught" {
  cd "$BATS_TEST_TMPDIR"
  mkdir -p core/ir core/extra lsp
  printf '#include "%s"\n' support/vec.h ir/op.h front/parser.h ../ide/ide.h >core/ir/op.c
  echo '#include <llvm-c/Core.h>' >lsp/main.c
  run -0 violations
  [[ $output == 'core/extra is not a known layer
core/ir/op.c:3:#include "front/parser.h"
core/ir/op.c:4:#include "../ide/ide.h"
lsp/main.c:1:#include <llvm-c/Core.h>' ]]
}

@test "the server does not link LLVM" {
  run -0 nm "$TOY_BIN/toy-lsp"
  [[ $output == *ts_parser_new* && $output != *LLVMContextCreate* ]]
  run -0 readelf --dynamic "$TOY_BIN/toy-lsp"
  [[ $output != *libLLVM* ]]
}
