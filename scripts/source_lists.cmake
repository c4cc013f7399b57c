# Prints "<list> <file>" for each file of each list in probe/sources.cmake.
cmake_minimum_required(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../probe/sources.cmake")

get_cmake_property(list_names VARIABLES)
list(FILTER list_names INCLUDE REGEX "_sources$")
set(lines "")
foreach(list_name IN LISTS list_names)
  foreach(source IN LISTS ${list_name})
    string(APPEND lines "${list_name} probe/${source}\n")
  endforeach()
endforeach()
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo_append "${lines}")
