# shellcheck shell=bash
# For the tests of <rocmprobe/arch.hpp>.

# shellcheck disable=SC2034 # the tests use it
header_flags=(-Ibuild/CMakeFiles/rocmprobe-include -std=c++11 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror)

# Also writes ./facts.hpp, whose is() compares every fact.
make_headers() {
  cmake_project NONE <<< 'find_package(ROCmProbe)'
  succeeds configure
  cat > facts.hpp << 'END'
#include <rocmprobe/arch.hpp>
using rocmprobe::Fp8;
using rocmprobe::Matrix;
constexpr bool same(const char* a, const char* b) { return *a == *b && (*a == 0 || same(a + 1, b + 1)); }
constexpr bool is(rocmprobe::Arch a, bool known, const char* generation, int wave, Fp8 fp8, Matrix matrix) {
  return a.known == known && same(a.generation, generation) && a.wave == wave && a.fp8 == fp8 && a.matrix == matrix;
}
END
}

# facts_of_rows: a line for each row of `rocmprobe archs`: its name, and then the further arguments of is().
facts_of_rows() {
  rocmprobe archs --format json |
    jq -r '.archs[] | "\(.arch) true, \"\(.generation)\", \(.wave // -1), Fp8::\(.fp8), Matrix::\(.matrix)"'
}
