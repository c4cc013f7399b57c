#include "machine/devices/modes.hpp"

#include "core/arch.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

constexpr const char* noretry_path = "/sys/module/amdgpu/parameters/noretry";

// The GPUs that retry page faults unless amdgpu.noretry says otherwise.
struct RetryingGpu {
  std::string_view name;
  Version off_from;  // the HIP from which the runtime turns xnack off all the same; major 0: none
};
constexpr RetryingGpu retrying_gpus[] = {{"gfx902", {7, 15}}, {"gfx904", {}}, {"gfx909", {7, 15}}, {"gfx90c", {7, 3}}};

Features features_of(const std::string& processor) {
  const Arch* arch = find_arch(processor);
  return arch != nullptr ? arch->features : Features{};
}

// Nothing if the driver chooses for each GPU.
using Noretry = std::optional<bool>;

std::vector<Noretry> every_noretry() { return {std::nullopt, false, true}; }

// The values that it may have.
std::vector<Noretry> read_noretry(const Machine& machine, Findings& findings) {
  const Found<std::string> content = read_text(machine, noretry_path);
  if (content.error() && content.error() != std::errc::no_such_file_or_directory) {
    findings.insert(findings.begin(),
                    warning(Code::place_unreadable,
                            std::string(noretry_path) + " " + content.why_not(noretry_path) +
                                "; an xnack mode that depends on it is unknown",
                            "use --devices-from hip, which gives the runtime's own answer", noretry_path));
    return every_noretry();
  }
  const auto number = parse_unsigned(trim(content.or_absent().value_or("")));
  return {number ? std::optional(*number != 0) : std::nullopt};
}

struct XnackRule {
  bool is_on_by_default = true;
  Strings refusing;  // the GPUs because of which HSA_XNACK=1 fails
};

// The mode is one for the whole process, so every GPU that it can open has a say, be it masked or not.
XnackRule xnack_rule(const Devices& devices, Noretry noretry, const std::optional<StackVersion>& stack) {
  XnackRule rule;
  for (const Device& device : devices.all) {
    const std::string& arch = device.physical_arch;
    if (starts_with(device.hidden_by, "/dev/") || arch_major(arch) < 9) continue;
    const RetryingGpu* usual = first_of(retrying_gpus, [&arch](const RetryingGpu& gpu) { return gpu.name == arch; });
    const bool runtime_forbids = usual != nullptr && usual->off_from.major != 0 && stack &&
                                 compare(stack->known.version, usual->off_from, 2) >= 0;
    const bool retries = arch_major(arch) == 9 && !noretry.value_or(usual == nullptr) && !runtime_forbids;
    const bool can_switch =
        arch == "gfx90a" || starts_with(arch, "gfx94") || starts_with(arch, "gfx95") || features_of(arch).vary;
    rule.is_on_by_default = rule.is_on_by_default && retries;
    if (!retries && !can_switch) add_distinct(rule.refusing, arch);
  }
  return rule;
}

void set_xnack(const Machine& machine, const std::optional<StackVersion>& stack, bool saved, Devices& devices) {
  Strings affected;
  for (const Device& device : visible_devices(devices)) {
    if (has_xnack_mode(features_of(device.id.processor))) add_distinct(affected, device.id.processor);
  }
  const auto possible = saved || affected.empty() ? every_noretry() : read_noretry(machine, devices.findings);
  const std::string wanted = variable_text(machine, "HSA_XNACK");
  const auto is_on_with = [&](Noretry noretry) {
    const XnackRule rule = xnack_rule(devices, noretry, stack);
    return wanted == "1" ? rule.refusing.empty() : wanted != "0" && rule.is_on_by_default;
  };
  const bool is_on = all_of(possible, is_on_with);
  devices.is_xnack_unknown = !is_on && any_of(possible, is_on_with);
  if (devices.is_xnack_unknown) return;
  for (Device& device : devices.all) {
    if (has_xnack_mode(features_of(device.id.processor)))
      device.id.xnack = is_on ? FeatureState::on : FeatureState::off;
  }
  if (wanted != "1" || is_on || affected.empty()) return;
  devices.findings.push_back(warning(
      Code::xnack_refused,
      "the driver refuses HSA_XNACK=1 because of the " + in_words(xnack_rule(devices, possible[0], stack).refusing) +
          ", so xnack is off for " + in_words(affected),
      "a gfx900, gfx906 or gfx908 needs amdgpu.noretry=0 on the kernel's command line; keep a newer GPU that lacks "
      "xnack out of the container, since a mask is not enough",
      "HSA_XNACK"));
}

void set_sramecc(const Machine& machine, Device& device) {
  if (const std::string forced = variable_text(machine, "HSA_ENABLE_SRAMECC"); forced == "0" || forced == "1")
    device.id.sramecc = forced == "1" ? FeatureState::on : FeatureState::off;
  if (!features_of(device.id.processor).sramecc) device.id.sramecc = FeatureState::any;
}

void name_strict(const std::optional<StackVersion>& stack, Device& device) {
  const Arch& strict = *find_arch("gfx1250-strict");
  if (device.id.processor != "gfx1250" || !device.is_first_revision) return;
  if (stack && below_floor(strict, stack->component, stack->known.version)) return;
  if (device.physical_arch == device.id.processor) device.physical_arch = strict.name;
  device.id.processor = strict.name;
}

}  // namespace

void apply_modes(const Machine& machine, const std::optional<StackVersion>& stack, bool saved, Devices& devices) {
  for (Device& device : devices.all) {
    if (variable_text(machine, "HSA_DISABLE_GFX12_STRICT") == "0") name_strict(stack, device);
    set_sramecc(machine, device);
  }
  set_xnack(machine, stack, saved, devices);
}

}  // namespace rocmprobe
