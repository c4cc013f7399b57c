set(ROCMPROBE_LICENSES_DIR "" CACHE PATH "The licences of the libraries that are linked in, to install with ours")

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/rocmprobe")
set(helper_dir "${CMAKE_INSTALL_LIBEXECDIR}/rocmprobe")

# The package finds its helper by a relative path, so that the install can be moved.
file(RELATIVE_PATH helper_from_package "${CMAKE_INSTALL_FULL_DATADIR}/cmake/rocmprobe/detail"
     "${CMAKE_INSTALL_FULL_LIBEXECDIR}/rocmprobe/rocmprobe-cmake${CMAKE_EXECUTABLE_SUFFIX}")
configure_file(helper_location.cmake.in helper_location.cmake @ONLY)
if(NOT WIN32)
  add_subdirectory(man)
endif()

# Installs the CMake package and its helper. <under> goes before each folder; the other arguments go to install().
function(_rocmprobe_install_cmake_package under)
  install(TARGETS rocmprobe-cmake DESTINATION "${under}${helper_dir}" ${ARGN})
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/cmake/" DESTINATION "${under}${package_dir}" ${ARGN}
          REGEX "/(helper_location|helper_build|build_auditor)\\.cmake$" EXCLUDE)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/helper_location.cmake" DESTINATION "${under}${package_dir}/detail" ${ARGN})
endfunction()

# The same for the manual, its examples, the licences and the completion.
function(_rocmprobe_install_documents under)
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/README.md"
                "${PROJECT_SOURCE_DIR}/CHANGELOG.md" "${PROJECT_SOURCE_DIR}/CONTRIBUTING.md"
          DESTINATION "${under}${CMAKE_INSTALL_DOCDIR}" ${ARGN})
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${under}${CMAKE_INSTALL_DOCDIR}" ${ARGN})
  # The manual links to the examples. Someone may have built one in place.
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" DESTINATION "${under}${CMAKE_INSTALL_DOCDIR}" ${ARGN}
          USE_SOURCE_PERMISSIONS REGEX "/(build|dist|__pycache__)$" EXCLUDE)
  if(ROCMPROBE_LICENSES_DIR)
    install(DIRECTORY "${ROCMPROBE_LICENSES_DIR}/" DESTINATION "${under}${CMAKE_INSTALL_DOCDIR}/licenses" ${ARGN})
  endif()
  if(WIN32)
    return()
  endif()
  install(FILES ${man_page} DESTINATION "${under}${CMAKE_INSTALL_MANDIR}/man1" ${ARGN})
  install(FILES rocmprobe.bash DESTINATION "${under}${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
          RENAME rocmprobe ${ARGN})
endfunction()

install(TARGETS rocmprobe)
_rocmprobe_install_cmake_package("")
_rocmprobe_install_documents("")

if(SKBUILD)
  include(wheel.cmake)
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The rocmprobe authors")
set(CPACK_PACKAGE_CONTACT "The rocmprobe authors")
set(CPACK_PACKAGE_DESCRIPTION "A command and a CMake package that see that no GPU architecture is dropped in silence.")
set(CPACK_PACKAGE_FILE_NAME "rocmprobe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
