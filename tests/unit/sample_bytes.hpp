// The smallest files of each format, written field by field. The numbers here are independent of the readers'.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rocmprobe::sample {

struct Part {
  std::string name;
  std::string bytes;
};
using Parts = std::vector<Part>;

struct ElfSection {
  std::string name;
  std::string bytes;
  std::uint32_t type = 1;
  std::uint32_t link = 0;  // sections count from 1, in the order given
};

inline constexpr unsigned gfx942_flags = 0x54c;
inline constexpr unsigned gfx950_flags = 0x54f;

// A little-endian number.
std::string number(std::uint64_t value, std::size_t width);
// The bytes with one such number replaced.
std::string patched(std::string bytes, std::size_t at, std::uint64_t value, std::size_t width);

std::string elf(unsigned machine, unsigned flags, const std::vector<ElfSection>& sections);
std::string host_library(const std::vector<ElfSection>& sections);
// Of version 5.
std::string code_object(unsigned flags, const std::vector<std::string>& kernels = {});

// Each part's name is an entry's ID.
std::string bundle(const Parts& entries);
std::string gfx942_and_gfx950_bundle();
std::string compressed_bundle(const std::string& plain, unsigned version, bool with_zstd);
std::string offload_binary(const std::string& triple, const std::string& arch, const std::string& image);
std::string bitcode(const std::string& triple);
std::string kpack_archive(const std::string& arch, const std::vector<std::string>& keys);
// With one bundle, which is "lib#0" in the archives.
std::string kpack_library(const std::string& search_path);

// The names go into the members' headers as they are.
std::string ar(const Parts& members);
std::string zip(const Parts& members, unsigned method = 0);

}  // namespace rocmprobe::sample
