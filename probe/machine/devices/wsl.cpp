#include "machine/devices/wsl.hpp"

#include "host/file_search.hpp"
#include "machine/install/runtime_files.hpp"

namespace rocmprobe {
namespace {

// Either sign may be missing: a kernel of one's own has another name, and a container lacks the variable.
bool is_wsl_machine(const Machine& machine) {
  Faults only_other_advice;
  const std::string release = FileSearch(machine, only_other_advice).bytes_of("/proc/sys/kernel/osrelease");
  return contains(lower(release), "microsoft") || (is_live(machine) && variable(machine, "WSL_DISTRO_NAME"));
}

enum class Bridge { found, missing, unknown };

// The loader may find it outside the install.
Bridge find_librocdxg(const Machine& machine, const Install& install) {
  Faults faults;
  const FileSearch files(machine, faults);
  Strings folders = search_path(machine, "LD_LIBRARY_PATH");
  append(folders, {"/opt/rocm/lib", "/usr/local/lib", "/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"});
  const auto holds_it = [&files](const std::string& folder) {
    return !files.names_in(folder, "librocdxg.so*").empty();
  };
  if (has_wsl_bridge(files, install) || any_of(folders, holds_it)) return Bridge::found;
  return faults.empty() ? Bridge::missing : Bridge::unknown;
}

// Up to ROCm 7.2.0, WSL had a build of the HSA runtime of its own.
bool needs_librocdxg(const StackVersion& stack) {
  return !(stack.known.version < (stack.component == Component::hip ? Version{7, 2, 53211} : Version{7, 2, 1}));
}

void advise_switch(const Machine& machine, const std::optional<StackVersion>& stack, bool has_bridge, Finding& reason) {
  const std::string setting = variable_text(machine, "HSA_ENABLE_DXG_DETECTION");
  const bool is_on_by_default = stack && !(stack->known.version < Version{7, 13});
  if (setting == "1" || (is_on_by_default && setting != "0")) return;
  reason.fix = std::string("on WSL, set HSA_ENABLE_DXG_DETECTION=1, without which ") +
               (is_on_by_default ? "the runtime" : "a ROCm older than 7.13") +
               " does not look for the GPU through librocdxg; otherwise, " + reason.fix;
  // Every WSL has /dev/dxg, but only one that is meant to use an AMD GPU has that library.
  if (has_bridge) reason.level = Level::warning;
}

}  // namespace

void explain_wsl(const Machine& machine, const std::optional<StackVersion>& stack,
                 const std::optional<Install>& install, bool has_dxg, Devices& devices) {
  const DeviceStatus status = devices.status;
  if (status != DeviceStatus::no_driver && status != DeviceStatus::no_gpu && status != DeviceStatus::failed) return;
  const bool is_here = has_dxg || is_wsl_machine(machine);
  if (!is_here && !devices.is_on_wsl) return;

  Finding& reason = devices.findings.back();
  if (status == DeviceStatus::no_gpu)
    reason.fix = "building needs none; if this machine has an AMD GPU, update AMD's driver in Windows";
  if (status == DeviceStatus::no_driver) {
    reason.fix = std::string("on WSL, the driver is in Windows: ") +
                 (has_dxg ? "use a ROCm that supports WSL"
                          : "install AMD's there, use WSL 2, and start a container with `--device /dev/dxg`") +
                 "; building needs no driver";
  }
  // A runtime that calls the GPU unsupported did reach it.
  if ((!has_dxg && !devices.is_on_wsl) || devices.is_gpu_unsupported) return;

  const Bridge bridge = install ? find_librocdxg(machine, *install) : Bridge::unknown;
  advise_switch(machine, stack, bridge == Bridge::found, reason);
  if (!is_here || bridge != Bridge::missing || !stack || !needs_librocdxg(*stack)) return;
  reason.message = reason.message + "; librocdxg, through which this ROCm reaches a GPU on WSL, is missing";
  reason.fix = "install librocdxg, or mount it into the container; besides that, " + reason.fix;
}

}  // namespace rocmprobe
