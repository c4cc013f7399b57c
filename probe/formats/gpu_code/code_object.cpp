#include "formats/gpu_code/code_object.hpp"

#include <algorithm>

#include "bytes/stores.hpp"
#include "core/arch.hpp"
#include "core/limits.hpp"
#include "formats/gpu_code/bitcode.hpp"
#include "formats/gpu_code/spirv.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

const Arch* arch_in_header(std::string_view header) {
  const std::uint64_t number = number_at(header, elf_header::gpu_processor);
  for (const Arch& arch : arch_table()) {
    if (number != 0 && arch.elf_number == number) return &arch;
  }
  return nullptr;
}

// The header's version byte is the code object's version minus 2.
unsigned code_object_version(std::string_view header) {
  return static_cast<unsigned>(number_at(header, elf_header::abi_version)) + 2;
}

TargetId target_in_header(const Arch& arch, std::string_view header) {
  const std::uint64_t bits = number_at(header, elf_header::gpu_features);
  if (code_object_version(header) < 4) {
    const auto plain = [](bool supported, bool on) {
      return !supported ? FeatureState::any : on ? FeatureState::on : FeatureState::off;
    };
    return {std::string(arch.name), plain(arch.features.sramecc, (bits & 2U) != 0),
            plain(arch.features.xnack, (bits & 1U) != 0)};
  }
  const auto state = [](std::uint64_t field) {
    return field == 3 ? FeatureState::on : field == 2 ? FeatureState::off : FeatureState::any;
  };
  return {std::string(arch.name), state((bits >> 2U) & 3U), state(bits & 3U)};
}

// For a processor that the table lacks: the metadata has the target as a MessagePack string.
std::optional<TargetId> target_in_notes(const ObjectFile& elf) {
  for (const Section& section : elf.sections) {
    if (section.kind != SectionKind::notes) continue;
    const std::string notes = section.bytes.bytes(0, section.bytes.size(), "its metadata");
    const auto at = notes.rfind("-amd-amdhsa-");
    if (at == std::string::npos) continue;
    const auto end = notes.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:+-", at);
    return target_of_entry(notes.substr(at, end - at));
  }
  return std::nullopt;
}

// Nothing if no GPU fits both.
std::optional<TargetId> target_of_both(const TargetId& label, std::string_view header) {
  const Arch* arch = arch_in_header(header);
  if (arch == nullptr) {
    const Arch* labelled = find_arch(label.processor);
    const bool is_newer = labelled == nullptr && number_at(header, elf_header::gpu_processor) != 0;
    return is_newer ? std::optional(label) : std::nullopt;
  }
  if (arch->name != label.processor && !starts_with(label.processor, std::string(arch->name) + "-"))
    return std::nullopt;
  // Before version 4 a header cannot say "any".
  if (code_object_version(header) < 4 || arch->features.vary) return label;
  const TargetId own = target_in_header(*arch, header);
  if (!features_agree(label, own)) return std::nullopt;
  return TargetId{label.processor, std::max(label.sramecc, own.sramecc), std::max(label.xnack, own.xnack)};
}

void read_symbols(const ObjectFile& elf, bool with_kernels, CodeObject& object) {
  const Section* table = find_section(elf, SectionKind::dynamic_symbols);
  if (table == nullptr && with_kernels) damaged("a code object has no table of symbols");
  if (table == nullptr) return;
  std::vector<std::size_t> hashes;
  const SymbolTable symbols(elf, *table);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const std::string_view name = symbols.at(i).name;
    if (with_kernels && ends_with(name, ".kd")) hashes.push_back(kernel_hash(name.substr(0, name.size() - 3)));
    if (ends_with(name, ".managed")) object.has_managed_variable = true;
  }
  std::sort(hashes.begin(), hashes.end());
  if (with_kernels) object.kernels = std::move(hashes);
}

void read_hidden_arguments(const ObjectFile& elf, CodeObject& object) {
  for (const Section& section : elf.sections) {
    if (section.kind != SectionKind::notes) continue;
    if (find_bytes(section.bytes, "hidden_hostcall_buffer")) object.takes_hostcall_buffer = true;
    if (find_bytes(section.bytes, "hidden_completion_action")) object.takes_completion_action = true;
  }
}

void read_details(const Span& code, const ReadOptions& options, CodeObject& object) {
  // The notes and the symbols are near the start, and the table that points to them is at the end.
  HeadBuffer buffer(code, std::min<std::uint64_t>(code.size() / 4, 16 * limits::mebibyte));
  const ObjectFile elf = read_elf(buffer.span(), false);
  if (options.hidden_arguments) read_hidden_arguments(elf, object);
  if (options.kernels || options.managed_variables) read_symbols(elf, options.kernels, object);
}

std::vector<std::size_t> kernels_of_spirv(const Span& code) {
  std::vector<std::size_t> hashes;
  for (const std::string& name : spirv_kernel_names(code)) hashes.push_back(kernel_hash(name));
  std::sort(hashes.begin(), hashes.end());
  return hashes;
}

}  // namespace

std::optional<TargetId> target_of_entry(std::string_view id) {
  constexpr std::string_view system = "-amd-amdhsa";
  const auto at = id.find(system);
  if (at == std::string_view::npos) return std::nullopt;
  // Names hold dashes too, and old compilers put one before the name where new ones put two.
  const auto name = std::min(id.find("-gfx", at), id.find("-" + std::string(spirv_target), at));
  auto target = name != std::string_view::npos ? read_target_id(id.substr(name + 1)) : std::nullopt;
  if (!target) damaged("an entry's ID, " + in_quotes(id) + ", names no architecture");
  return target;
}

std::optional<CodeObject> read_labelled_code(const TargetId& id, const Span& payload, const ReadOptions& options) {
  const std::string header = payload.peek(0, elf_header::bytes);
  if (options.kernels && starts_with(header, spirv_magic))
    return CodeObject{id, payload.size(), kernels_of_spirv(payload)};
  for (const std::string_view magic : {bitcode_magic, bitcode_wrapper_magic, spirv_magic}) {
    if (starts_with(header, magic)) return CodeObject{id, payload.size()};
  }
  const std::string entry = "the entry for " + to_string(id);
  if (!is_amdgpu_elf(header)) damaged(entry + " holds no GPU code");
  // The table of sections comes last, so it shows whether the code is whole.
  const std::uint64_t table_bytes =
      number_at(header, elf_header::section_count) * number_at(header, elf_header::section_row_bytes);
  static_cast<void>(payload.part(number_at(header, elf_header::sections_offset), table_bytes, entry));
  const auto target = target_of_both(id, header);
  if (!target) return std::nullopt;
  CodeObject object{*target, payload.size(), {}, code_object_version(header)};
  if (object.version >= 3 && (options.kernels || options.hidden_arguments || options.managed_variables))
    read_details(payload, options, object);
  return object;
}

CodeObject read_bare_code(const Span& file, bool with_hidden_arguments) {
  const std::string header = file.bytes(0, elf_header::bytes, "the ELF header");
  if (!is_amdgpu_elf(header)) damaged("one of its kernels is not GPU code");
  const ObjectFile elf = read_elf(file, false);
  const Arch* arch = arch_in_header(header);
  const auto target = arch != nullptr ? target_in_header(*arch, header) : target_in_notes(elf);
  if (!target) {
    const std::uint64_t number = number_at(header, elf_header::gpu_processor);
    if (number == 0)
      throw Unreadable{"is a code object for no GPU", "compile its source files for the GPU it is linked for"};
    too_new("code for the architecture with ELF number 0x" + to_hex(number));
  }
  CodeObject object{*target, file.size(), {}, code_object_version(header)};
  if (with_hidden_arguments) read_hidden_arguments(elf, object);
  return object;
}

}  // namespace rocmprobe
