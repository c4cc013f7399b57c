#!/usr/bin/env bash
# What `runs` says of each package of a Python environment, against a real import. HIP and PyTorch are stand-ins.
# shellcheck disable=SC2016 # $ORIGIN is the loader's
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

rpath=-Wl,--disable-new-dtags,-rpath
runpath=-Wl,--enable-new-dtags,-rpath
export PYTHONDONTWRITEBYTECODE=1

# library OUT FUNCTION [LINKER ARGS...]: it defines FUNCTION, and needs each library among the arguments.
library() {
  mkdir -p "$(dirname "$1")"
  cc -shared -fPIC -x c - -x none -Wl,-soname,"${1##*/}",--no-as-needed "${@:3}" -o "$1" <<< "void $2(void) {}"
}

# runtime FOLDER: sets $hip to the arguments that link it.
runtime() {
  library "$1/libamdhip64.so.7.2.53211" hipInit -Wl,-soname,libamdhip64.so.7
  ln -s libamdhip64.so.7.2.53211 "$1/libamdhip64.so.7"
  hip=("$1/libamdhip64.so.7" "$runpath,$(realpath "$1")")
}

# package FOLDER FUNCTION [LINKER ARGS...]: its module calls FUNCTION. FIRST is Python that runs before it is loaded.
package() {
  mkdir -p "$1"
  cc -shared -fPIC -I "$ROCM_STACKS/python39/include/python3.9" -DCALLS="$2" \
    "$ROCMPROBE_SOURCE/tests/stacks/loading/module.c" -Wl,--no-as-needed "${@:3}" -o "$1/_C.abi3.so"
  printf '%s\n' "${FIRST-}" 'from . import _C' > "$1/__init__.py"
}

# healthy FOLDER
healthy() {
  package "$1" hipInit "${hip[@]}"
}

# broken FOLDER
broken() {
  package "$1" hipRemoved "${hip[@]}"
}

# environment FOLDER: sets $environment and $site.
environment() {
  environment=$1
  site=$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
  export HOME=$PWD/home
  unset PYTHONNOUSERSITE PYTHONHOME
}

# venv [PYTHON [OPTIONS...]]
venv() {
  "${1-python3}" -m venv --without-pip "${@:2}" venv
  environment venv
}

# The stack's interpreter in a prefix of its own, with no packages. It is copied, since $ORIGIN follows links.
conda() {
  local stack=$ROCM_STACKS/python39
  mkdir -p conda/{bin,conda-meta,lib/python3.9/site-packages}
  cp "$stack/bin/python3.9" conda/bin
  ln -s python3.9 conda/bin/python
  ln -s python3.9 conda/bin/python3
  ln -s "$stack"/lib/*.so* conda/lib
  find "$stack/lib/python3.9" -mindepth 1 -maxdepth 1 ! -name site-packages -exec ln -st conda/lib/python3.9 {} +
  environment conda
}

# pytorch [LIBRARY...]: as in the wheels, one library is opened for all to see, and then the module brings the others.
pytorch() {
  local lib=$site/torch/lib own=$rpath',$ORIGIN'
  library "$lib/libc10.so" c10_new
  library "$lib/libtorch_hip.so" at_hip "$lib/libc10.so" "${hip[0]}" "$own" "$@"
  library "$lib/libtorch_global_deps.so" global_deps "${hip[0]}" "$own"
  FIRST="import ctypes
${FIRST-}
ctypes.CDLL(__path__[0] + '/lib/libtorch_global_deps.so', ctypes.RTLD_GLOBAL)" \
    package "$site/torch" at_hip "$lib/libtorch_hip.so" "$own/lib"
  printf '%s\n' "__version__ = '2.9.1+rocm7.2'" 'cuda = None' "hip = '7.2.53211'" > "$site/torch/version.py"
}

# Prints the files under the working folder that importing the package maps, but for the interpreter's own.
really_import() {
  "$environment/bin/python" -c 'import ctypes, importlib, os, sys
def mapped():
    return {line.split(None, 5)[-1].strip() for line in open("/proc/self/maps")}
before = mapped()
del sys.path[0]
importlib.import_module(sys.argv[1])
print(*(path for path in mapped() - before if path.startswith(os.getcwd())), sep="\n")' "$1"
}

# agree PACKAGE:LOADS...: these are the starting points, and both Python and `runs` say so of each. Where a package
# loads, `runs` has chosen the files that Python maps.
agree() {
  local each package real mapped
  rocmprobe runs "$environment" --on gfx942 --format json > answer.json 2> answer.log || (($? == 1 || $? == 3))
  for each; do
    package=${each%:*} real=true
    really_import "$package" > "$package.mapped" 2> import.log || real=false
    [[ $each == *:$real ]] || fail "Python itself does not give $each: $(< import.log)"
    [[ $real == true ]] || grep -qE '^(ImportError|OSError): .*\.so' import.log || fail "$(< import.log)"
  done
  expect_eq "$(printf '%s\n' "$@" | sort | xargs)" \
    "$(jq -r '.starting_points[] | "\(.name):\(.loads)"' answer.json | sort | xargs)"
  for each; do
    [[ $each == *:true ]] || continue
    package=${each%:*}
    # What PyTorch lends may be listed as its own.
    jq -r '.files[] | select(.starting_point | IN($package, "torch")) | (., .needs[]).path // empty' \
      --arg package "$package" answer.json | xargs realpath > chosen
    lines_of mapped cat "$package.mapped"
    printf '%s\n' "${mapped[@]}" | { ! grep -vxFf chosen; } || fail "runs did not choose those files for $package"
  done
}

test_each_package_of_a_venv_is_a_process_of_its_own() {
  venv
  runtime rocm
  healthy "$site/healthy"
  broken "$site/lacks_a_symbol"
  package "$site/without_hip" sync
  library "$site/vendoring.libs/libvendored.so" vendored "${hip[@]}"
  package "$site/vendoring" vendored "$site/vendoring.libs/libvendored.so" "$rpath"',$ORIGIN/../vendoring.libs'
  package "$site/borrowing" vendored "$site/vendoring.libs/libvendored.so" "${hip[@]}"
  library "$site/opening/lib/libown.so" own "${hip[@]}"
  FIRST="import ctypes; ctypes.CDLL(__path__[0] + '/lib/libown.so')" \
    package "$site/opening" own "$site/opening/lib/libown.so" "${hip[@]}"
  library "$site/forgetting/lib/libforgotten.so" own "${hip[@]}"
  package "$site/forgetting" own "$site/forgetting/lib/libforgotten.so" "${hip[@]}"
  agree healthy:true lacks_a_symbol:false vendoring:true borrowing:false opening:true forgetting:false
}

test_pth_files_and_editable_installs_add_packages() {
  local name
  venv
  runtime rocm
  healthy absolute/listed
  broken relative/also_listed
  broken unlisted/commented_out
  printf '%s\n' "# $PWD/unlisted" "$PWD/absolute" absent 'import os' ../../../../relative > "$site/paths.pth"
  healthy project/edited
  broken project/edited_badly
  broken project/not_installed
  echo "from setuptools import setup; setup(name='p', packages=['edited', 'edited_badly'])" > project/setup.py
  succeeds env -C project "$ROCM_STACKS/python39/bin/python" -c 'from setuptools import build_meta
build_meta.build_editable("..")'
  python3 -m zipfile -e p-*.whl "$site"
  for name in edited edited_badly; do grep -q "project/$name'" "$site"/__editable__*finder.py; done
  agree listed:true also_listed:false edited:true edited_badly:false
  # Python passes over a checkout that is gone, but nothing shows what was in it.
  mv absolute elsewhere
  fails really_import listed
  exits 1 rocmprobe runs "$environment" --on gfx942 --format json
  expect_eq "also_listed:false edited:true edited_badly:false ${site#"$PWD"/}/paths.pth:null" \
    "$(jq -r '.starting_points[] | "\(.name):\(.loads)"' <<< "$out" | sort | xargs)"
}

test_the_first_package_of_a_name_hides_the_others() {
  local base user
  conda
  base=$site
  user=$(conda/bin/python -c 'import site; print(site.getusersitepackages())')
  venv conda/bin/python --system-site-packages
  runtime rocm
  echo "$PWD/listed" > "$site/listed.pth"
  healthy variable/variable_first
  broken "$site/variable_first"
  broken "$site/venv_first"
  healthy listed/venv_first
  healthy listed/listed_first
  broken "$user/listed_first"
  broken "$user/user_first"
  healthy "$base/user_first"
  healthy "$base/only_base"
  # Packages with no module, which therefore use no HIP.
  broken "$base/hidden_by_a_package"
  install -Dm644 /dev/null "$site/hidden_by_a_package/__init__.py"
  broken "$base/hidden_by_a_file"
  touch "$site/hidden_by_a_file.py"
  venv/bin/python -c 'import hidden_by_a_package, hidden_by_a_file'
  # What an uninstall leaves behind is no package, and hides nothing.
  broken "$base/not_hidden"
  mkdir -p "$site/not_hidden/__pycache__"
  PYTHONPATH=$PWD/variable agree variable_first:true venv_first:false listed_first:true user_first:false \
    only_base:true not_hidden:false
  PYTHONNOUSERSITE=1 agree variable_first:false venv_first:false listed_first:true user_first:true only_base:true \
    not_hidden:false
  sed -i 's/^\(include-system-site-packages = \)true/\1false/' venv/pyvenv.cfg
  fails venv/bin/python -c 'import only_base'
  agree variable_first:false venv_first:false listed_first:true
}

test_pytorch_lends_its_libraries() {
  local lib
  venv
  lib=$site/torch/lib
  runtime "$lib"
  pytorch
  library other/libc10.so c10_old
  library other/libtorch_gone.so gone
  export FIRST='import torch'
  package "$site/vision" c10_new "$lib"/lib{c10,torch_hip}.so "${hip[0]}"
  package "$site/for_another_torch" c10_old other/libc10.so "${hip[0]}"
  package "$site/with_its_own_copy" c10_old other/libc10.so "${hip[0]}" "$rpath,$PWD/other"
  package "$site/needs_more" gone other/libtorch_gone.so "${hip[0]}"
  agree torch:true vision:true for_another_torch:false with_its_own_copy:false needs_more:false
}

test_pytorch_lends_the_symbols_only_of_what_it_opens_for_all() {
  venv
  runtime "$site/torch/lib"
  pytorch
  library "$site/torch/lib/libmath.so" math
  library "$site/torch/lib/libtorch_global_deps.so" global_deps "$site/torch/lib/libmath.so" "${hip[@]}"
  export FIRST='import torch'
  package "$site/unlinked_with_math" math "${hip[0]}"
  package "$site/unlinked_with_c10" c10_new "${hip[0]}"
  agree torch:true unlinked_with_math:true unlinked_with_c10:false
}

test_the_pip_sdk_serves_only_a_package_that_preloads_it() {
  local core math
  venv
  core=$site/_rocm_sdk_core/lib math=$site/_rocm_sdk_libraries/lib
  runtime "$core"
  library "$math/libhipfft.so.0" fft "${hip[0]}" "$rpath"',$ORIGIN/../../_rocm_sdk_core/lib'
  mkdir "$site/rocm_sdk"
  touch "$site"/_rocm_sdk_{core,libraries}/__init__.py
  cat > "$site/rocm_sdk/__init__.py" << 'EOF'
import ctypes, glob
def initialize_process(preload_shortnames):
    for name in preload_shortnames:
        ctypes.CDLL(glob.glob(f"{__path__[0]}/../_rocm_sdk_*/lib/lib{name}.so.?")[0], ctypes.RTLD_GLOBAL)
EOF
  FIRST='from . import _rocm_init' package "$site/preloading" fft "$math/libhipfft.so.0" "${hip[0]}"
  echo 'import rocm_sdk; rocm_sdk.initialize_process(preload_shortnames=["amdhip64", "hipfft"])' \
    > "$site/preloading/_rocm_init.py"
  package "$site/with_run_paths" fft "$math/libhipfft.so.0" "$runpath"',$ORIGIN/../_rocm_sdk_libraries/lib'
  package "$site/with_half_of_them" fft "$math/libhipfft.so.0" "${hip[0]}" "$runpath"',$ORIGIN/../_rocm_sdk_core/lib'
  agree preloading:true with_run_paths:true with_half_of_them:false
  FIRST='from . import _rocm_init' pytorch "$math/libhipfft.so.0"
  cp "$site/preloading/_rocm_init.py" "$site/torch"
  rm -r "$site/with_half_of_them"
  FIRST='import torch' package "$site/vision" fft "$math/libhipfft.so.0" "$site/torch/lib/libtorch_hip.so"
  agree preloading:true with_run_paths:true torch:true vision:true
}

test_the_rpath_of_condas_python_serves_what_it_opens() {
  conda
  runtime conda/lib
  package "$site/with_no_path" hipInit "${hip[0]}"
  package "$site/with_a_runpath" hipInit "${hip[0]}" "$runpath,/absent"
  # The system has a newer one, but conda's is found first.
  echo 'BASE_1 { base; };' > old.map
  echo 'BASE_2 { base; };' > new.map
  library conda/lib/libbase.so.6 base -Wl,--version-script=old.map
  library system/libbase.so.6 base -Wl,--version-script=new.map
  package "$site/needs_a_newer_base" base system/libbase.so.6 "${hip[0]}"
  package "$site/brings_its_base" base system/libbase.so.6 "${hip[0]}" "$rpath,$PWD/system"
  export LD_LIBRARY_PATH=$PWD/system
  agree with_no_path:true with_a_runpath:false needs_a_newer_base:false brings_its_base:true
  # A venv's interpreter is a link to that one.
  mv "$site" packages
  venv conda/bin/python
  mv packages/* "$site"
  agree with_no_path:true with_a_runpath:false needs_a_newer_base:false brings_its_base:true
}

test_a_named_module_is_loaded_as_its_python_would() {
  conda
  runtime conda/lib
  package "$site/inside" hipInit "${hip[0]}"
  # Only a later Python has this.
  package "$site/too_new" PyType_GetName "${hip[0]}"
  agree inside:true too_new:false
  run rocmprobe runs "$site"/{inside,too_new}/_C.abi3.so --on gfx942 --format json
  expect_eq 'true false' "$(jq -r '.starting_points | sort_by(.name)[].loads' <<< "$out" | xargs)"
}

run_test "$@"
