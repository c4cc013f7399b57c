#include "formats/host_code/dynamic.hpp"

#include "formats/host_code/dynamic_section.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

void read_flags(const DynamicSection& section, Dynamic& dynamic) {
  const auto has_flag = [&section](DynamicTag tag, std::uint64_t flag) {
    return (tag_value(section, tag).value_or(0) & flag) != 0;
  };
  // DF_BIND_NOW; DF_1_NOW, DF_1_NOOPEN, DF_1_NODEFLIB and DF_1_PIE.
  dynamic.binds_now =
      tag_value(section, DynamicTag::bind_now) || has_flag(DynamicTag::flags, 8) || has_flag(DynamicTag::flags_1, 1);
  dynamic.refuses_dlopen = has_flag(DynamicTag::flags_1, 0x40);
  dynamic.skips_default_folders = has_flag(DynamicTag::flags_1, 0x800);
  dynamic.is_program = dynamic.is_program || has_flag(DynamicTag::flags_1, 0x8000000) ||
                       (section.interpreter && dynamic.soname.empty() && tag_value(section, DynamicTag::debug));
}

void read_names(const DynamicSection& section, Dynamic& dynamic) {
  const Span& strings = section.strings;
  if (section.interpreter) dynamic.interpreter = short_name(*section.interpreter, 0);
  for (auto [at, end] = section.tags.equal_range(DynamicTag::needed); at != end; ++at)
    dynamic.needed.push_back(short_name(strings, at->second));
  if (const auto soname = tag_value(section, DynamicTag::soname)) dynamic.soname = short_name(strings, *soname);
  if (const auto runpath = tag_value(section, DynamicTag::runpath)) {
    dynamic.runpath = strings.c_string(*runpath, "its RUNPATH");
  } else if (const auto rpath = tag_value(section, DynamicTag::rpath)) {
    dynamic.rpath = strings.c_string(*rpath, "its RPATH");
  }
  check_dynamic_count(split(dynamic.runpath.value_or(dynamic.rpath.value_or("")), ':').size(), "folders to search");
  for (const SymbolVersion& version : symbol_versions_of(section)) {
    if (version.library.empty()) {
      dynamic.versions.push_back(version.name);
    } else if (!version.is_weak) {
      dynamic.version_needs.push_back({version.library, version.name});
    }
  }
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
  constexpr std::uint64_t x86_64 = 62;
  if (!is_elf64(file.peek(0, elf_header::bytes))) return {};
  const std::string header = file.bytes(0, elf_header::bytes, "the ELF header");
  const std::uint64_t type = number_at(header, elf_header::type);
  Dynamic dynamic{number_at(header, elf_header::machine),
                  (type == program || type == shared_object) && !is_amdgpu_elf(header)};
  if (!dynamic.is_loadable) return dynamic;
  const DynamicSection section = read_dynamic_section(file, header);
  if (!section.is_there && type == shared_object) damaged("it is a shared library with no dynamic section");
  dynamic.is_program = type == program;
  dynamic.has_executable_stack = section.has_executable_stack.value_or(dynamic.machine == x86_64);
  read_names(section, dynamic);
  read_flags(section, dynamic);
  return dynamic;
}

}  // namespace rocmprobe
