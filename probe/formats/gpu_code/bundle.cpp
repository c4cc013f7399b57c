#include "formats/gpu_code/bundle.hpp"

#include <algorithm>

#include "bytes/unpacked.hpp"
#include "core/limits.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/elf.hpp"
#include "host/parallel.hpp"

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

// With lists_only, the entries of a compressed bundle that are read all the same: those of its first block, which has
// been unpacked, and those that may be empty.
constexpr std::uint64_t always_unpacked_bytes = 131072;
constexpr std::uint64_t largest_empty_code_bytes = 2048;

struct BundleEntry {
  std::uint64_t offset = 0;
  Span payload;
  TargetId id;
};

// A plain bundle states no size: it ends with its last entry.
SizedBundle read_plain(const Span& bytes, const ReadOptions& options, bool stops_early = false) {
  const std::string header = bytes.bytes(0, bundle_header::bytes, "a bundle's header");
  if (!starts_with(header, bundle_magic)) damaged("a compressed bundle holds something else");
  const std::uint64_t count = number_at(header, bundle_header::entry_count);
  if (count == 0 || count > limits::entries)
    damaged("a bundle claims " + std::to_string(count) + " entries, where the limit is 4,096");
  std::vector<BundleEntry> entries;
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
  std::sort(entries.begin(), entries.end(),
            [](const BundleEntry& a, const BundleEntry& b) { return a.offset < b.offset; });
  SizedBundle result{{}, std::max(at, end)};
  std::vector<CodeObject>& objects = result.bundle.objects;
  for (const BundleEntry& entry : entries) {
    if (entry.offset < at) damaged("a bundle's entries overlap");
    at = entry.offset + entry.payload.size();
    // One run of the compiler makes them all, in one version of the format, and all stripped or none.
    const unsigned version = stops_early && !objects.empty() ? objects.back().version : 0;
    if (version > 0 && at > always_unpacked_bytes && entry.payload.size() > largest_empty_code_bytes) {
      objects.push_back({entry.id, entry.payload.size(), {}, version});
      continue;
    }
    const std::string code_header = objects.empty() ? entry.payload.peek(0, elf_header::bytes) : "";
    if (auto object = read_labelled_code(entry.id, entry.payload, options)) {
      if (objects.empty() && is_stripped_elf(entry.payload, code_header)) result.bundle.flaw = Flaw::stripped;
      objects.push_back(std::move(*object));
    } else {
      result.bundle.false_labels.push_back(entry.id);
    }
  }
  return result;
}

const compressed_header::Layout& layout_of_compressed(std::string_view header) {
  const std::uint64_t version = number_at(header, compressed_header::version);
  const std::uint64_t method = number_at(header, compressed_header::method);
  if (version < 1 || version > 3) too_new("a compressed bundle of version " + std::to_string(version));
  if (method > 1) too_new("a bundle compressed by method " + std::to_string(method));
  return compressed_header::layouts[version - 1];
}

SizedBundle read_compressed(const Span& bytes, const ReadOptions& options) {
  const std::string header = bytes.peek(0, compressed_header::layouts[2].bytes);
  const compressed_header::Layout& layout = layout_of_compressed(header);
  const bool states_size = layout.total_size.width > 0;
  const Span whole =
      bytes.part(0, states_size ? number_at(header, layout.total_size) : bytes.size(), "a compressed bundle");
  UnpackedBytes unpacked(whole.from(layout.bytes, "a compressed bundle's header"),
                         number_at(header, compressed_header::method) == 0 ? Compression::zlib : Compression::zstd,
                         number_at(header, layout.unpacked_size), options.budget);
  const bool stops_early = options.lists_only && states_size;
  SizedBundle result = read_plain(unpacked.span(), options, stops_early);
  result.bundle.compression = static_cast<unsigned>(number_at(header, compressed_header::version));
  result.size = stops_early ? whole.size() : layout.bytes + unpacked.finish();
  // A total size that is too large would hide the next bundle.
  if (states_size && skip_zeros(whole, result.size) < whole.size())
    damaged("a compressed bundle is shorter than its header says");
  return result;
}

// A compressed bundle that states its size, and so can be stepped over and unpacked later.
struct PackedBundle {
  Span bytes;
  std::uint64_t unpacked_size = 0;
  std::size_t number = 0;
};

std::optional<PackedBundle> find_packed(const Span& bytes, std::size_t number) {
  const std::string header = bytes.peek(0, compressed_header::layouts[2].bytes);
  if (!starts_with(header, compressed_bundle_magic)) return std::nullopt;
  const compressed_header::Layout& layout = layout_of_compressed(header);
  if (layout.total_size.width == 0) return std::nullopt;
  const Span whole = bytes.part(0, number_at(header, layout.total_size), "a compressed bundle");
  if (whole.size() < layout.bytes) damaged("a compressed bundle is shorter than its header");
  return PackedBundle{whole, number_at(header, layout.unpacked_size), number};
}

// The largest go first, so that no decoder has to grow. Those that must take turns are one task.
void unpack_bundles(std::vector<PackedBundle> packed, const ReadOptions& options, Bundles& bundles) {
  std::stable_sort(packed.begin(), packed.end(),
                   [](const PackedBundle& a, const PackedBundle& b) { return a.unpacked_size > b.unpacked_size; });
  std::size_t in_first_task = std::min<std::size_t>(packed.size(), 1);
  while (in_first_task < packed.size() && packed[in_first_task].unpacked_size > large_window_bytes) ++in_first_task;
  in_parallel(packed.empty() ? 0 : packed.size() - in_first_task + 1, [&](std::size_t task) {
    for (std::size_t i = task == 0 ? 0 : in_first_task + task - 1; i < in_first_task + task; ++i) {
      Bundle& bundle = bundles[packed[i].number];
      const std::uint64_t address = bundle.address;
      bundle = read_compressed(packed[i].bytes, options).bundle;
      bundle.address = address;
    }
  });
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

}  // namespace

SizedBundle read_bundle_at(const Span& bytes, const ReadOptions& options) {
  const std::string head = bytes.peek(0, bundle_magic.size());
  if (head == bundle_magic) return read_plain(bytes, options);
  if (!starts_with(head, compressed_bundle_magic)) damaged("there is something other than a bundle among its GPU code");
  return read_compressed(bytes, options);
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

// With no host code to compare them with, the kernels' names are not read.
Contents read_bundle_file(const Span& file, const ReadOptions& options) {
  return loose_code(read_bundles(file, 0, for_loose_code(options)));
}

Bundles read_bundles(const Span& bytes, std::uint64_t address, const ReadOptions& options) {
  Bundles bundles;
  std::vector<PackedBundle> packed;
  for (std::uint64_t at = skip_zeros(bytes, 0); at < bytes.size();) {
    const Span rest = bytes.from(at, "a bundle");
    const auto later = find_packed(rest, bundles.size());
    if (later) packed.push_back(*later);
    SizedBundle next = later ? SizedBundle{{}, later->bytes.size()} : read_bundle_at(rest, options);
    next.bundle.address = address + at;
    bundles.push_back(std::move(next.bundle));
    at = skip_zeros(bytes, at + next.size);
  }
  unpack_bundles(std::move(packed), options, bundles);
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
    SizedBundle next = read_bundle_at(bytes.from(at + *found, "a bundle"), options);
    bundles.push_back(std::move(next.bundle));
    at += *found + next.size;
  }
  return bundles;
}

}  // namespace rocmprobe
