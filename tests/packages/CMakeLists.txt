# Tests of the packages in build/dist, which `./dev stacks` has `./dev package` write, and of the builds from source.
set(unpacked "${PROJECT_BINARY_DIR}/unpacked")
add_test(NAME stage.unpack
         COMMAND bash -ec [[rm -rf "$1"; mkdir "$1"; tar -xf "$0"/build/dist/*.tar.gz -C "$1" --strip-components=1]]
                 "${PROJECT_SOURCE_DIR}" "${unpacked}")
set_tests_properties(stage.unpack PROPERTIES FIXTURES_SETUP unpacked)

rocmprobe_script_tests(aarch64.sh LABELS stacks)
rocmprobe_script_tests(action.sh LABELS stacks)
rocmprobe_script_tests(pip.sh LABELS stacks)

# These run the tarball's programs, which have another compiler, CLI11 and libarchive than a build from source.
set(on_tarball LABELS stacks FIXTURE unpacked ENV "ROCMPROBE_PREFIX=${unpacked}")
rocmprobe_script_tests(portable.sh ${on_tarball})
foreach(script IN ITEMS ../audit/packages.sh ../cli/command.sh ../docs/manual.sh)
  rocmprobe_script_tests(${script} SUFFIX tarball ${on_tarball})
endforeach()
rocmprobe_script_tests(../python/module.sh SUFFIX python39 ${on_tarball}
                       "PYTHON=${ROCMPROBE_STACKS_DIR}/python39/bin/python")
