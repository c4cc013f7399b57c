# The arguments of the public functions, once cmake_parse_arguments(PARSE_ARGV ... arg ...) has read them.

# Stops on an unknown keyword, or on one of <keywords> with no value or a lost one. <given> may be keywords,
# and the further arguments are names, which may well be in capitals.
function(_rocmprobe_check_arguments function_name keywords flags given)
  if(given STREQUAL "" AND NOT DEFINED arg_UNPARSED_ARGUMENTS)
    return()
  endif()
  string(JOIN ", " known ${keywords} ${flags})
  # A mistyped keyword would otherwise pass for one more value of the keyword before it.
  foreach(word IN LISTS given)
    if(word MATCHES "^[A-Z][A-Z_]+$" AND NOT word MATCHES "^(ALL|NATIVE|AMDGCNSPIRV|OCP|FNUZ|MFMA|WMMA|NONE|UNKNOWN)$"
       AND NOT word IN_LIST keywords AND NOT word IN_LIST flags AND NOT word IN_LIST ARGN)
      list(APPEND arg_UNPARSED_ARGUMENTS "${word}")
    endif()
  endforeach()
  if(NOT "${arg_UNPARSED_ARGUMENTS}" STREQUAL "")
    list(GET arg_UNPARSED_ARGUMENTS 0 first)
    _rocmprobe_refuse("${function_name}: unknown keyword '${first}'" "use one of ${known}")
  endif()
  foreach(keyword IN LISTS keywords)
    if(keyword IN_LIST given AND "${arg_${keyword}}" STREQUAL "" OR keyword IN_LIST arg_KEYWORDS_MISSING_VALUES)
      _rocmprobe_refuse("${function_name}: ${keyword} has no value"
                        "check the variable that should have filled it, or leave ${keyword} out")
    endif()
    # Of a keyword that takes one value, CMake keeps only the last.
    set(mentions "${given}")
    list(FILTER mentions INCLUDE REGEX "^${keyword}$")
    list(LENGTH mentions times)
    list(LENGTH arg_${keyword} values)
    if(times GREATER values)
      _rocmprobe_refuse("${function_name}: ${keyword} takes one value, and is given ${times} times" "give it once")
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

# Sets <out> to the target that <name> is, or is an alias of.
function(_rocmprobe_real_target out function_name name)
  if(NOT TARGET "${name}")
    _rocmprobe_refuse("${function_name}: '${name}' is not a target" "call it after add_library()")
  endif()
  get_property(real TARGET "${name}" PROPERTY ALIASED_TARGET)
  if(NOT real)
    set(real "${name}")
  endif()
  set(${out} "${real}" PARENT_SCOPE)
endfunction()
