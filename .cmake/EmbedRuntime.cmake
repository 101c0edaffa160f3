# Writes OUTPUT, a header that holds the bytes of the files RUNNER_MLIR and *_OBJECT.
# Run with cmake -P.

function(append_array name)
  file(READ ${${name}} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  set(text "${text}\nstatic const char ${name}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(text "// Generated from core/native/runtime.\n#pragma once\n")
append_array(RUNNER_MLIR)
append_array(THREADS_OBJECT)
append_array(BFLOAT_OBJECT)
append_array(OUTPUT_OBJECT)
file(WRITE ${OUTPUT} "${text}")
