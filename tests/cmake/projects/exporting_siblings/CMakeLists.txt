# Two subdirectories with different defaults, each of which exports its targets to the environment.
cmake_minimum_required(VERSION 3.21)
project(exporting_siblings NONE)

add_subdirectory(gfx942)
add_subdirectory(gfx950)
