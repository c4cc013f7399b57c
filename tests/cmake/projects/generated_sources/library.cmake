string(MD5 name ${CMAKE_CURRENT_SOURCE_DIR})
add_library(${name} made.cpp in_tree.cpp $<$<BOOL:ON>:${CMAKE_SOURCE_DIR}/host.cpp>)
add_custom_command(OUTPUT made.cpp COMMAND ${CMAKE_COMMAND} -E touch made.cpp)
file(GENERATE OUTPUT ${CMAKE_CURRENT_SOURCE_DIR}/in_tree.cpp CONTENT "")
