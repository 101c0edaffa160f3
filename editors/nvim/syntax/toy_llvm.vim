" LLVM IR in a stage view. Neovim has no syntax for it, and the name `llvm` belongs to LLVM's own.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'toy_llvm'

syntax match toyLlvmInstruction /\(^\s\+\|= \)\@<=\(tail \)\?\l\+\>/
syntax keyword toyLlvmKeyword define declare attributes target source_filename to label
syntax keyword toyLlvmType void ptr half float double
syntax match toyLlvmType /\<i\d\+\>/
syntax match toyLlvmNumber /\<\(0x\x\+\|\d\+\(\.\d*\)\?\(e[-+]\?\d\+\)\?\)\>/
syntax match toyLlvmValue /%[[:alnum:]_.$-]\+/
syntax match toyLlvmGlobal /@[[:alnum:]_.$-]\+/
syntax match toyLlvmMetadata /[!#][[:alnum:]_.]\+/
syntax match toyLlvmLabel /^[[:alnum:]_.$-]\+:/
syntax region toyLlvmString start=/"/ end=/"/ oneline
syntax match toyLlvmComment /;.*/

highlight default link toyLlvmInstruction Statement
highlight default link toyLlvmKeyword Keyword
highlight default link toyLlvmType Type
highlight default link toyLlvmNumber Number
highlight default link toyLlvmValue @variable
highlight default link toyLlvmGlobal Function
highlight default link toyLlvmMetadata PreProc
highlight default link toyLlvmLabel Label
highlight default link toyLlvmString String
highlight default link toyLlvmComment Comment
