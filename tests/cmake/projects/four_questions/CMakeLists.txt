# Each of these calls wants the runtime's answer. counting_runtime.c is a runtime that shows how often it is loaded.
cmake_minimum_required(VERSION 3.21)
project(four_questions NONE)

find_package(ROCmProbe REQUIRED)
find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL native)
rocmprobe_check(DEVICE gfx942 RESULT has_it)
