# All but main() is a library, so that the fuzzer can feed it messages.
file(GLOB SERVER_SOURCES CONFIGURE_DEPENDS *.c loading/*.c features/*.c jobs/*.c wire/*.c)
list(REMOVE_ITEM SERVER_SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(toy_server STATIC ${SERVER_SOURCES})
target_include_directories(toy_server PUBLIC .)
target_link_libraries(toy_server PUBLIC toy_core)

add_executable(toy-lsp main.c)
target_link_libraries(toy-lsp PRIVATE toy_server)
