# What is installed, and the packages made of it. No installed file names the prefix, so the tree
# can be moved.

include(CMakePackageConfigHelpers)

install(DIRECTORY core/tablegen/include DESTINATION ${CMAKE_INSTALL_DATADIR}/toy)
install(TARGETS toyc toy-lsp)
install(TARGETS toy EXPORT Toy)
install(FILES core/include/toy.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Toy)
install(EXPORT Toy NAMESPACE Toy:: FILE ToyConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ToyConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ToyConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH PKGCONFIG_TO_HEADERS ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(.cmake/toy.pc.in toy.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/toy.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(share ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}
        REGEX "/docs/(man|examples/library/(\\..*|__pycache__|main|model\\.h|.*\\.so))$" EXCLUDE)
install(FILES core/cli/completion/toyc.bash DESTINATION ${share}/bash-completion/completions
        RENAME toyc)
foreach(folder site-functions vendor-completions) # under /usr, Debian's zsh reads only the second
  install(FILES core/cli/completion/toyc.zsh DESTINATION ${share}/zsh/${folder} RENAME _toyc)
endforeach()

# File by file, so that links into grammar/ arrive as the files they point to.
set(plugin ${share}/nvim/site/pack/toy/start/toy)
file(GLOB_RECURSE plugin_files FOLLOW_SYMLINKS CONFIGURE_DEPENDS
     RELATIVE ${PROJECT_SOURCE_DIR}/editors/nvim editors/nvim/*)
list(FILTER plugin_files EXCLUDE REGEX "^(\\.|parser/)")
foreach(file ${plugin_files})
  file(REAL_PATH editors/nvim/${file} source)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file FILENAME name)
  install(FILES ${source} DESTINATION ${plugin}/${folder} RENAME ${name})
endforeach()
install(TARGETS nvim_parser_toy nvim_parser_mlir DESTINATION ${plugin}/parser)

# Notes that our programs hold code of a file that is not ours. Packages get its notice as NAME.txt.
macro(toy_add_notice name origin)
  list(APPEND CPACK_TOY_NOTICES ${name})
  set(CPACK_TOY_ORIGIN_${name} ${origin})
endmacro()

macro(toy_add_compiler_notice name file)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${file} OUTPUT_VARIABLE origin
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${origin}") # otherwise this compiler has no such file
    toy_add_notice(${name} ${origin})
  endif()
endmacro()

# Even where its library is shared, the generated parsers hold tree-sitter's headers.
list(GET TREE_SITTER_LINK_LIBRARIES 0 tree_sitter_library)
toy_add_notice(tree_sitter ${tree_sitter_library})
toy_add_compiler_notice(libc crti.o) # the code that starts a program
toy_add_compiler_notice(libgcc libgcc.a)
if(llvm_linkage STREQUAL "static")
  list(GET llvm_libraries 0 llvm_library)
  toy_add_notice(llvm ${llvm_library})
  toy_add_compiler_notice(libstdcxx libstdc++.a)
endif()
foreach(library ${CJSON_LINK_LIBRARIES} ${llvm_system_libraries})
  if(library MATCHES "/lib([A-Za-z0-9_]+)[^/]*\\.a$")
    toy_add_notice(${CMAKE_MATCH_1} ${library})
  endif()
endforeach()
set(CPACK_TOY_NOTICE_FOLDER ${CMAKE_INSTALL_DOCDIR}/notices)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/.dev/notices.cmake)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Toy project")
set(CPACK_PACKAGE_DESCRIPTION
    "toyc compiles and runs Toy and MLIR text; toy-lsp checks both in an editor.\n\
Includes the libtoy library and the Neovim plugin.")
set(CPACK_PACKAGE_FILE_NAME toy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev") # for toyc build
include(CPack)
