#include "audit/bundle.hpp"

#include <algorithm>

#include "audit/code_object.hpp"
#include "audit/format.hpp"
#include "audit/unpacked.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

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
SizedBundle read_plain(const Span& bytes, const ScanOptions& options) {
  const std::string header = bytes.bytes(0, 32, "a bundle's header");
  if (!starts_with(header, bundle_magic)) damaged("a compressed bundle holds something else");
  const std::uint64_t count = number_at(header, 24, 8);
  if (count == 0 || count > limits::entries)
    damaged("a bundle claims " + std::to_string(count) + " entries, where the limit is 4,096");
  std::vector<Entry> entries;
  std::uint64_t at = header.size();
  std::uint64_t end = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::string fields = bytes.bytes(at, 24, "a bundle's entry");
    const std::uint64_t offset = number_at(fields, 0, 8);
    const std::uint64_t id_size = number_at(fields, 16, 8);
    if (id_size > 1024) damaged("a bundle's entry has an ID of " + counted(id_size, "byte"));
    const auto target = target_of_entry(bytes.bytes(at + fields.size(), id_size, "a bundle's entry"));
    at += fields.size() + id_size;
    if (number_at(fields, 8, 8) == 0) continue;
    const Span payload = bytes.part(offset, number_at(fields, 8, 8), "a bundle's code");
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

struct CompressedHeader {
  std::size_t size;
  std::size_t total_width;  // 0: version 1 states no total size
  std::size_t unpacked_width;
};
constexpr CompressedHeader compressed_headers[] = {{20, 0, 4}, {24, 4, 4}, {32, 8, 8}};

SizedBundle read_compressed(const Span& bytes, const ScanOptions& options) {
  const std::string header = bytes.peek(0, 32);
  const std::uint64_t version = number_at(header, 4, 2);
  const std::uint64_t method = number_at(header, 6, 2);
  if (version < 1 || version > 3) too_new("a compressed bundle of version " + std::to_string(version));
  if (method > 1) too_new("a bundle compressed by method " + std::to_string(method));
  const CompressedHeader layout = compressed_headers[version - 1];
  const std::uint64_t total = layout.total_width == 0 ? bytes.size() : number_at(header, 8, layout.total_width);
  const Span packed = bytes.part(0, total, "a compressed bundle").from(layout.size, "a compressed bundle's header");
  UnpackedSource unpacked(packed, method == 0 ? Compression::zlib : Compression::zstd, options.readers.codecs,
                          number_at(header, 8 + layout.total_width, layout.unpacked_width));
  SizedBundle result = read_plain(unpacked.span(), options);
  // What follows the stream must be padding or the next bundle, whatever the total size says.
  result.size = layout.size + unpacked.finish();
  return result;
}

SizedBundle read_either(const Span& bytes, const ScanOptions& options) {
  const Format format = format_of(bytes.peek(0, bundle_magic.size()));
  if (format == Format::bundle) return read_plain(bytes, options);
  if (format != Format::compressed_bundle) damaged("there is something other than a bundle among its GPU code");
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
    const std::uint64_t count = number_at(head, 24, 8);
    return count > 0 && count <= limits::entries && is_letter(head[56]) && number_at(head, 48, 8) <= 1024;
  }
  const std::uint64_t version = number_at(head, 4, 2);
  if (version < 1 || version > 3) return false;
  const std::string_view data = head.substr(compressed_headers[version - 1].size);
  return number_at(head, 6, 2) == 0 ? data[0] == '\x78'
                                    : number_at(head, 6, 2) == 1 && starts_with(data, "\x28\xb5\x2f\xfd");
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

std::vector<Bundle> read_bundles(const Span& bytes, std::uint64_t address, const ScanOptions& options) {
  std::vector<Bundle> bundles;
  for (std::uint64_t at = skip_zeros(bytes, 0); at < bytes.size();) {
    SizedBundle next = read_either(bytes.from(at, "a bundle"), options);
    next.bundle.address = address + at;
    bundles.push_back(std::move(next.bundle));
    at = skip_zeros(bytes, at + next.size);
  }
  return bundles;
}

std::vector<Bundle> search_for_bundles(const Span& bytes, const ScanOptions& options) {
  constexpr std::size_t stride = 16384;
  std::vector<Bundle> bundles;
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
