# The man page, which pandoc makes from the reference. `man_page` is left empty where there is no pandoc.
find_program(ROCMPROBE_PANDOC pandoc DOC "pandoc 2.17 or newer, for the man page; OFF leaves the page out")
set(man_page "" PARENT_SCOPE)
set(version 0)
if(ROCMPROBE_PANDOC)
  execute_process(COMMAND "${ROCMPROBE_PANDOC}" --version OUTPUT_VARIABLE version)
  string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
endif()
if(NOT version VERSION_GREATER_EQUAL 2.17)
  message(STATUS "There is no pandoc 2.17 or newer, so the man page is left out")
  return()
endif()

set(pages commands targets check audit runs libraries lease keys environment files)
list(TRANSFORM pages REPLACE ".+" "${PROJECT_SOURCE_DIR}/docs/reference/\\0.md")
set(pages "${CMAKE_CURRENT_SOURCE_DIR}/head.md" ${pages} "${CMAKE_CURRENT_SOURCE_DIR}/tail.md")
add_custom_command(
  OUTPUT rocmprobe.1
  COMMAND "${ROCMPROBE_PANDOC}" --standalone --from gfm --to man --lua-filter "${CMAKE_CURRENT_SOURCE_DIR}/filter.lua"
          --metadata title=ROCMPROBE --metadata section=1 --metadata "footer=rocmprobe ${PROJECT_VERSION}"
          --metadata hyphenate=false --output rocmprobe.1 ${pages}
  DEPENDS filter.lua ${pages}
  COMMENT "Making the man page"
  VERBATIM)
add_custom_target(man ALL DEPENDS rocmprobe.1 COMMENT "The man page")
set(man_page "${CMAKE_CURRENT_BINARY_DIR}/rocmprobe.1" PARENT_SCOPE)
