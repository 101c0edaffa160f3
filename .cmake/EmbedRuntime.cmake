# Writes OUTPUT, a header that holds the run-time library's sources from the folder RUNTIME.
# Run with cmake -P.

function(append_array name file)
  file(READ ${RUNTIME}/${file} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  set(text "${text}\nstatic const char ${name}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(text "// Generated from core/native/runtime.\n#pragma once\n")
append_array(RUNNER_MLIR runner.mlir)
append_array(THREADS_C threads.c)
file(WRITE ${OUTPUT} "${text}")
