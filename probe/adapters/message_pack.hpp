// Parsing MessagePack. These are templates so that only the adapters' source files include the library.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace rocmprobe {

// A pass that keeps nothing. The parser recurses, and sets aside room by stated lengths, so this checks both.
template <class Json>
class ShapeCheck {
 public:
  ShapeCheck(std::size_t bytes, int deepest) : bytes_(bytes), deepest_(deepest) {}
  bool null() { return true; }
  bool boolean(bool) { return true; }
  bool number_integer(typename Json::number_integer_t) { return true; }
  bool number_unsigned(typename Json::number_unsigned_t) { return true; }
  bool number_float(typename Json::number_float_t, const std::string&) { return true; }
  bool string(std::string&) { return true; }
  bool binary(typename Json::binary_t&) { return true; }
  bool key(std::string&) { return true; }
  bool start_object(std::size_t count) { return start_array(count); }
  bool start_array(std::size_t count) { return ++depth_ <= deepest_ && count <= bytes_; }
  bool end_object() { return end_array(); }
  bool end_array() { return --depth_ >= 0; }
  bool parse_error(std::size_t, const std::string&, const typename Json::exception&) { return false; }

 private:
  std::size_t bytes_;
  int deepest_;
  int depth_ = 0;
};

// Nothing if it is damaged, or nested deeper than `deepest`.
template <class Json>
std::optional<Json> parse_message_pack(const std::string& bytes, int deepest, bool may_be_padded) {
  ShapeCheck<Json> check(bytes.size(), deepest);
  if (!Json::sax_parse(bytes, &check, Json::input_format_t::msgpack, !may_be_padded)) return std::nullopt;
  return Json::from_msgpack(bytes, !may_be_padded);
}

}  // namespace rocmprobe
