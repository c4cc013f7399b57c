// kpack archives, and the references to them. Listing needs only their MessagePack tables.
#include <nlohmann/json.hpp>

#include "audit/standalone/readers.hpp"

namespace rocmprobe {
namespace {

using Json = nlohmann::json;

// The parser recurses, and sets aside room by stated lengths, so both are checked in a first pass.
class ShapeCheck final : public nlohmann::json_sax<Json> {
 public:
  explicit ShapeCheck(std::size_t bytes) : bytes_(bytes) {}
  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool key(string_t&) override { return true; }
  bool start_object(std::size_t count) override { return ++depth_ <= 16 && count <= bytes_; }
  bool start_array(std::size_t count) override { return start_object(count); }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return end_object(); }
  bool parse_error(std::size_t, const std::string&, const Json::exception&) override { return false; }

 private:
  std::size_t bytes_;
  int depth_ = 0;
};

template <class Read>
auto read_table(const Span& span, const std::string& what, Read read) {
  const std::string bytes = span.bytes(0, span.size(), what);
  ShapeCheck check(bytes.size());
  constexpr bool strict = false;  // a section may be padded
  if (!Json::sax_parse(bytes, &check, Json::input_format_t::msgpack, strict)) damaged(what + " does not parse");
  try {
    return read(Json::from_msgpack(bytes, strict));
  } catch (const Json::exception&) {
    damaged(what + " lacks a field");
  }
}

// An archive's list may also name a family, which says nothing that its entries do not.
KpackArchive archive_from(const Json& table) {
  KpackArchive archive;
  for (const std::string& name : table.at("gfx_arches").get<Strings>()) {
    if (const auto id = read_target_id(name)) archive.archs.push_back(*id);
  }
  for (const auto& [key, entries] : table.at("toc").get_ref<const Json::object_t&>()) {
    for (const auto& entry : entries.get_ref<const Json::object_t&>()) {
      const auto id = read_target_id(entry.first);
      if (!id) damaged("its kpack table has " + in_quotes(entry.first) + " for an architecture");
      archive.contents[key].push_back(*id);
    }
  }
  return archive;
}

}  // namespace

KpackArchive read_kpack_archive(const Span& file) {
  const std::string header = file.bytes(0, 16, "its kpack header");
  if (number_at(header, 4, 4) != 1) too_new("a kpack archive of version " + std::to_string(number_at(header, 4, 4)));
  return read_table(file.from(number_at(header, 8, 8), "its kpack table"), "its kpack table", archive_from);
}

KpackReference read_kpack_reference(const Span& section) {
  return read_table(section, "its kpack reference", [](const Json& table) {
    KpackReference reference;
    reference.kernel_name = table.at("kernel_name").get<std::string>();
    reference.search_paths = table.at("kpack_search_paths").get<Strings>();
    return reference;
  });
}

}  // namespace rocmprobe
