# Compiler and linker flags for every target.

include(CheckLinkerFlag)

# Folded and hovered values must be the ones that compiled code gives, so no fused multiply-add.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)
add_compile_definitions(_GNU_SOURCE TOY_VERSION="${PROJECT_VERSION}")
if(TOY_WERROR)
  add_compile_options(-Werror)
endif()

if(PLATFORM STREQUAL wasm)
  return()
endif()

# Less to map and to relocate at start-up.
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

# lld links LLVM's archives several times faster than GNU ld.
check_linker_flag(CXX -fuse-ld=lld TOY_HAVE_LLD)
if(TOY_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()

if(TOY_SANITIZE OR TOY_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(-fsanitize=address,undefined)
endif()
if(TOY_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang OR NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "TOY_FUZZ needs libFuzzer: configure with CC=clang CXX=clang++.")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
