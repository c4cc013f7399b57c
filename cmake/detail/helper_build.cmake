# Building the helper from a checkout. It is built without the audit, and linked again with that once a target is
# verified, a library is asked about or a launch is required.

# Compiles the further arguments, all sources, to the objects <stem>1.o to <stem><units>.o. Sets <out_error> to the
# compiler's output if that fails.
function(_rocmprobe_compile out_error compiler probe stem units)
  cmake_path(GET stem PARENT_PATH folder)
  cmake_path(GET stem FILENAME stem)
  # The standard headers cost most, so there is one translation unit for each core, and not for each source file.
  set(total 0)
  foreach(source IN LISTS ARGN)
    file(SIZE "${probe}/${source}" size_${source})
    math(EXPR total "${total} + ${size_${source}}")
  endforeach()
  set(commands "")
  foreach(unit RANGE 1 ${units} 1)
    file(WRITE "${folder}/${stem}${unit}.cpp" "")
    list(APPEND commands COMMAND "${compiler}" -std=c++17 -O0 -w -pipe "-I${probe}" -c ${stem}${unit}.cpp)
  endforeach()
  set(done 0)
  foreach(source IN LISTS ARGN)
    math(EXPR unit "${done} * ${units} / ${total} + 1")
    math(EXPR done "${done} + ${size_${source}}")
    file(APPEND "${folder}/${stem}${unit}.cpp" "#include \"${source}\"\n")
  endforeach()

  # The commands of one execute_process run at the same time.
  execute_process(${commands} WORKING_DIRECTORY "${folder}" RESULTS_VARIABLE results ERROR_VARIABLE output OUTPUT_QUIET)
  list(REMOVE_ITEM results 0)
  set(${out_error} "" PARENT_SCOPE)
  if(NOT results STREQUAL "")
    set(${out_error} "\n${output}" PARENT_SCOPE)
  endif()
endfunction()

# Builds <folder>/<program> from the lists of sources.cmake in the further arguments, and the objects that are already
# there. Sets <out_error> to what went wrong, if anything.
function(_rocmprobe_build_program out_error compiler probe folder program)
  set(${out_error} "" PARENT_SCOPE)
  # Of several configures at once, one builds and the others wait. Some file systems have no locks.
  file(LOCK "${folder}" DIRECTORY GUARD FUNCTION RESULT_VARIABLE ignored)
  if(EXISTS "${folder}/${program}")
    return()
  endif()
  message(STATUS "rocmprobe: building its helper, ${program}, with ${compiler}, once for this build tree")
  include("${probe}/sources.cmake")
  set(sources "")
  foreach(list_name IN LISTS ARGN)
    list(APPEND sources ${${list_name}})
  endforeach()
  if(NOT DEFINED ROCmProbe__UNITS)
    cmake_host_system_information(RESULT ROCmProbe__UNITS QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  if(NOT ROCmProbe__UNITS MATCHES "^[1-4]$")
    set(ROCmProbe__UNITS 4)
  endif()
  _rocmprobe_compile(output "${compiler}" "${probe}" "${folder}/${program}-" ${ROCmProbe__UNITS} ${sources})

  set(objects "")
  # Its own main() is compiled by the link, so that no object has it.
  list(TRANSFORM helper_start_sources PREPEND "${probe}/" OUTPUT_VARIABLE start)
  if(EXISTS "${folder}/rocmprobe-cmake")
    file(READ "${folder}/rocmprobe-cmake.objects" objects)
    set(start "")
  endif()
  foreach(unit RANGE 1 ${ROCmProbe__UNITS} 1)
    list(APPEND objects ${program}-${unit}.o)
  endforeach()
  # GCC 8, which RHEL 8 has, keeps std::filesystem in a library that other compilers may lack. It is tried first: left
  # out, GCC 8 can link a newer libstdc++'s functions, and the helper then crashes.
  # A HIP that brings a newer libstdc++, as conda's does, cannot be loaded beside the system's, so ours is static.
  foreach(libraries IN ITEMS "-static-libstdc++;-static-libgcc;-lstdc++fs;-ldl" "-lstdc++fs;-ldl" -ldl)
    if(output MATCHES "^\n")
      break()
    endif()
    execute_process(COMMAND "${compiler}" "-I${probe}" ${start} ${objects} -o ${program}.new ${libraries}
                    WORKING_DIRECTORY "${folder}" RESULT_VARIABLE result ERROR_VARIABLE output OUTPUT_QUIET)
    if(result EQUAL 0)
      file(WRITE "${folder}/${program}.objects" "${objects}")
      file(WRITE "${folder}/compiler" "${compiler}")
      # Under its own name it is always whole.
      file(RENAME "${folder}/${program}.new" "${folder}/${program}")
      return()
    endif()
  endforeach()
  string(SUBSTRING "${output}" 0 1500 output)
  string(CONCAT error "${compiler} could not build the helper\n"
                "   fix: set ROCMPROBE_HOST_CXX to a C++17 compiler for this machine, or install rocmprobe\n${output}")
  set(${out_error} "${error}" PARENT_SCOPE)
endfunction()

# Builds <folder>/rocmprobe-cmake, and sets <out_error> to what went wrong, if anything.
function(_rocmprobe_build_helper out_error compiler probe folder)
  string(CONCAT error "no C++ compiler was found to build the helper with\n"
                "   fix: put c++ on PATH, set ROCMPROBE_HOST_CXX to one that exists, or install rocmprobe")
  if(compiler)
    _rocmprobe_build_program(error "${compiler}" "${probe}" "${folder}" rocmprobe-cmake shared_sources helper_sources)
  endif()
  set(${out_error} "${error}" PARENT_SCOPE)
endfunction()

# Builds rocmprobe-audit beside the helper in <folder>, and sets <out_error> to what went wrong, if anything.
function(_rocmprobe_build_auditor out_error folder)
  file(READ "${folder}/compiler" compiler)
  cmake_path(SET probe NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe")
  _rocmprobe_build_program(error "${compiler}" "${probe}" "${folder}" rocmprobe-audit shared_audit_sources
                           helper_audit_sources)
  set(${out_error} "${error}" PARENT_SCOPE)
endfunction()
