#include "report/headers.hpp"

namespace rocmprobe {
namespace {

std::string is_pass_for(const Arch& arch) {
  return arch.name == spirv_target ? "defined(__SPIRV__)" : "defined(__" + join(split(arch.name, '-'), "_") + "__)";
}

}  // namespace

std::string version_macro(Component component, const std::optional<KnownVersion>& known) {
  if (!known) return "/* The " + component_name(component) + " version is unknown. */\n";
  const std::string major = std::to_string(known->version.major);
  return std::string("#define ROCMPROBE_") + row_of(component).prefix + "_AT_LEAST(major, minor) (" + major +
         " > (major) || (" + major + " == (major) && " + std::to_string(known->version.minor) + " >= (minor)))\n";
}

std::string fp8_rows() {
  std::string rows;
  for (const Arch& arch : arch_table()) {
    if (arch.fp8 == Fp8::unknown) continue;
    rows +=
        "         : detail::is_processor(name, \"" + std::string(arch.name) + "\") ? Fp8::" + fp8_name(arch.fp8) + "\n";
  }
  return rows;
}

std::string device_pass_condition(Fp8 fp8) {
  Strings tests;
  for (const Arch& arch : arch_table()) {
    if (arch.fp8 == fp8) tests.push_back(is_pass_for(arch));
  }
  return join(tests, " || ");
}

std::string arch_rows() {
  std::string rows;
  for (const Arch& arch : arch_table()) {
    rows += "         : detail::is_processor(name, \"" + std::string(arch.name) + "\") ? Arch{true, \"" +
            std::string(arch.generation) + "\", " + (arch.wave == 0 ? "-1" : std::to_string(arch.wave)) +
            ", Fp8::" + fp8_name(arch.fp8) + ", Matrix::" + matrix_name(arch.matrix) + "}\n";
  }
  return rows;
}

std::string device_pass_names() {
  std::string lines;
  for (const Arch& arch : arch_table())
    lines += "#elif " + is_pass_for(arch) + "\n  return \"" + std::string(arch.name) + "\";\n";
  return lines;
}

}  // namespace rocmprobe
