# The toolchain of the WebAssembly build: Clang, with Debian's wasi-libc.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -Wno-deprecated) # that name of the target is the one that Debian 12 has
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
if(NOT CMAKE_SYSROOT)
  set(CMAKE_SYSROOT /usr)
endif()
