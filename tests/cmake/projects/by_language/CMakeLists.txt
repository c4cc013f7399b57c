# A library built by enable_language(HIP). CHECK calls rocmprobe once more after that.
# GATE has the arguments of the gate. LATE_SETTING sets GPU_TARGETS too late.
cmake_minimum_required(VERSION 3.21)
project(by_language NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(${GATE})
enable_language(HIP)
if(LATE_SETTING)
  set(GPU_TARGETS gfx1030)
endif()
if(CHECK)
  rocmprobe_check()
endif()
add_library(k SHARED k.hip)
