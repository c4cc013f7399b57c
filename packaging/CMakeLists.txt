set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/rocmprobe")
set(helper_dir "${CMAKE_INSTALL_LIBEXECDIR}/rocmprobe")

install(TARGETS rocmprobe)
install(TARGETS rocmprobe-cmake DESTINATION "${helper_dir}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/cmake/" DESTINATION "${package_dir}"
        REGEX "/(helper_location|helper_build|build_auditor)\\.cmake$" EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(FILES rocmprobe.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME rocmprobe)
configure_file(rocmprobe.1.in rocmprobe.1 @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/rocmprobe.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# The package finds its helper by a relative path, so that the install can be moved.
file(RELATIVE_PATH helper_from_package "${CMAKE_INSTALL_FULL_DATADIR}/cmake/rocmprobe/detail"
     "${CMAKE_INSTALL_FULL_LIBEXECDIR}/rocmprobe/rocmprobe-cmake")
configure_file(helper_location.cmake.in helper_location.cmake @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/helper_location.cmake" DESTINATION "${package_dir}/detail")

set(CPACK_GENERATOR TGZ DEB)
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
