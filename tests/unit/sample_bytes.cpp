#include "sample_bytes.hpp"

#include <zlib.h>
#include <zstd.h>

#include <nlohmann/json.hpp>

namespace rocmprobe::sample {
namespace {

std::string padded(std::string text, std::size_t width, char filler) {
  text.resize(width, filler);
  return text;
}

const Bytef* as_bytes(const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string with_zlib(const std::string& plain) {
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(plain), plain.size());
  return packed.substr(0, size);
}

std::string zstd_frame(const std::string& plain) {
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  return packed.substr(0, ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
}

std::string message_pack(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(value, bytes);
  return bytes;
}

}  // namespace

std::string number(std::uint64_t value, std::size_t width) {
  std::string bytes;
  for (std::size_t i = 0; i < width; ++i, value >>= 8U) bytes += static_cast<char>(value);
  return bytes;
}

std::string patched(std::string bytes, std::size_t at, std::uint64_t value, std::size_t width) {
  return bytes.replace(at, width, number(value, width));
}

std::string elf(unsigned machine, unsigned flags, const std::vector<ElfSection>& sections) {
  std::vector<ElfSection> all = sections;
  std::string names(1, '\0');
  for (const ElfSection& section : sections) names += section.name + '\0';
  all.push_back({"", names + '\0', 3});
  std::string data;
  std::string table(64, '\0');
  std::size_t name = 1;
  for (const ElfSection& section : all) {
    table += number(name, 4) + number(section.type, 4) + number(0, 16) + number(64 + data.size(), 8) +
             number(section.bytes.size(), 8) + number(section.link, 4) + number(0, 20);
    data += section.bytes;
    name += section.name.size() + 1;
  }
  return padded("\177ELF\2\1\1\x40\3", 16, '\0') + number(3, 2) + number(machine, 2) + number(1, 4) + number(0, 16) +
         number(64 + data.size(), 8) + number(flags, 4) + number(64, 2) + number(0, 4) + number(64, 2) +
         number(all.size() + 1, 2) + number(all.size(), 2) + data + table;
}

std::string host_library(const std::vector<ElfSection>& sections) { return elf(62, 0, sections); }

std::string code_object(unsigned flags, const std::vector<std::string>& kernels) {
  std::string symbols(24, '\0');
  std::string names(1, '\0');
  for (const std::string& kernel : kernels) {
    symbols += number(names.size(), 4) + number(0, 20);
    names += kernel + ".kd" + '\0';
  }
  return elf(224, flags, {{".dynsym", symbols, 11, 2}, {".dynstr", names, 3}});
}

std::string bundle(const Parts& entries) {
  std::size_t offset = 32;
  for (const Part& entry : entries) offset += 24 + entry.name.size();
  std::string head = "__CLANG_OFFLOAD_BUNDLE__" + number(entries.size(), 8);
  std::string data;
  for (const Part& entry : entries) {
    head += number(offset + data.size(), 8) + number(entry.bytes.size(), 8) + number(entry.name.size(), 8) + entry.name;
    data += entry.bytes;
  }
  return head + data;
}

std::string gfx942_and_gfx950_bundle() {
  return bundle({{"host-x86_64-unknown-linux-gnu-", ""},
                 {"hipv4-amdgcn-amd-amdhsa--gfx942", code_object(gfx942_flags)},
                 {"hipv4-amdgcn-amd-amdhsa--gfx950", code_object(gfx950_flags)}});
}

std::string compressed_bundle(const std::string& plain, unsigned version, bool with_zstd) {
  const std::string data = with_zstd ? zstd_frame(plain) : with_zlib(plain);
  const std::string sizes = version == 1   ? number(plain.size(), 4)
                            : version == 2 ? number(24 + data.size(), 4) + number(plain.size(), 4)
                                           : number(32 + data.size(), 8) + number(plain.size(), 8);
  return "CCOB" + number(version, 2) + number(with_zstd ? 1 : 0, 2) + sizes + "checksum" + data;
}

std::string offload_binary(const std::string& triple, const std::string& arch, const std::string& image) {
  constexpr std::size_t texts_offset = 32 + 40 + 2 * 16;
  std::string rows;
  std::string texts;
  for (const std::string& text : {std::string("triple"), triple, std::string("arch"), arch}) {
    rows += number(texts_offset + texts.size(), 8);
    texts += text + '\0';
  }
  const std::size_t image_offset = texts_offset + texts.size();
  const std::size_t total = (image_offset + image.size() + 7) / 8 * 8;
  return padded("\x10\xff\x10\xad" + number(1, 4) + number(total, 8) + number(32, 8) + number(40, 8) + number(0, 8) +
                    number(72, 8) + number(2, 8) + number(image_offset, 8) + number(image.size(), 8) + rows + texts +
                    image,
                total, '\0');
}

// A module block that holds only the triple's record.
std::string bitcode(const std::string& triple) {
  std::vector<bool> bits;
  const auto fixed = [&bits](std::uint64_t value, unsigned width) {
    for (unsigned i = 0; i < width; ++i) bits.push_back(((value >> i) & 1U) != 0);
  };
  const auto six_bit_chunks = [&fixed](std::uint64_t value) {
    for (; value >= 32; value >>= 5U) fixed(value | 32U, 6);
    fixed(value, 6);
  };
  fixed(1, 2);  // enter a block
  fixed(8, 8);  // the module
  fixed(3, 4);  // whose IDs have three bits
  bits.resize(64);
  fixed(3, 3);  // a plain record
  six_bit_chunks(2);
  six_bit_chunks(triple.size());
  for (const char c : triple) six_bit_chunks(static_cast<unsigned char>(c));
  std::string bytes((bits.size() + 31) / 32 * 4, '\0');
  for (std::size_t i = 0; i < bits.size(); ++i)
    bytes[i / 8] = static_cast<char>(bytes[i / 8] | (bits[i] ? 1 << (i % 8) : 0));
  return "BC\xc0\xde" + bytes;
}

std::string kpack_archive(const std::string& arch, const std::vector<std::string>& keys) {
  nlohmann::json table{{"gfx_arches", {arch}}, {"toc", nlohmann::json::object()}};
  for (const std::string& key : keys) table["toc"][key][arch]["ordinal"] = 0;
  return "KPAK" + number(1, 4) + number(16, 8) + message_pack(table);
}

std::string kpack_library(const std::string& search_path) {
  return host_library(
      {{".rocm_kpack_ref", message_pack({{"kernel_name", "lib"}, {"kpack_search_paths", {search_path}}})},
       {".hipFatBinSegment", "HIPK" + number(1, 4) + number(0, 16)},
       {".hip_fatbin", number(0, 64)}});
}

std::string ar(const Parts& members) {
  std::string bytes = "!<arch>\n";
  for (const Part& member : members) {
    bytes += padded(member.name, 48, ' ') + padded(std::to_string(member.bytes.size()), 10, ' ') + "`\n" +
             member.bytes + std::string(member.bytes.size() % 2, '\n');
  }
  return bytes;
}

std::string zip(const Parts& members, unsigned method) {
  std::string bytes;
  std::string directory;
  for (const Part& member : members) {
    // Deflate is zlib's stream without its header and its checksum.
    const std::string stream = with_zlib(member.bytes);
    const std::string data = method == 0 ? member.bytes : stream.substr(2, stream.size() - 6);
    const std::string common = number(20, 2) + number(0, 2) + number(method, 2) + number(0, 4) +
                               number(crc32(0, as_bytes(member.bytes), static_cast<uInt>(member.bytes.size())), 4) +
                               number(data.size(), 4) + number(member.bytes.size(), 4) + number(member.name.size(), 2) +
                               number(0, 2);
    directory += "PK\1\2" + number(20, 2) + common + number(0, 10) + number(bytes.size(), 4) + member.name;
    bytes += "PK\3\4" + common + member.name + data;
  }
  return bytes + directory + "PK\5\6" + number(0, 4) + number(members.size(), 2) + number(members.size(), 2) +
         number(directory.size(), 4) + number(bytes.size(), 4) + number(0, 2);
}

}  // namespace rocmprobe::sample
