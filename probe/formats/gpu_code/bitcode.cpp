// Just enough of LLVM's bitstream: the triple is an unabbreviated record of the module, and whatever blocks come
// before it state their length.
#include "formats/gpu_code/bitcode.hpp"

namespace rocmprobe {
namespace {

class BitReader {
 public:
  explicit BitReader(const Span& bytes) : bytes_(bytes) {}

  std::uint64_t fixed(std::uint64_t width) {
    if (width > 32) damaged("its bitcode has a field of " + std::to_string(width) + " bits");
    const std::string bytes = bytes_.bytes(bit_ / 8, (bit_ % 8 + width + 7) / 8, "its bitcode");
    const std::uint64_t value = (number_at(bytes, 0, bytes.size()) >> (bit_ % 8)) & ((std::uint64_t{1} << width) - 1);
    bit_ += width;
    return value;
  }

  std::uint64_t variable(unsigned width) {
    const std::uint64_t more = std::uint64_t{1} << (width - 1);
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
      const std::uint64_t chunk = fixed(width);
      value |= (chunk & (more - 1)) << shift;
      if ((chunk & more) == 0) break;
    }
    return value;
  }

  void align() { bit_ = (bit_ + 31) / 32 * 32; }
  void skip_words(std::uint64_t count) { bit_ += count * 32; }

 private:
  Span bytes_;
  std::uint64_t bit_ = 32;  // after the magic number
};

void skip_abbreviation(BitReader& reader) {
  for (std::uint64_t operands = reader.variable(5); operands > 0; --operands) {
    if (reader.fixed(1) == 1) {
      reader.variable(8);
    } else if (const std::uint64_t encoding = reader.fixed(3); encoding == 1 || encoding == 2) {
      reader.variable(5);
    }
  }
}

// Empty if it cannot be found.
std::string bitcode_triple(const Span& file) {
  enum : std::uint64_t { enter_block = 1, define_abbreviation = 2, plain_record = 3 };
  constexpr std::uint64_t module_block = 8;
  constexpr std::uint64_t triple_record = 2;
  constexpr Field wrapped_offset{8, 4};
  const std::string head = file.peek(0, 16);
  BitReader reader(starts_with(head, bitcode_magic) ? file : file.from(number_at(head, wrapped_offset), "its bitcode"));
  for (std::uint64_t id_width = 2;;) {
    const std::uint64_t id = reader.fixed(id_width);
    if (id == enter_block) {
      const std::uint64_t block = reader.variable(8);
      const std::uint64_t inner_width = reader.variable(4);
      reader.align();
      const std::uint64_t words = reader.fixed(32);
      if (block == module_block) id_width = inner_width;
      if (block != module_block) reader.skip_words(words);
    } else if (id == define_abbreviation) {
      skip_abbreviation(reader);
    } else if (id == plain_record) {
      const bool is_triple = reader.variable(6) == triple_record;
      std::string text;
      for (std::uint64_t count = reader.variable(6); count > 0; --count) {
        const auto character = static_cast<char>(reader.variable(6));
        if (is_triple) text += character;
      }
      if (is_triple) return text;
    } else {
      return {};
    }
  }
}

}  // namespace

Contents read_bitcode_file(const Span& file, const ReadOptions& /*options*/) {
  const std::string triple = bitcode_triple(file);
  for (const std::string_view device : {"amdgcn", "amdgpu", "spir", "nvptx"}) {
    if (starts_with(triple, device)) return {};
  }
  throw Unreadable{"is LLVM bitcode (LTO), which hides any GPU code", "audit what it is linked into"};
}

}  // namespace rocmprobe
