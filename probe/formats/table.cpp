#include "formats/table.hpp"

#include "formats/containers/ar.hpp"
#include "formats/containers/archives.hpp"
#include "formats/containers/compressed.hpp"
#include "formats/containers/rpm.hpp"
#include "formats/gpu_code/aks2.hpp"
#include "formats/gpu_code/bitcode.hpp"
#include "formats/gpu_code/bundle.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/gpu_code/kpack.hpp"
#include "formats/gpu_code/offload_binary.hpp"
#include "formats/host_code/coff_file.hpp"
#include "formats/host_code/elf_file.hpp"

namespace rocmprobe {
namespace {

using std::string_view_literals::operator""sv;  // NOLINT(misc-unused-using-decls): a false alarm

bool is_cpio_header(std::string_view head) {
  return head.size() > 70 && head.substr(6, 64).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool is_bzip2_header(std::string_view head) {
  return head.size() > 4 && is_digit(head[3]) && head.substr(4, 6) == "1AY&SY";
}

// The first row that fits counts. A tar file begins with a name, which may be any magic.
constexpr Format format_table[] = {
    {"tar", {"ustar\0"sv, 257}, Role::sequential_archive, nullptr, open_tar},
    {"tar", {"ustar  \0"sv, 257}, Role::sequential_archive, nullptr, open_tar},

    {"elf", {elf_magic}, Role::binary, read_elf_file},
    {"pe", {"MZ", 0, is_pe_stub}, Role::binary, read_coff_file},
    {"coff", {"\x64\x86", 0, is_coff_header}, Role::binary, read_coff_file},
    {"coff", {"\x64\xaa", 0, is_coff_header}, Role::binary, read_coff_file},
    {"big coff", {anonymous_coff_magic, 0, is_big_coff_header}, Role::binary, read_coff_file},
    {"import or MSVC LTO object", {anonymous_coff_magic}},
    {"bundle", {bundle_magic}, Role::binary, read_bundle_file},
    {"compressed bundle", {compressed_bundle_magic}, Role::binary, read_bundle_file},
    {"offload binary", {offload_binary_magic}, Role::binary, read_offload_file},
    {"bitcode", {bitcode_magic}, Role::binary, read_bitcode_file},
    {"wrapped bitcode", {bitcode_wrapper_magic}, Role::binary, read_bitcode_file},
    {"kpack", {"KPAK"}, Role::binary, read_kpack_archive},
    {"aks2", {"AKS2"}, Role::binary, read_aks2_file},
    {"spirv", {spirv_magic}},
    {"macOS metadata", {"\0\5\x16\7"sv}},

    {"deb", {"!<arch>\ndebian-binary"}, Role::package, nullptr, nullptr, unwrap_deb},
    {"rpm", {"\xed\xab\xee\xdb"}, Role::sequential_archive, nullptr, open_rpm},
    {"ar", {ar_magic}, Role::static_library, nullptr, open_ar},
    {"thin ar", {"!<thin>\n"}, Role::binary, read_thin_ar},
    {"zip", {zip_magic}, Role::indexed_archive, nullptr, open_zip},
    {"empty zip", {zip_end_magic}},
    {"cpio", {"07070", 0, is_cpio_header}, Role::sequential_archive, nullptr, open_cpio},

    {"gzip", {"\x1f\x8b\x08"}, Role::compression, nullptr, nullptr, unwrap_compressed<Compression::gzip>},
    {"xz", {"\xfd\x37\x7a\x58"}, Role::compression, nullptr, nullptr, unwrap_compressed<Compression::xz>},
    {"zstd", {"\x28\xb5\x2f\xfd"}, Role::compression, nullptr, nullptr, unwrap_compressed<Compression::zstd>},
    {"pzstd", {"\x50\x2a\x4d\x18"}, Role::compression, nullptr, nullptr, unwrap_compressed<Compression::zstd>},
    {"bzip2", {"BZh", 0, is_bzip2_header}, Role::compression, nullptr, nullptr, unwrap_compressed<Compression::bzip2>},

    {"a 7-Zip archive", {"7z\xbc\xaf\x27\x1c"}, Role::unsupported},
    {"a RAR archive", {"Rar!\x1a\x07"}, Role::unsupported},
    {"a cabinet file", {"MSCF\0\0\0\0"sv}, Role::unsupported},
    {"a SquashFS image", {"hsqs"}, Role::unsupported},
    {"an Apptainer image", {"SIF_MAGIC", 32}, Role::unsupported},
    {"compressed with lz4", {"\x04\x22\x4d\x18"}, Role::unsupported},
    {"compressed with lz4", {"\x02\x21\x4c\x18"}, Role::unsupported},
    {"compressed with lzip", {"LZIP\1"}, Role::unsupported},
    {"compressed with lzma", {"\x5d\0\0\x80\0"sv}, Role::unsupported},
    {"compressed with lzop", {"\x89LZO\0"sv}, Role::unsupported},
    {"compressed with compress", {"\x1f\x9d\x90"}, Role::unsupported},
};

constexpr bool every_magic_is_in_the_head() {
  bool fits = true;
  for (const Format& format : format_table)
    fits = fits && format.signature.offset + format.signature.magic.size() <= head_bytes;
  return fits;
}
static_assert(every_magic_is_in_the_head(), "raise head_bytes, or that format is never recognised");

}  // namespace

bool is_in(const Signature& signature, std::string_view start) {
  const auto& [magic, offset, fits] = signature;
  return offset < start.size() && starts_with(start.substr(offset), magic) && (fits == nullptr || fits(start));
}

const Format& format_of(std::string_view head) {
  for (const Format& format : format_table) {
    if (is_in(format.signature, head)) return format;
  }
  return unknown_format;
}

const Format& format_named(std::string_view name) {
  const Format* found = first_of(format_table, [name](const Format& format) { return format.name == name; });
  return found != nullptr ? *found : unknown_format;
}

bool begins_like_a_format(std::string_view head) {
  return any_of(format_table, [head](const Format& format) {
    const std::string_view magic = format.signature.magic;
    return format.signature.offset == 0 && (starts_with(magic, head) || starts_with(head, magic));
  });
}

}  // namespace rocmprobe
