# Two questions, and then a requirement with the arguments in ASK.
cmake_minimum_required(VERSION 3.21)
project(check NONE)

find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_check(ROCM ">=7" DEVICE gfx942 gfx950 FP8 ocp RESULT IS_NEW)
rocmprobe_check(FP8 fnuz RESULT is_fnuz)
file(WRITE ${CMAKE_BINARY_DIR}/result "${IS_NEW} ${is_fnuz}")
rocmprobe_check(${ASK})
