# Pointing enable_language(HIP) and find_package(hip) at the probed install. These read the reply to `targets`.
include_guard(GLOBAL)

# CMake keeps the HIP compiler that a build tree began with, so a gate on another one would judge the wrong compiler.
function(_rocmprobe_refuse_changed_compiler compiler)
  set(record "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeHIPCompiler.cmake")
  if(NOT DEFINED CACHE{ROCmProbe_POINTED_AT} OR NOT EXISTS "${record}")
    set(ROCmProbe_POINTED_AT "${compiler}" CACHE INTERNAL "The HIP compiler that rocmprobe chose")
  elseif(NOT compiler STREQUAL "$CACHE{ROCmProbe_POINTED_AT}")
    message(FATAL_ERROR "rocmprobe: this build tree compiles HIP with $CACHE{ROCmProbe_POINTED_AT}, but the probed "
                        "install now has ${compiler}\n   fix: delete CMakeCache.txt, or use a new build folder")
  endif()
endfunction()

# Sets <out> to a ROCm root for CMake, which before 3.28 looks for hip-lang only in <root>/lib/cmake. Where the install
# keeps it elsewhere, as Debian and Fedora do, that is a folder of ours that forwards to it.
function(_rocmprobe_language_root out)
  set(${out} "${reply_hip_root}" PARENT_SCOPE)
  if(reply_hip_lang_dir STREQUAL "" OR reply_hip_lang_dir STREQUAL "${reply_hip_root}/lib/cmake/hip-lang")
    return()
  endif()
  set(root "${CMAKE_BINARY_DIR}/CMakeFiles/rocmprobe-root")
  cmake_path(GET reply_hip_lang_dir PARENT_PATH packages)
  # cmake-lint: disable=E1126
  file(CONFIGURE OUTPUT "${root}/lib/cmake/hip-lang/hip-lang-config.cmake" @ONLY CONTENT [=[
list(APPEND CMAKE_PREFIX_PATH [[@packages@]])
include([[@reply_hip_lang_dir@/hip-lang-config.cmake]])
list(POP_BACK CMAKE_PREFIX_PATH)
]=])
  set(${out} "${root}" PARENT_SCOPE)
endfunction()

# Sets <out> to CMAKE_HIP_FLAGS with the install's flags, where the user has not given the same options.
function(_rocmprobe_hip_flags out)
  # Ours stay out of the cache. Its entry is made here, or enable_language(HIP) could unset the variable in making it.
  string(STRIP "$ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS_INIT}" initial)
  set(CMAKE_HIP_FLAGS "${initial}" CACHE STRING "Flags used by the HIP compiler during all build types.")
  set(flags "${CMAKE_HIP_FLAGS}")
  foreach(flag IN LISTS reply_flags)
    string(REGEX REPLACE "=.*" "=" option "${flag}")
    string(FIND "${flags}" "${option}" position)
    if(position EQUAL -1)
      string(REGEX REPLACE "([^-A-Za-z0-9_=+./])" "\\\\\\1" flag "${flag}")
      # CMake 3.21 appends to the flags without a space.
      string(APPEND flags " ${flag} ")
    endif()
  endforeach()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Sets the variables, in the caller's caller, that the user has left unset.
macro(_rocmprobe_point_at_install)
  if(NOT CMAKE_HIP_COMPILER AND NOT reply_compiler STREQUAL "" AND "$ENV{HIPCXX}" STREQUAL "")
    _rocmprobe_refuse_changed_compiler("${reply_compiler}")
    set(CMAKE_HIP_COMPILER "${reply_compiler}" PARENT_SCOPE)
    set_property(GLOBAL PROPERTY ROCmProbe_CHOSEN_COMPILER "${reply_compiler}")
  endif()
  if(NOT reply_hip_root STREQUAL "")
    _rocmprobe_hip_flags(hip_flags)
    set(CMAKE_HIP_FLAGS "${hip_flags}" PARENT_SCOPE)
    if(NOT CMAKE_HIP_COMPILER_ROCM_ROOT)
      _rocmprobe_language_root(language_root)
      set(CMAKE_HIP_COMPILER_ROCM_ROOT "${language_root}" PARENT_SCOPE)
    endif()
  endif()
  if(NOT hip_DIR AND NOT reply_hip_dir STREQUAL "")
    set(hip_DIR "${reply_hip_dir}" PARENT_SCOPE)
  endif()
  # CMake 4 refuses HIP 5's package, which asks for the policies of CMake 3.3.
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 4 AND NOT DEFINED CMAKE_POLICY_VERSION_MINIMUM AND reply_hip_dir)
    file(STRINGS "${reply_hip_dir}/hip-config.cmake" outdated REGEX "^cmake_minimum_required\\(VERSION 3\\.[0-4][.)]")
    if(outdated)
      set(CMAKE_POLICY_VERSION_MINIMUM 3.5 PARENT_SCOPE)
    endif()
  endif()
  if(NOT reply_prefixes STREQUAL "")
    list(PREPEND CMAKE_PREFIX_PATH ${reply_prefixes})
    list(REMOVE_DUPLICATES CMAKE_PREFIX_PATH)
    set(CMAKE_PREFIX_PATH "${CMAKE_PREFIX_PATH}" PARENT_SCOPE)
  endif()
endmacro()
