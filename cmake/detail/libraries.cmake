# Libraries, as components of the package and in NEEDS.

# Appends to `arguments` the settings by which find_package() would look for each of the further arguments.
function(_rocmprobe_add_library_places)
  foreach(library IN LISTS ARGN)
    string(TOLOWER "${library}" name)
    foreach(setting IN ITEMS "${name}_DIR" "${name}_ROOT")
      if(DEFINED "${setting}")
        _rocmprobe_add_folders(${setting} "${${setting}}" "")
      endif()
    endforeach()
  endforeach()
  set(arguments "${arguments}" PARENT_SCOPE)
endfunction()

# Sets <out> to the components of this find_package call that are libraries.
function(_rocmprobe_library_components out package)
  set(libraries "${${package}_FIND_COMPONENTS}")
  list(REMOVE_ITEM libraries "" ROCm HIP Devices)
  list(REMOVE_DUPLICATES libraries)
  set(${out} "${libraries}" PARENT_SCOPE)
endfunction()

# Sets ROCmProbe_<library>_<KEY> in the caller's caller for each of `libraries`, and unsets those that are unknown.
macro(_rocmprobe_publish_libraries)
  set(number 0)
  foreach(library IN LISTS libraries)
    foreach(key IN ITEMS VERSION VERSION_ARR LIBRARY INCLUDE_DIR ARCHS)
      if(DEFINED reply_library_${number}_${key})
        set(ROCmProbe_${library}_${key} "${reply_library_${number}_${key}}" PARENT_SCOPE)
      else()
        unset(ROCmProbe_${library}_${key} PARENT_SCOPE)
      endif()
    endforeach()
    math(EXPR number "${number} + 1")
  endforeach()
endmacro()
