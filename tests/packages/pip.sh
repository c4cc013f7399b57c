#!/usr/bin/env bash
# Installing with pip, from the wheel and from a git URL, and then building a HIP wheel on ROCm 7. No index is asked.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

# A fresh ./venv of PYTHON_STACK's Python, and ./wheels with that stack's scikit-build-core.
make_environment() {
  local python=$ROCM_STACKS/$PYTHON_STACK/bin/python
  PATH=${PATH//"$ROCMPROBE_PREFIX/bin:"/}
  "$python" -m venv venv
  "$python" "$ROCMPROBE_SOURCE/tests/packages/repack.py" wheels
  export PIP_FIND_LINKS=$PWD/wheels
}

expect_the_command_and_the_module_work() {
  fake_machine 7.2.4 7.2.53211 gfx950
  expect_eq 7.2.4 "$(venv/bin/rocmprobe get ROCM_VERSION)"
  expect_eq 7.2.4 "$(venv/bin/python -m rocmprobe get ROCM_VERSION)"
  succeeds venv/bin/python -c 'import importlib.metadata, rocmprobe
print(rocmprobe.targets().archs, "rocmprobe", importlib.metadata.version("rocmprobe"), importlib.metadata.requires("rocmprobe"))'
  expect_eq "['gfx950'] $("$ROCMPROBE_PREFIX/bin/rocmprobe" --version) None" "$out"
  # Plain CMake finds it in an activated environment.
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)'
  PATH=$PWD/venv/bin:$PATH succeeds configure
  expect_has "$(< build/CMakeCache.txt)" "ROCmProbe_DIR:PATH=$PWD/venv/"
}

# expect_the_recipe_builds PIP_OPTIONS: in the chroot, with no rocmprobe on PATH and no environment activated.
expect_the_recipe_builds() {
  cp -r "$ROCMPROBE_SOURCE/examples/recipes/python-wheel" project
  succeeds in_chroot rocm7 "export PATH=/usr/bin ROCMPROBE_STRICT=1
    venv/bin/pip wheel -v ./project --wheel-dir dist --no-index --find-links wheels $1
    venv/bin/rocmprobe audit dist/fastmath-*.whl --expect gfx942,gfx950 --kernels
    venv/bin/pip install --no-index dist/fastmath-*.whl
    venv/bin/python -c 'import fastmath, rocmprobe; rocmprobe.runs(fastmath.__path__, on=\"gfx950\")'"
  expect_has "$out$err" "building for gfx942, gfx950"
  expect_eq "gfx942 gfx950" "$(archs_in "$(find venv/lib -name libsquare.so)")"
}

test_from_the_wheel() {
  export PYTHON_STACK=portable
  make_environment
  cp "$ROCMPROBE_SOURCE"/build/dist/*.whl wheels
  succeeds venv/bin/pip install wheels/rocmprobe-*.whl
  expect_the_command_and_the_module_work
  expect_the_recipe_builds ""
  succeeds venv/bin/pip uninstall -y rocmprobe
  expect_eq "" "$(find venv -ipath '*rocmprobe*' -type f)"
}

# Without -v, pip shows none of a build's output.
test_a_dropped_architecture_shows_on_the_terminal() {
  need_program script
  export PYTHON_STACK=portable GITHUB_STEP_SUMMARY=$PWD/summary
  make_environment
  fake_machine 6.4.3 6.4.43484
  mkdir project
  printf '%s\n' '[build-system]' 'requires = ["scikit-build-core"]' 'build-backend = "scikit_build_core.build"' \
    '[project]' 'name = "k"' 'version = "1.0"' > project/pyproject.toml
  (cd project && cmake_project NONE) <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)'
  CMAKE_ARGS=-DROCmProbe_DIR=$ROCMPROBE_PREFIX/share/cmake/rocmprobe \
    succeeds script -qec "venv/bin/pip wheel ./project" typescript
  expect_has "$out" "pip's build in $PWD/project" "Successfully built k"
  expect_lacks "$out" "building for gfx942"
  expect_eq "1 1" "$(grep -hc "gfx950 is not built" - summary <<< "$out" | xargs)"
}

# With the oldest Python and scikit-build-core that we allow. Optimising would only make the test slow.
test_from_a_git_url() {
  export PYTHON_STACK=python39
  make_environment
  repository_of_source repository
  # Without CXX, the build takes options from the way this Python was compiled, and could share no object.
  CXX=c++ SKBUILD_CMAKE_BUILD_TYPE=None CMAKE_CXX_COMPILER_LAUNCHER=$ROCMPROBE_SOURCE/tests/compile-once \
    succeeds venv/bin/pip install "git+file://$PWD/repository" scikit-build-core
  rm -rf repository
  expect_the_command_and_the_module_work
  expect_the_recipe_builds --no-build-isolation
}

test_a_build_from_source_names_every_library_that_is_missing() {
  export PYTHON_STACK=portable
  make_environment
  copy_source checkout
  mkdir empty
  CMAKE_ARGS="-DCMAKE_FIND_ROOT_PATH=$PWD/empty $(echo -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY)" \
    fails venv/bin/pip install ./checkout
  expect_has "$out$err" "without CLI11 2.1 or newer, nlohmann/json 3.9 or newer, libarchive, libzstd, liblzma, libbz2, libz" \
    "apt-get install libcli11-dev nlohmann-json3-dev libarchive-dev libzstd-dev liblzma-dev libbz2-dev zlib1g-dev" \
    "dnf install cli11-devel"
}

run_test "$@"
