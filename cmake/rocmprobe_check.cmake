#[=[
rocmprobe_check([ROCM <spec>] [HIP <spec>] [DEVICE <arch>...] [FP8 ocp|fnuz|none] [LAUNCH] [RESULT <out>])

Stops unless every requirement holds, or with RESULT sets <out> to TRUE or FALSE. "Cannot tell" always stops. DEVICE
holds if a visible GPU is any of the architectures. LAUNCH holds if each visible GPU runs a kernel, which is tried at
every call. With no requirement, both versions must be known.
#]=]

# Documented above.
function(rocmprobe_check)
  set(keywords ROCM HIP DEVICE FP8 RESULT)
  cmake_parse_arguments(PARSE_ARGV 0 arg "LAUNCH" "FP8;RESULT" "ROCM;HIP;DEVICE")
  set(given "${ARGV}")
  list(REMOVE_ITEM given "${arg_RESULT}")
  _rocmprobe_check_arguments(rocmprobe_check "${keywords}" LAUNCH "${given}")

  _rocmprobe_keyword_arguments(arguments ${keywords} LAUNCH)
  _rocmprobe_search_arguments(search)
  list(APPEND arguments ${search})
  _rocmprobe_call(check)
  _rocmprobe_say_or_stop()
  if(DEFINED arg_RESULT)
    set(${arg_RESULT} ${reply_holds} PARENT_SCOPE)
  endif()
endfunction()
