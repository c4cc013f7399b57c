#include "formats/gpu_code/offload_binary.hpp"

#include <utility>

#include "bytes/unpacked.hpp"
#include "core/limits.hpp"
#include "formats/gpu_code/code_object.hpp"

namespace rocmprobe {
namespace {

namespace offload_header {
constexpr Field version{4, 4};
constexpr Field total_size{8, 8};
constexpr Field entries_offset{16, 8};
struct Layout {
  std::size_t bytes;
  Field entry_count;    // version 1 has one entry
  Field unpacked_size;  // with the header; 0 if the rest is not compressed
  std::size_t string_bytes;
};
constexpr Layout layouts[] = {{32, {0, 0}, {0, 0}, 16}, {32, {24, 8}, {0, 0}, 24}, {40, {24, 8}, {32, 8}, 24}};
}  // namespace offload_header

namespace offload_entry {
constexpr std::size_t bytes = 40;
constexpr Field flags{4, 4};
constexpr Field strings_offset{8, 8};
constexpr Field string_count{16, 8};
constexpr Field image_offset{24, 8};
constexpr Field image_size{32, 8};
constexpr std::uint64_t has_no_image = 1;
}  // namespace offload_entry

namespace offload_string {
constexpr Field key_offset{0, 8};
constexpr Field value_offset{8, 8};
}  // namespace offload_string

// What follows the header. The offsets in a binary count the header too.
struct OffloadBody {
  Span bytes;
  offload_header::Layout layout;
};

Span body_from(const OffloadBody& body, std::uint64_t offset, std::string_view what) {
  return body.bytes.from(offset - body.layout.bytes, what);
}

// The number for HIP differs between LLVM versions, so the triple decides.
std::optional<TargetId> target_in_strings(const OffloadBody& body, std::string_view entry) {
  const std::uint64_t count = number_at(entry, offload_entry::string_count);
  if (count > 64) damaged("an offload entry claims " + counted(count, "string"));
  const auto text_at = [&body](std::uint64_t offset) {
    return body_from(body, offset, "an offload entry's string").c_string(0, "an offload entry's string");
  };
  std::string triple;
  std::string arch;
  if (count > 0) {
    const std::size_t row_bytes = body.layout.string_bytes;
    const Span rows = body_from(body, number_at(entry, offload_entry::strings_offset), "an offload entry's strings");
    for_each_row(rows.part(0, count * row_bytes, "an offload entry's strings"), row_bytes, [&](std::string_view row) {
      const std::string key = text_at(number_at(row, offload_string::key_offset));
      if (key == "triple" || key == "arch")
        (key == "arch" ? arch : triple) = text_at(number_at(row, offload_string::value_offset));
    });
  }
  if (triple.empty()) damaged("an offload entry names no triple");
  return target_of_entry(triple + "--" + arch);
}

std::vector<CodeObject> read_offload_entries(const OffloadBody& body, std::string_view header,
                                             const ReadOptions& options) {
  const bool is_first_version = body.layout.entry_count.width == 0;
  const std::uint64_t count = is_first_version ? 1 : number_at(header, body.layout.entry_count);
  if (count == 0 || count > limits::entries)
    damaged("an offload binary claims " + std::to_string(count) + " entries, where the limit is 4,096");
  const Span table = body_from(body, number_at(header, offload_header::entries_offset), "an offload entry");
  // All the strings before any image, so that a compressed binary is unpacked once.
  std::vector<std::pair<TargetId, Span>> images;
  for_each_row(table.part(0, count * offload_entry::bytes, "an offload entry"), offload_entry::bytes,
               [&](std::string_view entry) {
                 if (!is_first_version && (number_at(entry, offload_entry::flags) & offload_entry::has_no_image) != 0)
                   return;
                 const char* what = "an offload entry's code";
                 const Span image = body_from(body, number_at(entry, offload_entry::image_offset), what)
                                        .part(0, number_at(entry, offload_entry::image_size), what);
                 if (const auto target = target_in_strings(body, entry)) images.emplace_back(*target, image);
               });
  std::vector<CodeObject> objects;
  objects.reserve(images.size());
  for (const auto& [target, image] : images) {
    if (auto object = read_labelled_code(target, image, options)) objects.push_back(std::move(*object));
  }
  return objects;
}

std::vector<CodeObject> read_offload_binary(const Span& binary, const offload_header::Layout& layout,
                                            const ReadOptions& options) {
  const std::string header = binary.bytes(0, layout.bytes, "an offload header");
  const Span rest = binary.from(layout.bytes, "an offload binary");
  const std::uint64_t unpacked_size = number_at(header, layout.unpacked_size);
  if (unpacked_size == 0) return read_offload_entries({rest, layout}, header, options);
  if (unpacked_size < layout.bytes) damaged("an offload binary is shorter than its header");
  UnpackedBytes unpacked(rest, Compression::zstd, unpacked_size - layout.bytes, options.budget);
  std::vector<CodeObject> objects = read_offload_entries({unpacked.span(), layout}, header, options);
  unpacked.finish();
  return objects;
}

// The texts begin alike, so one search finds any of them.
const std::string* source_of(const Span& binary, const Strings& sources) {
  if (sources.empty()) return nullptr;
  const auto at = find_bytes(binary, std::string_view(sources[0]).substr(0, sources[0].rfind('_') + 1));
  const std::string text = at ? binary.peek(*at, 256) : "";
  return first_of(sources, [&text](const std::string& source) { return starts_with(text, source); });
}

bool has_object_for(const Bundle& bundle, const TargetId& id) {
  return any_of(bundle.objects, [&id](auto& object) { return object.id == id; });
}

}  // namespace

Contents read_offload_file(const Span& file, const ReadOptions& options) {
  return loose_code(read_offload_binaries(file, false, {}, {false, options.budget}));
}

Bundles read_offload_binaries(const Span& bytes, bool is_linked, const Strings& sources, const ReadOptions& options) {
  Bundles bundles;
  const std::string* source = nullptr;
  for (std::uint64_t at = skip_zeros(bytes, 0); at < bytes.size();) {
    const std::string header = bytes.peek(at, offload_header::layouts[0].bytes);
    if (!starts_with(header, offload_binary_magic))
      damaged("there is something other than an offload entry among them");
    const std::uint64_t version = number_at(header, offload_header::version);
    if (version < 1 || version > 3) too_new("an offload entry of version " + std::to_string(version));
    const Span binary = bytes.part(at, number_at(header, offload_header::total_size), "an offload entry");
    // From version 2, a binary that is not yet linked is one source file. Otherwise each has one architecture, and
    // another source file's text, or a target that comes again, shows where `ld -r` has joined two.
    const std::string* before = std::exchange(source, version == 1 ? source_of(binary, sources) : nullptr);
    bool begins_bundle = bundles.empty() || (version > 1 && !is_linked) || source != before;
    for (CodeObject& object : read_offload_binary(binary, offload_header::layouts[version - 1], options)) {
      if (begins_bundle || bundles.back().objects.size() >= limits::entries ||
          has_object_for(bundles.back(), object.id))
        bundles.emplace_back();
      begins_bundle = false;
      bundles.back().objects.push_back(std::move(object));
    }
    at = skip_zeros(bytes, at + binary.size());
  }
  return bundles;
}

}  // namespace rocmprobe
