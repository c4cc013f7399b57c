#include "formats/host_code/coff_file.hpp"

#include "formats/host_code/coff_registrations.hpp"
#include "formats/host_code/host_binary.hpp"

namespace rocmprobe {

Contents read_coff_file(const Span& file, const ReadOptions& options) {
  const auto coff = read_coff(file);
  if (!coff) return {};
  return read_host_binary(coff->object, options, [&coff](const ObjectFile&) { return read_coff_registrations(*coff); });
}

}  // namespace rocmprobe
