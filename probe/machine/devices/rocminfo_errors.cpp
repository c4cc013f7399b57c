#include "machine/devices/rocminfo_errors.hpp"

namespace rocmprobe {
namespace {

struct KnownError {
  std::string_view sign;
  bool is_from_hsa;
  const char* fix;
};

constexpr const char* driver_fix =
    "see `sudo dmesg | grep amdgpu`, and check that this ROCm supports the GPU and fits the driver";
constexpr const char* loader_fix = "take another ROCm off LD_LIBRARY_PATH, or reinstall rocminfo and the HSA runtime";

constexpr KnownError known_errors[] = {
    {"ROCR: unsupported GPU", true, "install a ROCm that supports this GPU; WSL supports fewer than Linux does"},
    {"hsa_init Failed", true, "check that this ROCm supports the GPU, and update the GPU's driver"},
    {"HSA_STATUS_ERROR_OUT_OF_RESOURCES", true,
     "this seldom means memory: check that this user can open /dev/dri/renderD*, unset HSA_OVERRIDE_GFX_VERSION, and "
     "see `sudo dmesg | grep amdgpu`"},
    {"HSA_STATUS_ERROR", true, driver_fix},
    {"error while loading shared libraries", false, loader_fix},
    {"symbol lookup error", false, loader_fix},
    {"rocminfo: command not found", false, "install rocminfo, or put ROCm's bin folder on PATH"},
    {"rocminfo: not found", false, "install rocminfo, or put ROCm's bin folder on PATH"},
};

// rocminfo prints the C library's words for the error.
std::error_code error_in(std::string_view line) {
  constexpr int last_number = 133;
  for (int number = 1; number <= last_number; ++number) {
    const std::error_code error(number, std::generic_category());
    if (ends_with(trim(line, " .`*"), ": " + error.message())) return error;
  }
  return {};
}

}  // namespace

bool read_error_line(const std::string& line, RocminfoErrors& errors) {
  // The first error is the cause of the others.
  std::optional<RocminfoComplaint>& complaint = errors.complaint;
  const bool is_from_hsa = complaint && complaint->is_from_hsa;
  const bool is_first = !is_from_hsa || complaint->is_vague;
  if (contains(line, "ROCk module is NOT loaded")) {
    errors.not_loaded = true;
    return true;
  }
  if (contains(line, "Agent creation failed") || contains(line, "GPU node has an unrecognized id")) {
    errors.skips_gpu = true;
    return true;
  }
  if (const auto at = line.find("Unable to open /dev/kfd"); at != std::string::npos) {
    errors.open_error = error_in(line);
    if (!errors.open_error && is_first) complaint = {in_quotes(line.substr(at)), driver_fix};
    return true;
  }
  if (contains(line, "hsa api call failure")) {
    if (is_first) complaint = {"a failed HSA call", driver_fix, true, true};
    return true;
  }
  for (const KnownError& known : known_errors) {
    const auto at = line.find(known.sign);
    if (at == std::string::npos) continue;
    const std::string words = line.substr(at, line.find(". ", at) - at);
    if (is_first && (known.is_from_hsa || !is_from_hsa)) complaint = {in_quotes(words), known.fix, known.is_from_hsa};
    return true;
  }
  return false;
}

}  // namespace rocmprobe
