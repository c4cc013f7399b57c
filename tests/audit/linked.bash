# shellcheck shell=bash
# Builds files that need one another, and stand-ins for the HIP runtime and for libraries with kernel folders.
# shellcheck source=tests/audit/samples.bash
source "$(dirname "${BASH_SOURCE[0]}")/samples.bash"

# shellcheck disable=SC2016,SC2034 # for the loader to expand
beside='-Wl,-rpath,$ORIGIN'

# library OUT [LINKER ARGS...]: with no GPU code and no C library. It needs each library among the arguments.
library() {
  mkdir -p "$(dirname "$1")"
  cc -shared -nostdlib -x c - -x none -Wl,-soname,"${1##*/}",--no-as-needed "${@:2}" -o "$1" <<< 'void f(void) {}'
}

# program OUT [LINKER ARGS...]: without the linker's warnings of libraries that it does not find.
program() {
  mkdir -p "$(dirname "$1")"
  cc -x c - -x none -Wl,--no-as-needed,--allow-shlib-undefined "${@:2}" -o "$1" <<< 'int main(void) {}' 2> link.log ||
    { cat link.log >&2 && false; }
}

# gpu_library OUT ARCHS [LIBRARY or CLANG ARG...]: it finds what it needs in its own folder.
gpu_library() {
  hip "$1" "$2" -nostdlib -Wl,-soname,"${1##*/}",--no-as-needed,--defsym=atexit=0 "$beside" "${@:3}"
}

# hip_library OUT [LINKER ARGS...]: it defines what GPU code needs of HIP, and does nothing.
hip_library() {
  local name names=()
  for name in __hip{Pop,Push}CallConfiguration __hipRegister{FatBinary,Function,Var,ManagedVar} \
    __hipUnregisterFatBinary hipLaunchKernel; do names+=("-Wl,--defsym=$name=f"); done
  library "$1" "${names[@]}" "${@:2}"
}

# runtime FOLDER VERSION: such a libamdhip64. Sets $runtime to its path.
runtime() {
  runtime=$1/libamdhip64.so.${2%%.*}
  hip_library "$1/libamdhip64.so.$2" -Wl,-soname,"${runtime##*/}"
  ln -sf "libamdhip64.so.$2" "$runtime"
}

# kernel_folder FOLDER ARCH...: as Tensile lays it out, with an index that names one part.
kernel_folder() {
  local arch part
  for arch in "${@:2}"; do
    part=TensileLibrary_Type_SS_$arch
    hip "$1/$part.co" "$arch"
    cp "$1/$part.co" "$1/Kernels.so-000-$arch.hsaco"
    write_sample index "$1/$part.dat"
    write_sample index "$1/TensileLibrary_lazy_$arch.dat" "$part"
  done
}

# rocblas FOLDER CODE_ARCHS KERNEL_ARCHS [LIBRARY...]: rocBLAS 5.2, with commas in both lists.
rocblas() {
  gpu_library "$1/librocblas.so.5.2" "$2" -Wl,-soname,librocblas.so.5 "${@:4}"
  ln -sf librocblas.so.5.2 "$1/librocblas.so.5"
  # shellcheck disable=SC2086
  kernel_folder "$1/rocblas/library" ${3//,/ }
}

# verdicts COMMAND...: "ARCH:RUNS …" from the JSON of `runs` or `audit`, whatever the exit status.
verdicts() {
  { rocmprobe "$@" --format json || true; } | jq -r '[.devices[] | "\(.arch):\(.runs)"] | join(" ")'
}

# codes COMMAND...: the codes of its warnings and errors, each once.
codes() {
  { rocmprobe "$@" --format json 2> codes.log || true; } |
    jq -r '[.findings[] | select(.level != "note") | .code] | unique | join(" ")'
}
