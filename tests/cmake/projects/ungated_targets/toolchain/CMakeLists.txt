# Debian 12 cannot enable the HIP language unaided, so this gate lends the parent its toolchain, but not its targets.
rocmprobe_targets(DEFAULT gfx90a)
foreach(name CMAKE_HIP_COMPILER CMAKE_HIP_FLAGS CMAKE_HIP_COMPILER_ROCM_ROOT)
  set(${name} "${${name}}" PARENT_SCOPE)
endforeach()
