# LINKED is hip::host or hip::device. NARROW has a filter set the architectures of the target.
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(LIST gfx90a)
add_library(k ../k.cpp)
target_link_libraries(k PRIVATE ${LINKED})
if(NARROW)
  rocmprobe_filter(all TARGETS k)
endif()
