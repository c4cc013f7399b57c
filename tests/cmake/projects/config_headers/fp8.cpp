#include <rocmprobe/fp8.hpp>

using namespace rocmprobe;

#define EXPECT_FP8(arch, encoding) \
  static_assert(fp8_encoding(arch) == Fp8::encoding && fp8_encoding(arch ":xnack-") == Fp8::encoding, arch)

EXPECT_FP8("gfx9420", unknown);
EXPECT_FP8("", unknown);
#ifdef TABLE
#include TABLE
#endif

static_assert(sizeof(DeviceFp8<char, char, char>) == 1, "");
