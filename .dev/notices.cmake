# CPack runs this on the files that it is about to pack. It adds the notices of the other people's
# code in them, from the packages that are installed now. Without one, no package is made.
#
# For each NAME of CPACK_TOY_NOTICES, CPACK_TOY_ORIGIN_<NAME> is a file of that code, and
# CPACK_TOY_NOTICE_<NAME> may name the notice where dpkg does not know it.

cmake_minimum_required(VERSION 3.25)

set(folder ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_TOY_NOTICE_FOLDER})

# Sets `notice` to the copyright file of the package that has the file, or to nothing.
function(find_debian_notice notice origin)
  file(REAL_PATH ${origin} origin)
  execute_process(COMMAND dpkg-query --search ${origin} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([a-z0-9+.-]+)[:,]")
    set(${notice} /usr/share/doc/${CMAKE_MATCH_1}/copyright PARENT_SCOPE)
  else()
    set(${notice} "" PARENT_SCOPE)
  endif()
endfunction()

# Not file(INSTALL), which would put the DESTDIR that CPack has set before the folder.
function(add_to_package source name)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${source} ${folder}/${name})
  file(CHMOD ${folder}/${name} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endfunction()

foreach(name ${CPACK_TOY_NOTICES})
  set(notice "${CPACK_TOY_NOTICE_${name}}")
  if(NOT notice)
    find_debian_notice(notice ${CPACK_TOY_ORIGIN_${name}})
  endif()
  if(NOT EXISTS "${notice}")
    message(FATAL_ERROR "The package has code of ${CPACK_TOY_ORIGIN_${name}}, whose notice was not "
                        "found. Configure with -DCPACK_TOY_NOTICE_${name}=/path/to/its/licence.")
  endif()
  add_to_package(${notice} ${name}.txt)

  # Debian's notices point to the common licences, which another system does not have.
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  foreach(licence ${licences})
    cmake_path(GET licence FILENAME licence_name)
    if(EXISTS ${licence})
      add_to_package(${licence} ${licence_name})
    endif()
  endforeach()
endforeach()
