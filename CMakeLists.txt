cmake_minimum_required(VERSION 3.25)
project(toy VERSION 0.1.0 DESCRIPTION "Compiler and language server for Toy and MLIR"
        LANGUAGES C)

option(TOY_STATIC_LLVM "Link LLVM's archives where they exist: toyc starts faster" ON)
option(TOY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TOY_FUZZ "Build the libFuzzer targets of tests/fuzz (needs clang)" OFF)
option(TOY_PLAIN_POSIX "Use the POSIX fallbacks in place of the calls that only Linux has" OFF)
option(TOY_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

# Other people's code comes before our flags: it is not ours to mend. Nor are the generated parsers.
add_library(toy_grammars OBJECT grammar/toy/src/parser.c grammar/mlir_structure/src/parser.c)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  set(PLATFORM wasm)
  include(.cmake/WebAssembly.cmake)
else()
  set(PLATFORM posix)
  enable_language(CXX) # only to link LLVM's static libraries
  include(GNUInstallDirs)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TREE_SITTER REQUIRED IMPORTED_TARGET tree-sitter)
  pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson>=1.7.13)
  set(CORE_LIBRARIES PkgConfig::TREE_SITTER PkgConfig::CJSON m)
  include(.cmake/LLVM.cmake)

  add_library(nvim_parser_toy MODULE grammar/toy/src/parser.c)
  add_library(nvim_parser_mlir MODULE grammar/mlir/src/parser.c)
  set_target_properties(nvim_parser_toy PROPERTIES PREFIX "" OUTPUT_NAME toy)
  set_target_properties(nvim_parser_mlir PROPERTIES PREFIX "" OUTPUT_NAME toy_mlir)
  set_target_properties(nvim_parser_toy nvim_parser_mlir PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/nvim/parser)
endif()

include(.cmake/Flags.cmake)

# toy_core: everything that needs neither LLVM nor the protocol. libtoy holds it, unexported.
set(CORE_LAYERS support platform/${PLATFORM} ir dialects tablegen front analysis passes driver ide)
list(TRANSFORM CORE_LAYERS REPLACE ".+" "core/\\0/*.c")
file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS ${CORE_LAYERS})
file(GLOB PLATFORM_SOURCES CONFIGURE_DEPENDS core/platform/*.c)
set(TD ${PROJECT_SOURCE_DIR}/core/tablegen/include)
set(TD_TEXT ${PROJECT_BINARY_DIR}/generated/built_in_td.h)
add_custom_command(OUTPUT ${TD_TEXT}
                   COMMAND ${CMAKE_COMMAND} -DTOY_TD=${TD}/toy/Toy.td -DTINY_TD=${TD}/tiny/Tiny.td
                           -DMODELS_TD=${TD}/toy/Models.td -DNAMES=TOY_TD,MODELS_TD,TINY_TD
                           -DOUTPUT=${TD_TEXT} -P ${PROJECT_SOURCE_DIR}/.cmake/Embed.cmake
                   DEPENDS ${TD}/toy/Toy.td ${TD}/toy/Models.td ${TD}/tiny/Tiny.td
                           .cmake/Embed.cmake VERBATIM)
add_library(toy_core STATIC ${CORE_SOURCES} ${PLATFORM_SOURCES} ${TD_TEXT}
            $<TARGET_OBJECTS:toy_grammars>)
target_include_directories(toy_core PUBLIC core core/include PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(toy_core PUBLIC ${CORE_LIBRARIES})
set_property(SOURCE core/driver/tool_search.c PROPERTY COMPILE_DEFINITIONS
             TOY_LLVM_TOOLS="${LLVM_TOOLS}")
if(TOY_PLAIN_POSIX)
  target_compile_definitions(toy_core PUBLIC TOY_PLAIN_POSIX)
endif()

add_subdirectory(lsp)

# toyc, as far as it needs no LLVM
set(RUNTIME ${PROJECT_SOURCE_DIR}/core/native/runtime)
set(RUNNER_TEXT ${PROJECT_BINARY_DIR}/generated/runner_text.h)
add_custom_command(OUTPUT ${RUNNER_TEXT}
                   COMMAND ${CMAKE_COMMAND} -DRUNNER_MLIR=${RUNTIME}/runner.mlir -DNAMES=RUNNER_MLIR
                           -DOUTPUT=${RUNNER_TEXT} -P ${PROJECT_SOURCE_DIR}/.cmake/Embed.cmake
                   DEPENDS ${RUNTIME}/runner.mlir .cmake/Embed.cmake VERBATIM)
file(GLOB TOYC_SOURCES CONFIGURE_DEPENDS core/cli/*.c core/interpret/*.c)
add_executable(toyc ${TOYC_SOURCES} core/native/processor.c ${RUNNER_TEXT})
target_include_directories(toyc PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(toyc PRIVATE toy_core)

if(PLATFORM STREQUAL wasm)
  return()
endif()

# The rest of toyc. Not position-independent: relocating LLVM's tables would take milliseconds at
# each start.
set(RUNTIME_TEXT ${PROJECT_BINARY_DIR}/generated/runtime_text.h)
file(GLOB NATIVE_SOURCES CONFIGURE_DEPENDS core/native/*.c)
# What toyc links into users' programs must not need our sanitizers, so it takes none of our flags.
foreach(name threads bfloat output)
  add_custom_command(OUTPUT ${name}.o
                     COMMAND ${CMAKE_C_COMPILER} -std=c17 -D_GNU_SOURCE -O2 -fPIC -pthread
                             -I${PROJECT_SOURCE_DIR}/core -c ${RUNTIME}/${name}.c -o ${name}.o
                     DEPENDS ${RUNTIME}/${name}.c core/platform/machine.h VERBATIM)
endforeach()
add_custom_command(OUTPUT ${RUNTIME_TEXT}
                   COMMAND ${CMAKE_COMMAND} -DTHREADS_OBJECT=threads.o -DBFLOAT_OBJECT=bfloat.o
                           -DOUTPUT_OBJECT=output.o -DOUTPUT=${RUNTIME_TEXT}
                           -DNAMES=THREADS_OBJECT,BFLOAT_OBJECT,OUTPUT_OBJECT
                           -P ${PROJECT_SOURCE_DIR}/.cmake/Embed.cmake
                   DEPENDS threads.o bfloat.o output.o .cmake/Embed.cmake VERBATIM)
target_sources(toyc PRIVATE ${NATIVE_SOURCES} ${RUNTIME}/threads.c ${RUNTIME_TEXT})
set_target_properties(toyc PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(toyc PRIVATE toy_llvm Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(toyc PRIVATE -no-pie)

# libtoy
set_target_properties(toy_core toy_grammars PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
add_library(toy SHARED core/api/toy.c)
set_target_properties(toy PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(toy INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(toy PRIVATE toy_core)
target_link_options(toy PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/.cmake/libtoy.map)

# Each C file of tests/FOLDER is a program of its own, with the further arguments as its libraries.
function(toy_add_test_programs folder)
  file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.c)
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${folder}_${name} ${source})
    set_target_properties(${folder}_${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/${folder})
    target_link_libraries(${folder}_${name} PRIVATE ${ARGN})
  endforeach()
endfunction()

toy_add_test_programs(unit toy_core)
if(TOY_FUZZ)
  toy_add_test_programs(fuzz toy_server -fsanitize=fuzzer)
else()
  add_library(toy_replay OBJECT tests/fuzz/replay/main.c)
  target_link_libraries(toy_replay PRIVATE toy_core)
  toy_add_test_programs(fuzz toy_server toy_replay)
endif()

include(.cmake/Install.cmake)
