#!/usr/bin/env bats
# Includes point one way, and a layer names nothing above it: see docs/architecture.md.

load helpers

# The folders of core/ that each part may include, besides itself.
declare -gA MAY_USE=(
  [core/include]=""
  [core/support]=""
  [core/platform]="support"
  [core/ir]="support"
  [core/dialects]="support ir"
  [core/tablegen]="support platform ir dialects"
  [core/front]="support ir dialects"
  [core/analysis]="support ir dialects"
  [core/passes]="support ir dialects"
  [core/driver]="support platform ir dialects tablegen front analysis passes"
  [core/ide]="support ir dialects tablegen front analysis passes driver"
  [core/interpret]="support platform ir dialects"
  [core/native]="support platform ir dialects"
  [core/api]="support ir dialects tablegen front analysis passes driver ide native"
  [core/cli]="support platform ir dialects tablegen front analysis passes driver interpret native"
  [lsp]="support platform ir dialects tablegen front analysis passes driver ide"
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
        header == "platform/machine.h" && part == "core/support" { next } # all inline, for arenas
        is_layer && !index(allowed, " " folder " ") { print }
        header ~ /\.\.\// { print }
        folder ~ /^llvm(-c)?$/ && part != "core/native" { print }'
  done
}

# code_matching PATTERN FOLDER...: the lines that match outside their comments.
code_matching() {
  grep -rHnE --include='*.[ch]' '' "${@:2}" | sed -E 's#(^[^:]*:[0-9]+:| +)//.*#\1#' | grep -E ":[0-9]+:.*($1)"
}

# Prints each line under the current folder that knows what its layer must not, by whatever include.
leaks() {
  local dialects='toy|tiny|hello|llvm|arith|math|func|cf|scf|affine|memref|tensor|vector|linalg'
  local records
  records=$(grep -hoE 'X\([A-Z_0-9]+\)' "$ROOT"/core/dialects/*.h | sed 's/X(\(.*\))/\1/' | paste -sd '|')
  code_matching "\"[!#]?($dialects)[.\"]|\\b($records)\\b|\\b(toy|llvm)_|_(TOY|LLVM)" core/ir |
    grep -vE '"(memref|tensor|vector)"' # the builtin types of those names
  code_matching 'TOY_|toy_|"!?toy\.' core/native | grep -v TOY_WEB_ASSEMBLY
  code_matching 'Toy[A-Z]|toy_' core/front/document.h
  code_matching 'ir/mutation\.h' core lsp | grep -vE '^core/(ir|front)/'
  code_matching '->info = ' core/passes
  code_matching '(strstr|str_find|str_ends_with)\(.*info->name|->info->[a-z_]+ [!=]= [A-Z_]+\.' core lsp
  code_matching '\b(signalfd|memfd_create|prctl|pipe2|sched_getaffinity|st_mtim|madvise)\b|/proc/' core lsp |
    grep -v '^core/platform/'
  true
}

@test "no layer names what it must not know" {
  cd "$ROOT"
  run -0 leaks
  [[ -z $output ]]
}

@test "each kind of forbidden name is caught, but not in a comment" {
  cd "$BATS_TEST_TMPDIR"
  mkdir -p core/{ir,native,front,passes} lsp
  printf '%s\n' 'op_is(op, &ARITH_ADDF);' 'find("!toy.struct");' 'f(); // as "arith.addf"' >core/ir/op.c
  echo 'op_is(op, &TOY_PRINT);' >core/native/jit.c
  echo 'ToySyntax *syntax;' >core/front/document.h
  printf '%s\n' '#include "ir/mutation.h"' 'op->info = &X;' 'strstr(op->info->name, "matmul");' \
    'op->info->infer == TOY_ADD.infer' >core/passes/pass.c
  echo 'pipe2(ends, 0);' >lsp/main.c
  run -0 leaks
  ((${#lines[@]} == 9))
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
