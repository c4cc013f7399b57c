#include "formats/gpu_code/kpack.hpp"

#include "formats/gpu_code/message_pack.hpp"

namespace rocmprobe {
namespace {

namespace kpack_header {
constexpr std::size_t bytes = 16;
constexpr Field version{4, 4};
constexpr Field table_offset{8, 8};
}  // namespace kpack_header

// Reads a map that must have both keys, and may have others. Padding may follow it, as in a section.
template <class ReadFirst, class ReadSecond>
void read_kpack_table(const Span& span, const std::string& what, std::string_view first_key, ReadFirst read_first,
                      std::string_view second_key, ReadSecond read_second) {
  const std::string bytes = span.bytes(0, span.size(), what);
  PackedReader(bytes, what).skip();  // so that damage is not taken for a field that is missing
  PackedReader table(bytes, what);
  bool has_first = false;
  bool has_second = false;
  table.for_each_field([&](const std::string& key) {
    has_first = has_first || key == first_key;
    has_second = has_second || key == second_key;
    if (key == first_key) return read_first(table);
    if (key == second_key) return read_second(table);
    table.skip();
  });
  if (!has_first || !has_second) table.lacks_a_field();
}

CodeObject read_kpack_entry(PackedReader& table, const std::string& arch) {
  const auto id = read_target_id(arch);
  if (!id) damaged("its kpack table has " + in_quotes(arch) + " for an architecture");
  CodeObject object{*id};
  table.for_each_field([&](const std::string& key) {
    if (key != "original_size") return table.skip();
    object.size = table.next(PackedItem::number).value;
  });
  return object;
}

}  // namespace

Contents read_kpack_archive(const Span& file, const ReadOptions& /*options*/) {
  const std::string header = file.bytes(0, kpack_header::bytes, "its kpack header");
  const std::uint64_t version = number_at(header, kpack_header::version);
  if (version != 1) too_new("a kpack archive of version " + std::to_string(version));
  Contents contents;
  contents.is_pack = true;
  KpackArchive archive;
  // The list may also name a family, which says nothing that the entries do not.
  const auto read_archs = [&archive](PackedReader& table) {
    for (const std::string& name : table.texts()) {
      if (const auto id = read_target_id(name)) archive.archs.push_back(*id);
    }
  };
  const auto read_entries = [&archive](PackedReader& table) {
    table.for_each_field([&](const std::string& key) {
      table.for_each_field(
          [&](const std::string& arch) { archive.entries[key].push_back(read_kpack_entry(table, arch)); });
    });
  };
  read_kpack_table(file.from(number_at(header, kpack_header::table_offset), "its kpack table"), "its kpack table",
                   "gfx_arches", read_archs, "toc", read_entries);
  contents.kpack_archive = std::move(archive);
  return contents;
}

KpackReference read_kpack_reference(const Span& section, const ReadOptions& /*options*/) {
  KpackReference reference;
  const auto read_name = [&reference](PackedReader& table) { reference.kernel_name = table.text(); };
  const auto read_paths = [&reference](PackedReader& table) { reference.search_paths = table.texts(); };
  read_kpack_table(section, "its kpack reference", "kernel_name", read_name, "kpack_search_paths", read_paths);
  return reference;
}

}  // namespace rocmprobe
