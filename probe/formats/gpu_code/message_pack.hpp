// Reading MessagePack one item after another, so that no stated length sets aside any memory.
#pragma once

#include "bytes/input.hpp"
#include "core/text.hpp"

namespace rocmprobe {

struct PackedItem {
  enum Kind { map, array, text, number, other };
  Kind kind = other;
  std::uint64_t value = 0;  // a number, or how many pairs or items follow
  std::string_view bytes{};
};

// Each function throws Unreadable if the bytes are damaged, or hold another kind of item.
class PackedReader {
 public:
  // It points to the bytes. `what` names them, for the message.
  PackedReader(std::string_view bytes, const char* what) : rest_(bytes), what_(what) {}

  // Of a map or an array, only the start.
  PackedItem next();
  PackedItem next(PackedItem::Kind kind);
  // The next item, and all that is in it.
  void skip();
  std::string text() { return std::string(next(PackedItem::text).bytes); }
  std::uint64_t number() { return next(PackedItem::number).value; }
  Strings texts();
  // A reader of the value that the next map has for the key. This one stays where it is.
  [[nodiscard]] std::optional<PackedReader> find(std::string_view key) const;
  [[nodiscard]] PackedReader at(std::string_view key) const;
  // Calls `read_value` with each key of the next map. That must read or skip one item.
  template <class Read>
  void for_each_field(Read read_value) {
    for (std::uint64_t left = next(PackedItem::map).value; left > 0; --left) read_value(text());
  }

  // Checks that the file is one item, with all that is in it, and no more. It holds one block in memory at a time.
  static void check_whole(Input& file, const char* what);

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
  [[noreturn]] void does_not_parse() const { damaged(std::string(what_) + " does not parse"); }
  [[noreturn]] void lacks_a_field() const { damaged(std::string(what_) + " lacks a field"); }

 private:
  std::string_view take(std::uint64_t count);
  // An item without its bytes, and how many of those follow.
  std::pair<PackedItem, std::uint64_t> next_start();

  std::string_view rest_;
  const char* what_;
};

}  // namespace rocmprobe
