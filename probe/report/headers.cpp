#include "report/headers.hpp"

namespace rocmprobe {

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
    if (arch.fp8 == fp8) tests.push_back("defined(__" + join(split(arch.name, '-'), "_") + "__)");
  }
  return join(tests, " || ");
}

}  // namespace rocmprobe
