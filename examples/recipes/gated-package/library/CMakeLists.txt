# A library whose installed package tells its consumers' gates what it was built for.
cmake_minimum_required(VERSION 3.21)
project(scale CXX)
include(GNUInstallDirs)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
enable_language(HIP)

add_library(scale SHARED scale.hip)
rocmprobe_verify(scale)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/scale")
configure_file(scale-config.cmake.in scale-config.cmake @ONLY)
install(TARGETS scale EXPORT scale-targets)
install(EXPORT scale-targets NAMESPACE scale:: DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/scale-config.cmake" DESTINATION "${package_dir}")
