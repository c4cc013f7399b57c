#include "formats/host_code/dynamic_section.hpp"

#include "core/limits.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

enum class SegmentType : std::uint64_t { load = 1, dynamic = 2, interpreter = 3, stack = 0x6474e551 };
constexpr Field segment_flags{4, 4};
constexpr std::uint64_t executable_flag = 1;

namespace dynamic_row {
constexpr std::size_t bytes = 16;
constexpr Field tag{0, 8};
constexpr Field value{8, 8};
}  // namespace dynamic_row

namespace version_definition {
constexpr std::size_t bytes = 20;
constexpr Field index{4, 2};
constexpr Field first_name{12, 4};
constexpr Field next{16, 4};
}  // namespace version_definition

// One for each library, with a chain of the rows below.
namespace needed_version {
constexpr std::size_t bytes = 16;
constexpr Field library{4, 4};
constexpr Field first_version{8, 4};
constexpr Field next{12, 4};
constexpr Field version_flags{4, 2};
constexpr Field version_index{6, 2};
constexpr Field version_name{8, 4};
constexpr std::uint64_t weak_flag = 2;
}  // namespace needed_version

std::multimap<DynamicTag, std::uint64_t> read_tags(const Span& section) {
  std::multimap<DynamicTag, std::uint64_t> tags;
  for (std::uint64_t at = 0;; at += dynamic_row::bytes) {
    if (at + dynamic_row::bytes > section.size()) damaged("its dynamic section has no end");
    const std::string row = section.peek(at, dynamic_row::bytes);
    const auto tag = static_cast<DynamicTag>(number_at(row, dynamic_row::tag));
    if (tag == DynamicTag::end) return tags;
    tags.emplace(tag, number_at(row, dynamic_row::value));
    check_dynamic_count(tags.size(), "entries");
  }
}

// Each row gives the distance to the next, so a chain cannot loop.
template <class Visit>
void follow_chain(Span rest, std::size_t row_bytes, Field next, std::size_t& rows, Visit visit) {
  for (;;) {
    check_dynamic_count(++rows, "symbol versions");
    const std::string row = rest.bytes(0, row_bytes, "its table of symbol versions");
    visit(row, rest);
    if (number_at(row, next) == 0) return;
    rest = rest.from(number_at(row, next), "its table of symbol versions");
  }
}

void add_defined_versions(const Span& table, const Span& strings, std::vector<SymbolVersion>& versions) {
  namespace row = version_definition;
  std::size_t rows = 0;
  follow_chain(table, row::bytes, row::next, rows, [&](std::string_view version, const Span& place) {
    const std::string name = place.bytes(number_at(version, row::first_name), 4, "a symbol version");
    versions.push_back({number_at(version, row::index), short_name(strings, number_at(name, 0, 4))});
  });
}

void add_needed_versions(const Span& table, const Span& strings, std::vector<SymbolVersion>& versions) {
  namespace row = needed_version;
  std::size_t rows = 0;
  follow_chain(table, row::bytes, row::next, rows, [&](std::string_view of_library, const Span& place) {
    const std::string library = short_name(strings, number_at(of_library, row::library));
    follow_chain(place.from(number_at(of_library, row::first_version), "a symbol version"), row::bytes, row::next, rows,
                 [&](std::string_view version, const Span& /*place*/) {
                   versions.push_back({number_at(version, row::version_index),
                                       short_name(strings, number_at(version, row::version_name)), library,
                                       (number_at(version, row::version_flags) & row::weak_flag) != 0});
                 });
  });
}

}  // namespace

DynamicSection read_dynamic_section(const Span& file, std::string_view header) {
  if (number_at(header, elf_header::segment_row_bytes) != elf_segment::bytes)
    damaged("its table of segments has rows of the wrong size");
  const Span table =
      file.part(number_at(header, elf_header::segments_offset),
                number_at(header, elf_header::segment_count) * elf_segment::bytes, "the table of segments");
  DynamicSection section;
  std::optional<Span> rows;
  for_each_row(table, elf_segment::bytes, [&](std::string_view row) {
    const auto type = static_cast<SegmentType>(number_at(row, elf_segment::type));
    if (type == SegmentType::stack)
      section.has_executable_stack = (number_at(row, segment_flags) & executable_flag) != 0;
    const std::uint64_t size = number_at(row, elf_segment::file_size);
    if (type < SegmentType::load || type > SegmentType::interpreter || size == 0) return;
    const Span bytes = file.part(number_at(row, elf_segment::offset), size, "a segment");
    if (type == SegmentType::load) section.segments.push_back({number_at(row, elf_segment::address), bytes});
    if (type == SegmentType::interpreter && !section.interpreter) section.interpreter = bytes;
    if (type == SegmentType::dynamic) rows = bytes;
  });
  if (!rows) return section;
  section.is_there = true;
  section.tags = read_tags(*rows);
  if (const auto strings = table_at(section, DynamicTag::strings)) {
    section.strings = strings->part(0, tag_value(section, DynamicTag::strings_size).value_or(0),
                                    "its dynamic section's table of names");
  }
  return section;
}

std::optional<std::uint64_t> tag_value(const DynamicSection& section, DynamicTag tag) {
  const auto [first, end] = section.tags.equal_range(tag);
  return first == end ? std::nullopt : std::optional(std::prev(end)->second);
}

std::optional<Span> table_at(const DynamicSection& section, DynamicTag tag) {
  const auto address = tag_value(section, tag);
  if (!address) return std::nullopt;
  for (const MappedBytes& segment : section.segments) {
    if (*address >= segment.address && *address - segment.address < segment.bytes.size())
      return segment.bytes.from(*address - segment.address, "a table");
  }
  damaged("its dynamic section points outside the file");
}

std::string short_name(const Span& strings, std::uint64_t offset) {
  std::string name = strings.c_string(offset, "a name in its dynamic section");
  if (name.size() > limits::member_name_bytes) damaged("a name in its dynamic section has over 4,096 bytes");
  return name;
}

void check_dynamic_count(std::size_t count, const std::string& what) {
  if (count > limits::entries) damaged("its dynamic section has over the limit of 4,096 " + what);
}

std::vector<SymbolVersion> symbol_versions_of(const DynamicSection& section) {
  std::vector<SymbolVersion> versions;
  if (const auto table = table_at(section, DynamicTag::version_definitions))
    add_defined_versions(*table, section.strings, versions);
  if (const auto table = table_at(section, DynamicTag::version_needs))
    add_needed_versions(*table, section.strings, versions);
  return versions;
}

}  // namespace rocmprobe
