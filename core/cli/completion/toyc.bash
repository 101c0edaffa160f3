# bash completion for toyc. Flags, passes and processors come from the toyc that is being completed.

_toyc_passes() {
  "$1" --list-passes 2>/dev/null | awk '{ print $1 }'
}

_toyc_flags() {
  "$1" --help 2>/dev/null | sed -nE 's/^  (-[-a-z]+=?).*/\1/p'
  _toyc_passes "$1" | sed 's/^/--/'
}

# _toyc_values PROGRAM FLAG: fails for a flag that takes no value, or a file's name.
_toyc_values() {
  local name=${2#-}
  case ${name#-} in
  x) echo toy mlir ;;
  emit) echo ast dot mlir mlir-affine mlir-llvm llvm asm jit ;;
  format) echo text json ;;
  entry-point-result) echo void i32 i64 f32 f64 ;;
  cpu) "$1" --list-cpus 2>/dev/null ;;
  pass-pipeline | mlir-print-ir-after) _toyc_passes "$1" ;;
  e | threads | stdin-name | step | steps-from | around | part | run-line | timeout) ;;
  *) return 1 ;;
  esac
}

_toyc() {
  local program=${1/#\~\//$HOME/} word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]}
  local values earlier
  # Bash makes a word of the `=` in --flag=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if [[ $flag == -* ]] && values=$(_toyc_values "$program" "$flag"); then
    earlier=${word%"${word##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$earlier" -W "$values" -- "${word##*,}")
  elif [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$(_toyc_flags "$program")" -- "$word")
    [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
  elif [[ $flag =~ ^--?(o|input|save|header|shared-libs|tool)$ ]]; then
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
  else
    mapfile -t COMPREPLY < <(
      ((COMP_CWORD > 1)) || compgen -W 'run check build bisect test fmt' -- "$word"
      compgen -f -X '!*.toy' -- "$word"
      compgen -f -X '!*.mlir' -- "$word"
      compgen -d -- "$word"
    )
  fi
  return 0
}

complete -o filenames -F _toyc toyc
