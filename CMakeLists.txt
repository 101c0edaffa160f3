cmake_minimum_required(VERSION 3.20)
project(toy VERSION 0.1.0 LANGUAGES C CXX) # C++ only to link LLVM's static libraries

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(TREE_SITTER REQUIRED IMPORTED_TARGET tree-sitter)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_library(toy_grammars OBJECT grammar/toy/src/parser.c grammar/mlir/src/parser.c)
target_include_directories(toy_grammars PRIVATE grammar/toy/src)

add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)
add_compile_definitions(_GNU_SOURCE TOY_VERSION="${PROJECT_VERSION}")

file(GLOB CORE_SOURCES CONFIGURE_DEPENDS core/support/*.c core/ir/*.c core/dialects/*.c
     core/front/*.c core/analysis/*.c core/passes/*.c core/ide/*.c)
add_library(toy_core STATIC ${CORE_SOURCES} $<TARGET_OBJECTS:toy_grammars>)
target_include_directories(toy_core PUBLIC core core/include)
target_link_libraries(toy_core PUBLIC PkgConfig::TREE_SITTER m)
