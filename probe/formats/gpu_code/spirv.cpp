#include "formats/gpu_code/spirv.hpp"

namespace rocmprobe {
namespace {

namespace spirv_instruction {
constexpr std::size_t word_bytes = 4;
constexpr Field opcode{0, 2};
constexpr Field words{2, 2};
constexpr std::uint64_t entry_point = 15;
constexpr std::uint64_t entry_point_name = 12;
constexpr std::uint64_t function = 54;  // every entry point is declared before the first of these
}  // namespace spirv_instruction

}  // namespace

Strings spirv_kernel_names(const Span& code) {
  namespace row = spirv_instruction;
  constexpr std::uint64_t header_bytes = 20;
  constexpr const char* what = "an instruction of its SPIR-V";
  Strings names;
  for (Span rest = code.from(header_bytes, "its SPIR-V"); rest.size() > 0;) {
    const std::string first = rest.bytes(0, row::word_bytes, what);
    const Span instruction = rest.part(0, number_at(first, row::words) * row::word_bytes, what);
    if (instruction.size() == 0) damaged(std::string(what) + " has no length");
    if (number_at(first, row::opcode) == row::function) break;
    if (number_at(first, row::opcode) == row::entry_point)
      names.push_back(instruction.c_string(row::entry_point_name, "a kernel's name"));
    rest = rest.from(instruction.size(), what);
  }
  return names;
}

}  // namespace rocmprobe
