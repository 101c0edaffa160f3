#!/usr/bin/env bats
# The help, the man pages, docs/toyc.md and the shells' completion tell the same story.

load cli

COMPLETION=$ROOT/core/cli/completion

flags_of() {
  "$1" --help | sed -nE 's/^  (-[-a-z]+).*/\1/p' | sort
}

flags_of_man_page() {
  sed -n '/^\.SH OPTIONS/,/^\.SH ENV/p' "$ROOT/docs/man/$1.1" | grep -A1 -x .TP | tr -d "\\\\" |
    sed -nE 's/^\.B[IR]? (-[-a-z]+).*/\1/p' | sort
}

flags_and_passes() {
  { flags_of toyc && toyc --list-passes | awk '{ print "--" $1 }'; } | sort
}

# in_bash WORD...: what is offered for the last one.
in_bash() (
  # shellcheck source=core/cli/completion/toyc.bash
  source "$COMPLETION/toyc.bash"
  COMP_WORDS=(toyc "$@") COMP_CWORD=$#
  _toyc toyc
  printf '%s\n' "${COMPREPLY[@]}" | sort
)

# in_zsh LINE...: each line as a Tab at its end leaves it, in an interactive zsh.
in_zsh() {
  mkdir functions
  cp "$COMPLETION/toyc.zsh" functions/_toyc
  cat >.zshrc <<'ZSH'
fpath=($PWD/functions $fpath)
autoload compinit && compinit -uD
record() { print -r -- "${BUFFER% }" >>completed; BUFFER= }
zle -N record
bindkey '^T' record
ZSH
  ZDOTDIR=$PWD TERM=xterm timeout 60 zsh -f -s -- "$@" <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -di
zpty -r shell screen $'*\e\\[\\?2004h*'
for line; do zpty -w -n shell "$line"$'\t\C-T'; done
zpty -w shell exit
zpty -r shell >/dev/null
ZSH
  cat completed
}

@test "the man pages have the flags of the help, and no formatting mistake" {
  require_tool groff groff-base
  local program
  for program in toyc toy-lsp; do
    diff <(flags_of $program) <(flags_of_man_page $program)
    run -0 groff -man -ww -z "$ROOT/docs/man/$program.1"
    [[ -z $output ]]
  done
}

@test "docs/toyc.md has the flags of the help" {
  sed -n '/^## Flags/,/^## /p' "$ROOT/docs/toyc.md" | sed -nE 's/^\| `(-[-a-z]+).*/\1/p' | sort |
    diff - <(flags_of toyc)
}

@test "the commands and output shown in docs/toyc.md are true" {
  cp -r "$EXAMPLES"/. .
  awk '/^```/ { inside = $0 == "```console"; next } inside' "$ROOT/docs/toyc.md" >shown
  grep '^\$ ' shown | while read -r line; do
    echo "$line"
    bash -c "${line#$ }" </dev/null 2>&1 || true
  done | sed 's/ $//' | diff shown -
  (($(grep -c '^\$ ' shown) > 5))
}

@test "the program in docs/toyc.md is the one that tests/install builds" {
  sed -n '/^## The C API/,$p' "$ROOT/docs/toyc.md" | awk '/^```/ { inside = $0 == "```c"; next } inside' |
    diff - "$ROOT/tests/install/consumer/main.c"
}

@test "bash completes every flag and pass, commands, and source files" {
  diff <(flags_and_passes) <(in_bash - | tr -d = | sort)
  touch notes.txt bufferized.mlir
  [[ $(in_bash bu | xargs) == "bufferized.mlir build" ]]
  [[ $(in_bash run '' | xargs) == "bufferized.mlir main.toy" ]]
  [[ $(in_bash run -o no) == notes.txt ]]
  [[ $(in_bash --pass-pipeline = cse,inl) == cse,inline ]]
  [[ $(in_bash --cpu = basel) == baseline ]]
}

@test "both shells offer the values that toyc takes" {
  local flag taken
  for flag in -x -emit --format --entry-point-result; do
    taken=$(toyc $flag=unheard-of 2>&1 | sed 's/.*one of: //')
    diff <(xargs -n 1 <<<"$taken" | sort) <(in_bash $flag =)
    grep -F "  ${flag#"${flag%%[a-z]*}"}) action='($taken)'" "$COMPLETION/toyc.zsh"
  done
}

@test "zsh completes flags, passes, values, commands and source files" {
  require_tool zsh zsh
  touch main.txt
  in_zsh 'toyc bui' 'toyc run mai' 'toyc --mlir-ti' 'toyc --lower-aff' 'toyc -emit=mlir-a' \
    'toyc -x ml' 'toyc --cpu=basel' 'toyc --pass-pipeline=cse,inl' 'toyc -o main.tx' >found
  diff - found <<'LINES'
toyc build
toyc run main.toy
toyc --mlir-timing
toyc --lower-affine
toyc -emit=mlir-affine
toyc -x mlir
toyc --cpu=baseline
toyc --pass-pipeline=cse,inline,
toyc -o main.txt
LINES
}
