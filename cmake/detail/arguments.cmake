# The arguments of the public functions, once cmake_parse_arguments(PARSE_ARGV ... arg ...) has read them.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/call.cmake")

# Stops on an unknown keyword, or on one of <keywords> with no value or a lost one. <given> may be keywords.
function(_rocmprobe_check_arguments function_name keywords flags given)
  string(JOIN ", " known ${keywords} ${flags})
  # A mistyped keyword would otherwise pass for one more value of the keyword before it.
  foreach(word IN LISTS given)
    if(word MATCHES "^[A-Z][A-Z_]+$" AND NOT word MATCHES "^(NATIVE|AMDGCNSPIRV|OCP|FNUZ|NONE|UNKNOWN)$"
       AND NOT word IN_LIST keywords AND NOT word IN_LIST flags)
      list(APPEND arg_UNPARSED_ARGUMENTS "${word}")
    endif()
  endforeach()
  if(NOT "${arg_UNPARSED_ARGUMENTS}" STREQUAL "")
    list(GET arg_UNPARSED_ARGUMENTS 0 first)
    message(FATAL_ERROR "${function_name}: unknown keyword '${first}'\n   fix: use one of ${known}")
  endif()
  foreach(keyword IN LISTS keywords)
    if(keyword IN_LIST given AND "${arg_${keyword}}" STREQUAL "" OR keyword IN_LIST arg_KEYWORDS_MISSING_VALUES)
      message(FATAL_ERROR "${function_name}: ${keyword} has no value\n"
                          "   fix: check the variable that should have filled it, or leave ${keyword} out")
    endif()
    # Of a keyword that takes one value, CMake keeps only the last.
    set(mentions "${given}")
    list(FILTER mentions INCLUDE REGEX "^${keyword}$")
    list(LENGTH mentions times)
    list(LENGTH arg_${keyword} values)
    if(times GREATER values)
      message(FATAL_ERROR "${function_name}: ${keyword} takes one value, and is given ${times} times\n"
                          "   fix: give it once")
    endif()
  endforeach()
endfunction()

# Sets <out> to the helper's arguments for those of the further arguments, all keywords, that were given.
function(_rocmprobe_keyword_arguments out)
  set(arguments "")
  foreach(keyword IN LISTS ARGN)
    # A flag that was not given is FALSE.
    if(DEFINED arg_${keyword} AND NOT arg_${keyword} STREQUAL "FALSE")
      _rocmprobe_add_argument(arguments ${keyword} "${arg_${keyword}}")
    endif()
  endforeach()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()
