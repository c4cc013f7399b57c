set(GPU_TARGETS gfx1030)
find_package(hip REQUIRED CONFIG)
add_library(dependency k.cpp)
target_link_libraries(dependency PRIVATE hip::device)
