// damage_samples FILE...: cuts each sample at every length, and changes the bytes of its headers one at a time.
// It fails if a cut reads as sound though it has lost GPU code. A crash or a hang fails by itself.
#include <cstdio>

#include "core/limits.hpp"
#include "formats/table.hpp"
#include "host/files.hpp"
#include "in_memory.hpp"

namespace rocmprobe {
namespace {

bool reads_as_sound(const Inventory& inventory) {
  for (const Binary& file : inventory.binaries) {
    if (!file.problems.empty()) return false;
  }
  return totals_of(inventory).code_objects > 0;
}

bool survives_cuts(const std::string& name, const std::string& bytes) {
  const Inventory whole = scan_memory(bytes, false);
  if (!reads_as_sound(whole)) return std::printf("%s is not sound to begin with\n", name.c_str()) < 0;
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    const Inventory cut = scan_memory(std::string_view(bytes).substr(0, length), false);
    if (reads_as_sound(cut) && totals_of(cut).code_objects != totals_of(whole).code_objects) {
      return std::printf("%s passes when it is cut to %zu bytes\n", name.c_str(), length) < 0;
    }
  }
  return true;
}

// Headers follow a magic number, and the tables of sections and members are at the end.
std::size_t change_headers(std::string bytes) {
  std::size_t tried = 0;
  std::size_t header_end = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (&format_of(std::string_view(bytes).substr(at, head_bytes)) != &unknown_format) header_end = at + 256;
    if (at >= header_end && at + 2048 < bytes.size()) continue;
    const char original = bytes[at];
    for (const char value : {'\0', '\xff', static_cast<char>(original + 1)}) {
      bytes[at] = value;
      scan_memory(bytes, true);
      ++tried;
    }
    bytes[at] = original;
  }
  return tried;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  using namespace rocmprobe;
  for (const std::string& name : Strings(argv + 1, argv + argc)) {
    const std::string bytes = *read_file({}, name, limits::mebibyte);
    if (!survives_cuts(name, bytes)) return 1;
    std::printf("%s: %zu cuts, %zu changes\n", name.c_str(), bytes.size(), change_headers(bytes));
  }
  return argc > 1 ? 0 : 2;
}
