# What is installed, and the packages made of it. No installed file names the prefix, so the tree
# can be moved.

include(CMakePackageConfigHelpers)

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
