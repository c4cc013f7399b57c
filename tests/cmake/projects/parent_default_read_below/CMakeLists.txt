# A parent caches its default after a gated subproject, which passes that variable on to its gate.
cmake_minimum_required(VERSION 3.21)
project(parent_default_read_below NONE)

add_subdirectory(sub)
set(GPU_TARGETS gfx90a CACHE STRING "for the parent")
