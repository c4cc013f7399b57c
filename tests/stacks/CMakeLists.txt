# Tests against the real stacks that `./dev stacks` makes in ROCMPROBE_STACKS_DIR.
rocmprobe_script_tests(debian12.sh LABELS stacks)
rocmprobe_script_tests(random_masks.sh LABELS stacks SUFFIX hip63 ENV STACK=hip63)
rocmprobe_script_tests(rocsparse.sh LABELS stacks)
rocmprobe_script_tests(readme.sh LABELS stacks)
rocmprobe_script_tests(workflows.sh LABELS stacks)
rocmprobe_script_tests(rocm_core.sh LABELS stacks)
rocmprobe_script_tests(../source/builds.sh LABELS stacks SUFFIX gcc8
                       ENV "CXX=${ROCMPROBE_STACKS_DIR}/gcc8/bin/x86_64-conda-linux-gnu-g++")
rocmprobe_script_tests(conda_hip.sh LABELS stacks SUFFIX hip60 ENV STACK=hip60 WANT_HIP=6.0.32831 WANT_ROCM=6.0.2)
rocmprobe_script_tests(conda_hip.sh LABELS stacks SUFFIX hip61 ENV STACK=hip61 WANT_HIP=6.1.40091 WANT_ROCM=6.1.0)
# ROCm 6.3.2 and 6.3.3 ship the same HIP build, and inference gives the first.
rocmprobe_script_tests(conda_hip.sh LABELS stacks SUFFIX hip63 ENV STACK=hip63 WANT_HIP=6.3.42134 WANT_ROCM=6.3.2)

rocmprobe_script_tests(table_compiler.sh LABELS stacks ENV RUN_IN_CHROOT=rocm7)
rocmprobe_script_tests(table_runtime.sh LABELS stacks)
foreach(stack IN ITEMS hip60 hip61 hip63)
  rocmprobe_script_tests(table_runtime.sh LABELS stacks SUFFIX ${stack} ENV STACK=${stack})
endforeach()

rocmprobe_script_tests(unstable.sh LABELS stacks ENV RUN_IN_CHROOT=unstable)
rocmprobe_script_tests(rocm7.sh LABELS stacks ENV RUN_IN_CHROOT=rocm7)
rocmprobe_script_tests(recipes.sh LABELS stacks ENV RUN_IN_CHROOT=rocm7)
rocmprobe_script_tests(pytorch.sh LABELS stacks)
rocmprobe_script_tests(routes.sh LABELS stacks)
rocmprobe_script_tests(routes.sh LABELS stacks SUFFIX rocm7 ENV RUN_IN_CHROOT=rocm7)
rocmprobe_script_tests(random_masks.sh LABELS stacks SUFFIX rocm7 ENV RUN_IN_CHROOT=rocm7)
foreach(stack IN ITEMS unstable rocm7)
  foreach(script IN ITEMS chroots.sh fp8.sh ../cmake/mistakes.sh)
    rocmprobe_script_tests(${script} LABELS stacks SUFFIX ${stack} ENV RUN_IN_CHROOT=${stack})
  endforeach()
  rocmprobe_script_tests(table_runtime.sh LABELS stacks SUFFIX ${stack} ENV CHROOT=${stack})
endforeach()

# The CMake tests again, on both ends of the range of versions and with each generator.
file(GLOB scripts CONFIGURE_DEPENDS ../cmake/*.sh)
foreach(script IN LISTS scripts)
  rocmprobe_script_tests("${script}" LABELS stacks SUFFIX ninja ENV CMAKE_GENERATOR=Ninja)
  foreach(stack IN ITEMS cmake321 cmake44)
    rocmprobe_script_tests("${script}" LABELS stacks SUFFIX ${stack} ENV CMAKE_STACK=${stack})
    rocmprobe_script_tests("${script}" LABELS stacks SUFFIX ${stack}.ninja
                           ENV CMAKE_STACK=${stack} CMAKE_GENERATOR=Ninja)
  endforeach()
endforeach()
