#include "formats/host_code/elf_file.hpp"

#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/elf.hpp"
#include "formats/host_code/elf_registrations.hpp"
#include "formats/host_code/host_binary.hpp"

namespace rocmprobe {
namespace {

bool is_32_bit_or_big_endian(std::string_view header) {
  return header.size() > elf_header::byte_order.offset &&
         (number_at(header, elf_header::word_size) == 1 || number_at(header, elf_header::byte_order) == 2);
}

}  // namespace

Contents read_elf_file(const Span& file, const ReadOptions& options) {
  const std::string header = file.peek(0, elf_header::bytes);
  if (is_32_bit_or_big_endian(header)) return {};
  if (!is_elf64(header)) damaged("its ELF header does not parse");
  if (is_amdgpu_elf(header)) return loose_code({Bundle{{read_bare_code(file)}, 0, {}}});
  return read_host_binary(read_elf(file), options, read_elf_registrations);
}

}  // namespace rocmprobe
