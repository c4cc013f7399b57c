# shellcheck shell=bash
# The library of the bash-driven tests. A test script sources it, defines one `test_<rule_name>()` per rule, and ends
# with `run_test "$@"`. CTest runs each function by itself (script_tests.cmake) and sets ROCMPROBE_SOURCE,
# ROCMPROBE_BUILD, ROCMPROBE_PREFIX, FAKEKFD_LIBRARY and ROCM_STACKS.

_tests_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# fail MSG: end the test, showing where, and what the last `run` printed.
fail() {
  local frame
  echo "FAIL: $*"
  for ((frame = 1; frame < ${#FUNCNAME[@]} - 1; frame++)); do
    [[ ${BASH_SOURCE[frame]} == */lib.sh ]] ||
      echo "  at ${BASH_SOURCE[frame]}:${BASH_LINENO[frame - 1]} (${FUNCNAME[frame]})"
  done
  [[ -z ${_last_command-} ]] ||
    printf 'last run: %s\nstatus: %s\n--- stdout\n%s\n--- stderr\n%s\n' "$_last_command" "$status" "$out" "$err"
  exit 1
} >&2

# Where all that the tests need is meant to be installed, a skip would hide that it is not.
skip() {
  [[ -z ${ROCMPROBE_NO_SKIP-} ]] || fail "ROCMPROBE_NO_SKIP is set, and this would be skipped: $*"
  echo "SKIP: $*" >&2
  exit 77
}

# run CMD...: never fails; sets $status, $out and $err.
run() {
  status=0
  ("$@") > "$_scratch/out" 2> "$_scratch/err" || status=$?
  _last_command=$*
  out=$(< "$_scratch/out")
  err=$(< "$_scratch/err")
}

succeeds() {
  run "$@"
  ((status == 0)) || fail "wanted success, got exit $status"
}

# A command that is missing or crashes has not refused anything.
fails() {
  run "$@"
  ((status > 0 && status < 126)) || fail "wanted a refusal, got exit $status"
}

# exits STATUS CMD...
exits() {
  run "${@:2}"
  ((status == $1)) || fail "wanted exit $1, got $status"
}

# expect_eq WANT GOT
expect_eq() {
  [[ $1 == "$2" ]] || fail "wanted '$1', got '$2'"
}

# lines_of NAME COMMAND...: sets the array NAME to the lines that COMMAND prints. A loop over none would prove nothing.
lines_of() {
  local _text
  _text=$("${@:2}")
  [[ -n $_text ]] || fail "this printed nothing: ${*:2}"
  mapfile -t "$1" <<< "$_text"
}

# CMake wraps messages, so text is compared with its white space folded.
_folded() {
  printf %s "$1" | tr -s '[:space:]' ' '
}

# expect_has TEXT NEEDLE...
expect_has() {
  (($# > 1)) || fail "expect_has needs a text and a needle"
  local text needle
  text=$(_folded "$1")
  for needle in "${@:2}"; do
    [[ $text == *"$(_folded "$needle")"* ]] || fail "'$needle' is missing from:"$'\n'"$1"
  done
}

# expect_lacks TEXT NEEDLE...
expect_lacks() {
  (($# > 1)) || fail "expect_lacks needs a text and a needle"
  local text needle
  text=$(_folded "$1")
  for needle in "${@:2}"; do
    [[ $text != *"$(_folded "$needle")"* ]] || fail "'$needle' should not be in:"$'\n'"$1"
  done
}

# fake_machine ROCM HIP [GFX...]: write ./machine afresh and point rocmprobe at it.
# A version of `-` leaves its file out. With no GFX the machine has no driver.
fake_machine() {
  local rocm=$1 hip=$2 root=$PWD/machine major minor patch
  local topology=$root/sys/devices/virtual/kfd/kfd/topology
  shift 2
  rm -rf "$root"
  mkdir "$root"
  if [[ $rocm != - ]]; then
    mkdir -p "$root/opt/rocm/.info"
    echo "$rocm" > "$root/opt/rocm/.info/version"
  fi
  if [[ $hip != - ]]; then
    mkdir -p "$root/opt/rocm/include/hip"
    IFS=. read -r major minor patch <<< "$hip"
    printf '#define HIP_VERSION_%s %s\n' MAJOR "$major" MINOR "${minor:-0}" PATCH "${patch:-0}" \
      > "$root/opt/rocm/include/hip/hip_version.h"
  fi
  if (($#)); then
    "$_tests_dir/driver/make-topology" "$topology" "$@"
    mv "$topology/dev" "$root/dev"
    mkdir -p "$root/sys/class/kfd"
    ln -s ../../devices/virtual/kfd/kfd "$root/sys/class/kfd/kfd"
  fi
  export ROCMPROBE_SYSROOT=$root
}

# make_gpus GFX...: write ./topology afresh, for on_gpus.
make_gpus() {
  rm -rf topology
  "$_tests_dir/driver/make-topology" topology "$@"
}

# on_gpus CMD...: run CMD under the simulated driver, with the GPUs of ./topology, and its log in a fresh ./launches.
on_gpus() (
  ulimit -Sc 0 # some launches are meant to crash
  : > launches
  FAKEKFD_LOG=$PWD/launches exec timeout 120 "$_tests_dir/driver/with-fake-gpus" topology "$@"
)

# dispatched REGEX: "NODE:ARCH ..." for the kernels in ./launches whose names match. ARCH is that of their code.
dispatched() {
  sed -nE "s/^dispatch node=([0-9]+) code=([^ :]+).* kernel=.*$1.*/\1:\2/p" launches | sort -u | xargs
}

# The file of the HIP runtime that rocmprobe loads.
hip_runtime_library() {
  realpath -e "$(rocmprobe | awk '$1 == "Runtime" { print $3 }')"
}

# Does not ask rocmprobe: a broken search must fail tests, not skip them.
need_hip() {
  command -v hipcc > /dev/null || [[ -x /opt/rocm/bin/hipcc ]] || skip "no HIP is installed"
}

# For tests that count on what HIP 5.2 and clang 15 can and cannot build.
need_debian_12_hip() {
  if [[ ! -x /usr/bin/clang++-15 || -e /opt/rocm ]] || ! grep -qsx HIP_VERSION_PATCH=21153 /usr/share/hip/version; then
    skip "this is not Debian 12's HIP"
  fi
}

need_program() {
  command -v "$1" > /dev/null || skip "$1 is not installed"
}

# expect_no_process_with NAME=VALUE: no process is left that has this in its environment.
expect_no_process_with() {
  local found
  found=$(grep -lsazxF "$1" /proc/[0-9]*/environ || true)
  [[ -z $found ]] || fail "processes are left behind: $found"
}

# load_github_env FILE: export its entries, read as GitHub's runner reads $GITHUB_ENV.
load_github_env() {
  local line more value
  while IFS= read -r line; do
    if [[ $line =~ ^([A-Za-z0-9_]+)\<\<(.+)$ ]]; then
      value=""
      while IFS= read -r more && [[ $more != "${BASH_REMATCH[2]}" ]]; do value+=$more$'\n'; done
      export "${BASH_REMATCH[1]}=${value%$'\n'}"
    else
      export "${line?}"
    fi
  done < "$1"
}

# put PATH [TEXT]: write a file of ./machine, with its folders.
put() {
  mkdir -p "$(dirname "machine/$1")"
  printf '%b' "${2-}" > "machine/$1"
}

# put_program PATH [TEXT]
put_program() {
  put "$@"
  chmod +x "machine/$1"
}

# put_link PATH TARGET
put_link() {
  mkdir -p "$(dirname "machine/$1")"
  ln -sfn "$2" "machine/$1"
}

# values KEY...: from the JSON report, on one line.
values() {
  rocmprobe --format json | jq -r '[.values[$ARGS.positional[]] | [.] | flatten | map(tostring) | join(";")] | join(" ")' \
    --args "$@"
}

# The codes of the report's warnings and errors, on one line.
problems() {
  rocmprobe --format json | jq -r '[.findings[] | select(.level != "note") | .code] | join(" ")'
}

# cmake_project LANGUAGES: write ./CMakeLists.txt, with standard input as what follows project().
cmake_project() {
  printf 'cmake_minimum_required(VERSION 3.21)\nproject(p %s)\n' "$1" > CMakeLists.txt
  cat >> CMakeLists.txt
}

# configure [ARGS...]: into ./build, with any developer warning an error.
configure() {
  local warnings=dev
  [[ ! $(cmake --version) =~ version\ (4\.([4-9]|[1-9][0-9])|[5-9])\. ]] || warnings=author # its name from CMake 4.4
  cmake -B build -W$warnings -Werror=$warnings "$@"
}

# copy_source FOLDER: the source with no build and no history, but with what is not committed yet.
copy_source() {
  mkdir -p "$1"
  tar -C "$ROCMPROBE_SOURCE" --exclude='./build*' --exclude=.git -c . | tar -C "$1" -x
}

# repository_of_source FOLDER: the same, as the one commit of a git repository.
repository_of_source() {
  copy_source "$1"
  git -C "$1" init -q -b main
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm source
}

# reuse_vendored_helper BUILD_DIR [COMPILER UNITS]: gives that build tree the helper, with its audit, that a vendored
# copy of the source would build. The first test that asks builds it, in ROCMPROBE_BUILD, and others wait for that.
# One unit takes the least processor time, and is the cut in which any two private names would clash.
reuse_vendored_helper() {
  local compiler units=${3-1} recipe
  compiler=$(command -v "${2-c++}")
  # The helper's folder is named for its sources, but not for the way in which they are built.
  recipe=$("$compiler" --version | cat - "$ROCMPROBE_SOURCE"/cmake/detail/{helper_build,build_auditor}.cmake | md5sum)
  cmake -Dsource="$ROCMPROBE_SOURCE" -Dcompiler="$compiler" -DROCmProbe__UNITS="$units" \
    -Dshared="$ROCMPROBE_BUILD/shared/helper-$units-${recipe%% *}" \
    -Dcopy="$(realpath -m "$1")/CMakeFiles/rocmprobe-helper" -P "$_tests_dir/vendored_helper.cmake"
}

# make_module FOLDER: the Python module as a wheel lays it out, over the install under test. FOLDER is for PYTHONPATH.
make_module() {
  mkdir -p "$1/rocmprobe"
  cp "$ROCMPROBE_SOURCE"/python/rocmprobe/{*.py,py.typed} "$1/rocmprobe"
  ln -s "$ROCMPROBE_PREFIX"/{bin,libexec,share} "$1/rocmprobe"
}

# "NAME:RESULT ..." from CTest's output on standard input.
ctest_results() {
  sed -nE 's/.*Test +#[0-9]+: (\w+) \.* *\**(Passed|Skipped|Failed).*/\1:\2/p' | xargs
}

# archs_in FILE: the architectures of a binary's uncompressed GPU code, found without rocmprobe.
archs_in() {
  grep -aoE 'hipv?4?-amdgcn-amd-amdhsa--gfx[0-9]{1,2}[0-9a-f]{2}' "$1" | sed 's/.*--//' | sort -uV | xargs
}

# in_chroot STACK 'COMMAND': run bash COMMAND in that Debian chroot. It sees the working folder, the source, the build
# and the prefix at their own paths, and the variables that name them; also CMAKE_STACK and PYTHON_STACK, if set.
in_chroot() {
  "$_tests_dir/stacks/in-chroot" "$ROCM_STACKS/$1" "$ROCMPROBE_SOURCE" "$ROCMPROBE_BUILD" "$ROCMPROBE_PREFIX" \
    "$PWD" ${CMAKE_STACK:+"$ROCM_STACKS/$CMAKE_STACK"} ${PYTHON_STACK:+"$ROCM_STACKS/$PYTHON_STACK"} -- \
    env -i -C "$PWD" HOME=/tmp AMD_COMGR_CACHE=0 \
    ROCM_STACKS="$ROCM_STACKS" CMAKE_STACK="${CMAKE_STACK-}" PATH="$ROCMPROBE_PREFIX/bin:/usr/bin:/usr/sbin" \
    ROCMPROBE_SOURCE="$ROCMPROBE_SOURCE" ROCMPROBE_BUILD="$ROCMPROBE_BUILD" ROCMPROBE_PREFIX="$ROCMPROBE_PREFIX" \
    ROCMPROBE_NO_SKIP="${ROCMPROBE_NO_SKIP-}" FAKEKFD_LIBRARY="$FAKEKFD_LIBRARY" bash -euo pipefail -c "$2"
}

# The HIP version that dpkg has installed, which is in the name of the runtime package's library.
packaged_hip_version() {
  local runtime
  runtime=$(dpkg-query -W -f '${Depends}' libamdhip64-dev | grep -oE 'libamdhip64-[0-9]+')
  dpkg-query -L "$runtime" | grep -oP '/libamdhip64\.so\.\K\d+\.\d+\.\d+'
}

# Whatever the developer's shell says about ROCm must not decide a test.
_clear_rocm_environment() {
  unset GITHUB_STEP_SUMMARY PIP_{BUILD,REQ}_TRACKER UV_INTERNAL__BUILD_DIR
  unset ROCM_{PATH,HOME,ROOT,VERSION} BUILD_ROCM_VERSION HIPCXX HIPFLAGS "${!HIP_@}" "${!HSA_@}" "${!ROCR_@}" \
    DEVICE_LIB_PATH CUDA_VISIBLE_DEVICES GPU_DEVICE_ORDINAL \
    CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS PYTORCH_ROCM_ARCH \
    GPU_ARCHS HCC_AMDGPU_TARGET TF_ROCM_AMDGPU_TARGETS PYTHON{USERBASE,PATH,WARNINGS} Python{,3}_EXECUTABLE \
    ROCMPROBE_{SYSROOT,DEVICES_FROM,ASSUME_ROCM,ASSUME_HIP,NO_RUNTIME,TIMEOUT,STRICT,HOST_CXX,VERIFY,REQUIRE_GPU,MIN} \
    ROCMPROBE_{ALLOW_DROP,NEEDS,EXPECT,EXEMPT} ROCMPROBE_LEASE{,_DIR} ROCMPROBE_PYTHON_PATH CTEST_RESOURCE_GROUP_COUNT MAKEFLAGS \
    CMAKE_HIP_PLATFORM hip_{DIR,ROOT} CMAKE_PREFIX_PATH CONDA_PREFIX VIRTUAL_ENV GITHUB_ACTIONS NO_COLOR \
    FAKEKFD_{TOPOLOGY,LOG,TRACE}
}

# `set -e` would end a test without a word. It also ignores a failure in $(...) as an argument or a loop's list, or in
# <(...), and the test would go on with an empty text.
_on_error() {
  ((BASH_SUBSHELL)) || fail "this command failed: $BASH_COMMAND"
  echo "${BASH_SOURCE[1]}:${BASH_LINENO[0]}: $BASH_COMMAND" >> "$_scratch/ignored"
}

# run_test NAME: run the function NAME in an empty folder of its own.
run_test() {
  set -Eeuo pipefail
  if (($# != 1)) || [[ $1 != test_* || $(type -t "$1") != function ]]; then
    echo "usage: $0 TEST, which is one of:" "$(compgen -A function test_ | xargs)" >&2
    exit 2
  fi
  _clear_rocm_environment
  export PATH=${ROCMPROBE_PREFIX:?is set by CTest}/bin:$PATH
  export AMD_COMGR_CACHE=0 # as with-fake-gpus does, for the tests that load HIP without it
  _scratch=$(realpath "$(mktemp -d)")
  trap 'rm -rf "$_scratch"' EXIT
  trap _on_error ERR
  mkdir "$_scratch/work"
  cd "$_scratch/work"
  # Only CMake itself is taken from that stack: its other programs would shadow the system's.
  if [[ -n ${CMAKE_STACK-} ]]; then
    mkdir "$_scratch/bin"
    ln -s "$ROCM_STACKS/$CMAKE_STACK"/bin/{cmake,ctest} "$_scratch/bin"
    PATH=$_scratch/bin:$PATH
    cmake --version | grep -q "^cmake version ${CMAKE_STACK:5:1}\.${CMAKE_STACK:6}\."
  fi
  if [[ -n ${RUN_IN_CHROOT-} ]]; then
    in_chroot "$RUN_IN_CHROOT" "bash ${0@Q} $1"
  else
    "$1"
  fi
  [[ ! -e $_scratch/ignored ]] || fail "a failure in a subshell went unnoticed: $(< "$_scratch/ignored")"
}
