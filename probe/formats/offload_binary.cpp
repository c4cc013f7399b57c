#include "formats/offload_binary.hpp"

#include "core/limits.hpp"
#include "formats/code_object.hpp"

namespace rocmprobe {
namespace {

namespace offload_header {
constexpr std::size_t bytes = 32;
constexpr Field version{4, 4};
constexpr Field total_size{8, 8};
constexpr Field entry_offset{16, 8};
}  // namespace offload_header

namespace offload_entry {
constexpr std::size_t bytes = 40;
constexpr Field strings_offset{8, 8};
constexpr Field string_count{16, 8};
constexpr Field image_offset{24, 8};
constexpr Field image_size{32, 8};
}  // namespace offload_entry

namespace offload_string {
constexpr std::size_t bytes = 16;
constexpr Field key_offset{0, 8};
constexpr Field value_offset{8, 8};
}  // namespace offload_string

// The number for HIP differs between LLVM versions, so the triple decides.
std::optional<TargetId> target_in_strings(const Span& binary, std::uint64_t offset, std::uint64_t count) {
  if (count > limits::entries) damaged("an offload entry claims " + counted(count, "string"));
  std::string triple;
  std::string arch;
  for_each_row(binary.part(offset, count * offload_string::bytes, "an offload entry's strings"), offload_string::bytes,
               [&](std::string_view row) {
                 const std::string key =
                     binary.c_string(number_at(row, offload_string::key_offset), "an offload entry's key");
                 if (key == "triple" || key == "arch")
                   (key == "arch" ? arch : triple) = binary.c_string(number_at(row, offload_string::value_offset), key);
               });
  if (triple.empty()) damaged("an offload entry names no triple");
  return target_of_entry(triple + "--" + arch);
}

}  // namespace

Contents read_offload_file(const Span& file, const ReadOptions& /*options*/) {
  return loose_code(read_offload_binaries(file, {}));
}

Bundles read_offload_binaries(const Span& bytes, const ReadOptions& options) {
  Bundles bundles;
  TargetIds in_last;
  for (std::uint64_t at = 0; at < bytes.size();) {
    const std::string header = bytes.bytes(at, offload_header::bytes, "an offload header");
    if (!starts_with(header, offload_binary_magic))
      damaged("there is something other than an offload entry among them");
    const std::uint64_t version = number_at(header, offload_header::version);
    if (version != 1) too_new("an offload entry of version " + std::to_string(version));
    const Span binary = bytes.part(at, number_at(header, offload_header::total_size), "an offload entry");
    const std::string entry =
        binary.bytes(number_at(header, offload_header::entry_offset), offload_entry::bytes, "an offload entry");
    const Span image = binary.part(number_at(entry, offload_entry::image_offset),
                                   number_at(entry, offload_entry::image_size), "an offload entry's code");
    if (const auto target = target_in_strings(binary, number_at(entry, offload_entry::strings_offset),
                                              number_at(entry, offload_entry::string_count))) {
      // `ld -r` joins the entries of several source files, and only a target that comes again shows where one ends.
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
