#include "audit/offload_binary.hpp"

#include "audit/code_object.hpp"
#include "audit/format.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

// The number for HIP differs between LLVM versions, so the triple decides.
std::optional<TargetId> target_in_strings(const Span& binary, std::uint64_t offset, std::uint64_t count) {
  if (count > limits::entries) damaged("an offload entry claims " + counted(count, "string"));
  std::string triple;
  std::string arch;
  for_each_row(binary.part(offset, count * 16, "an offload entry's strings"), 16, [&](std::string_view row) {
    const std::string key = binary.c_string(number_at(row, 0, 8), "an offload entry's key");
    if (key == "triple" || key == "arch") (key == "arch" ? arch : triple) = binary.c_string(number_at(row, 8, 8), key);
  });
  if (triple.empty()) damaged("an offload entry names no triple");
  return target_of_entry(triple + "--" + arch);
}

}  // namespace

std::vector<Bundle> read_offload_binaries(const Span& bytes, const ScanOptions& options) {
  std::vector<Bundle> bundles;
  TargetIds in_last;
  for (std::uint64_t at = 0; at < bytes.size();) {
    const std::string header = bytes.bytes(at, 32, "an offload header");
    if (format_of(header) != Format::offload_binary)
      damaged("there is something other than an offload entry among them");
    if (number_at(header, 4, 4) != 1) too_new("an offload entry of version " + std::to_string(number_at(header, 4, 4)));
    const Span binary = bytes.part(at, number_at(header, 8, 8), "an offload entry");
    const std::string entry = binary.bytes(number_at(header, 16, 8), 40, "an offload entry");
    const Span image = binary.part(number_at(entry, 24, 8), number_at(entry, 32, 8), "an offload entry's code");
    if (const auto target = target_in_strings(binary, number_at(entry, 8, 8), number_at(entry, 16, 8))) {
      // `ld -r` joins the entries of several source files, and only a target that comes again shows the seam.
      if (has_target(in_last, *target)) in_last.clear();
      if (in_last.empty()) bundles.emplace_back();
      in_last.push_back(*target);
      bundles.back().objects.push_back(read_labelled_code(*target, image, options.kernels));
    }
    at += (binary.size() + 7) / 8 * 8;
  }
  return bundles;
}

}  // namespace rocmprobe
