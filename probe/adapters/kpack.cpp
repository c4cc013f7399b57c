// kpack archives, and the references to them. Listing needs only their MessagePack tables.
#include "formats/gpu_code/kpack.hpp"

#include <nlohmann/json.hpp>

#include "adapters/message_pack.hpp"

namespace rocmprobe {
namespace {

using MessagePack = nlohmann::json;

namespace kpack_header {
constexpr std::size_t bytes = 16;
constexpr Field version{4, 4};
constexpr Field table_offset{8, 8};
}  // namespace kpack_header

template <class Read>
auto read_table(const Span& span, const std::string& what, Read read) {
  constexpr bool may_be_padded = true;  // as a section is
  const auto table = parse_message_pack<MessagePack>(span.bytes(0, span.size(), what), 16, may_be_padded);
  if (!table) damaged(what + " does not parse");
  try {
    return read(*table);
  } catch (const MessagePack::exception&) {
    damaged(what + " lacks a field");
  }
}

// An archive's list may also name a family, which says nothing that its entries do not.
KpackArchive archive_from(const MessagePack& table) {
  KpackArchive archive;
  for (const std::string& name : table.at("gfx_arches").get<Strings>()) {
    if (const auto id = read_target_id(name)) archive.archs.push_back(*id);
  }
  for (const auto& [key, entries] : table.at("toc").get_ref<const MessagePack::object_t&>()) {
    for (const auto& entry : entries.get_ref<const MessagePack::object_t&>()) {
      const auto id = read_target_id(entry.first);
      if (!id) damaged("its kpack table has " + in_quotes(entry.first) + " for an architecture");
      archive.entries[key].push_back({*id, entry.second.value("original_size", std::uint64_t{0})});
    }
  }
  return archive;
}

}  // namespace

Contents read_kpack_archive(const Span& file, const ReadOptions& /*options*/) {
  const std::string header = file.bytes(0, kpack_header::bytes, "its kpack header");
  const std::uint64_t version = number_at(header, kpack_header::version);
  if (version != 1) too_new("a kpack archive of version " + std::to_string(version));
  Contents contents;
  contents.is_pack = true;
  contents.kpack_archive = read_table(file.from(number_at(header, kpack_header::table_offset), "its kpack table"),
                                      "its kpack table", archive_from);
  return contents;
}

KpackReference read_kpack_reference(const Span& section, const ReadOptions& /*options*/) {
  return read_table(section, "its kpack reference", [](const MessagePack& table) {
    KpackReference reference;
    reference.kernel_name = table.at("kernel_name").get<std::string>();
    reference.search_paths = table.at("kpack_search_paths").get<Strings>();
    return reference;
  });
}

}  // namespace rocmprobe
