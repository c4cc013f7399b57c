#!/usr/bin/env bash
# ./dev package: write the wheel, the tarball and the .deb to build/dist, all from one build that needs only glibc.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"
# shellcheck source=scripts/make_stacks.sh
source "$source_dir/scripts/make_stacks.sh"

tools=$stacks/portable
work=$source_dir/build/package
dist=$source_dir/build/dist
compiler=$tools/bin/x86_64-conda-linux-gnu-g++
linked_packages=(cli11 nlohmann_json libarchive zstd-static liblzma-static zlib bzip2)

# A package's licences are not installed with it, so they come from where micromamba unpacked it.
collect_licenses() {
  local name unpacked
  for name in "${linked_packages[@]}"; do
    [[ ! -d $tools/licenses/${name%-static} ]] || continue
    unpacked=$(jq -r .link.source "$tools/conda-meta/$name"-[0-9]*.json)
    [[ -d $unpacked/info/licenses ]] || die "the licence of $name is not in $unpacked: delete $tools, and run this again"
    mkdir -p "$tools/licenses"
    cp -rL "$unpacked/info/licenses" "$tools/licenses/${name%-static}"
  done
  mkdir -p "$tools/licenses/libstdc++"
  cp -L "$tools/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" "$tools/licenses/libstdc++"
}

# The compiler would have every program look for its libraries in this stack first.
drop_run_path() {
  sed -i 's/%{!static:-rpath [^}]*}//' "$("$compiler" -print-file-name=specs)"
}

# in_toolchain COMMAND...: with none of the caller's compilers, flags or search paths.
in_toolchain() {
  env -i PATH="$tools/bin:/usr/bin:/bin" HOME="$work" PYTHONNOUSERSITE=1 CXX="$compiler" CMAKE_PREFIX_PATH="$tools" \
    CMAKE_BUILD_PARALLEL_LEVEL="$jobs" ${TMPDIR:+"TMPDIR=$TMPDIR"} "$@"
}

(($# == 0)) || die "package takes no arguments"
[[ $(uname -m) == x86_64 ]] || die "the packages are built on x86-64; here, build from source: see docs/howto/install.md"
need_packages jq dpkg-dev file
mkdir -p "$stacks"
portable_stack
collect_licenses
drop_run_path

umask 022
rm -rf "$dist" "$work/wheel" "$work/cpack"
# Without GNU libiconv, nothing can be linked in but the packages whose licences are shipped.
in_toolchain python -m build --wheel --no-isolation --outdir "$work/wheel" -Cbuild-dir="$work/cmake" \
  -Ccmake.define.ROCMPROBE_LICENSES_DIR="$tools/licenses" -Ccmake.define.ROCMPROBE_iconv_LIBRARY=OFF "$source_dir"
# This refuses a program that needs a newer glibc, and gives the wheel its tag.
in_toolchain auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$dist" "$work"/wheel/*.whl
in_toolchain cpack --config "$work/cmake/CPackConfig.cmake" -B "$work/cpack"
mv "$work"/cpack/*.{tar.gz,deb} "$dist"
(cd "$dist" && sha256sum -- *.{whl,tar.gz,deb} > SHA256SUMS)
say "wrote" "$dist"/*
