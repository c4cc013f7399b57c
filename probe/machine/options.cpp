#include "machine/options.hpp"

#include <cstdlib>

#include "core/arch.hpp"
#include "core/finding.hpp"
#include "core/target_list.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/devices/discover.hpp"

namespace rocmprobe {
namespace {

struct Given {
  std::string by;
  std::string value;  // empty if it was not given
};

Given given(const Machine& machine, const std::optional<std::string>& flag, const std::string& flag_name,
            const std::string& variable_name = {}) {
  if (!flag) return {variable_name, variable_name.empty() ? "" : variable_text(machine, variable_name)};
  if (flag->empty()) {
    refuse(malformed(Code::usage, flag_name + " is given, but empty",
                     "check the variable that should have filled it, or leave it out"));
  }
  return {flag_name, *flag};
}

[[noreturn]] void refuse_value(const Given& option, const Message& problem, const Message& fix) {
  refuse(malformed(Code::usage, option.by + " is " + in_quotes(option.value) + ", which " + problem, fix));
}

std::optional<Version> assumed_version(const Given& option) {
  if (option.value.empty()) return std::nullopt;
  const auto version = parse_version(option.value);
  if (!version) refuse_value(option, "is not a version", "write it as 7.0 or 7.0.2");
  return version;
}

double seconds_of(const Given& option) {
  char* end = nullptr;
  const double seconds = std::strtod(option.value.c_str(), &end);
  if (*end != '\0' || !(seconds > 0 && seconds < 1e9))
    refuse_value(option, "is not a time limit", "give a number of seconds above 0");
  return seconds;
}

std::string sysroot_of(const Given& option) {
  if (option.value.empty()) return {};
  Faults faults;
  const auto folder = FileSearch(own_files, faults).real_folder(option.value);
  if (!folder) {
    refuse_value(option, faults.empty() ? "is not a folder" : problem_of(faults[0]),
                 "give the folder that holds the machine's files");
  }
  return *folder;
}

// By the folders at its top.
Os os_of_sysroot(const std::string& sysroot) {
  const auto is_of_windows = [](const std::string& name) {
    return is_member({"windows", "program files"}, lower(name));
  };
  const Strings names = list_folder(own_files, sysroot).or_absent().value_or(Strings{});
  return any_of(names, is_of_windows) && !is_member(names, "usr") ? Os::windows : Os::gnu_linux;
}

// The architectures that a text such as "gfx1100,gfx942" or "MI300X" names. None if it is anything else.
Strings gpus_named_by(const std::string& text) {
  Strings archs;
  for (const std::string& entry : words(lower(text), list_separators)) {
    const auto id = read_target_id(entry);
    if (!id || to_string(*id).size() != entry.size()) return product_archs(text);
    archs.push_back(entry);
  }
  return archs;
}

std::string device_source_of(const Given& option) {
  if (option.value.empty()) return "auto";
  // A file that is there and cannot be read makes the devices unknown, with the reason.
  Faults faults;
  if (device_source(option.value).name.empty() && option.value != "-" &&
      !FileSearch(own_files, faults).exists(option.value) && faults.empty()) {
    if (const Strings archs = gpus_named_by(option.value); !archs.empty()) {
      refuse_value(option, "names a GPU, where a source or a file belongs",
                   "give a file that lists GPUs, one on each line, as `printf '%s\\n' " + shell_line(archs) +
                       " > gpus.txt` makes; to build for a GPU, set GPU_TARGETS");
    }
    refuse_value(option, "is neither a source nor a file",
                 "give auto, kfd, hip, rocminfo or none; or the path of a saved topology folder, of saved output "
                 "of rocminfo or hipInfo, or of a file that lists GPUs, one on each line");
  }
  return given_path(option.value);
}

}  // namespace

Options resolve_options(const OptionFlags& flags, Machine machine) {
  Options options;
  options.root = given_path(given(machine, flags.root, "--root").value);
  options.compiler = given(machine, flags.compiler, "--compiler").value;
  options.devices_from =
      device_source_of(given(machine, flags.devices_from, "--devices-from", "ROCMPROBE_DEVICES_FROM"));
  options.assume_rocm = assumed_version(given(machine, flags.assume_rocm, "--assume-rocm", "ROCMPROBE_ASSUME_ROCM"));
  options.assume_hip = assumed_version(given(machine, flags.assume_hip, "--assume-hip", "ROCMPROBE_ASSUME_HIP"));
  if (const Given timeout = given(machine, flags.timeout, "--timeout", "ROCMPROBE_TIMEOUT"); !timeout.value.empty()) {
    options.timeout_seconds = seconds_of(timeout);
  }
  options.no_runtime = flags.no_runtime || switch_is_on(machine, "ROCMPROBE_NO_RUNTIME");
  options.strict = flags.strict || switch_is_on(machine, "ROCMPROBE_STRICT");
  machine.sysroot = sysroot_of(given(machine, flags.sysroot, "--sysroot", "ROCMPROBE_SYSROOT"));
  if (!is_live(machine)) machine.sysroot_os = os_of_sysroot(machine.sysroot);
  options.machine = std::move(machine);
  return options;
}

}  // namespace rocmprobe
