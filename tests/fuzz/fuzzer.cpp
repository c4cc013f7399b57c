// libFuzzer's entry point. FUZZ_TARGET says which parser it drives.
#include <cstdint>
#include <cstdlib>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* name = std::getenv("FUZZ_TARGET");
  static const rocmprobe::FuzzTarget target = rocmprobe::find_fuzz_target(name != nullptr ? name : "");
  if (target == nullptr) std::abort();
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
