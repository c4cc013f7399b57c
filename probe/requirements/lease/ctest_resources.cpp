#include "requirements/lease/ctest_resources.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

bool is_word_for_gpus(const std::string& word) {
  const bool is_product =
      word.find_first_of("0123456789") != std::string::npos && !is_digit(word[0]) && !product_archs(word).empty();
  return contains(word, "gpu") || (starts_with(word, "gfx") && word.size() > 3 && is_digit(word[3])) || is_product;
}

// CTest allows only small letters, digits and '_' in a type.
bool is_type_for_gpus(const std::string& type) {
  const Strings parts = words(type, "_");
  if (is_member(parts, "nvidia") || is_member(parts, "intel")) return false;
  if (any_of(parts, is_word_for_gpus)) return true;
  // "rocm" and "hip_devices" are, and "hip_compile_jobs" is not.
  Strings rest = words(type, "_0123456789");
  erase_where(rest, [](const std::string& word) { return is_member({"device", "devices", "card", "cards"}, word); });
  return !rest.empty() && all_of(rest, [](const std::string& word) {
    return is_member({"rocm", "hip", "amd", "radeon", "instinct"}, word);
  });
}

}  // namespace

std::optional<std::string> allocated_gpu_resource(const Machine& machine) {
  // With a spec file, CTest gives the count 0 to a test that asked for nothing.
  const std::uint64_t groups = parse_unsigned(variable_text(machine, "CTEST_RESOURCE_GROUP_COUNT")).value_or(0);
  for (std::uint64_t group = 0; group < groups && group < machine.environment.size(); ++group) {
    for (const std::string& type :
         words(variable_text(machine, "CTEST_RESOURCE_GROUP_" + std::to_string(group)), ",")) {
      if (is_type_for_gpus(type)) return type;
    }
  }
  return std::nullopt;
}

}  // namespace rocmprobe
