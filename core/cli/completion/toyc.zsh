#compdef toyc
# zsh completion for toyc. Flags, passes and processors come from the toyc that is being completed.

setopt local_options extended_glob
local line name action
local -a match mbegin mend passes specs

for line in ${(f)"$(_call_program passes $words[1] --list-passes)"}; do
  name=${${=line}[1]}
  passes+=$name
  specs+="*--${name}[${${${line## #$name ##}%%. *}//(#b)([]:[])/\\$match[1]}]"
done

for line in ${(f)"$(_call_program flags $words[1] --help)"}; do
  [[ $line == (#b)'  '(-[-a-z]##)([= ][^ ]##|)'  '\ #(*) ]] || continue
  name=$match[1]
  case ${name##-#} in
  o | input | save | header | shared-libs | tool) action=_files ;;
  x) action='(toy mlir)' ;;
  emit) action='(ast dot mlir mlir-affine mlir-llvm llvm asm jit)' ;;
  format) action='(text json)' ;;
  entry-point-result) action='(void i32 i64 f32 f64)' ;;
  cpu) action="(${(f)$(_call_program processors $words[1] --list-cpus)})" ;;
  mlir-print-ir-after) action="($passes)" ;;
  pass-pipeline) action="_sequence compadd - $passes" ;;
  *) action=' ' ;;
  esac
  specs+="$name${(M)match[2]#=}[$match[3]]${match[2]:+:${match[2]#?}:$action}"
done

local sources='_files -g "*.(toy|mlir)(-.)"'
_arguments -S $specs "*:file:$sources" \
  "1: : _alternative 'commands:command:(run check build bisect test fmt)' 'files:file:$sources'"
