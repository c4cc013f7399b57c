#include "audit/format.hpp"

#include "core/text.hpp"
#include "host/path.hpp"

namespace rocmprobe {

Format format_of(std::string_view head) {
  static constexpr std::pair<std::string_view, Format> magics[] = {
      {"\177ELF", Format::elf},
      {bundle_magic, Format::bundle},
      {compressed_bundle_magic, Format::compressed_bundle},
      {"\x10\xff\x10\xad", Format::offload_binary},
      {"BC\xc0\xde", Format::bitcode},
      {"\xde\xc0\x17\x0b", Format::bitcode},
      {"\x03\x02\x23\x07", Format::spirv},
      {"!<arch>\ndebian-binary", Format::packed_tree},
      {"!<arch>\n", Format::archive},
      {"!<thin>\n", Format::thin_archive},
      {"PK\x03\x04", Format::zip},
      {"KPAK", Format::kpack},
      {"\x1f\x8b\x08", Format::packed_tree},      // gzip
      {"\xfd\x37\x7a\x58", Format::packed_tree},  // xz
      {"\x28\xb5\x2f\xfd", Format::packed_tree},  // zstd
      {"BZh9", Format::packed_tree},
      {"\xed\xab\xee\xdb", Format::packed_tree},  // rpm
  };
  for (const auto& [magic, format] : magics) {
    if (!head.empty() && head[0] == magic[0] && starts_with(head, magic)) return format;
  }
  return head.size() >= 262 && head.substr(257, 5) == "ustar" ? Format::packed_tree : Format::other;
}

bool has_binary_name(std::string_view path) {
  const std::string name = file_name(path);
  const std::string extension = name.substr(name.rfind('.') + 1);
  return contains(name, ".") && (is_member({"so", "o", "a", "co", "hsaco", "kpack", "whl"}, extension) ||
                                 (contains(name, ".so.") && parse_unsigned(extension)));
}

}  // namespace rocmprobe
