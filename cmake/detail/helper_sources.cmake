include_guard(GLOBAL)

# Sets <out> to the sources that need only the C++ standard library. Further arguments go to file(GLOB).
function(_rocmprobe_library_sources out)
  cmake_path(SET probe NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe")
  _rocmprobe_glob_escape(probe "${probe}")
  file(GLOB sources ${ARGN} "${probe}/*/*.cpp")
  set(${out} "${sources}" PARENT_SCOPE)
endfunction()

# Sets <out> to a pattern that matches only <path>.
function(_rocmprobe_glob_escape out path)
  string(REGEX REPLACE "([[*?])" "[\\1]" path "${path}")
  set(${out} "${path}" PARENT_SCOPE)
endfunction()
