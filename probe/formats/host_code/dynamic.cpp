#include "formats/host_code/dynamic.hpp"

#include <map>

#include "core/limits.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

enum class SegmentType : std::uint64_t { load = 1, dynamic = 2, interpreter = 3 };

enum class Tag : std::uint64_t {
  end = 0,
  needed = 1,
  strings = 5,
  strings_size = 10,
  soname = 14,
  rpath = 15,
  runpath = 29,
  flags_1 = 0x6ffffffb,
  version_definitions = 0x6ffffffc,
  version_needs = 0x6ffffffe
};
constexpr std::uint64_t no_default_folders_flag = 0x800;

namespace dynamic_row {
constexpr std::size_t bytes = 16;
constexpr Field tag{0, 8};
constexpr Field value{8, 8};
}  // namespace dynamic_row

namespace version_definition {
constexpr std::size_t bytes = 20;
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
constexpr Field version_name{8, 4};
constexpr std::uint64_t weak_flag = 2;
}  // namespace needed_version

struct Segment {
  SegmentType type;
  std::uint64_t address;
  Span bytes;
};

std::vector<Segment> loader_segments(const Span& file, std::string_view header) {
  if (number_at(header, elf_header::segment_row_bytes) != elf_segment::bytes)
    damaged("its table of segments has rows of the wrong size");
  const Span table =
      file.part(number_at(header, elf_header::segments_offset),
                number_at(header, elf_header::segment_count) * elf_segment::bytes, "the table of segments");
  std::vector<Segment> segments;
  for_each_row(table, elf_segment::bytes, [&](std::string_view row) {
    const auto type = static_cast<SegmentType>(number_at(row, elf_segment::type));
    const std::uint64_t size = number_at(row, elf_segment::file_size);
    if (type < SegmentType::load || type > SegmentType::interpreter || size == 0) return;
    segments.push_back({type, number_at(row, elf_segment::address),
                        file.part(number_at(row, elf_segment::offset), size, "a segment")});
  });
  return segments;
}

// From there to the end of its segment.
Span mapped_at(const std::vector<Segment>& segments, std::uint64_t address) {
  for (const Segment& segment : segments) {
    if (segment.type == SegmentType::load && address >= segment.address &&
        address - segment.address < segment.bytes.size())
      return segment.bytes.from(address - segment.address, "a table");
  }
  damaged("its dynamic section points outside the file");
}

void check_count(std::size_t count, const std::string& what) {
  if (count > limits::entries) damaged("its dynamic section has over the limit of 4,096 " + what);
}

using Tags = std::multimap<Tag, std::uint64_t>;

Tags read_tags(const Span& section) {
  Tags tags;
  for (std::uint64_t at = 0;; at += dynamic_row::bytes) {
    if (at + dynamic_row::bytes > section.size()) damaged("its dynamic section has no end");
    const std::string row = section.peek(at, dynamic_row::bytes);
    const auto tag = static_cast<Tag>(number_at(row, dynamic_row::tag));
    if (tag == Tag::end) return tags;
    tags.emplace(tag, number_at(row, dynamic_row::value));
    check_count(tags.size(), "entries");
  }
}

std::optional<std::uint64_t> tag_value(const Tags& tags, Tag tag) {
  const auto [first, end] = tags.equal_range(tag);
  return first == end ? std::nullopt : std::optional(std::prev(end)->second);
}

std::string short_name(const Span& strings, std::uint64_t offset) {
  std::string name = strings.c_string(offset, "a name in its dynamic section");
  if (name.size() > limits::member_name_bytes) damaged("a name in its dynamic section has over 4,096 bytes");
  return name;
}

// Each row gives the distance to the next, so a chain cannot loop.
template <class Visit>
void follow_chain(Span rest, std::size_t row_bytes, Field next, std::size_t& rows, Visit visit) {
  for (;;) {
    check_count(++rows, "symbol versions");
    const std::string row = rest.bytes(0, row_bytes, "its table of symbol versions");
    visit(row, rest);
    if (number_at(row, next) == 0) return;
    rest = rest.from(number_at(row, next), "its table of symbol versions");
  }
}

Strings defined_versions(const Span& table, const Span& strings) {
  Strings versions;
  std::size_t rows = 0;
  follow_chain(
      table, version_definition::bytes, version_definition::next, rows, [&](std::string_view row, const Span& place) {
        const std::string name = place.bytes(number_at(row, version_definition::first_name), 4, "a symbol version");
        versions.push_back(short_name(strings, number_at(name, 0, 4)));
      });
  return versions;
}

std::vector<VersionNeed> needed_symbol_versions(const Span& table, const Span& strings) {
  namespace row = needed_version;
  std::vector<VersionNeed> needs;
  std::size_t rows = 0;
  follow_chain(table, row::bytes, row::next, rows, [&](std::string_view of_library, const Span& place) {
    const std::string library = short_name(strings, number_at(of_library, row::library));
    follow_chain(place.from(number_at(of_library, row::first_version), "a symbol version"), row::bytes, row::next, rows,
                 [&](std::string_view version, const Span& /*place*/) {
                   if ((number_at(version, row::version_flags) & row::weak_flag) == 0)
                     needs.push_back({library, short_name(strings, number_at(version, row::version_name))});
                 });
  });
  return needs;
}

void read_dynamic_segment(const std::vector<Segment>& segments, const Span& section, Dynamic& dynamic) {
  const Tags tags = read_tags(section);
  const auto strings_address = tag_value(tags, Tag::strings);
  const Span strings = !strings_address ? Span{}
                                        : mapped_at(segments, *strings_address)
                                              .part(0, tag_value(tags, Tag::strings_size).value_or(0),
                                                    "its dynamic section's table of names");
  for (auto [at, end] = tags.equal_range(Tag::needed); at != end; ++at)
    dynamic.needed.push_back(short_name(strings, at->second));
  if (const auto soname = tag_value(tags, Tag::soname)) dynamic.soname = short_name(strings, *soname);
  if (const auto runpath = tag_value(tags, Tag::runpath)) {
    dynamic.runpath = strings.c_string(*runpath, "its RUNPATH");
  } else if (const auto rpath = tag_value(tags, Tag::rpath)) {
    dynamic.rpath = strings.c_string(*rpath, "its RPATH");
  }
  check_count(split(dynamic.runpath.value_or(dynamic.rpath.value_or("")), ':').size(), "folders to search");
  dynamic.skips_default_folders = (tag_value(tags, Tag::flags_1).value_or(0) & no_default_folders_flag) != 0;
  if (const auto table = tag_value(tags, Tag::version_definitions))
    dynamic.versions = defined_versions(mapped_at(segments, *table), strings);
  if (const auto table = tag_value(tags, Tag::version_needs))
    dynamic.version_needs = needed_symbol_versions(mapped_at(segments, *table), strings);
}

}  // namespace

bool is_debug_file(const Span& bytes) {
  const std::string header = bytes.peek(0, elf_header::bytes);
  if (!is_elf64(header) || is_amdgpu_elf(header)) return false;
  const ObjectFile elf = read_elf(bytes);
  const auto is_gone = [&elf](std::string_view name) {
    const Section* section = find_section(elf, name);
    return section != nullptr && section->kind == SectionKind::no_bits;
  };
  return is_gone(".dynamic") || is_gone(".text");
}

Dynamic read_dynamic(const Span& file) {
  constexpr std::uint64_t program = 2;
  constexpr std::uint64_t shared_object = 3;
  if (!is_elf64(file.peek(0, elf_header::bytes))) return {};
  const std::string header = file.bytes(0, elf_header::bytes, "the ELF header");
  const std::uint64_t type = number_at(header, elf_header::type);
  Dynamic dynamic{number_at(header, elf_header::machine),
                  (type == program || type == shared_object) && !is_amdgpu_elf(header)};
  if (!dynamic.is_loadable) return dynamic;
  const std::vector<Segment> segments = loader_segments(file, header);
  const Segment* section = nullptr;
  for (const Segment& segment : segments) {
    if (segment.type == SegmentType::interpreter && dynamic.interpreter.empty())
      dynamic.interpreter = short_name(segment.bytes, 0);
    if (segment.type == SegmentType::dynamic) section = &segment;
  }
  if (section != nullptr) read_dynamic_segment(segments, section->bytes, dynamic);
  if (section == nullptr && type == shared_object) damaged("it is a shared library with no dynamic section");
  return dynamic;
}

}  // namespace rocmprobe
