add_executable(damage_samples damage_samples.cpp)
target_link_libraries(damage_samples PRIVATE rocmprobe_library)

file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  rocmprobe_script_tests("${script}" LABELS sanitize)
endforeach()
