# A test for a GPU that HIP 5.2 drives, and one for a GPU that it does not.
cmake_minimum_required(VERSION 3.21)
project(runtime_tests NONE)

find_package(ROCmProbe REQUIRED)
enable_testing()
rocmprobe_add_test(NAME old COMMAND rocmprobe get DEVICE_ARCHS --devices-from hip DEVICE gfx1030)
rocmprobe_add_test(NAME new COMMAND true DEVICE gfx1100)
