#[=[
cmake -B build -DCMAKE_PROJECT_INCLUDE=<this file> -DROCMPROBE_EXPECT=<arch>,...

Stops the configure of any project unless each of its HIP targets is compiled for the expected architectures. It changes
nothing in the build. See docs/howto/check-an-unmodified-project.md.
#]=]
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "rocmprobe needs CMake 3.21 or newer, and this is ${CMAKE_VERSION}")
endif()

# Each project() includes this file, and so may the small projects with which CMake tests a compiler.
get_property(ROCmProbe__IN_TRY_COMPILE GLOBAL PROPERTY IN_TRY_COMPILE)
if(ROCmProbe__IN_TRY_COMPILE OR COMMAND _rocmprobe_watch_has_begun)
  return()
endif()
# Only its name matters.
function(_rocmprobe_watch_has_begun)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/detail/load_details.cmake")
_rocmprobe_begin_watch()
if(DEFINED ROCmProbe__MODULES)
  include("${ROCmProbe__MODULES}/load.cmake")
endif()
