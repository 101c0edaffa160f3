# Defines toy_llvm: LLVM's C headers and libraries, found through llvm-config.
# Unlike LLVM's own CMake package, that needs no development files for libraries we never call.

function(toy_accept_llvm_config accepted program)
  execute_process(COMMAND ${program} --version OUTPUT_VARIABLE version ERROR_QUIET)
  execute_process(COMMAND ${program} --includedir OUTPUT_VARIABLE headers ERROR_QUIET
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT version VERSION_GREATER_EQUAL 19 OR NOT EXISTS ${headers}/llvm-c/Core.h)
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets `words` to llvm-config's answer as a list, which is empty if it fails.
function(toy_ask_llvm_config words)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer RESULT_VARIABLE status
                  ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(answer "")
  endif()
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${words} "${answer}" PARENT_SCOPE)
endfunction()

file(GLOB llvm_folders /usr/lib/llvm-*/bin)
list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config HINTS ${llvm_folders}
             VALIDATOR toy_accept_llvm_config DOC "llvm-config of the LLVM to build with")
if(NOT LLVM_CONFIG)
  message(FATAL_ERROR "LLVM 19 or newer was not found. Run ./dev build, install llvm-22-dev, "
                      "or pass -DLLVM_CONFIG=/path/to/llvm-config.")
endif()

toy_ask_llvm_config(LLVM_VERSION --version)
if(NOT LLVM_VERSION VERSION_GREATER_EQUAL 19)
  message(FATAL_ERROR "${LLVM_CONFIG} is not the llvm-config of LLVM 19 or newer.")
endif()

toy_ask_llvm_config(LLVM_TOOLS --bindir)

set(llvm_components core analysis passes orcjit native)
set(llvm_linkage static)
toy_ask_llvm_config(llvm_libraries --link-static --libfiles ${llvm_components})
if(NOT TOY_STATIC_LLVM OR NOT llvm_libraries)
  set(llvm_linkage shared)
  toy_ask_llvm_config(llvm_libraries --link-shared --libfiles ${llvm_components})
endif()
if(NOT llvm_libraries)
  message(FATAL_ERROR "${LLVM_CONFIG} names no libraries to link.")
endif()
toy_ask_llvm_config(llvm_system_libraries --link-${llvm_linkage} --system-libs)
# Only LLVM's solver and Windows manifests use these, and loading them would slow every start.
list(FILTER llvm_system_libraries EXCLUDE REGEX "z3|xml2")
toy_ask_llvm_config(llvm_headers --includedir)
message(STATUS "Using LLVM ${LLVM_VERSION}, ${llvm_linkage}")

add_library(toy_llvm INTERFACE)
target_include_directories(toy_llvm SYSTEM INTERFACE ${llvm_headers})
target_link_libraries(toy_llvm INTERFACE ${llvm_libraries} ${llvm_system_libraries})
if(llvm_linkage STREQUAL "static" AND NOT TOY_SANITIZE AND NOT TOY_FUZZ)
  target_link_options(toy_llvm INTERFACE -static-libstdc++ -static-libgcc)
endif()
