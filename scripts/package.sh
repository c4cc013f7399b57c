#!/usr/bin/env bash
# ./dev package [linux|windows]: write the wheel, the tarball and the .deb to build/dist, all from one build that needs
# only glibc, and the zip and the wheel for Windows to build/dist/windows.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"
# shellcheck source=scripts/make_stacks.sh
source "$source_dir/scripts/make_stacks.sh"
# shellcheck source=scripts/make_windows_stacks.sh
source "$source_dir/scripts/make_windows_stacks.sh"

tools=$stacks/portable
work=$source_dir/build/package
dist=$source_dir/build/dist
compiler=$tools/bin/x86_64-conda-linux-gnu-g++

# The compiler would have every program look for its libraries in this stack first.
drop_run_path() {
  sed -i 's/%{!static:-rpath [^}]*}//' "$("$compiler" -print-file-name=specs)"
}

# in_toolchain COMMAND...: with none of the caller's compilers, flags or search paths.
in_toolchain() {
  env -i PATH="$tools/bin:/usr/bin:/bin" HOME="$work" PYTHONNOUSERSITE=1 CXX="$compiler" CMAKE_PREFIX_PATH="$tools" \
    CMAKE_BUILD_PARALLEL_LEVEL="$jobs" ${TMPDIR:+"TMPDIR=$TMPDIR"} "$@"
}

package_linux() {
  drop_run_path
  rm -rf "$work/wheel" "$work/cpack"
  find "$dist" -maxdepth 1 -type f -delete
  # Without GNU libiconv, nothing can be linked in but the packages whose licences are shipped.
  in_toolchain python -m build --wheel --no-isolation --outdir "$work/wheel" -Cbuild-dir="$work/cmake" \
    -Ccmake.define.ROCMPROBE_LICENSES_DIR="$tools/licenses" -Ccmake.define.ROCMPROBE_iconv_LIBRARY=OFF "$source_dir"
  # This refuses a program that needs a newer glibc, and gives the wheel its tag.
  in_toolchain auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$dist" "$work"/wheel/*.whl
  in_toolchain cpack --config "$work/cmake/CPackConfig.cmake" -B "$work/cpack"
  mv "$work"/cpack/*.{tar.gz,deb} "$dist"
  (cd "$dist" && sha256sum -- *.{whl,tar.gz,deb} > SHA256SUMS)
  say "wrote" "$dist"/{*.*,SHA256SUMS}
}

# In a folder of their own, so that `pip install build/dist/*.whl` gets one wheel.
package_windows() {
  need_packages "${mingw_packages[@]}"
  win64_stack
  rm -rf "$dist/windows" "$work/cpack"
  in_toolchain python -m build --wheel --no-isolation --outdir "$dist/windows" -Cbuild-dir="$work/windows" \
    -Cwheel.tags=py3-none-win_amd64 -Ccmake.define.CMAKE_TOOLCHAIN_FILE="$mingw_toolchain" \
    -Ccmake.define.CMAKE_FIND_ROOT_PATH="$stacks/win64" -Ccmake.define.ROCMPROBE_WERROR=ON \
    -Ccmake.define.ROCMPROBE_LICENSES_DIR="$stacks/win64/licenses" "$source_dir"
  in_toolchain cpack --config "$work/windows/CPackConfig.cmake" -B "$work/cpack"
  mv "$work"/cpack/*.zip "$dist/windows"
  (cd "$dist/windows" && sha256sum -- *.{whl,zip} > SHA256SUMS)
  say "wrote" "$dist"/windows/*
}

[[ $* == @(|linux|windows) ]] || die "package takes linux or windows, and with neither writes both"
[[ $(uname -m) == x86_64 ]] || die "the packages are built on x86-64; here, build from source: see docs/howto/install.md"
need_packages jq dpkg-dev file pandoc
mkdir -p "$stacks" "$dist"
portable_stack
umask 022
for system in ${1-linux windows}; do "package_$system"; done
