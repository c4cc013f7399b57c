#include "machine/devices/saved_output.hpp"

#include "core/arch.hpp"
#include "core/limits.hpp"
#include "host/files.hpp"
#include "machine/devices/access.hpp"
#include "machine/devices/hip_info.hpp"
#include "machine/devices/rocminfo.hpp"
#include "machine/devices/visibility.hpp"

namespace rocmprobe {
namespace {

// A line without its comment; empty for a shell's prompt and a code fence too.
std::string entry_on(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  return starts_with(line, "$ ") || starts_with(line, "```") ? "" : lower(trim(line, " \t\"',;"));
}

// Unlike a runtime's own word, a line must be a target ID and nothing more.
std::optional<TargetId> target_on(const std::string& entry) {
  const auto id = read_target_id(entry);
  const bool is_whole = id && to_string(*id).size() == entry.size();
  if (!is_whole || id->processor == spirv_target || contains(id->processor, "-xnack")) return std::nullopt;
  // gfx110 is what a cut leaves of gfx1100.
  const bool is_cut = arch_major(id->processor) < first_generation && id->processor != "gfx000";
  return is_cut && !is_generic(id->processor) ? std::nullopt : id;
}

// offload-arch also lists NVIDIA's GPUs.
bool is_nvidia(std::string_view entry) { return consume(entry, "sm_") && !entry.empty() && is_digit(entry[0]); }

bool has_line_with_name(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = consume_line(text);
    if (line.size() > 4 && line.size() < 200 && (target_on(entry_on(line)) || is_nvidia(entry_on(line)))) return true;
  }
  return false;
}

// A prompt that shows the list to come from `rocminfo | grep`, which names each GPU more than once.
bool is_filtered_rocminfo(std::string_view line) {
  return starts_with(trim(line), "$ ") && contains(line, "rocminfo") && contains(line, "|");
}

// What amd-smi and rocm-smi print, as text, JSON or CSV.
bool is_from_smi(std::string_view text) {
  constexpr const char* of_smi[] = {"amd-smi",
                                    "amdsmi",
                                    "rocm-smi",
                                    "rocm smi",
                                    "rocm system management",
                                    "market_name",
                                    "target_graphics_version",
                                    "kfd_id",
                                    "card series",
                                    "gfx version",
                                    "gpu[0]",
                                    "gfx_util",
                                    "gfx%"};
  constexpr const char* of_rocminfo[] = {"rocminfo", "rock module", "hsa agents",  "hsa_",
                                         "hsa api",  "/dev/kfd",    "device type:"};
  const std::string lowered = lower(text);
  const auto is_there = [&lowered](const char* sign) { return contains(lowered, sign); };
  return any_of(of_smi, is_there) && none_of(of_rocminfo, is_there);
}

Devices parse_names(std::string_view text, const std::string& source) {
  const std::string fix = "give one GPU on each line and nothing else, as offload-arch prints them";
  Devices devices{DeviceStatus::ok, source, {}, {}};
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = consume_line(text);
    if (line.empty()) continue;
    if (is_filtered_rocminfo(line)) {
      return source_failed(source, "the list is filtered from rocminfo, so its lines do not count the GPUs",
                           "give all of rocminfo's output, or what offload-arch prints");
    }
    const std::string entry = entry_on(line);
    if (entry.empty() || is_nvidia(entry)) continue;
    const auto id = target_on(entry);
    if (!id)
      return source_failed(source, "line " + std::to_string(number) + ", " + in_quotes(line) + ", is not a GPU", fix);
    // rocm_agent_enumerator calls the CPU gfx000, and may follow a GPU with its generic target.
    if (id->processor == "gfx000" || (is_generic(id->processor) && !devices.all.empty())) continue;
    if (is_generic(id->processor)) return source_failed(source, id->processor + " is a target, and not a GPU", fix);
    // Only rocminfo names a GPU and then its features, as the agent's name and then as its ISA.
    if (!devices.all.empty() && names_feature(*id) && devices.all.back().id == TargetId{id->processor}) {
      devices.all.back().id = *id;
      continue;
    }
    if (devices.all.size() == limits::entries) return source_failed(source, "the list is over the limit of 4,096", fix);
    Device& device = devices.all.emplace_back();
    device.id = *id;
    device.physical_arch = id->processor;
  }
  number_devices(devices);
  return devices.all.empty() ? without_devices(DeviceStatus::no_gpu, source, no_gpu_note(source)) : devices;
}

}  // namespace

Devices parse_saved_output(std::string_view text, const std::string& source) {
  // A log may hold several kinds, and a list tells least.
  const bool is_list = !contains(text, "Name:") && has_line_with_name(text);
  Devices devices = is_from_hip_info(text) ? parse_hip_info(text, source)
                    : is_list              ? parse_names(text, source)
                                           : parse_rocminfo(text, source, true);
  if (devices.status == DeviceStatus::failed && is_from_smi(text)) {
    devices = source_failed(
        source, "this looks like the output of amd-smi or rocm-smi, which --devices-from does not read",
        "give it saved rocminfo output (`rocminfo > FILE 2>&1`), a file with one architecture on each line, or a "
        "copy of /sys/class/kfd/kfd/topology");
  }
  devices.is_saved_output = true;
  return devices;
}

Devices read_saved_output(const std::string& path, double timeout_seconds) {
  const std::string source = path == "-" ? "standard input" : path;
  const Found<std::string> content = as_text(read_input(path, limits::tool_output_bytes, timeout_seconds), path);
  if (content.error()) {
    return source_failed(source, "the file " + content.why_not(path),
                         "give it the output of one run of rocminfo, hipInfo or offload-arch");
  }
  return parse_saved_output(*content, source);
}

}  // namespace rocmprobe
