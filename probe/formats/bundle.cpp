#include "formats/bundle.hpp"

#include <algorithm>

#include "bytes/unpacked.hpp"
#include "core/limits.hpp"
#include "formats/code_object.hpp"
#include "formats/table.hpp"

namespace rocmprobe {
namespace {

namespace bundle_header {
constexpr std::size_t bytes = 32;
constexpr Field entry_count{24, 8};
}  // namespace bundle_header

// Each is followed by its ID.
namespace bundle_entry {
constexpr std::size_t bytes = 24;
constexpr Field offset{0, 8};
constexpr Field size{8, 8};
constexpr Field id_size{16, 8};
}  // namespace bundle_entry
constexpr std::size_t longest_entry_id = 1024;

namespace compressed_header {
constexpr Field version{4, 2};
constexpr Field method{6, 2};
struct Layout {
  std::size_t bytes;
  Field total_size;  // version 1 has none
  Field unpacked_size;
};
constexpr Layout layouts[] = {{20, {0, 0}, {8, 4}}, {24, {8, 4}, {12, 4}}, {32, {8, 8}, {16, 8}}};
}  // namespace compressed_header

struct SizedBundle {
  Bundle bundle;
  std::uint64_t size = 0;
};

struct Entry {
  std::uint64_t offset = 0;
  Span payload;
  TargetId id;
};

// A plain bundle states no size: it ends with its last entry.
SizedBundle read_plain(const Span& bytes, const ReadOptions& options) {
  const std::string header = bytes.bytes(0, bundle_header::bytes, "a bundle's header");
  if (!starts_with(header, bundle_magic)) damaged("a compressed bundle holds something else");
  const std::uint64_t count = number_at(header, bundle_header::entry_count);
  if (count == 0 || count > limits::entries)
    damaged("a bundle claims " + std::to_string(count) + " entries, where the limit is 4,096");
  std::vector<Entry> entries;
  std::uint64_t at = header.size();
  std::uint64_t end = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::string fields = bytes.bytes(at, bundle_entry::bytes, "a bundle's entry");
    const std::uint64_t offset = number_at(fields, bundle_entry::offset);
    const std::uint64_t size = number_at(fields, bundle_entry::size);
    const std::uint64_t id_size = number_at(fields, bundle_entry::id_size);
    if (id_size > longest_entry_id) damaged("a bundle's entry has an ID of " + counted(id_size, "byte"));
    const auto target = target_of_entry(bytes.bytes(at + fields.size(), id_size, "a bundle's entry"));
    at += fields.size() + id_size;
    if (size == 0) continue;
    const Span payload = bytes.part(offset, size, "a bundle's code");
    end = std::max(end, offset + payload.size());
    if (target) entries.push_back({offset, payload, *target});
  }
  // In the order of the bytes, so that a compressed bundle is unpacked once.
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.offset < b.offset; });
  SizedBundle result{{}, std::max(at, end)};
  for (const Entry& entry : entries) {
    if (entry.offset < at) damaged("a bundle's entries overlap");
    at = entry.offset + entry.payload.size();
    result.bundle.objects.push_back(read_labelled_code(entry.id, entry.payload, options.kernels));
  }
  return result;
}

SizedBundle read_compressed(const Span& bytes, const ReadOptions& options) {
  const std::string header = bytes.peek(0, compressed_header::layouts[2].bytes);
  const std::uint64_t version = number_at(header, compressed_header::version);
  const std::uint64_t method = number_at(header, compressed_header::method);
  if (version < 1 || version > 3) too_new("a compressed bundle of version " + std::to_string(version));
  if (method > 1) too_new("a bundle compressed by method " + std::to_string(method));
  const compressed_header::Layout& layout = compressed_header::layouts[version - 1];
  const std::uint64_t total = layout.total_size.width == 0 ? bytes.size() : number_at(header, layout.total_size);
  const Span packed = bytes.part(0, total, "a compressed bundle").from(layout.bytes, "a compressed bundle's header");
  UnpackedBytes unpacked(packed, method == 0 ? Compression::zlib : Compression::zstd,
                         number_at(header, layout.unpacked_size), find_format_landmark);
  SizedBundle result = read_plain(unpacked.span(), options);
  // What follows the stream must be padding or the next bundle, whatever the total size says.
  result.size = layout.bytes + unpacked.finish();
  return result;
}

SizedBundle read_either(const Span& bytes, const ReadOptions& options) {
  const std::string head = bytes.peek(0, bundle_magic.size());
  if (head == bundle_magic) return read_plain(bytes, options);
  if (!starts_with(head, compressed_bundle_magic)) damaged("there is something other than a bundle among its GPU code");
  return read_compressed(bytes, options);
}

std::uint64_t skip_zeros(const Span& bytes, std::uint64_t at) {
  constexpr std::size_t page = 4096;
  while (at < bytes.size()) {
    const std::string block = bytes.peek(at, page - (bytes.start() + at) % page);
    const auto found = block.find_first_not_of('\0');
    if (found != std::string::npos) return at + found;
    at += block.size();
  }
  return at;
}

// The magic words also occur as plain text, in the HIP runtime and in rocmprobe for instance.
bool begins_bundle(std::string_view head) {
  if (head.size() < 64) return false;
  if (starts_with(head, bundle_magic)) {
    const std::uint64_t count = number_at(head, bundle_header::entry_count);
    const std::string_view entry = head.substr(bundle_header::bytes);
    return count > 0 && count <= limits::entries && is_letter(entry[bundle_entry::bytes]) &&
           number_at(entry, bundle_entry::id_size) <= longest_entry_id;
  }
  const std::uint64_t version = number_at(head, compressed_header::version);
  const std::uint64_t method = number_at(head, compressed_header::method);
  if (version < 1 || version > 3) return false;
  const std::string_view data = head.substr(compressed_header::layouts[version - 1].bytes);
  return method == 0 ? data[0] == '\x78' : method == 1 && starts_with(data, "\x28\xb5\x2f\xfd");
}

std::optional<std::size_t> first_bundle_in(std::string_view block) {
  std::optional<std::size_t> first;
  for (const std::string_view magic : {bundle_magic, compressed_bundle_magic}) {
    auto at = block.find(magic);
    while (at != std::string_view::npos && !begins_bundle(block.substr(at, 64))) at = block.find(magic, at + 1);
    if (at != std::string_view::npos && (!first || at < *first)) first = at;
  }
  return first;
}

}  // namespace

// With no host code to compare them with, the kernels' names are not read.
Contents read_bundle_file(const Span& file, const ReadOptions& /*options*/) {
  return loose_code(read_bundles(file, 0, {}));
}

Bundles read_bundles(const Span& bytes, std::uint64_t address, const ReadOptions& options) {
  Bundles bundles;
  for (std::uint64_t at = skip_zeros(bytes, 0); at < bytes.size();) {
    SizedBundle next = read_either(bytes.from(at, "a bundle"), options);
    next.bundle.address = address + at;
    bundles.push_back(std::move(next.bundle));
    at = skip_zeros(bytes, at + next.size);
  }
  return bundles;
}

Bundles search_for_bundles(const Span& bytes, const ReadOptions& options) {
  constexpr std::size_t stride = 16384;
  Bundles bundles;
  for (std::uint64_t at = 0; at < bytes.size();) {
    const auto found = first_bundle_in(bytes.peek(at, stride + 64));
    if (!found) {
      at += stride;
      continue;
    }
    SizedBundle next = read_either(bytes.from(at + *found, "a bundle"), options);
    bundles.push_back(std::move(next.bundle));
    at += *found + next.size;
  }
  return bundles;
}

}  // namespace rocmprobe
