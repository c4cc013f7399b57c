#include "formats/table.hpp"

#include "formats/ar.hpp"
#include "formats/bitcode.hpp"
#include "formats/bundle.hpp"
#include "formats/code_object.hpp"
#include "formats/elf_file.hpp"
#include "formats/kpack.hpp"
#include "formats/offload_binary.hpp"
#include "formats/zip.hpp"

namespace rocmprobe {
namespace {

// The first row that fits counts.
constexpr Format format_table[] = {
    {"elf", elf_magic, Role::binary, read_elf_file},
    {"bundle", bundle_magic, Role::binary, read_bundle_file},
    {"compressed bundle", compressed_bundle_magic, Role::binary, read_bundle_file},
    {"offload binary", offload_binary_magic, Role::binary, read_offload_file},
    {"bitcode", bitcode_magic, Role::binary, read_bitcode_file},
    {"wrapped bitcode", bitcode_wrapper_magic, Role::binary, read_bitcode_file},
    {"spirv", spirv_magic, Role::other},
    {"deb", "!<arch>\ndebian-binary", Role::unsupported_archive},
    {"ar", ar_magic, Role::static_library, nullptr, open_ar},
    {"thin ar", "!<thin>\n", Role::binary, read_thin_ar},
    {"zip", zip_magic, Role::package, nullptr, open_zip},
    {"kpack", "KPAK", Role::binary, read_kpack_archive},
    {"gzip", "\x1f\x8b\x08", Role::unsupported_archive},
    {"xz", "\xfd\x37\x7a\x58", Role::unsupported_archive},
    {"zstd", "\x28\xb5\x2f\xfd", Role::unsupported_archive},
    {"bzip2", "BZh9", Role::unsupported_archive},
    {"rpm", "\xed\xab\xee\xdb", Role::unsupported_archive},
    {"tar", "ustar", Role::unsupported_archive, nullptr, nullptr, 257},
};

constexpr bool every_magic_is_in_the_head() {
  bool fits = true;
  for (const Format& format : format_table) fits = fits && format.magic_offset + format.magic.size() <= format_bytes;
  return fits;
}
static_assert(every_magic_is_in_the_head(), "raise format_bytes, or that format is never recognised");

}  // namespace

const Format& format_of(std::string_view head) {
  for (const Format& format : format_table) {
    // This runs for every page that is unpacked, so one byte is compared first.
    if (format.magic_offset >= head.size() || head[format.magic_offset] != format.magic[0]) continue;
    if (starts_with(head.substr(format.magic_offset), format.magic)) return format;
  }
  return unknown_format;
}

Landmark find_format_landmark(std::string_view page) {
  if (starts_with(page, bundle_magic)) return Landmark::page_and_previous;
  return &format_of(page) == &unknown_format ? Landmark::none : Landmark::page;
}

}  // namespace rocmprobe
