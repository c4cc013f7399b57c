#include "formats/gpu_code/tensile_index.hpp"

#include "core/limits.hpp"
#include "formats/gpu_code/message_pack.hpp"

namespace rocmprobe {
namespace {

// Reads one item, and returns it if it is text. A part is named by a map such as {type: Placeholder, value: NAME}, at
// any depth.
std::optional<std::string_view> add_placeholders(PackedReader& index, int depth, Strings& names) {
  constexpr int deepest = 64;
  const PackedItem item = index.next();
  if (item.kind == PackedItem::text) return item.bytes;
  if (item.kind != PackedItem::map && item.kind != PackedItem::array) return std::nullopt;
  if (depth >= deepest) index.does_not_parse();
  bool is_placeholder = false;
  std::optional<std::string_view> name;
  for (std::uint64_t left = item.value; left > 0; --left) {
    const auto key = item.kind == PackedItem::map ? add_placeholders(index, depth + 1, names) : std::nullopt;
    const auto value = add_placeholders(index, depth + 1, names);
    is_placeholder = is_placeholder || (key == "type" && value == "Placeholder");
    if (key == "value") name = value;
  }
  if (is_placeholder && !name) damaged("one of the parts in this index has no name");
  if (is_placeholder) names.emplace_back(*name);
  return std::nullopt;
}

}  // namespace

Strings read_tensile_index(Input& file) {
  std::string bytes;
  char block[16384];
  while (const std::size_t count = file.read(block, sizeof block)) {
    if (bytes.append(block, count).size() > limits::index_bytes)
      throw Unreadable{"is an index of over the limit of 8 MiB", "check that it is the file that you meant"};
  }
  PackedReader index(bytes, "this index of kernels");
  Strings names;
  add_placeholders(index, 0, names);
  if (!index.is_at_end()) index.does_not_parse();
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace rocmprobe
