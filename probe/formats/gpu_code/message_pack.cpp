#include "formats/gpu_code/message_pack.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

// The types whose first bytes are `first` to `last`. Each has a big-endian field, twice as wide as the one before.
struct PackedTypes {
  unsigned first;
  unsigned last;
  PackedItem::Kind kind;
  unsigned width;
  bool is_length = false;  // the field counts the bytes that follow
  unsigned more_bytes = 0;
};
constexpr PackedTypes packed_types[] = {
    {0xc0, 0xc0, PackedItem::other, 0},            // nil
    {0xc2, 0xc3, PackedItem::other, 0},            // false and true
    {0xc4, 0xc6, PackedItem::other, 1, true},      // bytes
    {0xc7, 0xc9, PackedItem::other, 1, true, 1},   // extensions
    {0xca, 0xcb, PackedItem::other, 4},            // floats
    {0xcc, 0xcf, PackedItem::number, 1},           // unsigned
    {0xd0, 0xd3, PackedItem::other, 1},            // signed
    {0xd4, 0xd8, PackedItem::other, 1, false, 1},  // extensions of a fixed size
    {0xd9, 0xdb, PackedItem::text, 1, true},       // longer than the first byte can say
    {0xdc, 0xdd, PackedItem::array, 2},           {0xde, 0xdf, PackedItem::map, 2},
};

std::uint64_t items_inside(const PackedItem& item) {
  return item.kind == PackedItem::map ? 2 * item.value : item.kind == PackedItem::array ? item.value : 0;
}

}  // namespace

std::string_view PackedReader::take(std::uint64_t count) {
  if (count > rest_.size()) does_not_parse();
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::pair<PackedItem, std::uint64_t> PackedReader::next_start() {
  const unsigned first = static_cast<unsigned char>(take(1)[0]);
  if (first < 0x80) return {{PackedItem::number, first}, 0};
  if (first < 0xa0) return {{first < 0x90 ? PackedItem::map : PackedItem::array, first & 0x0fU}, 0};
  if (first < 0xc0) return {{PackedItem::text}, first & 0x1fU};
  if (first >= 0xe0) return {};
  const PackedTypes* types =
      first_of(packed_types, [first](const PackedTypes& row) { return first >= row.first && first <= row.last; });
  if (types == nullptr) does_not_parse();
  const auto bytes = take(types->width << (first - types->first));
  const std::uint64_t value = big_endian_at(bytes, {0, bytes.size()});
  return {{types->kind, value}, (types->is_length ? value : 0) + types->more_bytes};
}

PackedItem PackedReader::next() {
  auto [item, bytes] = next_start();
  item.bytes = take(bytes);
  return item;
}

PackedItem PackedReader::next(PackedItem::Kind kind) {
  const PackedItem item = next();
  if (item.kind != kind) lacks_a_field();
  return item;
}

void PackedReader::skip() {
  for (std::uint64_t left = 1; left > 0; --left) {
    left += items_inside(next());
    if (left - 1 > rest_.size()) does_not_parse();
  }
}

void PackedReader::check_whole(Input& file, const char* what) {
  constexpr std::size_t block_bytes = 1U << 16U;
  constexpr std::size_t longest_start = 9;
  PackedReader reader({}, what);
  for (std::uint64_t left = 1; left > 0;) {
    const std::string block = file.read_block(block_bytes);
    reader.rest_ = block;
    std::uint64_t beyond = 0;  // how far the last item goes past the block
    const std::size_t margin = block.size() == block_bytes ? longest_start : 1;
    do {
      const auto [item, bytes] = reader.next_start();
      beyond = bytes - reader.take(std::min<std::uint64_t>(bytes, reader.rest_.size())).size();
      left += items_inside(item);
    } while (--left > 0 && reader.rest_.size() >= margin);
    file.unread(reader.rest_);
    if (file.skip(beyond) < beyond) reader.does_not_parse();
  }
  if (!file.peek(1).empty()) reader.does_not_parse();
}

Strings PackedReader::texts() {
  Strings all;
  for (std::uint64_t left = next(PackedItem::array).value; left > 0; --left) all.push_back(text());
  return all;
}

std::optional<PackedReader> PackedReader::find(std::string_view key) const {
  PackedReader map = *this;
  for (std::uint64_t left = map.next(PackedItem::map).value; left > 0; --left, map.skip()) {
    if (map.next(PackedItem::text).bytes == key) return map;
  }
  return std::nullopt;
}

PackedReader PackedReader::at(std::string_view key) const {
  const auto value = find(key);
  if (!value) lacks_a_field();
  return *value;
}

}  // namespace rocmprobe
