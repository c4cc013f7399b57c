# Two gated subdirectories. The first forces a list into the cache, and the second writes the result.
cmake_minimum_required(VERSION 3.21)
project(forcing_sibling NONE)

add_subdirectory(first)
add_subdirectory(second)
