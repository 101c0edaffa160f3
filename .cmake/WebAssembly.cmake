# What the WebAssembly build has in place of the system's libraries. It makes toy-lsp.wasm and
# toyc.wasm, for the host in editors/wasm.

set(TOY_TREE_SITTER_SOURCE "" CACHE PATH "The folder of tree-sitter's sources")
set(TOY_CJSON_SOURCE "" CACHE PATH "The folder of cJSON's sources")
if(NOT EXISTS ${TOY_TREE_SITTER_SOURCE}/lib/src/lib.c OR NOT EXISTS ${TOY_CJSON_SOURCE}/cJSON.c)
  message(FATAL_ERROR "Set TOY_TREE_SITTER_SOURCE and TOY_CJSON_SOURCE, as `./dev wasm` does.")
endif()

set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
add_compile_definitions(_WASI_EMULATED_SIGNAL)

add_library(toy_libraries STATIC ${TOY_TREE_SITTER_SOURCE}/lib/src/lib.c ${TOY_CJSON_SOURCE}/cJSON.c)
target_include_directories(toy_libraries SYSTEM
                           PUBLIC ${TOY_TREE_SITTER_SOURCE}/lib/include ${TOY_CJSON_SOURCE}
                           PRIVATE ${TOY_TREE_SITTER_SOURCE}/lib/src)
# tree-sitter reads the clock only for a time limit, and duplicates a stream only for debugging.
target_compile_definitions(toy_libraries PRIVATE _GNU_SOURCE _WASI_EMULATED_PROCESS_CLOCKS)
target_compile_options(toy_libraries PRIVATE -w -Wno-error=implicit-function-declaration)
set(CORE_LIBRARIES toy_libraries wasi-emulated-signal wasi-emulated-process-clocks)

# Callbacks are called by exports, and an instance's copy needs its stack pointer. With the stack
# first, an overflow traps.
add_link_options(-mexec-model=reactor -Wl,--export=__main_void,--export=exit
                 -Wl,--export=__stack_pointer,--undefined=host_call,--undefined=main
                 -Wl,--stack-first,-z,stack-size=2097152,--max-memory=2147483648,--strip-debug)

# The notices of the code in both modules, for whoever ships them.
set(notices "")
foreach(part "tree-sitter|${TOY_TREE_SITTER_SOURCE}/LICENSE" "cJSON|${TOY_CJSON_SOURCE}/LICENSE"
        "wasi-libc|${CMAKE_SYSROOT}/share/doc/wasi-libc/copyright")
  string(REPLACE "|" ";" part ${part})
  list(GET part 0 name)
  list(GET part 1 path)
  file(READ ${path} text)
  string(APPEND notices "${name}\n\n${text}\n\n")
endforeach()
file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/notices.txt "${notices}")
