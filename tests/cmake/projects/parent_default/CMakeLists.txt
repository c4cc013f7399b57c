# A parent with no gate caches its default after a gated subproject.
cmake_minimum_required(VERSION 3.21)
project(parent_default NONE)

add_subdirectory(sub)
set(GPU_TARGETS gfx90a CACHE STRING "the parent's default")
file(WRITE ${CMAKE_BINARY_DIR}/result "${GPU_TARGETS}")
