#include "core/arch.hpp"

#include "core/finding.hpp"
#include "core/releases.hpp"

namespace rocmprobe {
namespace {

// A product's name without its brand, spaces and case, so that "AMD Instinct MI-300X" is "mi300x".
std::string product_key(std::string_view name) {
  std::string key;
  for (const std::string& word : words(lower(name), " -_()")) {
    if (!is_member({"amd", "radeon", "instinct", "graphics", "apu", "igpu", "ai", "pro", "rx"}, word)) key += word;
  }
  return starts_with(key, "rx") ? key.substr(2) : key;
}

Strings product_keys(const Arch& arch) {
  Strings keys{product_key(arch.generation)};
  for (const std::string& product : words(arch.products, ",/()")) keys.push_back(product_key(product));
  return keys;
}

// "7900xtx" is a "7900", and "mi300" is every "mi300x"; "mi25" is no "mi250".
bool differs_by_letters(std::string_view longer, std::string_view shorter) {
  if (shorter.empty() || !is_digit(shorter.back()) || !consume(longer, shorter)) return false;
  return longer.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

}  // namespace

const Arch* find_arch(std::string_view name) {
  return first_of(arch_table(), [name](const Arch& arch) { return arch.name == name; });
}

Strings family_members(std::string_view family) {
  std::string name = lower(family);
  if (ends_with(name, "x")) name += "-all";
  Strings members;
  for (const Arch& arch : arch_table()) {
    if (is_member(words(lower(arch.families)), name)) members.emplace_back(arch.name);
  }
  return members;
}

Strings product_archs(std::string_view product) {
  const std::string wanted = product_key(product);
  if (wanted.empty()) return {};
  Strings exact;
  Strings close;
  for (const Arch& arch : arch_table()) {
    for (const std::string& key : product_keys(arch)) {
      if (key == wanted) add_distinct(exact, std::string(arch.name));
      if (differs_by_letters(wanted, key) || differs_by_letters(key, wanted))
        add_distinct(close, std::string(arch.name));
    }
  }
  return exact.empty() ? close : exact;
}

std::string arch_name(std::uint64_t major, std::uint64_t minor, std::uint64_t stepping) {
  return "gfx" + std::to_string(major) + to_hex(minor) + to_hex(stepping);
}

std::uint64_t arch_major(std::string_view processor) {
  consume(processor, "gfx");
  const std::string_view number = processor.substr(0, processor.find('-'));
  return parse_unsigned(number.substr(0, number.size() - 2)).value_or(0);
}

bool are_of_one_generation(std::string_view a, std::string_view b) {
  const Arch* first = find_arch(a);
  const Arch* second = find_arch(b);
  return first != nullptr && second != nullptr && first->generation == second->generation;
}

// RDNA3.5 adds to RDNA3, so the other way round does not hold.
bool can_stand_in_for(std::string_view gpu, std::string_view code) {
  return are_of_one_generation(gpu, code) ||
         (are_of_one_generation(gpu, "gfx1150") && are_of_one_generation(code, "gfx1100"));
}

bool has_large_register_file(std::string_view name) {
  return name == "gfx1100" || name == "gfx1101" || name == "gfx1151";
}

bool is_generic(std::string_view name) { return ends_with(name, "-generic"); }

Fp8 fp8_of(std::string_view name) {
  const Arch* arch = find_arch(name);
  return arch != nullptr ? arch->fp8 : Fp8::unknown;
}

Fp8 fp8_of_all(const Strings& names) {
  const auto occurs = [&names](Fp8 fp8) { return any_of(names, [fp8](auto& name) { return fp8_of(name) == fp8; }); };
  if (occurs(Fp8::fnuz) && occurs(Fp8::ocp)) return Fp8::mixed;
  for (const Fp8 fp8 : {Fp8::unknown, Fp8::fnuz, Fp8::ocp}) {
    if (occurs(fp8)) return fp8;
  }
  return Fp8::none;
}

std::string fp8_name(Fp8 fp8) {
  static constexpr const char* names[] = {"none", "fnuz", "ocp", "unknown", "mixed"};
  return names[static_cast<std::size_t>(fp8)];
}

Fp8 parse_fp8(const std::string& name, const std::vector<Fp8>& allowed, const std::string& origin) {
  Strings names;
  for (const Fp8 fp8 : allowed) {
    if (fp8_name(fp8) == lower(name)) return fp8;
    names.push_back(fp8_name(fp8));
  }
  refuse(malformed(Code::usage, origin + " is " + in_quotes(name) + ", which is not an fp8 encoding",
                   "give " + in_words(names, "or")));
}

std::string matrix_name(Matrix matrix) {
  static constexpr const char* names[] = {"none", "mfma", "wmma", "unknown"};
  return names[static_cast<std::size_t>(matrix)];
}

Matrix parse_matrix(const GivenText& name) {
  for (const Matrix matrix : {Matrix::none, Matrix::mfma, Matrix::wmma, Matrix::unknown}) {
    if (matrix_name(matrix) == lower(name.text)) return matrix;
  }
  refuse(malformed(Code::usage,
                   name.origin + " is " + in_quotes(name.text) + ", which is not a kind of matrix instructions",
                   "give mfma, wmma, none or unknown"));
}

std::string bounding_release(const OutOfRange& range) {
  return describe(Component::rocm, first_rocm_with(range.is_too_old ? range.arch->since : range.arch->removed), 2);
}

Message describe(const OutOfRange& range) {
  const Arch& arch = *range.arch;
  const std::string here = ", and this is " + describe(range.component, range.version);
  if (!range.is_too_old) return "it was removed in " + describe(Component::hip, arch.removed, 2) + here;
  return "it needs " + describe(Component::hip, arch.since, 2) + " or newer (" +
         (arch.since == after_known_releases ? "a ROCm after 7.11" : bounding_release(range)) + ")" + here;
}

Message range_fix(const OutOfRange& range) {
  if (!range.is_too_old) return "set ROCM_PATH to an install older than " + bounding_release(range);
  if (range.arch->since == after_known_releases)
    return "set ROCM_PATH to a newer ROCm whose release notes name " + std::string(range.arch->name);
  return "set ROCM_PATH to a " + bounding_release(range) + " or newer install";
}

std::optional<OutOfRange> below_floor(const Arch& arch, Component component, const Version& version) {
  // Up to 7.2, pre-releases included, ROCm's version can stand in for HIP's. ROCm 7.11 still has HIP 7.2.
  const bool in_step = component == Component::hip || arch.since < after_known_releases;
  if (compare(version, in_step ? arch.since : first_rocm_with(arch.since), 2) >= 0) return std::nullopt;
  return OutOfRange{&arch, true, component, version};
}

std::optional<OutOfRange> past_removal(const Arch& arch, Component component, const Version& version) {
  if (arch.removed.major == 0 || compare(version, arch.removed, 2) < 0) return std::nullopt;
  return OutOfRange{&arch, false, component, version};
}

std::optional<OutOfRange> why_not_drivable(std::string_view name, Component component, const Version& version) {
  const Arch* arch = find_arch(name);
  if (arch == nullptr) return std::nullopt;
  const auto too_old = below_floor(*arch, component, version);
  return too_old ? too_old : past_removal(*arch, component, version);
}

}  // namespace rocmprobe
